"""Automatic, rotating copies of a store. They hold unredacted reports, as the store does."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from hashlib import blake2b
from pathlib import Path

from desk.errors import DeskError, Progress, no_progress
from desk.formats.database import Damaged, check_whole, copy_database, copy_into
from desk.formats.files import make_folder, reading, replacing
from desk.newsroom.events import Field
from desk.newsroom.history import Person
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.statuses import cached_ids
from desk.newsroom.sharing.handoff import merge
from desk.newsroom.store import SUFFIX, Store
from desk.newsroom.work.writing import bring_back, commit_all_typing
from desk.newsroom.working_copies import discard_copies, save_copies, working_copies
from desk.paths import data_folder

KEPT = 10
EVERY = timedelta(hours=12)
_RESTORER = Person("A backup", "")
_CLOCK_STEP = 2  # seconds; some disks keep no finer times
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


def backups_of(path: Path) -> dict[datetime, Path]:
    """Newest first. They live in the data folder, so they outlast a lost or synced-over store."""
    files = sorted(_folder(path).glob(f"????-??-?? ??.??.??.??????{SUFFIX}"), reverse=True)
    return {datetime.strptime(file.stem, _STAMP): file for file in files}


def back_up(store: Store, progress: Progress = no_progress) -> Path:
    # Or copies of a damaged store would push out the last sound backup.
    check_whole(store.db, store.path)
    target = _keep(store, progress)
    others = [(made, file) for made, file in backups_of(store.path).items() if file != target]
    for made, old in others[KEPT - 1 :]:
        with suppress(OSError):  # in use, perhaps; it goes next time
            if _is_only_a_backup(made, old):
                old.unlink()
    return target


def backup_is_due(path: Path) -> bool:
    now = datetime.now()
    # One from the future was made while the clock was wrong.
    last = max((at for at in backups_of(path) if at <= now), default=datetime.min)
    changed = path.exists() and datetime.fromtimestamp(path.stat().st_mtime) > last
    return changed and now - last > EVERY


def restore(
    path: Path, backup: Path, progress: Progress = no_progress, person: Person = _RESTORER
) -> None:
    """Brings a closed store's words back to a backup's, and whatever else it has lost.

    Nothing is undone by forgetting it: later work stays in the history, and later protection and
    later versions of reports stay in force.
    """
    with _sound_copy(backup) as source:
        try:
            with Store(path) as current:
                check_whole(current.db, path)
                _keep(current, progress)
                _go_back(current, source, person, progress)
        except DeskError as error:
            if not is_unreadable(error, path):
                raise
            _replace_damaged(path, source, person, progress)


def is_unreadable(error: DeskError, path: Path) -> bool:
    return isinstance(error, Damaged) or not path.exists() or not path.stat().st_size


def backup_folder(path: Path) -> Path:
    folder = _folder(path)
    make_folder(folder, parents=True)
    return folder


def _keep(store: Store, progress: Progress) -> Path:
    now = datetime.now()
    target = backup_folder(store.path) / f"{now:{_STAMP}}{SUFFIX}"
    copy_database(store.db, target, progress)
    # Dated just before its name, so that any later date means that someone has worked in it.
    with suppress(OSError):
        os.utime(target, (now.timestamp() - _CLOCK_STEP,) * 2)
    return target


def _is_only_a_backup(made: datetime, file: Path) -> bool:
    """One that has been opened as a store may hold work that is nowhere else."""
    is_open = file.with_name(f"{file.name}.lock").exists()
    return not is_open and file.stat().st_mtime <= made.timestamp()


@contextmanager
def _sound_copy(backup: Path) -> Iterator[Store]:
    """A copy, so that the backup is untouched even if it needs a migration."""
    with tempfile.TemporaryDirectory() as folder:
        with reading(backup):
            copy = Path(shutil.copyfile(backup, Path(folder, backup.name)))
        try:
            with Store(copy) as source:
                check_whole(source.db, backup)
        except Damaged as error:
            raise DeskError(
                "That backup is damaged. Choose an older one. Nothing was changed."
            ) from error
        with Store(copy) as source:
            yield source


def _go_back(store: Store, backup: Store, person: Person, progress: Progress) -> None:
    then = load_pieces(backup, cached_ids(backup))
    # Typing that the store has carried on from is no rival to what it became.
    discard_copies(backup, working_copies(backup, cached_ids(store)))
    commit_all_typing(backup)
    with store.transaction():
        merge(backup, store, progress, whole=True)
        for was, now in zip(then, load_pieces(store, [p.id for p in then]), strict=True):
            for field in Field:
                words = was.words(field)
                if words and words != now.words(field) and field not in was.in_conflict:
                    bring_back(store, person, was.id, words, field)


def _replace_damaged(path: Path, source: Store, person: Person, progress: Progress) -> None:
    """SQLite cannot copy a damaged store, so it is set aside as it is, with its journal."""
    with replacing(path) as scratch:
        copy_into(source.db, scratch, progress)
        with Store(scratch) as restored:
            if _salvage(restored, [*reversed(backups_of(path).values()), path], progress):
                _go_back(restored, source, person, progress)
        prefix = f"damaged {datetime.now():{_STAMP}}"
        for part in (path, path.with_name(f"{path.name}-journal")):
            if part.exists():
                part.replace(part.with_name(f"{prefix} {part.name}"))


def _salvage(restored: Store, files: Sequence[Path], progress: Progress) -> bool:
    """Merges in the history and the protection of each that can be read. Whether any could."""
    merged = False
    for file in files:
        with (
            suppress(DeskError, ValueError, OSError, sqlite3.Error),
            tempfile.TemporaryDirectory() as folder,
            Store(Path(shutil.copyfile(file, Path(folder, file.name)))) as later,
            restored.transaction(),
        ):
            typing = working_copies(later)
            restored.delete("working_copies")
            merge(later, restored, progress, whole=True)
            save_copies(restored, typing)
            merged = True
    return merged


def _folder(path: Path) -> Path:
    mark = blake2b(os.fsencode(path.resolve()), digest_size=4).hexdigest()
    return data_folder() / "backups" / f"{path.stem}-{mark}"
