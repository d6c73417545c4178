"""Automatic, rotating copies of a store. They hold unredacted reports, as the store does."""

import os
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import blake2b
from pathlib import Path

from desk.errors import DeskError, Progress, no_progress
from desk.formats.database import Damaged, check_whole, copy_database, copy_into
from desk.formats.files import replacing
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
    # Or copies of a damaged store would push out the last sound backup.
    check_whole(store.db, store.path)
    target = _keep(store, progress)
    others = [file for file in backups_of(store.path).values() if file != target]
    for old in others[KEPT - 1 :]:
        with suppress(OSError):  # in use, perhaps; it goes next time
            old.unlink()
    return target


def backup_is_due(path: Path) -> bool:
    now = datetime.now()
    # One from the future was made while the clock was wrong.
    last = max((at for at in backups_of(path) if at <= now), default=datetime.min)
    changed = path.exists() and datetime.fromtimestamp(path.stat().st_mtime) > last
    return changed and now - last > EVERY


def restore(path: Path, backup: Path, progress: Progress = no_progress) -> None:
    """Puts a backup in the place of a closed store, having first kept what was there."""
    with _open_sound(backup) as source:
        try:
            with Store(path) as current:
                _keep(current, progress)
        except DeskError as error:
            if not is_unreadable(error, path):
                raise
            _replace_damaged(path, source, progress)
        else:
            copy_into(source.db, path, progress)


def is_unreadable(error: DeskError, path: Path) -> bool:
    return isinstance(error, Damaged) or not path.exists() or not path.stat().st_size


def _keep(store: Store, progress: Progress) -> Path:
    folder = _folder(store.path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DeskError(f"Could not make the folder {folder}: {error.strerror}.") from error
    target = folder / f"{datetime.now():{_STAMP}}{SUFFIX}"
    copy_database(store.db, target, progress)
    return target


def _open_sound(backup: Path) -> Store:
    try:
        with Store(backup) as source:
            check_whole(source.db, backup)
    except Damaged as error:
        raise DeskError(
            "That backup is damaged. Choose an older one. Nothing was changed."
        ) from error
    return Store(backup)


def _replace_damaged(path: Path, source: Store, progress: Progress) -> None:
    """SQLite cannot copy a damaged store, so it is set aside as it is, with its journal."""
    with replacing(path) as scratch:
        copy_into(source.db, scratch, progress)
        prefix = f"damaged {datetime.now():{_STAMP}}"
        for part in (path, path.with_name(f"{path.name}-journal")):
            if part.exists():
                part.replace(part.with_name(f"{prefix} {part.name}"))


def _folder(path: Path) -> Path:
    mark = blake2b(os.fsencode(path.resolve()), digest_size=4).hexdigest()
    return data_folder() / "backups" / f"{path.stem}-{mark}"
