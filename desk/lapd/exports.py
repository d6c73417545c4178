"""Reading LAPD export files into records."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.lapd import cells
from desk.lapd.boundaries import Boundaries
from desk.lapd.dates import needs_order, parse_date
from desk.lapd.records import ABSENT, FIELDS, Record, Row, merge, to_report, version_of
from desk.lapd.report import Report
from desk.paths import shipped
from desk.tables import Batch, Table, open_table

API_PAGE = 1000
_PARTS = {"reports": "R", "offenses": "O", "victims": "V"}
_REQUIRED = {
    "R": {"id": "report number", "occurred": "date of the crime", "crime": "crime code"},
    "O": {"id": "case number", "occurred": "date of the crime", "charge": "offense description"},
    "V": {"id": "case number", "occurred": "date of the crime", "charges": "list of offenses"},
}
_BAD = "\0"  # starts a cleaned value that is a reason to set its row aside
_REMEMBERED_CELLS = 50_000
_CASES_IN_A_CHUNK = 1000


class SetAside(NamedTuple):
    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


class Chunk(NamedTuple):
    records: list[Record]
    share_read: float


class _Column(dict[str, str]):
    """Cleans a column's cells, each distinct value once: exports repeat themselves a lot."""

    def __init__(self, name: str, cleaner: cells.Cleaner, required: bool) -> None:
        self.name, self.cleaner, self.required = name, cleaner, required
        self.failed = False

    def __missing__(self, cell: str) -> str:
        text = cells.trimmed(cell)
        try:
            value = self.cleaner(text) if text else ""
            if self.required and not value:
                raise ValueError
        except (ValueError, OverflowError):
            self.failed = True
            problem = f"“{text[:40]}” cannot be read" if text else "is empty"
            value = f"{_BAD}{self.name} {problem}"
        if len(self) > _REMEMBERED_CELLS:
            self.clear()
        self[cell] = value
        return value


@dataclass
class Export:
    """One export file. `set_aside` and `notices` fill up as its chunks are read."""

    table: Table
    part: str
    positions: dict[str, int]
    boundaries: Boundaries | None = None
    day_first: bool = False
    set_aside: list[SetAside] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def chunks(self) -> Iterator[Chunk]:
        """Records in file order. A NIBRS case's rows are gathered, since they are not adjacent."""
        cases: dict[str, list[Row]] = {}
        for rows, share in self._cleaned_batches():
            if self.part == "R":
                yield Chunk(list(zip(rows)), share)
                continue
            for row in rows:
                cases.setdefault(row[1], []).append(row)
            yield Chunk([], share / 4)
        gathered = list(cases.values())
        for start in range(0, len(gathered), _CASES_IN_A_CHUNK):
            some = gathered[start : start + _CASES_IN_A_CHUNK]
            records = [merge((), tuple(rows)) for rows in some]
            yield Chunk(records, 0.25 + 0.75 * (start + len(some)) / len(gathered))

    def date_cells(self, batch: Batch) -> set[str]:
        columns = [
            self.positions[name] for name in ("occurred", "reported") if name in self.positions
        ]
        return set(map(cells.trimmed, {row[at] for at in columns for row in batch.rows}))

    def _cleaned_batches(self) -> Iterator[tuple[list[Row], float]]:
        columns = {name: self._column(name, at) for name, at in self.positions.items()}
        name, total = self.table.path.name, 0
        for batch in self.table.batches():
            self.set_aside += [SetAside(name, line, reason) for line, reason in batch.broken]
            raw = list(zip(*batch.rows, strict=True))
            if not raw:
                continue
            values: dict[str, Iterable[str]] = {"part": repeat(self.part, len(batch.rows))}
            for each, column in columns.items():
                values[each] = list(map(column.__getitem__, raw[self.positions[each]]))
            self._locate(values)
            rows = list(
                zip(*(values.get(f, repeat(ABSENT)) for f in FIELDS[self.part]), strict=False)
            )
            if any(column.failed for column in columns.values()):
                rows = list(self._sound(rows, batch))
            total += len(rows)
            yield rows, batch.share_read
        self.set_aside.sort()
        if not total:
            why = f" The first bad row is {self.set_aside[0]}." if self.set_aside else ""
            raise DeskError(f"{name} has a header but no reports that can be read.{why}")
        if total + len(self.set_aside) == API_PAGE:
            self.notices.append(
                f"{name} has exactly {API_PAGE:,} rows. The city's API stops there without "
                "saying so, so reports may be missing."
            )

    def _column(self, name: str, position: int) -> _Column:
        cleaner = cells.CLEANERS.get(name, str.upper)
        if name == "id":
            cleaner = cells.report_number if self.part == "R" else cells.case_number
        elif name in ("occurred", "reported"):
            cleaner = lambda text: parse_date(text, self.day_first).isoformat()  # noqa: E731
        return _Column(self.table.header[position].strip(), cleaner, name in _REQUIRED[self.part])

    def _locate(self, values: dict[str, Iterable[str]]) -> None:
        if self.boundaries and "latitude" in values and "longitude" in values:
            found = map(self.boundaries.neighborhood_at, values["latitude"], values["longitude"])
            own = values.get("neighborhood", repeat(""))
            values["neighborhood"] = [a or b or ABSENT for b, a in zip(found, own, strict=False)]

    def _sound(self, rows: list[Row], batch: Batch) -> Iterator[Row]:
        for row, line, raw in zip(rows, batch.lines, batch.rows, strict=True):
            if _BAD not in "".join(row):
                yield row
            elif "".join(raw).strip() and raw != self.table.header:
                reason = "; ".join(value[1:] for value in row if value.startswith(_BAD))
                self.set_aside.append(SetAside(self.table.path.name, line, reason))


