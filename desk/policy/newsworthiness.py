"""A rough order for the queue, as points with a reason for each. It never reaches a draft."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from desk.lapd.codebook import DEATH, NO_LEDE, shipped_codebook
from desk.policy.facts import Facts
from desk.records.report import Offense, Report

_MONTH = timedelta(days=31)
# The clusters of MO codes that count. Each of the first counts once, and so do all acts together.
_WHOLE, _ACTS = ("hate", "bias", "occupation"), ("force", "threat", "gunfire")
# An act's weight orders verbs in a lede, and a quarter of it counts here. A job counts for half,
# or a blow to an officer would outrank a stabbing.
_SHARES = {"act": 4, "occupation": 2}


class Reason(NamedTuple):
    points: int
    text: str


_MARKS = {"hate": Reason(40, "Hate crime"), "shot": Reason(25, "A victim was shot")}
_KILLED = Reason(50, "Someone was killed")
_SHOT = "0430"  # the older files' code for it
_STALE = Reason(-15, "Reported over a month late")
_NOT_NEWS = Reason(0, "Not a crime to write about")


def reasons(report: Report) -> tuple[Reason, ...]:
    crime = _for_crime(report.offenses, report.status)
    if crime is _NOT_NEWS:
        return (crime,)
    found = (
        crime,
        *_for_death(report.offenses),
        *_for_codes(_counted_codes().intersection(report.mo)),
        *_for_things(report.premise, report.weapons),
        *_for_marks(report.marks),
    )
    return (*found, _STALE) if report.filed - report.occurred > _MONTH else found


def scores(reports: Sequence[Report]) -> list[int]:
    """The sum of each report's reasons."""
    return [sum([reason.points for reason in reasons(report)]) for report in reports]


def public_score(facts: Facts) -> int:
    """From only what may be published, so that a protected report's rank gives nothing away."""
    marks = frozenset(["hate"] * (facts.hate_crime or facts.hate_incident) + ["shot"] * facts.shot)
    codes = _counted_codes().intersection(entry.code for entry in facts.mo)
    found = (*_for_codes(codes), *_for_marks(marks))
    weapon = sum(entry.weight for entry in facts.weapons[:1])
    death = _KILLED.points * (facts.crime.harm == DEATH)
    return facts.crime.weight + death + weapon + sum(reason.points for reason in found)


@lru_cache(maxsize=8192)
def _for_crime(offenses: tuple[Offense, ...], status: str) -> Reason:
    book = shipped_codebook()
    worst = max(map(book.crime, offenses), key=lambda crime: crime.weight)
    if worst.cluster == NO_LEDE or book.entry("statuses", status).cluster == "no_crime":
        return _NOT_NEWS
    return Reason(max(worst.weight, 1), worst.label)


@lru_cache(maxsize=8192)
def _for_death(offenses: tuple[Offense, ...]) -> tuple[Reason, ...]:
    crimes = map(shipped_codebook().crime, offenses)
    return (_KILLED,) * any(each.harm == DEATH and each.cluster != NO_LEDE for each in crimes)


@cache
def _counted_codes() -> frozenset[str]:
    known = shipped_codebook().mo
    return frozenset(code for code, entry in known.items() if entry.cluster in (*_WHOLE, *_ACTS))


@lru_cache(maxsize=1 << 14)
def _for_codes(mo: frozenset[str]) -> tuple[Reason, ...]:
    best: dict[str, Reason] = {}
    for entry in map(shipped_codebook().mo.__getitem__, sorted(mo)):
        group = "act" if entry.cluster in _ACTS else entry.cluster
        share = _SHARES.get(group, 1)
        if entry.weight // share > best.get(group, (0,))[0]:
            best[group] = Reason(entry.weight // share, entry.label)
    if _SHOT in mo:  # it counts as it does in NIBRS, beside the act
        best["act"] = _MARKS["shot"]._replace(points=best["act"].points + _MARKS["shot"].points)
    return tuple(best.values())


@lru_cache(maxsize=1 << 14)
def _for_things(premise: str, weapons: tuple[str, ...]) -> tuple[Reason, ...]:
    book = shipped_codebook()
    entries = [book.entry("premises", premise), *(book.entry("weapons", w) for w in weapons[:1])]
    return tuple(Reason(entry.weight, entry.label) for entry in entries if entry.weight)


@lru_cache(maxsize=256)
def _for_marks(marks: frozenset[str]) -> tuple[Reason, ...]:
    return tuple(reason for mark, reason in _MARKS.items() if mark in marks)
