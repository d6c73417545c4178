"""Stock words for counts that no house style changes: refusals, reasons and chart titles."""

import tomllib
from functools import cache

from desk.paths import shipped


def word(name: str, /, **fills: object) -> str:
    """By its dotted name in `resources/counts/words.toml`, with its braces filled."""
    section, _, key = name.partition(".")
    return _words()[section][key].format(**fills)


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomllib.loads(shipped("resources", "counts", "words.toml").read_text("utf-8"))


def has_word(name: str) -> bool:
    section, _, key = name.partition(".")
    return key in _words()[section]
