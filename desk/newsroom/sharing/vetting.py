"""A store from someone else is data. This checks its shape before any of it is believed."""

import hashlib
from io import BufferedRandom
from pathlib import Path

import msgspec

from desk.lapd.records import to_report
from desk.lapd.rows import FIELDS, Row
from desk.loads.ratchet import UnreadRow
from desk.newsroom.records import ledger, rows
from desk.newsroom.records.reports import ids_where
from desk.newsroom.sharing.history_vetting import require_shape, vet_history
from desk.newsroom.store import Store
from desk.policy.protection import GROUNDS

_SMALLEST_PAGE = 512
_PLAIN_TABLES = {
    *("loads", "corrections", "unread_rows", "absences", "kept_grounds", *rows.TABLES.values()),
    *("reports", "revisions", "former_incidents", "events", "working_copies", "statuses"),
}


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
        require_shape(found == due or (len(found) == len(due) and found[:4] < due[:4]))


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
    require_shape(plain >= _PLAIN_TABLES and {kind for kind, *_ in objects} <= {"table", "index"})
    require_shape(store.rows("PRAGMA integrity_check(1)") == [("ok",)])
    try:
        _vet_records(store)
        vet_history(store)
    except (
        msgspec.MsgspecError,
        TypeError,
        KeyError,
        IndexError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise ValueError("not of the expected shape") from error


def _vet_records(store: Store) -> None:
    loads = ledger.loads_of(store)
    for kind, subject, turn, author, value in store.rows(
        "SELECT kind, subject, turn, author, value FROM corrections"
    ):
        require_shape(
            isinstance(turn, int) and isinstance(author, str) and isinstance(subject, str)
        )
        msgspec.json.decode(value, type=ledger.CORRECTION_TYPES[kind])
    for load, part, readable, number, occurred in store.rows("SELECT * FROM unread_rows"):
        row = UnreadRow(load, part, readable)
        require_shape(all(isinstance(each, str) for each in (load, part, *row.fields.values())))
        require_shape(
            (row.id, row.occurred) == (number, occurred) and row.grounds <= GROUNDS.keys()
        )
    require_shape(all(load in loads for (load,) in store.rows("SELECT load FROM absences")))
    require_shape(all(each in GROUNDS for (each,) in store.rows("SELECT ground FROM kept_grounds")))
    for ids in rows.in_batches(ids_where(store, "1")):
        for number, history in rows.histories_of(store, ids).items():
            require_shape(any(version.loads for version in history))
            for version in history:
                require_shape(version.loads <= loads.keys())
                require_shape(all(_is_row(row, number, version.part) for row in version.rows))
                require_shape(bool(to_report(version.rows).offenses))


def _is_row(row: Row, number: str, part: str) -> bool:
    fits = len(row) == len(FIELDS[part]) and row[:2] == (part, number)
    return fits and all(value.isprintable() for value in row)
