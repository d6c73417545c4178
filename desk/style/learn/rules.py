"""The lists in `resources/learning.toml`."""

from functools import cache
from typing import NamedTuple

from desk.resources import shipped_toml


class Rules(NamedTuple):
    news: list[str]
    places_in_the_news: list[str]
    says_how: str
    small_words: list[str]
    names_a_source: str
    true_of_every_report: str
    said_by_the_slot: dict[str, list[str]]


@cache
def learning_rules() -> Rules:
    return Rules(**shipped_toml("learning.toml"))
