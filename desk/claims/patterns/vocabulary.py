"""The fact check's words, from the codebook's `vocabulary.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from desk.paths import shipped


@dataclass(frozen=True)
class Term:
    pattern: re.Pattern[str]
    settings: dict[str, Any]

    def codes(self, name: str) -> list[str]:
        return list(self.settings.get(name, ()))

    def flag(self, name: str) -> bool:
        return bool(self.settings.get(name))


@lru_cache(maxsize=1024)
def words(expression: str) -> re.Pattern[str]:
    """An expression that matches whole words, in any case."""
    return re.compile(rf"(?<![\w$])(?:{expression})(?:(?<!\w)|(?!\w))", re.IGNORECASE)


@cache
def section(name: str) -> Any:
    if not name:
        return tomllib.loads(shipped("resources", "codebook", "vocabulary.toml").read_text("utf-8"))
    return section("")[name]


@cache
def terms(name: str) -> list[Term]:
    entries = section(name)
    return [
        Term(words(e["words"]), e) for e in (entries if isinstance(entries, list) else [entries])
    ]


@cache
def any_of(name: str) -> str:
    return "|".join(f"(?:{term.settings['words']})" for term in terms(name))
