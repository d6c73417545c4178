"""Reading LAPD export files into records."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import compress, repeat
from operator import not_
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.formats.files import reading
from desk.formats.tables import Batch, Table
from desk.lapd import cells
from desk.lapd.boundaries import Boundaries
from desk.lapd.date_order import is_day_first, latest_date
from desk.lapd.layouts import REQUIRED, Layout, column_name, layouts_in
from desk.lapd.records import Record, has_part, merge, same_values, to_reports
from desk.lapd.rows import FIELDS, Row, absent_mask
from desk.memo import Memo, collector_paused
from desk.records.report import ADULT_AGE, Report

API_PAGE = 1000
MOST_SET_ASIDE = 100_000
# LAPD always fills these, so a row that ends before one was cut, and not just trimmed.
_NEVER_EMPTY = {"R": "address", "O": "domestic", "V": "victim_type"}
_BAD = "\0"  # starts a cleaned value that is a reason to set its row aside
_CASES_IN_A_CHUNK = 1000
_HATE_COLUMN = {"R": "mo", "O": "hate"}
_STOLEN_VEHICLES = ("510", "520", "522")  # LAPD records no victim for these
_MANY_OF_ONE_AGE = 10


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
    layout: Layout
    boundaries: Boundaries | None = None
    offenses: "Export | None" = None  # of a joined file's victims: the other half of their rows
    day_first: bool = False
    set_aside: list[SetAside] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def part(self) -> str:
        return self.layout.part

    @property
    def positions(self) -> dict[str, int]:
        return self.layout.positions

    @property
    def marks_hate(self) -> bool:
        """Whether it has the column that tells which reports are hate crimes."""
        return _HATE_COLUMN.get(self.part) in self.positions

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
            if self.layout.borrows_shot:
                some = list(map(_with_own_shot, some))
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
                name in REQUIRED[self.part],
            )
            for name, at in self.positions.items()
            if name in FIELDS[self.part] or self.boundaries
        }
        name, total = self.table.name, 0
        bare_ages: Counter[tuple[str, str, str]] = Counter()
        for batch in map(self.layout.own_rows, self.table.batches()):
            self.set_aside += [SetAside(name, line, reason) for line, reason in batch.broken]
            rows = self._rows(batch, columns, bare_ages) if batch.rows else []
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
        if not total and (self.set_aside or not self.offenses):
            why = f" The first bad row is {self.set_aside[0]}." if self.set_aside else ""
            raise DeskError(f"{name} has a header but no reports that can be read.{why}")
        if total + len(self.set_aside) == API_PAGE:
            self.notices.append(
                f"{name} has exactly {API_PAGE:,} rows. The city's API stops there without "
                "saying so, so reports may be missing."
            )
        if self.part in _HATE_COLUMN and not self.marks_hate:
            self.notices.append(_no_hate_column(self))
        self.notices += _placeholder_ages(name, bare_ages)
        if self.offenses:  # one bad row of a joined file is listed once
            listed = {row.line for row in self.offenses.set_aside}
            self.set_aside = [row for row in self.set_aside if row.line not in listed]

    def _rows(
        self, batch: Batch, columns: dict[str, _Column], bare_ages: Counter[tuple[str, str, str]]
    ) -> list[Row]:
        raw = list(zip(*batch.rows, strict=True))
        values: dict[str, Iterable[str]] = {
            name: column.cleaned(raw[self.positions[name]]) for name, column in columns.items()
        }
        if self.part == "R" and {"age", "sex", "descent"} <= values.keys():
            victims = zip(values["crime"], values["age"], values["descent"], strict=True)
            bare_ages.update(compress(victims, map(not_, values["sex"])))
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


def _with_own_shot(rows: Record) -> Record:
    """One case's rows from a joined file that kept only its other half's Victim Shot column.

    An offense's column is about the whole case, and a victim's about one person.
    """
    part = rows[0][0]
    at, total = FIELDS[part].index("shot"), FIELDS[part].index("total")
    shot = max(row[at] for row in rows)
    if part == "V" and rows[0][total] != "1":
        shot = ""  # the file does not say which of them
    return tuple((*row[:at], shot, *row[at + 1 :]) for row in rows)


def _placeholder_ages(name: str, bare_ages: Counter[tuple[str, str, str]]) -> list[str]:
    """`bare_ages` counts the reports with no victim's sex, by crime, age and descent."""
    for (crime, age, descent), count in bare_ages.most_common():
        is_childs = age.isdigit() and int(age) < ADULT_AGE and not descent
        if is_childs and (crime in _STOLEN_VEHICLES or count >= _MANY_OF_ONE_AGE):
            return [
                f"{name} gives the victim's age as {age}, with no sex or descent, on {count:,} "
                f"{'report' if count == 1 else 'reports'} with crime code {crime}. That looks "
                "like a placeholder, but it may be a child's age, so protection stays."
            ]
    return []


def _no_hate_column(export: Export) -> str:
    column = column_name(export.part, _HATE_COLUMN[export.part])
    return f"{export.table.name} is missing the {column} column, which marks hate crimes."


def require_hate_column(exports: Sequence[Export]) -> None:
    """Refuses to look for hate crimes in files that cannot show any: finding none would mislead."""
    if any(export.marks_hate for export in exports):
        return
    why = next(
        (_no_hate_column(export) for export in exports if export.part in _HATE_COLUMN),
        "The Hate Crime column is missing, because only the NIBRS offenses file has it.",
    )
    raise DeskError(f"{why} Download the export again, with all of its columns.")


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


def _exports_in(path: Path, boundaries: Boundaries | None) -> list[Export]:
    """A CSV file's one export, or one for each sheet, packed file or joined half that holds one."""
    exports: list[Export] = []
    for table, layouts in layouts_in(path):
        first = None
        for layout in layouts:
            export = Export(table, layout, boundaries, offenses=first)
            export.day_first = is_day_first(table, export.date_columns)
            exports.append(first := export)
    return [export for export in exports if export.table.has_rows] or exports
