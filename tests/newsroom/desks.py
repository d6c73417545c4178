"""Stores of invented reports, and the people who work in them. Nobody here is real."""

from contextlib import ExitStack
from datetime import date
from itertools import count

import pytest

from desk.drafting.style import shipped_style
from desk.lapd.exports import open_exports
from desk.newsroom.events import Confirmed
from desk.newsroom.finding.queue import matching_keys, rows_at
from desk.newsroom.history import EDITOR, STUDENT, Person
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.pieces.statuses import rebuild_statuses
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.reports import load_reports
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import reporting, review, writing
from tests.made_up import write_export

ANA, BEN, ED = Person("Ana", STUDENT), Person("Ben", STUDENT), Person("Ed", EDITOR)
STYLE = shipped_style()
ONE, TWO, THREE = "000000001", "000000002", "000000003"
CALLED = date(2019, 6, 5)
# Changes to the usual row, in which a 44-year-old woman is hit.
MINOR = {"Vict Age": "15"}
AGELESS = {"Vict Age": "0"}
ACCUSES_POLICE = {"Mocodes": "0416 2010"}
TRUE = "The suspect hit the 44-year-old victim."
FALSE = "The suspect hit the 51-year-old victim."
DISCREET = "The suspect hit the victim."


def elsewhere(block):
    return {"LOCATION": f"{block}00 N  INVENTED     AV"}


def many(number):
    """Rows of separate incidents."""
    return [elsewhere(block) for block in range(1, number + 1)]


LONG_AGO = date(2027, 1, 1)
_DAYS = count(date(2030, 1, 1).toordinal())


def next_day():
    return date.fromordinal(next(_DAYS))


def load(store, *rows, as_of=None):
    """Unless told, each load is of a later day than the last."""
    export = write_export(store.path.with_suffix(".csv"), *rows)
    return import_exports(store, open_exports([export]), as_of=as_of or next_day())


@pytest.fixture
def newsroom(tmp_path):
    """Makes stores from rows. Whatever a test did, their statuses must equal a rebuild."""
    stores, numbers = [], count(1)
    with ExitStack() as stack:

        def make(*rows):
            store = stack.enter_context(Store(tmp_path / f"desk{next(numbers)}.ledes", create=True))
            stores.append(store)
            if rows:
                load(store, *rows)
            return store

        yield make
        for store in stores:
            assert_statuses_are_current(store)


def statuses(store):
    rows = store.rows("SELECT id, status, assignee, shortlisted FROM statuses")
    return {row[0]: row[1:] for row in rows if row[1:] != ("New", "", 0)}


def assert_statuses_are_current(store):
    cached = statuses(store)
    rebuild_statuses(store)
    assert cached == statuses(store)
    if len(ids := store.rows("SELECT id FROM reports LIMIT 20")) < 20:
        derived = {number: load_lede(store, number).status for (number,) in ids}
        assert derived == {number: cached.get(number, ["New"])[0] for number in derived}


def status(store, report_id=ONE):
    """The status, which the queue's cache has to agree with."""
    derived = load_piece(store, report_id).status
    assert statuses(store).get(report_id, ["New"])[0] == derived
    return derived


def approve(store, text=TRUE, report_id=ONE, reason="", confirmed=True):
    writing.autosave(store, ANA, report_id, text)
    review.approve(store, ED, report_id, STYLE, reason, confirmed=confirmed)


def report_fact(store, kind, value, report_id=ONE):
    source, confirmed = "An invented detective", [Confirmed(kind, value)]
    reporting.record_call(store, ANA, report_id, source, CALLED, confirmed, STYLE.codebook)


def revisions(store, report_id=ONE):
    return [event.body.text for event in load_lede(store, report_id).revisions()]


def hand(source, target):
    path = source.path.with_suffix(".handoff")
    save_handoff(source, path)
    return open_handoff(target, path)


def load_report(store, number):
    """A report, its version, and the other reports of its incident."""
    return load_reports(store, [number])[number]


def queue_rows(store, filters):
    return rows_at(store, matching_keys(store, filters))
