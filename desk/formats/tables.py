"""Rows out of a CSV file or a workbook, however it was saved.

The header is found, not assumed: it is the row near the top, under any separator or on any
sheet, that has most of the column names the caller knows.
"""

import csv
import os
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import check_size, encoding_of, reading

MAX_WORKBOOK_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_LINE = 1_000_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 50
_BATCH_ROWS = 1000
_MAX_LINES_IN_A_ROW = 200
_SAMPLE_BYTES = 1 << 20

csv.field_size_limit(MAX_LINE)


@lru_cache(maxsize=1024)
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
    short: dict[int, int] = field(default_factory=dict)  # cells in each row that had to be padded
    unfinished: int = 0  # the file's last line, if it has no line end


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    header_line: int
    encoding: str = ""
    separator: str = ""
    sheet: list[list[str]] | None = None
    sheet_name: str = ""  # only where the workbook has several

    @property
    def name(self) -> str:
        return f"{self.path.name} ({self.sheet_name})" if self.sheet_name else self.path.name

    @property
    def has_rows(self) -> bool:
        return self.sheet is None or len(self.sheet) > self.header_line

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
            source = iter(partial(file.readline, MAX_LINE), "")
            first = len(list(islice(source, self.header_line))) + 1
            lines: list[str] = []
            while lines := lines + self._some_lines(source):
                batch, used = self._parse(lines, first)
                batch.share_read = os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
                yield batch
                first, lines = first + used, lines[used:]

    def _some_lines(self, source: Iterator[str]) -> list[str]:
        lines: list[str] = []
        # In small steps, so that a file with no line ends is refused before it fills the memory.
        while len(lines) < _BATCH_ROWS and (more := list(islice(source, 50))):
            if max(map(len, more)) >= MAX_LINE:
                raise DeskError(
                    f"{self.name} has a line longer than the limit of {MAX_LINE:,} characters."
                )
            lines += more
        return lines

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
        if not lines[-1].endswith("\n"):
            batch.unfinished = first + len(lines) - 1
        stop = len(lines) - (_MAX_LINES_IN_A_ROW if len(lines) >= _BATCH_ROWS else 0)
        at = 0
        while at < stop:
            row, taken = self._row_at(lines, at)
            if fitted := self._fit(row):
                numbers.append(first + at)
                batch.rows.append(fitted)
                if len(row) < len(fitted):
                    batch.short[first + at] = len(row)
            elif "".join(row).strip():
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
    return open_tables(path, known_columns)[0]


def open_tables(path: Path, known_columns: Collection[str]) -> list[Table]:
    """A table for each sheet that is not empty, starting with the one that fits best."""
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
    candidates.sort(key=lambda table: -len(known.intersection(map(column_key, table.header))))
    best: dict[str, Table] = {}
    for table in candidates:
        best.setdefault(table.sheet_name, table)
    return list(best.values())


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
        _check_unpacked_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for name in book.sheet_names:
                page = book.get_sheet_by_name(name, load_merged_cells=False)
                cells = page.to_python(skip_empty_area=False, preserve_errors=True)
                sheet = [[c if type(c) is str else _cell_text(c) for c in row] for row in cells]
                label = name if len(book.sheet_names) > 1 else ""
                for number, row in enumerate(sheet[:_HEADER_SEARCH_ROWS], 1):
                    yield Table(path, row, number, sheet=sheet, sheet_name=label)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise DeskError(
            f"{path.name} is not a workbook that can be read ({error}). Save it as CSV or xlsx."
        ) from error


def _check_unpacked_size(path: Path) -> None:
    """A sheet is read whole, empty cells too, so one stray cell far away can fill the memory."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as book:
        cells = 0
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, book.namelist()):
            with book.open(name) as sheet:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,8})"', sheet.read(4096))
            if corner:
                width = sum((c - 64) * 26**at for at, c in enumerate(reversed(corner[1])))
                cells += width * int(corner[2])
        unpacked = sum(part.file_size for part in book.infolist())
    if cells > MAX_SHEET_CELLS or unpacked > MAX_UNPACKED_BYTES:
        raise DeskError(
            f"{path.name} is larger than the limit for a workbook, which is {MAX_SHEET_CELLS:,} "
            f"cells or {MAX_UNPACKED_BYTES / 1e6:g} MB unpacked. Save it as CSV."
        )


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, timedelta):
        return str(cell).rpartition(" ")[2]
    return str(getattr(cell, "value", cell))  # an error, such as #N/A, is kept as it is shown
