"""How far a card's claims are from a report's. The weights are in `resources/matching.toml`."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from desk.cards.clues import Clues
from desk.claims.record import concepts_of
from desk.claims.streets import street_words
from desk.english.read import read
from desk.formats.dates import minutes_after_midnight
from desk.formats.tables import column_key
from desk.lapd.codebook import Entry, shipped_codebook
from desk.records.address import read_address
from desk.records.places import neighborhood_of
from desk.records.report import Report
from desk.resources import shipped_toml

SAME, NEAR, OTHER, UNKNOWN = "same", "near", "other", "unknown"
_LEAP_YEAR = 2000
_A_DAY, _NEARLY = 24 * 60, 15  # in minutes


class Limits(NamedTuple):
    sure: float
    worth_offering: float
    numbered: float
    clear_lead: float
    second_choice: float


class ClueComparison(NamedTuple):
    """How one clue compares."""

    name: str
    cost: float
    says: str = ""
    doubt: bool = False


class Candidate(NamedTuple):
    report: Report
    distance: float
    outcomes: dict[str, ClueComparison]  # by clue

    @property
    def reasons(self) -> str:
        return ", ".join(each.says for each in self.outcomes.values() if each.says)

    @property
    def doubts(self) -> set[str]:
        return {clue for clue, outcome in self.outcomes.items() if outcome.doubt}


def _weights() -> dict[str, Any]:
    return shipped_toml("matching.toml")


def limits() -> Limits:
    return Limits(**_weights()["limits"])


def candidate_for(clues: Clues, report: Report) -> Candidate:
    names = {clue: compare(clues, report) for clue, compare in _CLUES.items()}
    outcomes = {clue: _outcome(clue, name) for clue, name in names.items()}
    return Candidate(report, sum(each.cost for each in outcomes.values()), outcomes)


@cache
def _outcome(clue: str, name: str) -> ClueComparison:
    return ClueComparison(name, **_weights()[clue][name])


def streets_of(report: Report) -> set[str]:
    address = read_address(report.address, report.cross_street)
    return street_words(f"{address.street} {report.cross_street}")


def minute_of(report: Report) -> int | None:
    return minutes_after_midnight(report.time) if report.time else None


def _date(clues: Clues, report: Report) -> str:
    if not clues.day:
        return UNKNOWN
    said, day = (clues.day.month, clues.day.day), report.occurred.replace(year=_LEAP_YEAR)
    if said == (day.month, day.day):
        return SAME
    near = (day - timedelta(1), day + timedelta(1), report.filed)
    return NEAR if said in [(each.month, each.day) for each in near] else OTHER


def _year(clues: Clues, report: Report) -> str:
    return OTHER if clues.day and clues.day.year not in (None, report.occurred.year) else UNKNOWN


def _time(clues: Clues, report: Report) -> str:
    minute = minute_of(report)
    if clues.minute is None or minute is None:
        return UNKNOWN
    apart = min((clues.minute - minute) % _A_DAY, (minute - clues.minute) % _A_DAY)
    exactly = {0: SAME, 1: "minute_off", _A_DAY // 2: "swapped"}
    return exactly.get(apart, NEAR if apart <= _NEARLY else OTHER)


def _street(clues: Clues, report: Report) -> str:
    theirs = streets_of(report)
    if not (clues.streets and theirs):
        return UNKNOWN
    same = any(
        a == b or (a.isalpha() and len(a) > 4 and OSA.distance(a, b) <= 1)
        for a in clues.streets
        for b in theirs
    )
    return SAME if same else OTHER


def _block(clues: Clues, report: Report) -> str:
    block = read_address(report.address, report.cross_street).block
    if not (block and clues.block and _street(clues, report) == SAME):
        return UNKNOWN
    return SAME if block == clues.block else OTHER


def _neighborhood(clues: Clues, report: Report) -> str:
    ours = clues.neighborhood
    theirs = column_key(neighborhood_of(report.own_neighborhood, report.district))
    return SAME if ours and theirs and (ours in theirs or theirs in ours) else UNKNOWN


def _crime(clues: Clues, report: Report) -> str:
    """A card usually copies the LAPD's name for the crime, but may give it in other words."""
    if not (named := _stems(clues.crime)):
        return UNKNOWN
    offenses = report.offenses[: None if report.nibrs else 1]
    crimes = [shipped_codebook().crime(each) for each in offenses]
    names = _stems(" ".join([*(each.text for each in offenses), *(each.label for each in crimes)]))
    if named <= names:
        return SAME
    return NEAR if named & names or _bears_out(crimes, clues.crime, "act") else OTHER


def _weapon(clues: Clues, report: Report) -> str:
    weapons = [shipped_codebook().entry("weapons", code) for code in report.weapons]
    named = _stems(clues.weapon) & _stems(" ".join(each.label for each in weapons))
    return SAME if named or _bears_out(weapons, clues.weapon, "weapon") else UNKNOWN


def _age(clues: Clues, report: Report) -> str:
    ages = [victim.age for victim in report.victims if victim.age]
    if not clues.ages:
        return UNKNOWN if ages else "neither"
    if not ages:
        return "lacking"
    if clues.ages[0] in ages:
        return SAME
    return OTHER if set(ages).isdisjoint(clues.ages) else "second"


def _sex(clues: Clues, report: Report) -> str:
    ours = {each for each in clues.victims if each.startswith("sex.")}
    theirs = {f"sex.{victim.sex.lower()}" for victim in report.victims if victim.sex}
    if not (ours and theirs):
        return UNKNOWN
    return SAME if ours & theirs else OTHER


def _descent(clues: Clues, report: Report) -> str:
    descents = [shipped_codebook().entry("descents", each.descent) for each in report.victims]
    return SAME if clues.victims & concepts_of(*descents) else UNKNOWN


def _bears_out(entries: list[Entry], words: str, kind: str) -> bool:
    claimed = {claim.concept for claim in read(words).of(kind)}
    return bool(claimed) and claimed <= concepts_of(*entries)


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())} - {"weapo", "used", "with"}


_CLUES: dict[str, Callable[[Clues, Report], str]] = {
    "date": _date,
    "year": _year,
    "time": _time,
    "street": _street,
    "block": _block,
    "neighborhood": _neighborhood,
    "crime": _crime,
    "weapon": _weapon,
    "age": _age,
    "sex": _sex,
    "descent": _descent,
}
