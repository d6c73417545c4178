"""The shipped files under `resources/`. Lists are read once and shared: do not change them."""

import csv
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from desk.paths import shipped


def shipped_text(name: str) -> str:
    return shipped("resources", name).read_text("utf-8")


def shipped_lines(name: str) -> list[str]:
    """Without blank lines, and without comments, which begin with "#"."""
    return [line for line in shipped_text(name).splitlines() if line and not line.startswith("#")]


@cache
def shipped_words(name: str) -> frozenset[str]:
    return frozenset(word for line in shipped_lines(name) for word in line.split())


@cache
def shipped_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped_text(name))


@cache
def shipped_rows(name: str) -> tuple[dict[str, str], ...]:
    with shipped("resources", name).open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


@dataclass(frozen=True)
class StockWords:
    """A file of wording that no house style changes. An entry is named "section.key"."""

    file: str

    def word(self, name: str, /, **fills: object) -> str:
        """An entry with its braces filled."""
        section, _, key = name.partition(".")
        return str(shipped_toml(self.file)[section][key]).format(**fills)

    def has(self, name: str) -> bool:
        section, _, key = name.partition(".")
        return key in shipped_toml(self.file)[section]
