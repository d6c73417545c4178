"""Rows with named cells, out of CSV, a workbook, JSON Lines or SQLite."""

import csv
import io
import json
import sqlite3
import tempfile
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from desk.errors import DeskError
from desk.formats.files import encoding_of
from desk.formats.tables import MAX_LINE, Table, open_table
from desk.topics.sources.source import (
    MAX_DOCUMENT,
    TOO_LONG,
    Advance,
    Skipped,
    first_bytes,
    unpacked,
)

Row = tuple[int, Mapping[str, Any]] | Skipped  # with its line or row number
_SAMPLE = 1 << 20
_MAX_JSON_ARRAY = 300_000_000  # characters; an array, unlike lines, cannot be streamed
_MISFIT = "its cells do not match the header (look for a stray quote or separator)"


@dataclass(frozen=True)
class Rows:
    header: Sequence[str]
    read: Callable[[Advance], Iterator[Row]]
    unit: str = "line"


def text_sample(path: Path) -> bytes:
    """Whole lines from the start of a file, to judge its encoding and header by."""
    sample = first_bytes(path, _SAMPLE)
    if len(sample) == _SAMPLE and b"\0" not in sample:
        return sample.rpartition(b"\n")[0] or sample.rpartition(b" ")[0] or sample
    return sample


def workbook_rows(path: Path, known: Collection[str]) -> Rows:
    table = open_table(path, known)

    def read(advance: Advance) -> Iterator[Row]:
        for batch in table.batches():
            advance(batch.share_read)
            for line, cells in zip(batch.lines, batch.rows, strict=True):
                if any(cells):
                    yield line, _named(table.header, cells)

    return Rows(table.header, read, "row")


def csv_rows(path: Path, known: Collection[str]) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder, path.name)
        start.write_bytes(text_sample(path))
        table = open_table(start, known)
    return Rows(table.header, partial(_read_csv, path, table))


def _named(header: Sequence[str], cells: Sequence[Any]) -> dict[str, Any]:
    """Of two columns with one name, the first wins."""
    return dict(reversed(list(zip(header, cells, strict=False))))


def _read_csv(path: Path, table: Table, advance: Advance) -> Iterator[Row]:
    """Not `Table.batches`, which ends a row at 200 lines: an article in one cell runs longer."""
    width, line = len(table.header), table.header_line + 1
    parse = partial(csv.reader, delimiter=table.separator, skipinitialspace=True)
    with unpacked(path) as (stream, share):
        file = io.TextIOWrapper(stream, table.encoding, "replace")
        source = islice(iter(lambda: file.readline(MAX_DOCUMENT), ""), table.header_line, None)
        again: deque[str] = deque()
        taken: list[str] = []

        def lines() -> Iterator[str]:
            while text := again.popleft() if again else next(source, ""):
                taken.append(text)
                yield text

        while True:
            taken.clear()
            reason = _MISFIT
            try:
                cells = next(parse(lines(), strict=True), None)
            except csv.Error:
                # A stray quote spoils its own line, and no other.
                if sum(map(len, taken)) > MAX_LINE:
                    reason = f"a cell is unclosed, or over the limit of {MAX_LINE:,} characters"
                again.extendleft(reversed(taken[1:]))
                del taken[1:]
                paired = len(taken[0]) < MAX_LINE and taken[0].count('"') % 2 == 0
                cells = next(parse(taken)) if paired else ["?"] * (width + 1)
            if cells is None:
                return
            advance(share())
            if "".join(cells).strip() and cells != table.header:
                if "".join(cells[width:]).strip() or len(cells) * 2 <= sum(map(bool, table.header)):
                    yield Skipped(f"{path.name}, line {line}", reason)
                else:
                    yield line, _named(table.header, cells)
            line += len(taken)


def json_rows(path: Path) -> Rows:
    sample = text_sample(path)
    encoding = encoding_of(sample, path.name)
    is_array = "".join(sample[:200].decode(encoding, "ignore").split()).startswith("[{")
    read = partial(_read_json_array if is_array else _read_json_lines, path, encoding)
    first = [row for row in islice(read(lambda share: None), 200) if isinstance(row, tuple)]
    if not first:
        raise DeskError(f"{path.name} is not JSON Lines: each line should be one {{…}} object.")
    header = list(dict.fromkeys(name for _, cells in first for name in cells))
    return Rows(header, read, "item" if is_array else "line")


def _read_json_lines(path: Path, encoding: str, advance: Advance) -> Iterator[Row]:
    with unpacked(path) as (stream, share):
        file = io.TextIOWrapper(stream, encoding, "replace")
        for line, text in enumerate(iter(lambda: file.readline(MAX_DOCUMENT), ""), 1):
            advance(share())
            if len(text) == MAX_DOCUMENT:
                raise DeskError(f"Line {line} of {path.name} is {TOO_LONG}.")
            try:
                cells = json.loads(text, strict=False)
            except (ValueError, RecursionError):
                cells = None
            if isinstance(cells, dict):
                yield line, cells
            elif text.strip():
                yield Skipped(f"{path.name}, line {line}", "not a whole JSON object")


def _read_json_array(path: Path, encoding: str, advance: Advance) -> Iterator[Row]:
    with unpacked(path) as (stream, _):
        text = io.TextIOWrapper(stream, encoding, "replace").read(_MAX_JSON_ARRAY)
    if len(text) == _MAX_JSON_ARRAY:
        raise DeskError(f"{path.name} is over the 300 MB limit for a JSON list. Use JSON Lines.")
    try:
        items = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise DeskError(f"{path.name} is not valid JSON: {error}.") from error
    for number, cells in enumerate(items, 1):
        advance(number / len(items))
        if isinstance(cells, dict):
            yield number, cells
        else:
            yield Skipped(f"{path.name}, item {number}", "not a whole JSON object")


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
            connection.text_factory = lambda data: data.decode("utf-8", "replace")
            yield connection
    except sqlite3.Error as error:
        raise DeskError(f"{path.name} could not be read as a SQLite file: {error}.") from error


def sqlite_tables(path: Path) -> dict[str, Rows]:
    """Every table and view that can be read."""
    tables = {}
    with _read_only(path) as connection:
        listed = connection.execute(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') "
            "AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '*_fts' AND name NOT GLOB '*_fts_*'"
        )
        for (name,) in listed.fetchall():
            quoted = '"' + name.replace('"', '""') + '"'
            try:
                described = connection.execute(f"SELECT * FROM {quoted} LIMIT 0").description
            except sqlite3.OperationalError:
                continue  # it needs an extension, or a table that is gone
            header = [each[0] for each in described]
            tables[name] = Rows(header, partial(_read_sqlite, path, quoted, header), "row")
    if not tables:
        raise DeskError(f"{path.name} has no tables.")
    return tables


def _read_sqlite(path: Path, quoted: str, header: list[str], advance: Advance) -> Iterator[Row]:
    with _read_only(path) as connection:
        total = connection.execute(f"SELECT count(*) FROM {quoted}").fetchone()[0]
        for number, cells in enumerate(connection.execute(f"SELECT * FROM {quoted}"), 1):
            advance(number / max(total, number))
            yield number, _named(header, cells)
