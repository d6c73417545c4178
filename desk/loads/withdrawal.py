"""Withdrawn reports: those that a later load should hold, by its coverage, and does not."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from desk.lapd.codebook import shipped_codebook
from desk.loads.load import Load
from desk.records.report import Report, monday_of

# The LAPD deletes a report now and then. A file that lacks more than this was filtered.
_MOST_OF_A_DIVISIONS_WEEK = 2
_MOST_OF_A_FILE, _ALWAYS_CREDIBLE = 0.003, 2


def can_withdraw(load: Load) -> bool:
    whole = load.held and bool(load.coverage.spans) and not load.coverage.kinds
    return whole and load.layout in ("R", "O") and (load.confirmed or not load.nameless_rows)


def absent_from(load: Load, others: Iterable[tuple[Report, date]]) -> list[str] | None:
    """Which of the reports that are not in a load it withdraws, given when each was last seen.

    None if it lacks so many that it cannot be whole.
    """
    absent = [
        report
        for report, seen in others
        if seen < load.as_of
        and report.nibrs == (load.layout == "O")
        and load.coverage.holds(report.division, report.occurred, report.reported)
    ]
    weeks = Counter((report.division, monday_of(report.filed)) for report in absent)
    filtered = max(weeks.values(), default=0) > _MOST_OF_A_DIVISIONS_WEEK or len(absent) > max(
        _ALWAYS_CREDIBLE, load.rows * _MOST_OF_A_FILE
    )
    if load.confirmed:
        return [report.id for report in absent]
    # A kind of crime that the file has none of may have been left out on purpose.
    kinds = {report.id: shipped_codebook().crime(report.offenses[0]).cluster for report in absent}
    return None if filtered else [number for number, kind in kinds.items() if kind in load.kinds]