@cache
def _layouts() -> dict[str, dict[str, list[str]]]:
    layouts = tomllib.loads(shipped("resources", "layouts.toml").read_text("utf-8"))
    return {_PARTS[name]: columns for name, columns in layouts.items()}


def open_exports(paths: Sequence[Path], boundaries: Boundaries | None = None) -> list[Export]:
    """Checks every file before any is loaded, and puts them in the order to load them.

    Exports carry no date of their own, so of two that hold one report, the one with the later
    reports counts as the newer. The order in which they were given never matters.
    """
    exports = [_open_export(path, boundaries) for path in dict.fromkeys(paths)]
    parts = [export.part for export in exports]
    return sorted(
        exports,
        key=lambda export: (
            export.part,
            _latest_date(export) if parts.count(export.part) > 1 else date.min,
            export.table.path.name,
        ),
    )


def read_reports(exports: Iterable[Export]) -> list[Report]:
    """Every report of these files in its newest version, with no store involved."""
    current: dict[str, Record] = {}
    earlier: dict[str, list[Record]] = {}
    for export in exports:
        for chunk in export.chunks():
            for record in chunk.records:
                number = record[0][1]
                if before := current.get(number):
                    record = merge(before, record, earlier.get(number, ()))
                    if version_of(record) != version_of(before):
                        earlier.setdefault(number, []).append(before)
                current[number] = record
    return list(map(to_report, current.values()))


def _open_export(path: Path, boundaries: Boundaries | None) -> Export:
    layouts = _layouts()
    table = open_table(
        path, [n for each in layouts.values() for names in each.values() for n in names]
    )
    found = {
        part: {f: at for f, names in layout.items() if (at := table.column(*names)) is not None}
        for part, layout in layouts.items()
    }
    part = max(found, key=lambda p: (len(found[p].keys() & _REQUIRED[p]), len(found[p])))
    missing = [
        f"the {meaning} ({layouts[part][name][0]})"
        for name, meaning in _REQUIRED[part].items()
        if name not in found[part]
    ]
    if missing:
        raise DeskError(
            f"{path.name} cannot be read as an LAPD export: it has no column for "
            f"{' or '.join(missing)}. Download the export again, with all of its columns."
        )
    export = Export(table, part, found[part], boundaries)
    export.day_first = _is_day_first(export)
    return export


def _dates(texts: Iterable[str], day_first: bool) -> list[date]:
    days = []
    for text in texts:
        try:
            days.append(parse_date(text, day_first))
        except (ValueError, OverflowError):
            continue  # its row is set aside when the file is read
    return days


def _latest_date(export: Export) -> date:
    texts = set().union(*map(export.date_cells, export.table.batches()))
    return max(_dates(texts, export.day_first), default=date.min)


def _is_day_first(export: Export) -> bool:
    """LAPD writes the month first, but a spreadsheet set to another country turns dates round."""
    texts: set[str] = set()
    for batch in export.table.batches():
        texts.update(filter(needs_order, export.date_cells(batch)))
        month_first, day_first = _dates(texts, False), _dates(texts, True)
        if len(month_first) != len(day_first) or not month_first:
            return len(day_first) > len(month_first)
    if not texts:
        return False
    # Every date reads both ways. LAPD's own spelling settles that; otherwise the dates must
    # lie at least as close together in LAPD's order, as the days of a week do.
    lapd_spelling = all(text.upper().endswith("M") for text in texts)
    closer = max(month_first) - min(month_first) <= max(day_first) - min(day_first)
    if lapd_spelling or (closer and all("/" in text for text in texts)):
        return False
    raise DeskError(
        f"The dates in {export.table.path.name}, such as “{min(texts)}”, could have the day or "
        "the month first. Save them as year-month-day, or use the file as the city gave it."
    )
