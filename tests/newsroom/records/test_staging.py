"""A load that is large beside the store. Every report here is invented."""

import pytest

from desk.errors import Cancelled
from desk.lapd.exports import open_exports
from desk.newsroom.records import derived
from desk.newsroom.records.imports import import_exports
from tests.made_up import write_export
from tests.newsroom.desks import many

SEVENTH = "000000007"


@pytest.fixture
def years(tmp_path, monkeypatch):
    monkeypatch.setattr(derived, "_BULK", 0)
    days = [f"06/03/{year} 12:00:00 AM" for year in (2021, 2019, 2023, 2020)] * 3
    rows = [
        row | {"DR_NO": f"9{at:08}", "Date Rptd": day, "DATE OCC": day}
        for at, (row, day) in enumerate(zip(many(12), days, strict=True))
    ]
    return open_exports([write_export(tmp_path / "years.csv", *rows)])


def tables_and_indexes(store):
    return store.rows("SELECT name, sql FROM sqlite_master ORDER BY name")


def test_every_report_arrives_and_the_indexes_come_back(newsroom, years):
    store = newsroom({})
    before = tables_and_indexes(store)
    assert import_exports(store, years).new == 12
    assert store.rows("SELECT substr(occurred, 1, 4), count(*) FROM reports GROUP BY 1") == [
        ("2019", 4),
        ("2020", 3),
        ("2021", 3),
        ("2023", 3),
    ]
    assert tables_and_indexes(store) == before
    assert store.rows("PRAGMA integrity_check") == [("ok",)]


def test_cancel_at_any_step_leaves_nothing_for_the_next_load(newsroom, years):
    store = newsroom({})
    before = tables_and_indexes(store), store.rows("SELECT * FROM reports")
    steps = []
    import_exports(newsroom({}), years, lambda share, step: steps.append(step))
    assert steps.count("Indexing") > 4
    for last in range(len(steps)):
        left = list(range(last))

        def cancel(share, step, left=left):
            if not left:
                raise Cancelled
            left.pop()

        with pytest.raises(Cancelled):
            import_exports(store, years, cancel)
        assert (tables_and_indexes(store), store.rows("SELECT * FROM reports")) == before
    assert import_exports(store, years).new == 12


def test_a_report_repeated_much_later_in_its_file_is_one_report(newsroom, tmp_path):
    store, rows = newsroom(), many(2500)
    export = write_export(tmp_path / "a.csv", *rows, rows[6] | {"DR_NO": SEVENTH, "Status": "AA"})
    assert import_exports(store, open_exports([export])).new == 2500
    assert store.rows("SELECT id FROM revisions") == [(SEVENTH,)]
