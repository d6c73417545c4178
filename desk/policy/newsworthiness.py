"""A rough order for the queue, as points with a reason for each. It never reaches a draft."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from desk.lapd.codebook import DEATH, NO_LEDE, shipped_codebook
from desk.policy.facts import Facts
from desk.records.report import Offense, Report
from desk.speed import Memo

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
_POINTS = attrgetter("points")


def reasons(report: Report) -> tuple[Reason, ...]:
    return _reasons_of([report])[0]


def scores(reports: Sequence[Report]) -> list[int]:
    """The sum of each report's reasons."""
    return [sum(map(_POINTS, found)) for found in _reasons_of(reports)]


def _reasons_of(reports: Sequence[Report]) -> list[tuple[Reason, ...]]:
    counted, found = _counted_codes(), []
    for report in reports:
        own = _CRIMES[report.offenses, report.status]
        if own[0] is not _NOT_NEWS:
            own += _CODES[counted.intersection(report.mo)]
            own += _THINGS[report.premise, report.weapons, report.marks]
            if report.reported and report.reported - report.occurred > _MONTH:
                own += (_STALE,)
        found.append(own)
    return found


def public_score(facts: Facts) -> int:
    """From only what may be published, so that a protected report's rank gives nothing away."""
    # In the older files a code says so, and is counted below.
    hate = (facts.hate_crime or facts.hate_incident) and not facts.of("hate")
    marks = frozenset(["hate"] * hate + ["shot"] * facts.shot)
    codes = _counted_codes().intersection(entry.code for entry in facts.mo)
    found = (*_CODES[codes], *_for_marks(marks))
    weapon = max((entry.weight for entry in facts.weapons), default=0)
    death = _KILLED.points * (facts.crime.harm == DEATH)
    return facts.crime.weight + death + weapon + sum(reason.points for reason in found)


def _for_crime(offenses: tuple[Offense, ...], status: str) -> tuple[Reason, ...]:
    book = shipped_codebook()
    crimes = list(map(book.crime, offenses))
    worst = max(crimes, key=lambda crime: crime.weight)
    if worst.cluster == NO_LEDE or book.entry("statuses", status).cluster == "no_crime":
        return (_NOT_NEWS,)
    crime = Reason(max(worst.weight, 1), worst.label)
    killed = any(each.harm == DEATH and each.cluster != NO_LEDE for each in crimes)
    return (crime, _KILLED) if killed else (crime,)


@cache
def _counted_codes() -> frozenset[str]:
    known = shipped_codebook().mo
    return frozenset(code for code, entry in known.items() if entry.cluster in (*_WHOLE, *_ACTS))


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


def _for_things(
    premise: str, weapons: tuple[str, ...], marks: frozenset[str]
) -> tuple[Reason, ...]:
    book = shipped_codebook()
    by_weight = sorted((book.entry("weapons", w) for w in weapons), key=lambda each: -each.weight)
    entries = [book.entry("premises", premise), *by_weight[:1]]
    things = [Reason(entry.weight, entry.label) for entry in entries if entry.weight]
    return (*things, *_for_marks(marks))


def _for_marks(marks: frozenset[str]) -> tuple[Reason, ...]:
    return tuple(reason for mark, reason in _MARKS.items() if mark in marks)


_CRIMES, _CODES = Memo.of_several(_for_crime), Memo(_for_codes)
_THINGS = Memo.of_several(_for_things)
