"""Tables in text, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import KEEP_BAD_BYTES
from desk.formats.packed import unpacked
from desk.formats.tables.table import BATCH_ROWS, HEADER_SEARCH_ROWS, Batch, Table

MAX_LINE = 1_000_000  # characters, and of a cell too
MAX_ARTICLE_LINE = 20_000_000
_SEPARATORS = ",;\t|"
_MAX_LINES_IN_A_ROW = 200
_UNCLOSED = f"a cell has a stray quote, or is over the limit of {MAX_LINE:,} characters"

csv.field_size_limit(MAX_LINE)


@dataclass(frozen=True)
class SeparatedTable(Table):
    separator: str = ","
    articles: bool = False

    def batches(self) -> Iterator[Batch]:
        with unpacked(self.path, self.member) as (stream, share_read):
            errors = KEEP_BAD_BYTES if self.articles else "replace"
            file = io.TextIOWrapper(stream, self.encoding, errors)
            source = iter(partial(file.readline, self._longest_line), "")
            first = len(list(islice(source, self.header_line))) + 1
            lines: list[str] = []
            while self._add_lines(source, lines, BATCH_ROWS) or lines:
                batch, used = self._parse(source, lines, first)
                batch.share_read = share_read()
                yield batch
                first, lines = first + used, lines[used:]

    @property
    def _longest_line(self) -> int:
        return MAX_ARTICLE_LINE if self.articles else MAX_LINE

    def _add_lines(self, source: Iterator[str], lines: list[str], wanted: int) -> bool:
        """Whether there are now as many as wanted."""
        # In small steps, so that a file with no line ends is refused before it fills the memory.
        step = 5 if self.articles else 50
        while len(lines) < wanted and (more := list(islice(source, step))):
            if max(map(len, more)) >= self._longest_line:
                raise DeskError(
                    f"{self.name} has a line longer than the limit of "
                    f"{self._longest_line:,} characters."
                )
            lines += more
        return len(lines) >= wanted

    def _reader(self, lines: Iterable[str], strict: bool) -> "csv.Reader":  # type: ignore[name-defined]
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def _parse(self, source: Iterator[str], lines: list[str], first: int) -> tuple[Batch, int]:
        """The rows that start in `lines`, which grows if the last runs on, and the lines used."""
        try:
            rows = list(self._reader(lines, strict=True))
            if len(rows) == len(lines) and set(map(len, rows)) == {len(self.header)}:
                return Batch(range(first, first + len(rows)), rows, 0), len(rows)
        except csv.Error:
            pass  # found again below, with its line
        numbers: list[int] = []
        batch = Batch(numbers, [], 0)
        at, stop = 0, len(lines)
        while at < stop:
            row, taken = self._row_at(source, lines, at)
            if row is None:
                batch.broken.append((first + at, _UNCLOSED))
            elif fitted := self._fit(row):
                numbers.append(first + at)
                batch.rows.append(fitted)
                if len(row) < len(fitted):
                    batch.short[first + at] = len(row)
            elif "".join(row).strip():
                reason = f"the header has {len(self.header)} cells, and this row has {len(row)}"
                batch.broken.append((first + at, reason))
                batch.broken_cells[first + at] = row
            at += taken
        if not lines[-1].endswith("\n"):
            batch.unfinished = first + len(lines) - 1
        return batch, at

    def _row_at(
        self, source: Iterator[str], lines: list[str], at: int
    ) -> tuple[list[str] | None, int]:
        """One row and its number of lines. A stray quote spoils its own line and no other."""
        reader = self._reader(self._lines_from(source, lines, at), strict=True)
        try:
            row = next(reader)
            if reader.line_num == 1 or self._fit(row):
                return row, reader.line_num
        except csv.Error:
            pass
        line = lines[at]
        if self.articles and self.separator == "\t" and len(line) < MAX_LINE:
            return line.rstrip("\n").split("\t"), 1  # such files seldom quote their cells
        if self.articles and (line.count('"') % 2 or len(line) >= MAX_LINE):
            return None, 1
        return next(self._reader([line], strict=False)), 1

    def _lines_from(self, source: Iterator[str], lines: list[str], start: int) -> Iterator[str]:
        """As many lines as one row could have."""
        quotes_left = 2 * len(self.header)  # each cell opens and closes once
        for at in count(start) if self.articles else range(start, start + _MAX_LINES_IN_A_ROW):
            if quotes_left < 0 or not self._add_lines(source, lines, at + 1):
                return
            yield lines[at]
            quotes_left -= '"' in lines[at].replace('""', "")

    def _fit(self, row: list[str]) -> list[str] | None:
        """The row at the header's width, or None if its cells may have slipped."""
        width = len(self.header)
        if not any(row) or any(cell.strip() for cell in row[width:]):
            return None
        # Some programs drop empty cells at the end of a row, but not most of a row.
        named = sum(map(bool, self.header))
        return row[:width] + [""] * (width - len(row)) if len(row) * 2 > named else None


def separated_tables(
    path: Path, member: str, encoding: str, start: str, articles: bool
) -> Iterator[Table]:
    """The table under each of the first lines, with each separator that the line has."""
    lines = start.split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS]
    for number, line in enumerate(lines, 1):
        for separator in [each for each in _SEPARATORS if each in line] or ",":
            cells = next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True))
            yield SeparatedTable(
                path,
                cells,
                number,
                member,
                unit="line",
                encoding=encoding,
                separator=separator,
                articles=articles,
            )
