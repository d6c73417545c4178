"""A store from someone else is data. This checks its shape before any of it is believed."""

import hashlib
from datetime import date
from io import BufferedRandom
from pathlib import Path
from typing import Any

from desk.lapd.records import FIELDS, to_report, unpack, version_of
from desk.newsroom.history_vetting import vet_history
from desk.newsroom.statuses import WORKED_ON
from desk.newsroom.store import Store

_SMALLEST_PAGE = 512
_PLAIN_TABLES = {"reports", "old_versions", "events", "working_copies", "unread", "statuses"}


def seal(path: Path) -> None:
    """SQLite has no checksums, so a changed letter would pass for someone's edit.

    One goes after the last page, where SQLite ignores it.
    """
    with path.open("rb+") as file:
        file.write(_seal_of(file))


def unseal(path: Path) -> None:
    """Takes the seal off, and raises ValueError if it does not fit. A whole store has none."""
    size = path.stat().st_size
    if extra := size % _SMALLEST_PAGE:
        with path.open("rb+") as file:
            file.seek(size - extra)
            found = file.read()
            file.truncate(size - extra)
            due = _seal_of(file)
        # A hand-off that has since been used as a store has outgrown its seal.
        _require(found == due or (len(found) == len(due) and found[:4] < due[:4]))


def _seal_of(file: BufferedRandom) -> bytes:
    """SQLite's count of changes to the file, then the file's hash."""
    file.seek(24)
    changes = file.read(4)
    file.seek(0)
    return changes + hashlib.file_digest(file, "sha256").digest()


def vet(store: Store) -> None:
    """Raises ValueError unless all of it is of the shape that this release writes."""
    objects = store.rows("SELECT type, name, sql FROM sqlite_master")
    plain = {
        name for kind, name, sql in objects if kind == "table" and sql.startswith("CREATE TABLE")
    }
    _require(plain >= _PLAIN_TABLES and {kind for kind, *_ in objects} <= {"table", "index"})
    _require(store.rows("PRAGMA integrity_check(1)") == [("ok",)])
    try:
        _vet_reports(store)
        for row in store.rows("SELECT * FROM unread"):
            _require(_all_text(row) and bool(date.fromisoformat(row[1])))
        vet_history(store)
    except (
        TypeError,
        KeyError,
        IndexError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise ValueError("not of the expected shape") from error


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("not of the expected shape")


def _all_text(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)


def _vet_reports(store: Store) -> None:
    for table in (f"reports WHERE {WORKED_ON}", "old_versions"):
        for number, version, loaded, superseded, data in store.rows(
            f"SELECT id, version, loaded, superseded, data FROM {table}"
        ):
            record = unpack(data)
            _require(all(len(row) == len(FIELDS[row[0]]) and row[1] == number for row in record))
            _require(
                version == version_of(record) and isinstance(loaded, int) and superseded in (0, 1)
            )
            _require(all(value.isprintable() for row in record for value in row))
            _require(bool(to_report(record).offenses))
