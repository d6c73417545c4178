"""A sample or a filtered file is never taken as whole. Every report here is invented."""

from datetime import date

import pytest

from desk.records.coverage import DivisionDays
from tests.lapd.samples import save
from tests.loads.test_census import coverage_of
from tests.loads.whole_files import A_DAY, whole_weeks

FIRST, LAST = date(2019, 6, 3), date(2019, 7, 28)


@pytest.fixture
def spans(tmp_path):
    return lambda rows: coverage_of(save(tmp_path / "a.csv", rows)).spans


def test_a_division_with_its_usual_reports_is_whole(spans):
    assert spans(whole_weeks(8)) == (DivisionDays("Rampart", FIRST, LAST),)


def test_half_of_a_busy_division_is_not_whole_though_it_outnumbers_a_quiet_one(spans):
    assert spans(whole_weeks(8, "Foothill", a_day=20))
    assert not spans(whole_weeks(8, "Central", a_day=24))


@pytest.mark.parametrize(
    ("column", "cell", "other"),
    [
        ("Crm Cd", "510", "624"),
        ("Crm Cd", "626", "624"),
        ("Status", "AA", "IC"),
        ("Vict Sex", "X", "F"),
        ("Weapon Used Cd", "400", ""),
    ],
)
def test_a_file_that_lacks_what_every_division_has_is_not_whole_at_any_size(
    spans, column, cell, other
):
    assert not spans([r | {column: other} if r[column] == cell else r for r in whole_weeks(8)])


def test_a_day_that_was_left_out_is_not_covered(spans):
    assert spans([row for row in whole_weeks(8) if row["Date Rptd"] != "2019-06-19"]) == (
        DivisionDays("Rampart", FIRST, date(2019, 6, 18)),
        DivisionDays("Rampart", date(2019, 6, 20), LAST),
    )


def test_a_download_that_stops_in_the_middle_of_a_day_does_not_cover_that_day(spans):
    assert spans(whole_weeks(8)[: -A_DAY // 2]) == (
        DivisionDays("Rampart", FIRST, date(2019, 7, 27)),
    )


def test_a_neighborhood_that_crosses_divisions_is_not_taken_for_a_division(spans):
    corner = [row | {"DR_NO": f"9{row['DR_NO']}"} for row in whole_weeks(8, "Newton", a_day=3)]
    assert not spans(whole_weeks(8) + corner)


def test_one_neighborhoods_districts_do_not_pass_for_their_division(spans):
    rows = enumerate(whole_weeks(8))
    assert not spans([row | {"Rpt Dist No": ("0245", "0246")[at % 2]} for at, row in rows])
