"""Reading LAPD export files into records."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.formats.files import reading
from desk.formats.tables import Batch, Table, open_tables
from desk.lapd import cells
from desk.lapd.boundaries import Boundaries
from desk.lapd.date_order import is_day_first, latest_date
from desk.lapd.records import Record, has_part, merge, same_values, to_reports
from desk.lapd.rows import FIELDS, Row, absent_mask
from desk.memo import Memo, collector_paused
from desk.paths import shipped
from desk.records.report import Report

API_PAGE = 1000
MOST_SET_ASIDE = 100_000
_PARTS = {"reports": "R", "offenses": "O", "victims": "V"}
_REQUIRED = {
    "R": {"id": "report number", "occurred": "date of the crime", "crime": "crime code"},
    "O": {"id": "case number", "occurred": "date of the crime", "charge": "offense description"},
    "V": {"id": "case number", "occurred": "date of the crime", "charges": "list of offenses"},
}
# LAPD always fills these, so a row that ends before one was cut, and not just trimmed.
_NEVER_EMPTY = {"R": "address", "O": "domestic", "V": "victim_type"}
_BAD = "\0"  # starts a cleaned value that is a reason to set its row aside
_CASES_IN_A_CHUNK = 1000


class SetAside(NamedTuple):
    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


class Unread(NamedTuple):
    """What is known of a row that was set aside. It may have shown that its incident's victim
    was a child, so the incident is protected until the row is loaded."""

    id: str  # empty if it could not be read, as is the time
    occurred: str
    time: str
    address: str

    def may_belong_with(self, report: Report) -> bool:
        place = self.occurred == report.occurred.isoformat() and self.address == report.address
        return place and self.time in ("", report.time)


class Chunk(NamedTuple):
    records: list[Record]
    share_read: float


class _Column:
    """Cleans a column's cells, each distinct value once: exports repeat themselves a lot."""

    def __init__(self, name: str, cleaner: cells.Cleaner, required: bool) -> None:
        self._name, self._cleaner, self._required = name, cleaner, required
        self._known = Memo(self._clean)
        self.failed = False

    def cleaned(self, raw: Sequence[str]) -> Sequence[str]:
        if cells.are_standard(raw, self._cleaner):
            return raw
        return list(self._known.each(raw))

    def _clean(self, cell: str) -> str:
        try:
            value = cells.cleaned(cell, self._cleaner)
            if value or not self._required:
                return value
        except (ValueError, OverflowError):
            pass
        self.failed = True
        text = cells.trimmed(cell)[:40]
        return f"{_BAD}{self._name} " + (f"“{text}” cannot be read" if text else "is empty")


@dataclass
class Export:
    """One export file or sheet. Its three lists fill up as its chunks are read."""

    table: Table
    part: str
    positions: dict[str, int]
    boundaries: Boundaries | None = None
    day_first: bool = False
    set_aside: list[SetAside] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def date_columns(self) -> list[int]:
        return [at for name, at in self.positions.items() if name in cells.DATES]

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
            some = list(map(tuple, gathered[start : start + _CASES_IN_A_CHUNK]))
            records = [rows if len(rows) == 1 else merge((), rows) for rows in some]
            yield Chunk(records, 0.25 + 0.75 * (start + len(some)) / len(gathered))

    def note_repeat(self, number: str) -> None:
        """Says, once, that a report met earlier in the same reading has other values here."""
        start = f"{self.table.name} repeats a report with other values"
        if not any(notice.startswith(start) for notice in self.notices):
            self.notices.append(
                f"{start}, such as {number}. The later row is taken as LAPD's revision."
            )

    def _cleaned_batches(self) -> Iterator[tuple[list[Row], float]]:
        self.set_aside, self.unread, self.notices = [], [], []
        columns = {
            name: _Column(
                " ".join(self.table.header[at].split()),
                cells.cleaner_of(self.part, name, self.day_first),
                name in _REQUIRED[self.part],
            )
            for name, at in self.positions.items()
            if name in FIELDS[self.part] or self.boundaries
        }
        name, total = self.table.name, 0
        for batch in self.table.batches():
            self.set_aside += [SetAside(name, line, reason) for line, reason in batch.broken]
            rows = self._rows(batch, columns) if batch.rows else []
            if batch.short or any(column.failed for column in columns.values()):
                rows = list(self._sound(rows, batch))
            if len(self.set_aside) > MOST_SET_ASIDE:
                raise DeskError(
                    f"{name} has more than {MOST_SET_ASIDE:,} rows that cannot be read, so none "
                    f"was loaded. The first is {min(self.set_aside)}."
                )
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

    def _rows(self, batch: Batch, columns: dict[str, _Column]) -> list[Row]:
        raw = list(zip(*batch.rows, strict=True))
        values: dict[str, Iterable[str]] = {
            name: column.cleaned(raw[self.positions[name]]) for name, column in columns.items()
        }
        if self.boundaries and "latitude" in values and "longitude" in values:
            found = map(self.boundaries.neighborhood_at, values["latitude"], values["longitude"])
            own = values.get("neighborhood", repeat(""))
            values["neighborhood"] = [a or b for b, a in zip(found, own, strict=False)]
        # A row's first and last fields, `part` and `absent`, are not from the file.
        absent = set(FIELDS[self.part][1:-1]) - self.positions.keys()
        values |= {"part": repeat(self.part), "absent": repeat(absent_mask(self.part, absent))}
        return list(zip(*(values.get(f, repeat("")) for f in FIELDS[self.part]), strict=False))

    def _sound(self, rows: list[Row], batch: Batch) -> Iterator[Row]:
        """The rows that can be trusted. The others are set aside."""
        needed = self.positions.get(_NEVER_EMPTY[self.part], 0)
        for row, line, raw in zip(rows, batch.lines, batch.rows, strict=True):
            cut = line in batch.short and (batch.short[line] <= needed or line == batch.unfinished)
            if not cut and _BAD not in "".join(row):
                yield row
            elif "".join(raw).strip() and raw != self.table.header:
                reasons = dict.fromkeys(value[1:] for value in row if value.startswith(_BAD))
                reason = "the row is cut short" if cut else "; ".join(reasons)
                self.set_aside.append(SetAside(self.table.name, line, reason))
                fields = zip(FIELDS[self.part], row, strict=True)
                read = {name: value for name, value in fields if not value.startswith(_BAD)}
                if read.get("occurred") and read.get("address"):
                    read["address"] = read["address"].partition(" & ")[0]
                    self.unread.append(Unread(*(read.get(name, "") for name in Unread._fields)))


