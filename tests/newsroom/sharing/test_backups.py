import os
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from desk.errors import Cancelled, DeskError
from desk.formats import database
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.sharing import backups
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from tests.newsroom.desks import ANA, ED, FALSE, MINOR, ONE, TRUE, load


@pytest.fixture
def path(tmp_path):
    """A closed store that says FALSE, with one backup that says TRUE."""
    with Store(tmp_path / "week.ledes", create=True) as store:
        load(store, {})
        writing.autosave(store, ANA, ONE, TRUE)
        backups.back_up(store)
        writing.autosave(store, ANA, ONE, FALSE)
    return store.path


def files(path):
    return list(backups.backups_of(path).values())


def text_in(path):
    with Store(path) as store:
        return load_lede(store, ONE).text()


def redate(backup, shift):
    backup.rename(backup.with_stem(f"{datetime.now() + shift:%Y-%m-%d %H.%M.%S.%f}"))


def spoil_a_page(path):
    with path.open("rb+") as file:
        size = int.from_bytes(file.read(18)[16:])  # of a page, from SQLite's header
        file.seek(size)
        file.write(b"\xff" * size)


def test_a_restore_first_backs_up_what_it_replaces(path):
    backups.restore(path, files(path)[0])
    assert (text_in(path), text_in(files(path)[0])) == (TRUE, FALSE)


def test_the_newest_ten_are_kept(path):
    with Store(path) as store:
        made = [backups.back_up(store) for _ in range(12)]
    assert files(path) == made[:1:-1]


def test_a_backup_is_due_after_twelve_hours_if_the_store_has_changed(path):
    assert not backups.backup_is_due(path)
    redate(files(path)[0], timedelta(hours=-13))
    assert backups.backup_is_due(path)
    os.utime(path, (1e9, 1e9))
    assert not backups.backup_is_due(path)


def test_backups_made_while_the_clock_was_ahead_do_not_stop_new_ones(path):
    with Store(path) as store:
        for _ in range(backups.KEPT):
            backups.back_up(store)
        for days, file in enumerate(files(path), 300):
            redate(file, timedelta(days))
        assert backups.backup_is_due(path)
        assert backups.back_up(store).exists()


def test_a_damaged_store_never_pushes_out_a_sound_backup(path):
    before = files(path)
    spoil_a_page(path)
    with Store(path) as store, pytest.raises(DeskError, match="damaged"):
        backups.back_up(store)
    assert files(path) == before


@pytest.mark.parametrize(
    "harm",
    [
        spoil_a_page,
        lambda path: os.truncate(path, 0),
        lambda path: os.truncate(path, 9000),
        lambda path: os.truncate(path, path.stat().st_size - 10),
        lambda path: path.write_bytes(b"Something else. " * 500),
    ],
)
def test_a_damaged_store_is_restored_and_what_was_left_of_it_is_kept(path, harm):
    harm(path)
    remains = path.read_bytes()
    backups.restore(path, files(path)[0])
    assert text_in(path) == TRUE
    kept = [*path.parent.glob("damaged *"), *files(path)]
    assert remains[100:] in [file.read_bytes()[100:] for file in kept]


def test_a_deleted_store_is_restored(path):
    path.unlink()
    assert not backups.backup_is_due(path)
    backups.restore(path, files(path)[0])
    assert text_in(path) == TRUE


@pytest.mark.parametrize("harm", [spoil_a_page, lambda path: os.truncate(path, 9000)])
def test_a_damaged_backup_is_refused(path, harm):
    harm(files(path)[0])
    with pytest.raises(DeskError, match="Choose an older one"):
        backups.restore(path, files(path)[0])
    assert text_in(path) == FALSE


def test_restoring_over_a_store_in_use_is_refused_and_does_not_hang(path, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(DeskError, match="in use"):
            backups.restore(path, files(path)[0])
    assert text_in(path) == FALSE


def test_a_cancelled_restore_changes_nothing(path):
    def cancel(share, step):
        raise Cancelled

    with Store(path) as store:
        store.set_setting("padding", "x" * 20_000_000)  # more than one step of copying
    with pytest.raises(Cancelled):
        backups.restore(path, files(path)[0], cancel)
    assert (text_in(path), len(files(path))) == (FALSE, 1)


def test_a_restore_loses_no_event_and_no_later_protection(path):
    (backup,) = files(path)
    with Store(path) as store:
        review.comment(store, ED, ONE, "Later work.")
        load(store, MINOR)
        later = store.select("events")
    backups.restore(path, backup)
    with Store(path) as store:
        assert all(row in store.select("events") for row in later)
        lede = load_lede(store, ONE)
    assert (lede.text(), lede.status, lede.grounds) == (TRUE, "Drafting", {"minor"})


def test_a_lost_store_gets_back_the_protection_of_its_newest_backup(path):
    (oldest,) = files(path)
    with Store(path) as store:
        load(store, MINOR)
        backups.back_up(store)
    path.unlink()
    backups.restore(path, oldest)
    with Store(path) as store:
        lede = load_lede(store, ONE)
    assert (lede.text(), lede.grounds) == (TRUE, {"minor"})


def test_a_backup_that_someone_has_worked_in_is_never_rotated_away(path):
    (backup,) = files(path)
    with Store(backup) as opened:
        writing.autosave(opened, ANA, ONE, "A week of work.")
    with Store(path) as store:
        for _ in range(backups.KEPT + 1):
            backups.back_up(store)
    assert text_in(backup) == "A week of work."
