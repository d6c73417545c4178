"""The search index. It holds street words and codes; `search_words` turns words into codes."""

from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import combining, normalize

from desk.formats.tables import column_key
from desk.lapd.codebook import shipped_codebook
from desk.policy.facts import is_arrest
from desk.records.places import neighborhood_names
from desk.records.report import Report, Victim
from desk.resources import shipped_toml
from desk.speed import Memo

# Codes are indexed with an underscore in front. No street has one, and no typed word keeps one.
HATE, ARREST = "_hate", "_jailed"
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
    "mark": "_x",
    "sex": "_v",
    "age": "_y",
}


def term(family: str, value: str) -> str:
    return _FAMILIES[family] + column_key(folded(value))


def any_of(terms: Iterable[str]) -> str:
    """An FTS5 condition."""
    return "(" + " OR ".join(f'"{each}"' for each in sorted(terms)) + ")"


def groups() -> dict[str, dict[str, Any]]:
    """The everyday groups of places and of weapons, by the codebook's table."""
    return shipped_toml("queue/filters.toml")


def group_terms(table: str, group: str) -> set[str]:
    clusters, entries = groups()[table][group], shipped_codebook().tables[table].values()
    return {term(table, entry.code) for entry in entries if entry.cluster in clusters}


def terms_of(
    reports: Sequence[Report], crimes: Sequence[str], areas: Sequence[str], biases: Sequence[str]
) -> list[str]:
    """Each report's entry in the index, given its crimes' terms, neighborhood and biases."""
    mo = f" {_FAMILIES['mo']}".join
    entries = [
        f"{r.address} {r.cross_street} {crime} {_AREAS[area]} {_DIVISIONS[r.division]} "
        f"{_PREMISES[r.premise]} {_WEAPONS[r.weapons]} {_VICTIMS[r.victims]} "
        f"{_MARKS[r.marks]} {ARREST * is_arrest(r)} "
        f"{mo((bias and HATE, *r.mo))}"
        for r, crime, area, bias in zip(reports, crimes, areas, biases, strict=True)
    ]
    return entries if all(map(str.isascii, entries)) else list(map(folded, entries))


def folded(text: str) -> str:
    """In lower case and without accents, which LAPD leaves out and people type."""
    return "".join(c for c in normalize("NFKD", text).lower() if not combining(c))


def _victim_terms(victims: tuple[Victim, ...]) -> str:
    terms = [term("sex", victim.sex) for victim in victims if victim.sex]
    terms += [term("age", str(victim.age)) for victim in victims if victim.age is not None]
    return " ".join(terms)


# A newsroom's own neighborhoods are in no list, so their names are indexed as words too.
_AREAS = Memo[str, str](
    lambda name: name and term("area", name) + ("" if name in neighborhood_names() else f" {name}")
)
_DIVISIONS = Memo[str, str](lambda name: name and term("division", name))
_PREMISES = Memo[str, str](lambda code: code and term("premises", code))
_WEAPONS = Memo[tuple[str, ...], str](lambda codes: " ".join(term("weapons", c) for c in codes))
_MARKS = Memo[frozenset[str], str](lambda marks: " ".join(term("mark", m) for m in sorted(marks)))
_VICTIMS = Memo(_victim_terms)