def open_exports(paths: Sequence[Path], boundaries: Boundaries | None = None) -> list[Export]:
    """Checks every file before any is loaded, and puts them in the order to load them.

    Exports carry no date of their own, so of two that hold one report, the one with the later
    reports counts as the newer, or else the one saved last. The order given never matters.
    """
    exports = [each for path in dict.fromkeys(paths) for each in _exports_in(path, boundaries)]
    parts = [export.part for export in exports]

    def age(export: Export) -> tuple[str, date, float, str]:
        table, last_day = export.table, date.min
        if parts.count(export.part) > 1:
            last_day = latest_date(table, export.date_columns, export.day_first)
        with reading(table.path):
            return export.part, last_day, table.path.stat().st_mtime, str(table.path)

    return sorted(exports, key=age)


@collector_paused()
def read_reports(exports: Iterable[Export]) -> list[Report]:
    """Every report of these files in its newest version, with no store involved."""
    current: dict[str, Record] = {}
    earlier: dict[str, list[Record]] = {}
    unread: list[Unread] = []
    for export in exports:
        for chunk in export.chunks():
            for record in chunk.records:
                number = record[0][1]
                if before := current.get(number):
                    record = merge(before, record, earlier.get(number, ()))
                    if not same_values(record, before):
                        earlier.setdefault(number, []).append(before)
                        if has_part(before, export.part):
                            export.note_repeat(number)
                current[number] = record
        unread += export.unread
    by_address: dict[str, list[Unread]] = {}
    for row in unread:
        if row.id not in current:
            by_address.setdefault(row.address, []).append(row)
    return list(map(partial(_doubted, by_address), to_reports(list(current.values()))))


def _doubted(unread: dict[str, list[Unread]], report: Report) -> Report:
    rows = unread.get(report.address)
    if rows and any(row.may_belong_with(report) for row in rows):
        return report._replace(lacks=report.lacks | {"sibling"})
    return report


@cache
def _layouts() -> dict[str, dict[str, list[str]]]:
    layouts = tomllib.loads(shipped("resources", "layouts.toml").read_text("utf-8"))
    return {_PARTS[name]: columns for name, columns in layouts.items()}


def _exports_in(path: Path, boundaries: Boundaries | None) -> list[Export]:
    """A CSV file's one export, or a workbook's: every sheet that holds one."""
    known = [name for layout in _layouts().values() for names in layout.values() for name in names]
    found = [Export(table, *_layout_of(table), boundaries) for table in open_tables(path, known)]
    exports = [each for each in found if _REQUIRED[each.part].keys() <= each.positions.keys()]
    if not exports:
        part, positions = found[0].part, found[0].positions
        missing = [
            f"the {meaning} ({_layouts()[part][name][0]})"
            for name, meaning in _REQUIRED[part].items()
            if name not in positions
        ]
        raise DeskError(
            f"{path.name} cannot be read as an LAPD export: it has no column for "
            f"{' or '.join(missing)}. Download the export again, with all of its columns."
        )
    for export in exports:
        export.day_first = is_day_first(export.table, export.date_columns)
    return [export for export in exports if export.table.has_rows] or exports


def _layout_of(table: Table) -> tuple[str, dict[str, int]]:
    """The part that a header fits best, and where each of its fields stands."""
    found = {
        part: {f: at for f, names in layout.items() if (at := table.column(*names)) is not None}
        for part, layout in _layouts().items()
    }
    part = max(found, key=lambda p: (len(found[p].keys() & _REQUIRED[p]), len(found[p])))
    return part, found[part]
