"""A report that is absent from a later load which covers it has been withdrawn by the LAPD."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from desk.loads.load import Load
from desk.records.report import Report, monday_of

# The LAPD deletes a report now and then. A file that lacks more than this was filtered.
_MOST_OF_A_DIVISIONS_WEEK = 9
_MOST_OF_A_FILE, _ALWAYS_CREDIBLE = 0.02, 5


def can_withdraw(load: Load) -> bool:
    whole = load.held and bool(load.coverage.spans) and not load.coverage.kinds
    return whole and load.layout in ("R", "O") and (load.confirmed or not load.nameless_rows)


def absent_from(load: Load, others: Iterable[tuple[Report, date]]) -> list[str]:
    """Which of the reports that are not in a load it withdraws, given when each was last seen."""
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
    return [] if filtered and not load.confirmed else [report.id for report in absent]
