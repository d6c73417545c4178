"""Automatic, rotating copies of a store. They hold unredacted reports, as the store does."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from hashlib import blake2b
from pathlib import Path

from desk.database import copy_database, explained
from desk.errors import DeskError, Progress, no_progress
from desk.newsroom.store import SUFFIX, Store
from desk.paths import data_folder

KEPT = 10
EVERY = timedelta(hours=12)
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


def backups_of(path: Path) -> dict[datetime, Path]:
    """Newest first. They live in the data folder, so they outlast a lost or synced-over store."""
    files = sorted(_folder(path).glob(f"????-??-?? ??.??.??.??????{SUFFIX}"), reverse=True)
    return {datetime.strptime(file.stem, _STAMP): file for file in files}


def back_up(store: Store, progress: Progress = no_progress) -> Path:
    folder = _folder(store.path)
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"{datetime.now():{_STAMP}}{SUFFIX}"
    copy_database(store.db, target, progress)
    for old in list(backups_of(store.path).values())[KEPT:]:
        old.unlink()
    return target


def backup_is_due(path: Path) -> bool:
    last = max(backups_of(path), default=datetime.min)
    return datetime.now() - last > EVERY and datetime.fromtimestamp(path.stat().st_mtime) > last


def restore(path: Path, backup: Path, progress: Progress = no_progress) -> None:
    """Puts a backup in the place of a closed store, having first kept what was there."""
    with Store(backup) as source:
        if source.rows("PRAGMA quick_check") != [("ok",)]:
            raise DeskError("That backup is damaged. Choose an older one. Nothing was changed.")
        try:
            with Store(path) as current:
                target = _folder(path) / f"{datetime.now():{_STAMP}}{SUFFIX}"
                copy_database(current.db, target, progress)
        except DeskError as error:
            if not is_unreadable(error, path):
                raise
            # SQLite cannot copy a damaged store, so it is set aside as it is, with its journal.
            for part in (path, path.with_name(f"{path.name}-journal")):
                if part.exists():
                    part.replace(part.with_name(f"damaged {datetime.now():{_STAMP}} {part.name}"))
        with explained(path), closing(sqlite3.connect(path)) as target_connection:
            source.db.conn.backup(target_connection)


def is_unreadable(error: DeskError, path: Path) -> bool:
    name = getattr(error.__cause__, "sqlite_errorname", "")
    return (
        not path.exists()
        or not path.stat().st_size
        or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    )


def _folder(path: Path) -> Path:
    mark = blake2b(os.fsencode(path.resolve()), digest_size=4).hexdigest()
    return data_folder() / "backups" / f"{path.stem}-{mark}"
