"""Figures, places and orders in words."""

import re
from collections.abc import Sequence

from desk.counts.figures import Figure
from desk.counts.places import Place
from desk.counts.words import word
from desk.english.grammar import number_word
from desk.formats.text import join
from desk.records.address import ORDINALS
from desk.records.places import in_a_sentence


def figure_text(figure: Figure, zero: str = "none") -> str:
    if figure.is_small:
        return word("figure.small")
    return number_word(figure.count) if figure.count else zero


def ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1].lower()
    ending = (
        "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number:,}{ending}"


def decimal_text(value: float) -> str:
    """To no more places than an average or a rate can bear."""
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}" if value >= 1 else f"{value:.1g}"


def percent_text(percent: float) -> str:
    """A half rounds up, as a reader would round it."""
    return f"{int(abs(percent) + 0.5):,}%"


def place_text(place: Place, within: Sequence[str] = ()) -> str:
    """Without a preposition. `within` are divisions, where only that part of it is counted."""
    if place.level == "city":
        return word("place.city")
    if place.level == "division":
        return divisions_text([place.name])
    name = in_a_sentence(place.name)
    return word("place.part", place=name, divisions=divisions_text(within)) if within else name


def blocks_text(addresses: Sequence[str]) -> str:
    """With its preposition: "in the 1200 and 1300 blocks of Main Street"."""
    blocks = [found for each in addresses if (found := re.fullmatch(r"(\d+) block of (.+)", each))]
    if len(blocks) == len(addresses) > 1:
        return word("place.at_blocks", numbers=join([b[1] for b in blocks]), street=blocks[0][2])
    if len(addresses) > 1:  # one of them is the first block of its street, which has no number
        return word("place.at_street", address=blocks[0][2] if blocks else addresses[0])
    kind = "at_block" if blocks else "at_corner" if " and " in addresses[0] else "at_street"
    return word(f"place.{kind}", address=addresses[0])


def divisions_text(names: Sequence[str]) -> str:
    if len(names) == 1:
        return word("place.division", name=names[0])
    return word("place.divisions", names=join(names))
