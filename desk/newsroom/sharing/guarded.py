"""A store that a sync may replace or overwrite, while a window has it open or afterwards.

Before each write it looks at whether the file is still the one that it knew. After each write it
copies the work to a spare store in the data folder, where no sync reaches. If the file turns out
to lack any of that work, then or at a later opening, the work is merged in as a hand-off would be.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.formats.database import Damaged, check_whole, copy_database
from desk.newsroom.history import copy_events, histories, latest_mark, of_kind, subjects_since
from desk.newsroom.pieces.loading import reports_under
from desk.newsroom.pieces.piece import REVISIONS
from desk.newsroom.sharing import handoff
from desk.newsroom.sharing.backups import backup_folder
from desk.newsroom.store import SUFFIX, Store
from desk.newsroom.work.writing import commit_all_typing
from desk.newsroom.working_copies import WorkingCopy, discard_copies, save_copies, working_copies


class Spare:
    """The work done on this laptop. A window's connection and its background tasks share it."""

    def __init__(self, store_path: Path) -> None:
        self._store_path = store_path
        self._subjects: set[str] = set()  # those that this window has copied
        self._typed: set[WorkingCopy] = set()  # each state of the typing that this window has had

    def discard(self) -> None:
        self._subjects = set()
        with suppress(OSError, DeskError):
            self._path().unlink(missing_ok=True)

    def recover(self, store: Store) -> bool:
        """Merges in the work of earlier windows. Whether the store lacked any of it."""
        if not self._path().exists():
            return False
        try:
            with self._open() as spare:
                # After a crash, the store's own typing is the later by one save.
                typed_in = [copy.piece for copy in working_copies(store)]
                discard_copies(spare, working_copies(spare, typed_in))
            return self.merge_into(store)
        except (ValueError, sqlite3.Error):  # the two can never be merged
            self.discard()
        except DeskError:  # if the fault is the store's, the work waits for a sound one
            self._discard_if_damaged()
        return False

    def note_typing(self, store: Store) -> None:
        self._typed.update(working_copies(store))

    def keep(self, store: Store, subjects: set[str]) -> None:
        """Copies all the typing, and these subjects' histories, with the reports under them."""
        copies = working_copies(store)
        self._typed.update(copies)
        subjects = subjects | {copy.piece for copy in copies}
        if not subjects and not self._subjects:
            return
        reports = reports_under(subjects)
        try:
            with self._open() as spare, spare.transaction():
                handoff.merge_reports(store, spare, sorted(reports - self._subjects))
                copy_events(store, spare, subjects | reports)
                spare.delete("working_copies")
                save_copies(spare, copies)
            self._subjects |= subjects | reports
        except Damaged:
            if not self._discard_if_damaged():
                raise

    def keep_reports(self, store: Store) -> None:
        """After a load, which may have revised or protected the reports that were worked on."""
        if self._subjects:
            with self._open() as spare:
                handoff.merge_reports(store, spare, sorted(reports_under(self._subjects)))

    def merge_into(self, store: Store) -> bool:
        """Whether the store lacked any of it."""
        if not self._path().exists():
            return False
        with self._open() as spare:
            theirs = set(working_copies(store))
            discard_copies(spare, _already_revisions(working_copies(spare), store))
            if _event_ids(spare) <= _event_ids(store) and set(working_copies(spare)) <= theirs:
                return False
            check_whole(spare.db, spare.path)
            # An earlier state of this window's own typing is no rival to the later one.
            discard_copies(store, theirs & self._typed)
            commit_all_typing(spare)
            handoff.merge(spare, store)
        return True

    def _discard_if_damaged(self) -> bool:
        """As a power cut can leave it. The next write starts another."""
        try:
            with self._open() as spare:
                check_whole(spare.db, spare.path)
        except DeskError as error:
            if isinstance(error, Damaged):
                self.discard()
                return True
        return False

    def _path(self) -> Path:
        return backup_folder(self._store_path) / f"spare{SUFFIX}"

    def _open(self) -> Store:
        spare = Store(self._path(), create=True)
        spare.rows("PRAGMA synchronous = OFF")  # the store itself is what outlasts a power cut
        return spare


