import csv
from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk.counts.counting import count, reports_of
from desk.counts.crimes import crime_named
from desk.counts.figures import Question
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.lapd.exports import open_exports
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.records.imports import import_exports
from desk.newsroom.store import Store
from tests.made_up import ROW

START = date(2023, 1, 1)
# Written out here, so that the recount shares nothing with the engine.
CODES = {
    "burglary": {"310", "320"},
    "car break-ins": {"330", "410"},
    "robbery": {"210"},
    "violent crime": {"210", "230", "236"},
    "all crime": {"310", "320", "330", "410", "210", "230", "236", "624"},
}
DISTRICTS = {
    "0245": ("Rampart", "Westlake"),
    "0162": ("Central", "Downtown"),
    "1412": ("Pacific", "Venice"),
}
PLACES = [CITY, Place("division", "Rampart"), Place("neighborhood", "Venice")]
DAYS = st.integers(0, 70).map(lambda n: START + timedelta(days=n))
REPORTS = st.fixed_dictionaries(
    {
        "day": DAYS,
        "code": st.sampled_from([*sorted(CODES["all crime"]), "990"]),
        "second": st.sampled_from(["", "310"]),
        "district": st.sampled_from(sorted(DISTRICTS)),
        "hate": st.booleans(),
    }
)


def write(path, reports):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(ROW))
        writer.writeheader()
        for number, each in reports.items():
            row = {"DR_NO": f"{number:09}", "Date Rptd": "2023-04-01", "Crm Cd": each["code"]}
            row |= {"DATE OCC": each["day"], "Crm Cd 2": each["second"]}
            row |= {"AREA NAME": DISTRICTS[each["district"]][0], "Rpt Dist No": each["district"]}
            writer.writerow(ROW | row | {"Mocodes": "0903" if each["hate"] else "0416"})
    return path


def recount(reports, crime, period, place):
    return {
        f"{number:09}"
        for number, each in reports.items()
        if each["code"] in CODES.get(crime, CODES["all crime"])
        and (each["hate"] or crime != "hate crimes")
        and period.first <= each["day"] <= period.last
        and (place == CITY or place.name in DISTRICTS[each["district"]])
    }


@settings(max_examples=20)
@given(
    loads=st.lists(
        st.dictionaries(st.integers(1, 40), REPORTS, min_size=5, max_size=30),
        min_size=1,
        max_size=3,
    ),
    days=st.tuples(DAYS, DAYS).map(sorted),
)
def test_every_count_equals_a_recount_after_each_load_that_revises_reports(
    tmp_path_factory, loads, days
):
    folder, standing, period = tmp_path_factory.mktemp("recount"), {}, Period(*days)
    with Store(folder / "desk.ledes", create=True) as store:
        for number, reports in enumerate(loads):
            export = write(folder / f"{number}.csv", reports)
            import_exports(store, open_exports([export]), as_of=date(2023, 5, 1 + number))
            standing |= reports
            archive = archive_of(store)
            for crime in (*CODES, "hate crimes"):
                for place in PLACES:
                    question = Question(crime_named(crime), period, place)
                    found = count(archive, question)
                    listed = {each.id for each in reports_of(archive, question)}
                    assert listed == recount(standing, crime, period, place)
                    earlier = [each.then for each in found.comparisons]
                    for figure in (found.figure, *found.series, *earlier):
                        assert figure.count == len(recount(standing, crime, figure.period, place))


def store_of(folder, export):
    store = Store(folder / "real.ledes", create=True)
    import_exports(store, open_exports([export]))
    return store


def counted(store, crime, first, last, place=CITY):
    period = Period(date.fromisoformat(first), date.fromisoformat(last))
    return count(archive_of(store), Question(crime_named(crime), period, place))


def test_crosstowns_three_exact_figures_are_reproduced(shared, tmp_path):
    with (shared / "series" / "published-counts.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["crime"] == "hate crime"]
    exact = [row for row in rows if row["published"] == row["recomputed"]]
    assert len(exact) == 3
    with store_of(tmp_path, shared / "crosstown" / "reports.csv") as store:
        for row in exact:
            days = row["period"].split("/")
            figure = counted(store, "hate crimes", days[0], days[-1]).figure
            assert (figure.count, figure.complete) == (int(row["published"]), True)
        assert not counted(store, "battery", "2019-03-01", "2019-03-31").figure.complete


def test_the_collapse_of_2024_is_never_a_fall_and_one_division_is_never_the_city(shared, tmp_path):
    export, central = shared / "lapd" / "portal-central-2024.csv", Place("division", "Central")
    with export.open(encoding="utf-8-sig") as file:
        in_month = Counter(
            row["DATE OCC"][:2] + row["DATE OCC"][6:10] for row in csv.DictReader(file)
        )
    with store_of(tmp_path, export) as store:
        for number in range(1, 13):
            month = Period.month_of(date(2024, number, 1))
            days = str(month.first), str(month.last)
            found = counted(store, "all", *days, central)
            assert found.figure.count == in_month[f"{number:02}2024"]
            # The file starts with the reports filed on January 2, so February alone is whole.
            assert found.figure.complete == (number == 2)
            assert all(each.refused for each in found.comparisons)
            assert not (found.record or found.streak)
            assert not counted(store, "all", *days).figure.complete


@pytest.mark.parametrize("name", ["portal-citywide.csv", "api.csv", "nibrs-offenses.csv"])
def test_a_sample_is_never_complete(shared, tmp_path, name):
    with store_of(tmp_path, shared / "lapd" / name) as store:
        loaded = archive_of(store).tally().period
        month = Period.month_of(loaded.first + (loaded.last - loaded.first) / 2)
        found = counted(store, "all", str(month.first), str(month.last))
        assert found.refused and found.ranks.refused


def test_nibrs_cases_equal_a_recount_of_their_offense_rows(shared, tmp_path):
    export = shared / "nibrs" / "offenses.csv"
    with export.open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["Status"] not in ("30", "50")]
    always = Period(date(1900, 1, 1), date(2100, 1, 1))
    with store_of(tmp_path, export) as store:
        for crime, column, value in (
            ("robbery", "NIBR Code", "120"),
            ("hate", "Hate Crime", "Yes"),
        ):
            listed = reports_of(archive_of(store), Question(crime_named(crime), always))
            assert [each.id for each in listed]
            assert sorted(each.id for each in listed) == sorted(
                {row["CaseNo"] for row in rows if row[column] == value}
            )
