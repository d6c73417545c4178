from datetime import date
from itertools import product

import pytest

from desk.counts.periods import Period
from desk.lapd.exports import open_exports
from desk.newsroom.finding import queue
from desk.newsroom.finding.queue import Filters
from desk.newsroom.history import Person
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.reports import NO_BIAS
from desk.newsroom.store import Store
from desk.newsroom.work import triage, writing
from desk.policy.newsworthiness import reasons
from tests.benchmarks.made_up_exports import write_portal
from tests.lapd.samples import OFFENSE, numbered, save
from tests.newsroom.desks import load_report, queue_rows

EDITOR = Person("Eda", "editor")
WEEK, NEXT_WEEK, LAST_YEAR = date(2019, 6, 3), date(2019, 6, 10), date(2018, 1, 1)
ROWS = numbered(
    {},
    {"Mocodes": "0903 1528 0416", "TIME OCC": "2000", "Rpt Dist No": "0182", "Premis Cd": "721"},
    {
        "Crm Cd": "310",
        "Mocodes": "",
        "DATE OCC": "01/02/2018",
        "Rpt Dist No": "0200",
        "Status": "AA",
    },
    {"Crm Cd": "110", "Weapon Used Cd": "102", "Date Rptd": "06/09/2019", "DATE OCC": "06/09/2019"},
    {"Mocodes": "0921", "Date Rptd": "06/10/2019", "DATE OCC": "06/08/2019"},
)
CASE = OFFENSE | {"CaseNo": "6", "Hate Crime": "Yes", "Date Rptd": "", "Date OCC": "06/16/2019"}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("queue")
    with Store(folder / "desk.ledes", create=True) as opened:
        paths = save(folder / "old.csv", ROWS), save(folder / "o.csv", [CASE])
        import_exports(opened, open_exports(paths))
        triage.assign(opened, EDITOR, ["000000001", "000000005"], "Sam")
        triage.assign(opened, EDITOR, ["000000004"], "Samira")
        triage.shortlist(opened, EDITOR, ["000000002"], True)
        writing.set_text(opened, EDITOR, "000000003", "A home was burglarized.", "typed")
        yield opened


def listed(store, **filters):
    return [int(row.id) for row in queue_rows(store, Filters(**filters))]


def test_weeks_run_from_monday_by_report_date_or_by_event(store):
    assert queue.weeks(store) == [NEXT_WEEK, WEEK]
    assert queue.weeks(store, by_event=True) == [NEXT_WEEK, WEEK, LAST_YEAR]
    assert queue.weeks(store, most=1) == [NEXT_WEEK]
    assert sorted(listed(store, week=WEEK)) == [1, 2, 3, 4]
    assert sorted(listed(store, week=WEEK, by_event=True)) == [1, 2, 4, 5]


def test_the_dates_loaded_are_those_of_the_week_or_of_the_store(store):
    assert queue.dates_loaded(store, Filters(WEEK)) == (date(2019, 6, 4), date(2019, 6, 9))
    assert queue.dates_loaded(store, Filters(by_event=True))[0] == date(2018, 1, 2)
    assert queue.dates_loaded(store, Filters(LAST_YEAR)) is None


@pytest.mark.parametrize("text", ["", "example"])
@pytest.mark.parametrize("by_event", [False, True])
@pytest.mark.parametrize("week", [None, WEEK])
@pytest.mark.parametrize(
    ("filters", "matches"),
    [
        ({"hate_only": True}, {2, 5, 6}),
        ({"bias": "1528"}, {2}),
        ({"bias": NO_BIAS}, {5, 6}),
        ({"kind": "battery"}, {1, 2, 5, 6}),
        ({"neighborhood": "Downtown"}, {2}),
        ({"status": "Drafting"}, {3}),
        ({"status": "New"}, {1, 2, 4, 5, 6}),
        ({"assignee": "Sam"}, {1, 5}),
        ({"shortlist_only": True}, {2}),
        ({"mine": "Sam"}, {1, 5}),
        ({"mine": "Eda"}, {3}),
        ({"weapon": "Gun"}, {4}),
        ({"place": "School"}, {2}),
        ({"arrest": "yes"}, {3}),
        ({"arrest": "no"}, {1, 2, 4, 5, 6}),
        ({"kind": "battery", "neighborhood": "Westlake", "assignee": "Sam"}, {1, 5}),
    ],
)
def test_each_filter_keeps_only_its_matches(store, text, by_event, week, filters, matches):
    scope = {"week": week, "by_event": by_event}
    found = listed(store, text=text, **scope, **filters)
    assert sorted(found) == sorted(matches.intersection(listed(store, **scope)))