class _FileState(NamedTuple):
    identity: tuple[int, int]
    others_writes: int  # SQLite's own count, which sees a write that no clock tick separates
    size: int
    modified: int
    touched: int  # also moves when a sync only labels the file

    def is_unwritten_by_others_since(self, then: "_FileState") -> bool:
        return (self.identity, self.others_writes) == (then.identity, then.others_writes)


class GuardedStore(Store):
    def __init__(self, path: Path, spare: Spare, *, create: bool = False) -> None:
        super().__init__(path, create=create)
        self._spare, self._known = spare, self._file_state()
        self.changed_elsewhere = False  # these two are for the window to read, and to reset
        self.work_was_merged = False
        spare.note_typing(self)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.db.conn.in_transaction:
            yield
            return
        self.catch_up()
        with super().transaction():
            mark = latest_mark(self)
            yield
            touched = subjects_since(self, mark)
        known, written = self._known, self._file_state()
        self._spare.keep(self, touched)
        if known and written and written.is_unwritten_by_others_since(known):
            self._known = written
        self.catch_up()  # the file may have been replaced during the write

    def catch_up(self) -> None:
        """Raises DeskError, and leaves the file alone, while it is unreadable or half synced."""
        found, known = self._file_state(), self._known
        if found == known:
            return
        if found is None:
            copy_database(self.db, self.path)
        replaced = bool(found and known and found.identity != known.identity)
        with Store(self.path) as current:
            # Where the file was replaced, the old connection can still read all of the old one.
            earlier_work = replaced and not _event_ids(self) <= _event_ids(current)
            try:
                with current.transaction():
                    merged = self._spare.merge_into(current)
                    if earlier_work:
                        handoff.merge(self, current)
            except (ValueError, sqlite3.Error) as error:
                raise DeskError(
                    f"{self.path.name} was replaced by a file that your work cannot be merged into."
                ) from error
        only_touched = found and known and known == found._replace(touched=known.touched)
        self.reopen()
        self._known = self._file_state()
        self.changed_elsewhere |= merged or not only_touched
        self.work_was_merged |= merged or earlier_work
        self._spare.keep(self, set())

    def finish(self) -> None:
        """Before a window closes it. Typing becomes history, which any later file can take in."""
        self.catch_up()
        if working_copies(self):
            commit_all_typing(self)

    def _file_state(self) -> _FileState | None:
        try:
            file = self.path.stat()
        except OSError:
            return None
        try:
            writes = self.rows("PRAGMA data_version")[0][0]
        except DeskError:  # it is half synced
            writes = -1
        times = (file.st_mtime_ns, file.st_ctime_ns)
        return _FileState((file.st_dev, file.st_ino), writes, file.st_size, *times)


def open_guarded(path: Path, spare: Spare, *, create: bool = False) -> GuardedStore:
    """For a window. Work that a sync took out of the closed file is put back first."""
    is_new = not path.exists()
    with Store(path, create=create) as store:
        if is_new or store.is_sample:  # the spare is of another file that had this name
            spare.discard()
        merged = spare.recover(store)
    guarded = GuardedStore(path, spare)
    guarded.work_was_merged = merged
    return guarded


def _already_revisions(copies: list[WorkingCopy], store: Store) -> list[WorkingCopy]:
    """Typing that reached another laptop, which has kept it as a revision."""
    events = histories(store, {copy.piece for copy in copies})
    return [
        copy
        for copy in copies
        for revision in of_kind(events[copy.piece], REVISIONS[copy.field])
        if (revision.body.text, set(revision.parents)) == (copy.text, set(copy.parents))
    ]


def _event_ids(store: Store) -> set[str]:
    return {each for (each,) in store.rows("SELECT id FROM events")}
