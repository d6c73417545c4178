"""The bulk path gives what an import in one process gives. Every report here is invented."""

import multiprocessing
import os

import pytest

from desk.errors import Cancelled, DeskError
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom import sample
from desk.newsroom.records import bulk, rows
from desk.newsroom.records.imports import import_exports
from tests.made_up import write_export
from tests.newsroom.desks import MINOR, many

TABLES = ("reports", "loads", "unread_rows", "revisions", "search_data", *rows.TABLES.values())


def contents(store):
    return {table: store.rows(f"SELECT * FROM {table}") for table in TABLES}


@pytest.fixture
def in_bulk(monkeypatch):
    def in_bulk(store, paths, *arguments, **options):
        with monkeypatch.context() as patch:
            patch.setattr(bulk, "LEAST_BYTES", 0)
            patch.setattr(os, "cpu_count", lambda: 2)
            assert bulk.is_worth_it(open_exports(paths))
            return import_exports(store, open_exports(paths), *arguments, **options)

    return in_bulk


def test_it_writes_and_tells_what_one_process_does(newsroom, tmp_path, in_bulk):
    repeated, unreadable = {"DR_NO": "000001500"} | MINOR, {"Vict Age": "old"}
    paths = [write_export(tmp_path / "a.csv", *many(3000), repeated, unreadable), *sample.EXPORTS]
    one, two = newsroom(), newsroom()
    for store in (one, two):
        import_exports(store, open_exports([write_export(tmp_path / "0.csv", {"Status": "AA"})]))
    boundaries = Boundaries.read(sample.BOUNDARIES)
    expected = import_exports(one, open_exports(paths), boundaries=boundaries)
    assert len(expected.set_aside) == 1 and any("repeats" in each for each in expected.notices)
    assert in_bulk(two, paths, boundaries=boundaries) == expected
    assert contents(two) == contents(one)


def test_cancel_loads_nothing_and_leaves_no_process(newsroom, tmp_path, in_bulk):
    def cancel_halfway(share, step):
        if share > 0.5:
            raise Cancelled

    store, others = newsroom({}), set(multiprocessing.active_children())
    before = contents(store)
    with pytest.raises(Cancelled):
        in_bulk(store, [write_export(tmp_path / "a.csv", *many(3000))], cancel_halfway)
    assert contents(store) == before and set(multiprocessing.active_children()) <= others


def test_a_bad_file_gives_its_own_message(newsroom, tmp_path, in_bulk):
    with pytest.raises(DeskError, match="no reports that can be read"):
        in_bulk(newsroom(), [write_export(tmp_path / "a.csv", {"Vict Age": "old"})])


def test_a_process_that_dies_is_not_taken_for_the_end_of_the_file(newsroom, tmp_path, in_bulk):
    def kill(share, step):
        for process in set(multiprocessing.active_children()) - others:
            process.kill()

    store, others = newsroom(), set(multiprocessing.active_children())
    with pytest.raises(DeskError, match="Nothing was loaded"):
        in_bulk(store, [write_export(tmp_path / "a.csv", *many(20_000))], kill)
    assert not store.rows("SELECT id FROM reports")
