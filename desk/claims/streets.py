"""Telling one street from another."""

import re
from functools import cache

from desk.records.address import DIRECTIONS, ORDINALS, street_types

_IN_FIGURES = {word.lower(): f"{number}{word[-2:]}" for number, word in enumerate(ORDINALS, 1)}


def street_words(name: str) -> set[str]:
    """What tells one street from another, however it is abbreviated."""
    found = {_IN_FIGURES.get(word, word) for word in re.findall(r"[^\W_]+", name.lower())}
    return found - _common_street_words()


@cache
def _common_street_words() -> set[str]:
    both = street_types() | DIRECTIONS
    return {word.lower() for word in (*both, *both.values(), "the", "of", "and", "jr")}
