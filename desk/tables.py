"""Rows out of a CSV file or a workbook, however it was saved.

The header is found, not assumed: it is the row near the top, under any separator or on any
sheet, that has most of the column names the caller knows.
"""

import csv
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path

from desk.errors import DeskError
from desk.files import check_size, encoding_of, reading

MAX_WORKBOOK_BYTES = 200_000_000
MAX_LINE = 1_000_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 50
_BATCH_ROWS = 2000
_MAX_LINES_IN_A_ROW = 200
_SAMPLE_BYTES = 1 << 20

csv.field_size_limit(MAX_LINE)


def column_key(name: str) -> str:
    """A column name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.lower())


@dataclass
class Batch:
    """Consecutive rows, each as wide as the header, with the line that each starts on."""

    lines: Sequence[int]
    rows: list[list[str]]
    share_read: float
    broken: list[tuple[int, str]] = field(default_factory=list)  # line and reason


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    header_line: int
    encoding: str = ""
    separator: str = ""
    sheet: list[list[str]] | None = None

    def column(self, *names: str) -> int | None:
        """Where the first of these names stands; of two columns with one name, the first wins."""
        keys = [column_key(cell) for cell in self.header]
        return next((keys.index(key) for key in map(column_key, names) if key in keys), None)

    def batches(self) -> Iterator[Batch]:
        """The rows under the header. A table can be read more than once."""
        if self.sheet is None:
            yield from self._text_batches()
            return
        for start in range(self.header_line, len(self.sheet), _BATCH_ROWS):
            rows = self.sheet[start : start + _BATCH_ROWS]
            end = start + len(rows)
            yield Batch(range(start + 1, end + 1), rows, end / len(self.sheet))

    def _text_batches(self) -> Iterator[Batch]:
        with reading(self.path), self.path.open(encoding=self.encoding, errors="replace") as file:
            size = self.path.stat().st_size
            source = iter(lambda: file.readline(MAX_LINE), "")
            first = len(list(islice(source, self.header_line))) + 1
            lines: list[str] = []
            while lines := lines + list(islice(source, _BATCH_ROWS)):
                if max(map(len, lines)) >= MAX_LINE:
                    raise DeskError(
                        f"{self.path.name} has a line longer than the limit of "
                        f"{MAX_LINE:,} characters."
                    )
                batch, used = self._parse(lines, first)
                batch.share_read = os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
                yield batch
                first, lines = first + used, lines[used:]

    def _reader(self, lines: list[str], strict: bool) -> "csv.Reader":  # type: ignore[name-defined]
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def _parse(self, lines: list[str], first: int) -> tuple[Batch, int]:
        """Parses lines; the last few of a full batch may be left for the next one."""
        try:
            rows = list(self._reader(lines, strict=True))
            if len(rows) == len(lines) and set(map(len, rows)) == {len(self.header)}:
                return Batch(range(first, first + len(rows)), rows, 0), len(rows)
        except csv.Error:
            pass  # found again below, with its line
        numbers: list[int] = []
        batch = Batch(numbers, [], 0)
        stop = len(lines) - (_MAX_LINES_IN_A_ROW if len(lines) >= _BATCH_ROWS else 0)
        at = 0
        while at < stop:
            row, taken = self._row_at(lines, at)
            if fitted := self._fit(row):
                numbers.append(first + at)
                batch.rows.append(fitted)
            elif sum(map(bool, row)):
                reason = f"the header has {len(self.header)} cells, and this row has {len(row)}"
                batch.broken.append((first + at, reason))
            at += taken
        return batch, at

    def _row_at(self, lines: list[str], at: int) -> tuple[list[str], int]:
        """One row and its number of lines. A stray quote spoils its own line and no other."""
        reader = self._reader(lines[at : at + _MAX_LINES_IN_A_ROW], strict=True)
        try:
            row = next(reader)
            if reader.line_num == 1 or self._fit(row):
                return row, reader.line_num
        except csv.Error:
            pass
        return next(self._reader([lines[at]], strict=False)), 1

    def _fit(self, row: list[str]) -> list[str] | None:
        """The row at the header's width, or None if its cells may have slipped."""
        width = len(self.header)
        if not any(row) or any(cell.strip() for cell in row[width:]):
            return None
        # Some programs drop empty cells at the end of a row, but not most of a row.
        named = sum(map(bool, self.header))
        return row[:width] + [""] * (width - len(row)) if len(row) * 2 > named else None


def open_table(path: Path, known_columns: Collection[str]) -> Table:
    """Finds the header of a CSV file or workbook. The caller checks that it has enough."""
    known = set(map(column_key, known_columns))
    with reading(path):
        with path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
        if sample.startswith(_WORKBOOK_SIGNATURES):
            candidates = list(_workbook_headers(path))
        else:
            candidates = list(_text_headers(path, sample))
    candidates = [table for table in candidates if "".join(table.header).strip()]
    if not candidates:
        raise DeskError(f"{path.name} is empty: it has no header row and no data.")
    return max(candidates, key=lambda table: len(known.intersection(map(column_key, table.header))))


def _text_headers(path: Path, sample: bytes) -> Iterator[Table]:
    if len(sample) == _SAMPLE_BYTES and b"\0" not in sample:
        sample = sample.rpartition(b"\n")[0] or sample  # do not cut a character in two
    encoding = encoding_of(sample, path.name)
    lines = re.split(r"\r\n?|\n", sample.decode(encoding, "replace"), maxsplit=_HEADER_SEARCH_ROWS)
    for number, line in enumerate(lines[:_HEADER_SEARCH_ROWS], 1):
        for separator in [each for each in _SEPARATORS if each in line] or ",":
            cells = next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True))
            yield Table(path, cells, number, encoding, separator)


def _workbook_headers(path: Path) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook  # deferred: most files are CSV

    check_size(path, MAX_WORKBOOK_BYTES)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for name in book.sheet_names:
                cells = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                sheet = [[c if type(c) is str else _cell_text(c) for c in row] for row in cells]
                for number, row in enumerate(sheet[:_HEADER_SEARCH_ROWS], 1):
                    yield Table(path, row, number, sheet=sheet)
    except CalamineError as error:
        raise DeskError(
            f"{path.name} is not a workbook that can be read ({error}). Save it as CSV or xlsx."
        ) from error


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, timedelta):
        return str(cell).rpartition(" ")[2]
    return str(cell)
