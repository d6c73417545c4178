"""The search index. It holds street words and codes; a query turns words into codes."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from unicodedata import combining, normalize

from desk.formats.tables import column_key
from desk.lapd.codebook import CRIME_TABLES, shipped_codebook
from desk.memo import Memo
from desk.records.address import DIRECTIONS, ORDINALS, street_types
from desk.records.lists import read_rows
from desk.records.places import neighborhood_names
from desk.records.report import Report, monday_of

# Codes are indexed with an underscore in front. No street has one, and no typed word keeps one.
HATE = "_hate"
_FAMILIES = {
    "crimes": "_c",
    "offenses": "_o",
    "charges": "_s",
    "mo": "_m",
    "premises": "_p",
    "weapons": "_w",
    "kind": "_k",
    "area": "_a",
    "division": "_d",
    "week": "_e",
}
_LONGEST_QUERY = 500
_MOST_WORDS = 12
_SHORTEST_PREFIX = 3


def term(family: str, value: str) -> str:
    return _FAMILIES[family] + column_key(_plain(value))


def week_term(day: date) -> str:
    """For reports of crimes in the week of that day, whenever they were filed."""
    return term("week", str(monday_of(day).toordinal() // 7))


def terms_of(
    reports: Sequence[Report], crimes: Sequence[str], areas: Sequence[str], biases: Sequence[str]
) -> list[str]:
    """Each report's entry in the index, given its crimes' terms, neighborhood and biases."""
    mo = f" {_FAMILIES['mo']}".join
    entries = [
        f"{r.address} {r.cross_street} {crime} {_AREAS[area]} {_DIVISIONS[r.division]} "
        f"{_PREMISES[r.premise]} {_WEAPONS[r.weapons]} {_WEEKS[r.occurred]} "
        f"{mo((bias and HATE, *r.mo))}"
        for r, crime, area, bias in zip(reports, crimes, areas, biases, strict=True)
    ]
    return entries if all(map(str.isascii, entries)) else list(map(_plain, entries))


def _plain(text: str) -> str:
    """In lower case and without accents, which LAPD leaves out and people type."""
    return "".join(c for c in normalize("NFKD", text).lower() if not combining(c))


# A newsroom's own neighborhoods are in no list, so their names are indexed as words too.
_AREAS = Memo[str, str](
    lambda name: name and term("area", name) + ("" if name in neighborhood_names() else f" {name}")
)
_DIVISIONS = Memo[str, str](lambda name: name and term("division", name))
_PREMISES = Memo[str, str](lambda code: code and term("premises", code))
_WEAPONS = Memo[tuple[str, ...], str](lambda codes: " ".join(term("weapons", c) for c in codes))
_WEEKS = Memo(week_term)


def query_for(text: str) -> list[str]:
    """An FTS5 condition for each word. What people type is never read as query syntax."""
    words = re.findall(r"[^\W_]+", _plain(text[:_LONGEST_QUERY]))[:_MOST_WORDS]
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
    pairs += [(row["name"], term("division", row["name"])) for row in read_rows("divisions")]
    pairs += [(word, short) for short, word in (street_types() | DIRECTIONS).items()]
    pairs += [(word, f"{number}{word[-2:]}") for number, word in enumerate(ORDINALS, 1)]
    pairs.append(("hate crime", HATE))
    vocabulary: dict[str, set[str]] = {}
    for text, token in pairs:
        for word in re.findall(r"[^\W_]+", _plain(text)):
            vocabulary.setdefault(word, set()).add(token)
    return vocabulary
