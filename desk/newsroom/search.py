"""The search index. It holds street words and codes; a query turns words into codes."""

import re
from functools import cache, lru_cache

from desk.lapd.address import DIRECTIONS, ORDINALS, street_types
from desk.lapd.codebook import CRIME_TABLES, shipped_codebook
from desk.lapd.places import neighborhood_names
from desk.lapd.report import Offense, Report
from desk.tables import column_key

HATE = "qqhate"
_MOST_WORDS = 12
_SHORTEST_PREFIX = 3


@lru_cache(maxsize=8192)
def term(family: str, value: str) -> str:
    """One token that no street's name begins with."""
    return f"qq{family}{column_key(value)}"


def terms_of(report: Report, kind: str, neighborhood: str, hate: bool) -> str:
    codes = _coded(
        report.offenses, kind, neighborhood, report.division, report.premise, report.weapons
    )
    mo = "qqmo" + " qqmo".join(report.mo) if report.mo else ""
    return f"{report.address} {report.cross_street} {codes} {mo} {HATE if hate else ''}"


@lru_cache(maxsize=1 << 15)
def _coded(
    offenses: tuple[Offense, ...],
    kind: str,
    neighborhood: str,
    division: str,
    premise: str,
    weapons: tuple[str, ...],
) -> str:
    crimes = map(shipped_codebook().crime, offenses)
    return " ".join(
        [
            *(term(crime.table, crime.code) for crime in crimes),
            *(term("weapons", weapon) for weapon in weapons),
            term("kind", kind),
            term("area", neighborhood),
            term("premises", premise),
            division,
        ]
    )


def query_for(text: str) -> list[str]:
    """An FTS5 condition for each word. What people type is never read as query syntax."""
    words = re.findall(r"[^\W_]+", text.lower())[:_MOST_WORDS]
    return [_any_meaning(word) for word in words if word not in ("block", "of", "and", "the")]


def _any_meaning(word: str) -> str:
    partial = len(word) >= _SHORTEST_PREFIX and not word.isdigit()
    meanings = {
        token
        for known, tokens in _vocabulary().items()
        if known == word or (partial and known.startswith(word))
        for token in tokens
    }
    itself = f'"{word}"*' if partial else f'"{word}"'
    return "(" + " OR ".join([itself, *(f'"{token}"' for token in sorted(meanings))]) + ")"


@cache
def _vocabulary() -> dict[str, set[str]]:
    """Each word of a label or a street, with the indexed tokens that it can stand for."""
    book = shipped_codebook()
    pairs = [
        (f"{entry.label} {entry.code}", term(table, entry.code))
        for table in (*CRIME_TABLES, "mo", "premises", "weapons")
        for entry in book.tables[table].values()
    ]
    pairs += [(name, term("area", name)) for name in neighborhood_names()]
    pairs += [(word, short) for short, word in (street_types() | DIRECTIONS).items()]
    pairs += [(word, f"{number}{word[-2:]}") for number, word in enumerate(ORDINALS, 1)]
    pairs.append(("hate crime", HATE))
    vocabulary: dict[str, set[str]] = {}
    for text, token in pairs:
        for word in re.findall(r"[^\W_]+", text.lower()):
            vocabulary.setdefault(word, set()).add(token)
    return vocabulary
