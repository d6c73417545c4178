"""What every table is, whichever kind of file it came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

BATCH_ROWS = 1000
HEADER_SEARCH_ROWS = 50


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
    broken_cells: dict[int, list[str]] = field(default_factory=dict)  # of those lines, as found
    short: dict[int, int] = field(default_factory=dict)  # cells in each row that had to be padded
    unfinished: int = 0  # the file's last line, if it has no line end


@dataclass(frozen=True)
class Table:
    """A workbook's sheet, held in memory. The other kinds of table read their file as they go."""

    path: Path
    header: list[str]
    header_line: int = 0
    member: str = ""  # the file within a zip
    sheet_name: str = ""  # only where the file has several sheets or tables
    sheet: list[list[str]] | None = None
    unit: str = "row"  # what `Batch.lines` counts
    encoding: str = ""

    @property
    def name(self) -> str:
        within = ", ".join(filter(None, (self.member, self.sheet_name)))
        return f"{self.path.name} ({within})" if within else self.path.name

    @property
    def in_memory(self) -> bool:
        return self.sheet is not None

    @property
    def has_rows(self) -> bool:
        return self.sheet is None or len(self.sheet) > self.header_line

    def column(self, *names: str) -> int | None:
        """Where the first of these names stands; of two columns with one name, the first wins."""
        keys = [column_key(cell) for cell in self.header]
        return next((keys.index(key) for key in map(column_key, names) if key in keys), None)

    def batches(self) -> Iterator[Batch]:
        """The rows under the header. A table can be read more than once."""
        sheet = self.sheet or []
        for start in range(self.header_line, len(sheet), BATCH_ROWS):
            rows = sheet[start : start + BATCH_ROWS]
            end = start + len(rows)
            yield Batch(range(start + 1, end + 1), rows, end / len(sheet))
