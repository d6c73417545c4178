"""A sync replaces or overwrites the store under a window that has it open."""

import shutil

import pytest

from desk.errors import DeskError
from desk.formats.database import Damaged
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.sharing import handoff
from desk.newsroom.sharing.backups import backup_folder
from desk.newsroom.sharing.guarded import GuardedStore, Spare, open_guarded
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from tests.newsroom.desks import (
    ANA,
    BEN,
    DISCREET,
    ED,
    MINOR,
    ONE,
    STYLE,
    TRUE,
    TWO,
    assert_statuses_are_current,
    load,
    many,
    revisions,
)


def replace(theirs, path):
    shutil.copy(theirs, path.with_name("download")).replace(path)


def overwrite(theirs, path):
    path.write_bytes(theirs.read_bytes())


either_way = pytest.mark.parametrize("sync", [replace, overwrite])


@pytest.fixture
def store(tmp_path):
    path = tmp_path / "shared.ledes"
    with GuardedStore(path, Spare(path), create=True) as opened:
        load(opened, *many(2))
        yield opened


def copy_of(store):
    return shutil.copy(store.path, store.path.with_name("theirs.ledes"))


def on_disk(store, report_id=ONE):
    with Store(store.path) as reopened:
        assert_statuses_are_current(reopened)
        return load_lede(reopened, report_id)


@either_way
def test_both_laptops_work_is_in_the_file_after_the_next_write(store, sync):
    theirs = copy_of(store)
    writing.autosave(store, ANA, ONE, TRUE)
    review.submit(store, ANA, ONE, STYLE)
    with Store(theirs) as other:
        writing.autosave(other, BEN, TWO, DISCREET)
    sync(theirs, store.path)
    review.comment(store, ANA, TWO, "I like it.")
    assert (on_disk(store).text(), on_disk(store).status) == (TRUE, Status.IN_REVIEW)
    assert on_disk(store, TWO).text() == DISCREET
    assert store.work_was_merged


@either_way
def test_saved_typing_comes_back_without_a_conflict_with_its_own_beginning(store, sync):
    writing.autosave(store, ANA, ONE, "The suspect")
    theirs = copy_of(store)
    writing.autosave(store, ANA, ONE, TRUE)
    sync(theirs, store.path)
    store.catch_up()
    assert (on_disk(store).text(), on_disk(store).status) == (TRUE, Status.DRAFTING)


@either_way
@pytest.mark.parametrize("saved_before", ["", "The suspect"])
def test_two_people_who_typed_in_one_lede_both_keep_their_words(store, sync, saved_before):
    theirs = copy_of(store)
    if saved_before:
        writing.autosave(store, ANA, ONE, saved_before)
    with Store(theirs) as other:
        writing.autosave(other, BEN, ONE, DISCREET)
    sync(theirs, store.path)
    writing.autosave(store, ANA, ONE, TRUE, over=saved_before)
    lede = on_disk(store)
    assert (lede.status, lede.text(ANA)) == (Status.CONFLICT, TRUE)
    assert DISCREET in revisions(store)


@either_way
def test_a_report_that_the_new_file_lacks_comes_back_with_its_lede_and_protection(store, sync):
    theirs = copy_of(store)
    load(store, {"DR_NO": "190277777", **MINOR})
    review.approve(store, ED, "190277777", STYLE)
    sync(theirs, store.path)
    store.catch_up()
    lede = on_disk(store, "190277777")
    assert (lede.status, lede.grounds) == (Status.APPROVED, {"minor"})


def test_a_half_synced_file_is_never_written_to_and_the_work_returns_when_it_is_whole(store):
    theirs = copy_of(store)
    writing.autosave(store, ANA, ONE, DISCREET)
    half = theirs.read_bytes()[:20_000]
    store.path.write_bytes(half)
    with pytest.raises(DeskError, match="cut short"):
        writing.autosave(store, ANA, TWO, TRUE)
    assert store.path.read_bytes() == half
    overwrite(theirs, store.path)
    writing.autosave(store, ANA, TWO, TRUE)
    assert [on_disk(store, each).text() for each in (ONE, TWO)] == [DISCREET, TRUE]


