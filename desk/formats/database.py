"""Opening, migrating, changing and copying a SQLite store, whatever it holds.

Stores use SQLite's rollback journal, not WAL: people keep them in synced and network
folders, where a store has to be one file.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from desk.errors import DeskError, Progress, no_progress
from desk.formats.files import replacing
from desk.speed import numpy_hidden

with numpy_hidden():
    from sqlite_utils import Database

_WAIT_SECONDS = 3
_PAGE_BYTES = 16_384  # a large import takes a tenth less time than with SQLite's 4,096
_ADVICE = {
    "SQLITE_BUSY": "is in use by another window or program. Close that, then try again.",
    "SQLITE_FULL": "cannot grow, because the disk is full. Free some space, then try again.",
    "SQLITE_READONLY": "is read-only. Copy it to a folder that you can write to.",
    "SQLITE_CANTOPEN": "cannot be opened. Check that its folder exists and can be written to.",
    "SQLITE_IOERR": "could not be read or written. Check that the disk is there and has space.",
    "SQLITE_CORRUPT": "is damaged or cut short. Restore a backup, or ask for a new copy.",
    "SQLITE_NOTADB": "is not a Lede Desk file, or is damaged.",
}


class Damaged(DeskError):
    """The file itself is broken, so only a backup or a new copy helps."""


@dataclass(frozen=True)
class StoreFormat:
    """One kind of store. Its schema version is the number of migrations applied."""

    name: str
    application_id: int
    migrations: Sequence[Callable[[Database], None]]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's complaints about the file or the disk into messages for the user."""
    try:
        yield
    except sqlite3.Error as error:
        family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if family not in _ADVICE:
            raise
        raise _trouble(path, family) from error


@contextmanager
def transaction(db: Database, path: Path) -> Iterator[None]:
    """All or nothing; a nested block joins the outer one."""
    if db.conn.in_transaction:
        yield
        return
    with explained(path):
        # Immediate, because a deferred read-then-write fails at once beside a second writer.
        db.execute("BEGIN IMMEDIATE")
        try:
            yield
            db.commit()
        except BaseException:
            db.rollback()
            raise


def open_database(
    path: Path, store_format: StoreFormat, *, create: bool = False, progress: Progress = no_progress
) -> Database:
    """Opens a store at today's schema. A foreign or newer file is refused, untouched."""
    is_new = not path.is_file()
    if is_new and not create:
        raise DeskError(f"There is no {store_format.name} at {path}.")
    with explained(path):
        connection = sqlite3.connect(path, timeout=_WAIT_SECONDS)
        try:
            # A store may come from someone else: its views and triggers get no special powers.
            connection.execute("PRAGMA trusted_schema = OFF")
            db = Database(connection, execute_plugins=False)
            # SQLite reads the missing end of a last page as zeros, and would carry on.
            if _pragma(db, "page_count") * _pragma(db, "page_size") > path.stat().st_size:
                raise _trouble(path, "SQLITE_CORRUPT")
            _migrate(db, path, store_format, create, progress)
        except BaseException:
            connection.close()
            if is_new and not path.stat().st_size:
                path.unlink()
            raise
    return db


def check_whole(db: Database, path: Path) -> None:
    """Reads every page, since damage shows only where it is read."""
    with explained(path):
        if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise _trouble(path, "SQLITE_CORRUPT")


def copy_database(db: Database, target: Path, progress: Progress = no_progress) -> None:
    """A consistent copy in a new file, written whole or not at all."""
    with replacing(target) as scratch:
        copy_into(db, scratch, progress)


def copy_into(db: Database, target: Path, progress: Progress = no_progress) -> None:
    """Overwrites a database in one transaction, through SQLite's backup API."""

    def report(status: int, left: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try again forever
            raise DeskError(f"The file {_ADVICE['SQLITE_BUSY']} Nothing was changed.")
        if left:  # after the last step it is too late to cancel
            progress(1 - left / total, "Copying")

    with explained(target), closing(sqlite3.connect(target, timeout=_WAIT_SECONDS)) as copy:
        db.conn.backup(copy, pages=1024, progress=report)


def _trouble(path: Path, family: str) -> DeskError:
    kind = Damaged if family in ("SQLITE_CORRUPT", "SQLITE_NOTADB") else DeskError
    return kind(f"{path.name} {_ADVICE[family]} Nothing was changed.")


def _pragma(db: Database, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _migrate(
    db: Database, path: Path, store_format: StoreFormat, create: bool, progress: Progress
) -> None:
    owner, version = _pragma(db, "application_id"), _pragma(db, "user_version")
    latest = len(store_format.migrations)
    blank = create and owner == 0 and version == 0 and not db.table_names()
    if owner != store_format.application_id and not blank:
        raise DeskError(f"{path.name} is not a Lede Desk {store_format.name}. Nothing was changed.")
    if version > latest:
        raise DeskError(
            f"{path.name} was saved by a newer release of Lede Desk. Upgrade to open it. "
            "Nothing was changed."
        )
    if version == latest:
        return
    if version:
        copy_database(db, path.with_name(f"{path.name}.format-{version}.backup"), progress)
    else:
        db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
    with transaction(db, path):
        # Read again under the lock: another process may have migrated meanwhile.
        for migration in store_format.migrations[_pragma(db, "user_version") :]:
            migration(db)
        db.execute(f"PRAGMA application_id = {store_format.application_id}")
        db.execute(f"PRAGMA user_version = {latest}")
