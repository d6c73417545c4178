"""What the written formats share: a lede's heading and its line of details."""

import re

from desk.export.gate import Outgoing

TITLE = "Approved ledes"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def heading(lede: Outgoing) -> str:
    return " ".join(clean(lede.headline or _crime_and_place(lede)).split())


def details(lede: Outgoing) -> str:
    """Empty for a piece that has no card."""
    if not (card := lede.card):
        return ""
    about = f"{_crime_and_place(lede)} · " if lede.headline else ""
    return clean(f"{about}{card.datetime} · Location: {card.location} · Weapon: {card.weapon}")


def _crime_and_place(lede: Outgoing) -> str:
    return f"{lede.card.crime}, {lede.card.neighborhood}" if lede.card else ""


def paragraphs(lede: Outgoing) -> list[str]:
    return [line.strip() for line in clean(lede.text).splitlines() if line.strip()]


def clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
