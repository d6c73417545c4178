"""A rough order for the queue, as points with a reason for each. It never reaches a draft."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.records.report import Offense, Report

_MONTH = timedelta(days=31)
# The clusters of MO codes that count. Each of the first counts once, and so do all acts together.
_WHOLE, _ACTS = ("hate", "bias", "occupation"), ("force", "threat", "gunfire")
_ACT_SHARE = 4  # an act's weight orders verbs in a lede; a quarter of it counts here


class Reason(NamedTuple):
    points: int
    text: str


class _Factor(NamedTuple):
    points: int
    reasons: tuple[Reason, ...]


def _factor(*found: Reason) -> _Factor:
    return _Factor(sum(reason.points for reason in found), found)


_MARKS = {"hate": Reason(40, "Hate crime"), "shot": Reason(25, "A victim was shot")}
_NONE, _STALE = _factor(), _factor(Reason(-15, "Reported over a month late"))


def reasons(report: Report) -> tuple[Reason, ...]:
    factors = next(_factors([report]))
    return tuple(r for each in factors[: None if factors[0].points else 1] for r in each.reasons)


def scores(reports: Sequence[Report]) -> list[int]:
    """The sum of each report's reasons."""
    return [a[0] and a[0] + b[0] + c[0] + d[0] + e[0] for a, b, c, d, e in _factors(reports)]


def _factors(reports: Sequence[Report]) -> Iterator[tuple[_Factor, ...]]:
    counted = _counted_codes()
    return zip(
        [_for_crime(report.offenses, report.status) for report in reports],
        [_for_codes(counted.intersection(report.mo)) for report in reports],
        [_for_things(report.premise, report.weapons) for report in reports],
        [_for_marks(report.marks) for report in reports],
        [_STALE if r.reported and r.reported - r.occurred > _MONTH else _NONE for r in reports],
        strict=True,
    )


@lru_cache(maxsize=8192)
def _for_crime(offenses: tuple[Offense, ...], status: str) -> _Factor:
    book = shipped_codebook()
    worst = max(map(book.crime, offenses), key=lambda crime: crime.weight)
    if worst.cluster == NO_LEDE or book.entry("statuses", status).cluster == "no_crime":
        return _factor(Reason(0, "Not a crime to write about"))
    return _factor(Reason(max(worst.weight, 1), worst.label))


@cache
def _counted_codes() -> frozenset[str]:
    known = shipped_codebook().mo
    return frozenset(code for code, entry in known.items() if entry.cluster in (*_WHOLE, *_ACTS))


@lru_cache(maxsize=1 << 14)
def _for_codes(mo: frozenset[str]) -> _Factor:
    best: dict[str, Reason] = {}
    for entry in map(shipped_codebook().mo.__getitem__, sorted(mo)):
        group, share = ("act", _ACT_SHARE) if entry.cluster in _ACTS else (entry.cluster, 1)
        if entry.weight // share > best.get(group, (0,))[0]:
            best[group] = Reason(entry.weight // share, entry.label)
    return _factor(*best.values())


@lru_cache(maxsize=1 << 14)
def _for_things(premise: str, weapons: tuple[str, ...]) -> _Factor:
    book = shipped_codebook()
    entries = [book.entry("premises", premise), *(book.entry("weapons", w) for w in weapons[:1])]
    return _factor(*(Reason(entry.weight, entry.label) for entry in entries if entry.weight))


@lru_cache(maxsize=256)
def _for_marks(marks: frozenset[str]) -> _Factor:
    return _factor(*(reason for mark, reason in _MARKS.items() if mark in marks))