def test_a_file_that_is_deleted_is_written_again(store):
    writing.autosave(store, ANA, ONE, DISCREET)
    store.path.unlink()
    writing.autosave(store, ANA, TWO, TRUE)
    assert [on_disk(store, each).text() for each in (ONE, TWO)] == [DISCREET, TRUE]


@either_way
def test_a_file_that_already_has_the_work_is_left_alone_so_that_syncs_settle(store, sync):
    writing.autosave(store, ANA, ONE, TRUE)
    theirs = copy_of(store)
    sync(theirs, store.path)
    store.catch_up()
    assert store.path.read_bytes() == theirs.read_bytes()
    assert not store.work_was_merged


@either_way
def test_typing_that_another_laptop_has_carried_on_from_is_no_conflict(store, sync):
    writing.set_text(store, ANA, ONE, "The", "draft")
    writing.autosave(store, ANA, ONE, DISCREET)
    theirs = copy_of(store)
    with Store(theirs) as other:
        writing.set_text(other, BEN, ONE, TRUE, "restored")
    sync(theirs, store.path)
    store.catch_up()
    assert (on_disk(store).text(), on_disk(store).status) == (TRUE, Status.DRAFTING)


def reopened(store):
    return open_guarded(store.path, Spare(store.path), create=True)


def close(store):
    store.finish()
    store.close()


@either_way
def test_work_that_a_sync_took_out_of_the_closed_file_is_back_at_the_next_opening(store, sync):
    theirs = copy_of(store)
    writing.autosave(store, ANA, ONE, TRUE)
    close(store)
    with reopened(store) as between:
        assert not between.work_was_merged
        review.comment(between, ANA, TWO, "A day later.")
    with Store(theirs) as other:
        writing.autosave(other, BEN, TWO, DISCREET)
    sync(theirs, store.path)
    with reopened(store) as last:
        assert last.work_was_merged
    assert [on_disk(store, each).text() for each in (ONE, TWO)] == [TRUE, DISCREET]


def test_typing_that_was_carried_on_elsewhere_after_closing_is_no_conflict(store):
    writing.autosave(store, ANA, ONE, "The suspect")
    close(store)
    with Store(store.path) as other:
        writing.autosave(other, ANA, ONE, TRUE)
    with reopened(store) as again:
        assert not again.work_was_merged
    assert (on_disk(store).text(), on_disk(store).status) == (TRUE, Status.DRAFTING)


def test_a_new_file_of_the_same_name_does_not_get_the_old_ones_work(store):
    writing.autosave(store, ANA, ONE, TRUE)
    close(store)
    store.path.unlink()
    with reopened(store) as new:
        assert not new.rows("SELECT * FROM events")


def test_a_damaged_spare_stops_neither_the_opening_nor_the_next_save(store):
    writing.autosave(store, ANA, ONE, DISCREET)
    close(store)
    spare = backup_folder(store.path) / "spare.ledes"
    spare.write_bytes(spare.read_bytes()[:20_000])
    with reopened(store) as again:
        writing.autosave(again, ANA, TWO, TRUE)
    assert [on_disk(store, each).text() for each in (ONE, TWO)] == [DISCREET, TRUE]


def test_work_that_cannot_be_put_back_yet_waits_for_a_later_opening(store, monkeypatch):
    def refuse(*_):
        raise Damaged("The store is half synced.")

    theirs = copy_of(store)
    writing.autosave(store, ANA, ONE, TRUE)
    close(store)
    overwrite(theirs, store.path)
    with monkeypatch.context() as patch:
        patch.setattr(handoff, "merge", refuse)
        reopened(store).close()
    reopened(store).close()
    assert on_disk(store).text() == TRUE
