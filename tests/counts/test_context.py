from datetime import date

import pytest

from desk.counts.context import context_of
from desk.counts.sentences import context_sentence
from desk.drafting.style import shipped_style
from tests.counts.memory import MemoryArchive, report, whole

YEAR = whole(date(2023, 1, 1), date(2023, 12, 31))
DAYS = [date(2023, 5, 3), date(2023, 5, 20), date(2023, 6, 2), date(2023, 6, 9)]
RUN = [report(day, block="100 MAIN") for day in DAYS]


def told(reports=RUN, holdings=(YEAR,), kind="burglary", **more):
    context = context_of(MemoryArchive(reports, *holdings, **more), reports[3], kind)
    return context and context_sentence(context, shipped_style())


def test_a_report_is_counted_among_the_earlier_ones_on_its_block():
    others = [report(date(2023, 6, 10), block="100 MAIN"), report(DAYS[0], block="200 MAIN")]
    assert told(RUN + others) == "It was the fourth burglary recorded on that block since May 1."


def test_while_late_reports_may_come_it_is_at_least_the_fourth():
    fresh = whole(date(2023, 1, 1), DAYS[-1], as_of=DAYS[-1])
    assert "at least the fourth" in told(holdings=[fresh])


def test_two_on_one_day_are_not_put_in_order():
    assert "one of five burglaries" in told([*RUN, report(DAYS[-1], block="100 MAIN")])


@pytest.mark.parametrize("why", [{"holdings": ()}, {"protected": [RUN[0].id]}, {"kind": "theft"}])
def test_there_is_none_without_proof_or_with_a_protected_victim_in_it(why):
    assert told(**why) is None
