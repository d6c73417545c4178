"""The tables of someone else's SQLite file, which is only ever read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import KEEP_BAD_BYTES
from desk.formats.packed import first_bytes
from desk.formats.tables.table import Batch, Table

_BATCH_ROWS = 100


@dataclass(frozen=True)
class SqliteTable(Table):
    def batches(self) -> Iterator[Batch]:
        name, done = _quoted(self.sheet_name), 0
        with _read_only(self.path) as connection:
            total = connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            cursor = connection.execute(f"SELECT * FROM {name}")
            while some := cursor.fetchmany(_BATCH_ROWS):
                numbers = range(done + 1, (done := done + len(some)) + 1)
                yield Batch(
                    numbers, [list(map(_text, row)) for row in some], done / max(total, done)
                )


def sqlite_tables(path: Path) -> list[Table]:
    """Every table and view that can be read."""
    tables: list[Table] = []
    with _read_only(path) as connection:
        listed = connection.execute(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') "
            "AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '*_fts' AND name NOT GLOB '*_fts_*'"
        )
        for (name,) in listed.fetchall():
            try:
                described = connection.execute(f"SELECT * FROM {_quoted(name)} LIMIT 0").description
            except sqlite3.OperationalError:
                continue  # it needs an extension, or a table that is gone
            tables.append(SqliteTable(path, [each[0] for each in described], sheet_name=name))
    if not tables:
        raise DeskError(f"{path.name} has no tables.")
    return tables


@contextmanager
def _read_only(path: Path) -> Iterator[sqlite3.Connection]:
    # Even read-only, SQLite leaves side files by a database in WAL mode, unless told it is at rest.
    at_rest = first_bytes(path, 19)[18:] == b"\2" and not Path(f"{path}-wal").exists()
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={at_rest:d}"
    # A network share's name must not stand where SQLite expects a host.
    address = address if address.startswith("file:///") else f"file://{address[5:]}"
    try:
        with closing(sqlite3.connect(address, uri=True)) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.text_factory = lambda data: data.decode("utf-8", KEEP_BAD_BYTES)
            yield connection
    except sqlite3.Error as error:
        raise DeskError(f"{path.name} could not be read as a SQLite file: {error}.") from error


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(value: object) -> str:
    if isinstance(value, bytes):
        return "" if b"\0" in value else value.decode("utf-8", KEEP_BAD_BYTES)
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)