@pytest.mark.parametrize(
    ("sort", "order"),
    [
        ("Top news first", [4, 2, 1, 3]),
        ("Newest first", [4, 2, 1, 3]),
        ("Oldest first", [3, 1, 2, 4]),
        ("By crime", [2, 1, 3, 4]),
        ("By neighborhood", [2, 4, 1, 3]),
        ("By status", [3, 4, 2, 1]),
    ],
)
def test_each_sort_gives_its_order(store, sort, order):
    assert listed(store, week=WEEK, sort=sort) == order


def test_a_rows_score_is_the_sum_of_the_reasons_shown_for_it(store):
    for row in queue_rows(store, Filters()):
        assert row.score == sum(each.points for each in reasons(load_report(store, row.id)[0]))


def test_any_days_can_be_listed_by_the_report_or_by_the_crime(store):
    days = Period(date(2019, 6, 8), date(2019, 6, 9))
    assert listed(store, days=days) == [4]
    assert sorted(listed(store, days=days, by_event=True)) == [4, 5]


def test_the_oldest_homicide_comes_first_however_many_reports_are_newer(tmp_path):
    old = {"Crm Cd": "110", "Date Rptd": "01/22/2019", "DATE OCC": "01/22/2019"}
    with Store(tmp_path / "desk.ledes", create=True) as big:
        import_exports(big, open_exports([save(tmp_path / "a.csv", numbered(old, *[{}] * 5200))]))
        keys = queue.matching_keys(big, Filters())
        assert (len(keys), queue.ids_at(big, keys[:1])) == (5201, ["000000001"])
        assert not queue.is_quick(big, Filters())


@pytest.mark.parametrize("sort", queue.SORTS)
def test_the_first_of_a_long_list_are_those_that_sorting_it_all_gives(tmp_path, monkeypatch, sort):
    monkeypatch.setattr(queue, "_MANY", 60)
    monkeypatch.setattr(queue, "FIRST", 12)
    with Store(tmp_path / "desk.ledes", create=True) as big:
        import_exports(big, open_exports([write_portal(tmp_path / "a.csv", 300, days=20)]))
        ids = [row.id for row in queue_rows(big, Filters())]
        triage.assign(big, EDITOR, ids[5::40], "Sam")
        for each in (ids[0], ids[150], ids[-1]):
            writing.set_text(big, EDITOR, each, "A crime was reported.", "typed")
        lead = {"lead": "a", "week": "2024-02-26", "points": 500, "reason": "A spike"}
        big.insert("lead_reports", [{"id": ids[-2], **lead}])
        for reverse, by_event, arrest in product((False, True), (False, True), ("", "no")):
            filters = Filters(sort=sort, reverse=reverse, by_event=by_event, arrest=arrest)
            whole, (first, is_whole) = (
                queue.matching_keys(big, filters),
                queue.first_keys(big, filters),
            )
            assert (first, is_whole) == (whole[:12], False)
            assert queue.all_keys(big, filters, first) == whole
            assert queue.count_matches(big, filters) == len(whole)


def test_an_order_can_be_reversed(store):
    assert listed(store, week=WEEK, sort="By crime", reverse=True) == [4, 3, 1, 2]


def test_filters_are_remembered_but_a_search_is_not(store):
    assert queue.recall_filters(store, "Eda") == Filters(NEXT_WEEK)
    days = Period(WEEK, NEXT_WEEK)
    queue.remember_filters(store, Filters(days=days, weapon="Gun", mine="Sam", text="x"))
    assert queue.recall_filters(store, "Eda") == Filters(days=days, weapon="Gun", mine="Eda")


def test_people_follow_the_work(store):
    assert queue.people(store) == ["Eda", "Sam", "Samira"]
