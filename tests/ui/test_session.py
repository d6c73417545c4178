"""Opening a store that must first be upgraded or rebuilt."""

import shutil
import threading

import pytest

from desk.errors import Cancelled, DeskError
from desk.newsroom.store import Store
from desk.newsroom.upkeep import is_slow_to_open
from desk.ui.session import Session
from desk.ui.tasks import Task
from tests.fixtures.make import FOLDER
from tests.newsroom.desks import ED


@pytest.fixture
def old_store(tmp_path, qapp):
    return shutil.copyfile(FOLDER / "format-1.ledes", tmp_path / "old.ledes")


def test_an_upgrade_and_a_rebuild_tell_their_progress_from_another_thread(old_store, monkeypatch):
    steps = {}
    monkeypatch.setattr(
        Task, "_report", lambda _, share, step: steps.update({step: threading.current_thread()})
    )
    Session(old_store, ED).close()
    assert {"Upgrading reports", "Updating reports"} <= steps.keys()
    assert threading.main_thread() not in steps.values()
    assert not is_slow_to_open(old_store)
    with Store(old_store) as store:
        store.set_setting("derived_from", "another release")
    assert is_slow_to_open(old_store)


@pytest.mark.parametrize("canceled", ["Upgrading reports", "Updating reports"])
def test_a_canceled_update_loses_nothing_and_is_done_the_next_time(
    old_store, monkeypatch, canceled
):
    def cancel(_, share, step):
        if step == canceled:
            raise Cancelled

    with monkeypatch.context() as patch, pytest.raises(DeskError, match="update was canceled"):
        patch.setattr(Task, "_report", cancel)
        Session(old_store, ED)
    session = Session(old_store, ED)
    assert session.store.rows("SELECT id FROM reports")
    session.close()
