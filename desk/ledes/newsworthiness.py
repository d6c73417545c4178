"""A rough order for the queue, as points with a reason for each. It never reaches a draft."""

from functools import lru_cache
from typing import NamedTuple

from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.lapd.report import Offense, Report

_HATE_CRIME_POINTS = 40
_SHOT_POINTS = 25
_STALE_DAYS, _STALE_POINTS = 31, -15
_ACT_SHARE = 4  # an act's weight orders verbs in a lede; a quarter of it counts here


class Reason(NamedTuple):
    points: int
    text: str


def reasons(report: Report) -> tuple[Reason, ...]:
    found = _for_crime(report.offenses, report.status)
    if not found[0].points:
        return found
    found += _for_codes(report.mo) + _for_things(report.premise, report.weapons)
    if "hate" in report.marks:
        found += (Reason(_HATE_CRIME_POINTS, "Hate crime"),)
    if "shot" in report.marks:
        found += (Reason(_SHOT_POINTS, "A victim was shot"),)
    if (report.filed - report.occurred).days > _STALE_DAYS:
        found += (Reason(_STALE_POINTS, "Reported over a month late"),)
    return found


def score(report: Report) -> int:
    return sum([reason[0] for reason in reasons(report)])


@lru_cache(maxsize=8192)
def _for_crime(offenses: tuple[Offense, ...], status: str) -> tuple[Reason, ...]:
    book = shipped_codebook()
    worst = max(map(book.crime, offenses), key=lambda crime: crime.weight)
    if worst.cluster == NO_LEDE or book.entry("statuses", status).cluster == "no_crime":
        return (Reason(0, "Not a crime to write about"),)
    return (Reason(max(worst.weight, 1), worst.label),)


@lru_cache(maxsize=1 << 15)
def _for_codes(mo: tuple[str, ...]) -> tuple[Reason, ...]:
    known = shipped_codebook().mo
    best: dict[str, Reason] = {}
    for entry in filter(None, map(known.get, mo)):
        if entry.cluster in ("hate", "bias", "occupation"):
            group, points = entry.cluster, entry.weight
        elif entry.cluster in ("force", "threat", "gunfire"):
            group, points = "act", entry.weight // _ACT_SHARE
        else:
            continue
        if points > best.get(group, (0,))[0]:
            best[group] = Reason(points, entry.label)
    return tuple(best.values())


@lru_cache(maxsize=8192)
def _for_things(premise: str, weapons: tuple[str, ...]) -> tuple[Reason, ...]:
    book = shipped_codebook()
    entries = [book.entry("premises", premise), *(book.entry("weapons", w) for w in weapons[:1])]
    return tuple(Reason(entry.weight, entry.label) for entry in entries if entry.weight)
