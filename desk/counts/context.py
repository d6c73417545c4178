"""A report among the others on its block: "the fourth burglary there since May 1"."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from desk.counts.archive import Archive, CountedReport
from desk.counts.completeness import gaps_in_count
from desk.counts.crimes import Crime, crimes
from desk.counts.periods import Period
from desk.counts.places import CITY
from desk.counts.tally import block_number

_MONTHS_BACK = 2
_FEWEST = 3


@dataclass(frozen=True)
class Context:
    crime: Crime
    period: Period  # from the first of a month to the day of the report's crime
    reports: tuple[CountedReport, ...]
    is_last: bool  # no other came on the same day, so this one's place in the order is known
    at_least: bool  # reports of these days may be still to come
    at_corner: bool

    @property
    def count(self) -> int:
        return len(self.reports)


def context_of(archive: Archive, report: CountedReport, kind: str) -> Context | None:
    """None unless the store can prove it, and no protected report is counted in it."""
    crime = crimes().get(kind)
    if not crime or crime.protected or not crime.gives_leads or not crime.counts(report.tags):
        return None
    if not report.block or not report.division or not archive.address_of(report.id):
        return None
    tally, month = archive.tally(), Period.month_of(report.occurred)
    span = Period(month.stepped(-_MONTHS_BACK).first, report.occurred)
    rows = tally.rows(crime, CITY)
    here = tally.values("block", rows, span) == block_number(report.block)
    keys = tally.values("key", rows, span)[np.flatnonzero(here)]
    nearby = [each for each in archive.listed(keys.tolist()) if each.block == report.block]
    divisions = sorted({each.division for each in nearby} - {""})
    for first in sorted({each.occurred.replace(day=1) for each in nearby}):
        period = Period(first, report.occurred)
        if not gaps_in_count(archive.holdings(), replace(crime, late_days=0), divisions, period):
            found = _since(nearby, first)
            if len(found) < _FEWEST or archive.any_protected([each.id for each in found]):
                return None
            return Context(
                crime,
                period,
                found,
                is_last=sum(each.occurred == report.occurred for each in found) == 1,
                at_least=bool(gaps_in_count(archive.holdings(), crime, divisions, period)),
                at_corner=not report.block[0].isdigit() or "&" in report.block,
            )
    return None


def _since(reports: list[CountedReport], first: date) -> tuple[CountedReport, ...]:
    """Empty if two are of one incident: "the fourth" would then be true of reports alone."""
    found = tuple(each for each in reports if each.occurred >= first)
    return found if len({each.incident for each in found}) == len(found) else ()
