"""Reading LAPD export files into cleaned rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress, repeat
from operator import not_
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.formats.tables import Batch, Table
from desk.lapd import cells
from desk.lapd.columns import cleaned_at_once
from desk.lapd.date_order import is_day_first
from desk.lapd.layouts import REQUIRED, Layout, column_name, layouts_in
from desk.lapd.records import laid_over
from desk.lapd.rows import FIELDS, PART, TOTAL, VERSIONED, ReportRows, Row
from desk.records.report import ADULT_AGE
from desk.speed import Memo

API_PAGE = 1000
MOST_SET_ASIDE = 100_000
# LAPD always fills these, so a row that ends before one was cut, and not just trimmed.
_NEVER_EMPTY = {"R": "address", "O": "domestic", "V": "victim_type"}
_BAD = "\0"  # starts a cleaned value that is a reason to set its row aside
_HATE_COLUMN = {"R": "mo", "O": "hate"}
_STOLEN_VEHICLES = ("510", "520", "522")  # LAPD records no victim for these
_MANY_OF_ONE_AGE = 10


class SetAside(NamedTuple):
    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


class Chunk(NamedTuple):
    rows: list[Row]
    share_read: float


class _Column:
    """Cleans a column's cells, each distinct value once: exports repeat themselves a lot."""

    def __init__(self, heading: str, part: str, name: str, day_first: bool) -> None:
        self._heading, self._required = " ".join(heading.split()), name in REQUIRED[part]
        self._cleaner = cells.cleaner_of(part, name, day_first)
        self._at_once = partial(cleaned_at_once, part, name, day_first=day_first)
        self._known = Memo(self._clean)
        self.failed = False

    def cleaned(self, raw: Sequence[str]) -> Sequence[str]:
        return self._at_once(raw) or list(self._known.each(raw))

    def _clean(self, cell: str) -> str:
        try:
            value = cells.cleaned(cell, self._cleaner)
            if value or not self._required:
                return value
        except (ValueError, OverflowError):
            pass
        self.failed = True
        text = cells.trimmed(cell)[:40]
        return f"{_BAD}{self._heading} " + (f"“{text}” cannot be read" if text else "is empty")


@dataclass
class Export:
    """One export file or sheet. Its three lists fill up as its chunks are read."""

    table: Table
    layout: Layout
    offenses: "Export | None" = None  # of a joined file's victims: the other half of their rows
    day_first: bool = False
    set_aside: list[SetAside] = field(default_factory=list)
    unread: list[dict[str, str]] = field(default_factory=list)  # what those rows still tell
    notices: list[str] = field(default_factory=list)

    @property
    def part(self) -> str:
        return self.layout.part

    @cached_property
    def positions(self) -> dict[str, int]:
        found = self.layout.positions
        return found | ({"victim_text": found["victim_type"]} if "victim_type" in found else {})

    @property
    def marks_hate(self) -> bool:
        """Whether it has the column that tells which reports are hate crimes."""
        return _HATE_COLUMN.get(self.part) in self.positions

    @property
    def date_columns(self) -> list[int]:
        return [at for name, at in self.positions.items() if name in cells.DATES]

    def whole_case(self, rows: ReportRows) -> ReportRows:
        """One case's rows from this file, in their standard order and without repeats."""
        rows = _with_own_shot(rows) if self.layout.borrows_shot else rows
        return rows if len(rows) == 1 else laid_over((), rows)

    def chunks(self) -> Iterator[Chunk]:
        """The cleaned rows that can be trusted, in file order."""
        self.set_aside, self.unread, self.notices = [], [], []
        columns = {
            name: _Column(self.table.header[at], self.part, name, self.day_first)
            for name, at in self.positions.items()
        }
        name, total = self.table.name, 0
        bare_ages: Counter[tuple[str, str, str]] = Counter()
        for batch in map(self.layout.own_rows, self.table.batches()):
            self.set_aside += [SetAside(name, line, reason) for line, reason in batch.broken]
            self.unread += [
                self._from_overlong(row, columns) for row in batch.broken_cells.values()
            ]
            rows = self._rows(batch, columns, bare_ages) if batch.rows else []
            if batch.short or any(column.failed for column in columns.values()):
                rows = list(self._sound(rows, batch, columns))
            if len(self.set_aside) > MOST_SET_ASIDE:
                raise DeskError(
                    f"{name} has more than {MOST_SET_ASIDE:,} rows that cannot be read, so none "
                    f"was loaded. The first is {min(self.set_aside)}."
                )
            total += len(rows)
            yield Chunk(rows, batch.share_read)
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
        # A row's first and last fields, `part` and `absent`, are not from the file.
        absent = set(FIELDS[self.part][1 : VERSIONED[self.part]]) - self.positions.keys()
        values |= {"part": repeat(self.part), "absent": repeat(" ".join(sorted(absent)))}
        return list(zip(*(values.get(f, repeat("")) for f in FIELDS[self.part]), strict=False))

    def _sound(self, rows: list[Row], batch: Batch, columns: dict[str, _Column]) -> Iterator[Row]:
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
                # The last cell of a row that was cut may itself be cut.
                whole = raw[: batch.short[line] - 1] if cut else raw
                read, pushed = (self._readable(each, columns) for each in (whole, raw[1:]))
                # An extra cell goes unnoticed where the row's last cell was empty.
                self.unread.append(max(read, pushed, key=_how_well_it_fits))

    def _readable(self, raw: Sequence[str], columns: dict[str, _Column]) -> dict[str, str]:
        read = {
            name: column.cleaned([raw[self.positions[name]]])[0]
            for name, column in columns.items()
            if self.positions[name] < len(raw)
        }
        return {name: value for name, value in read.items() if value and value[0] != _BAD}

    def _from_overlong(self, raw: Sequence[str], columns: dict[str, _Column]) -> dict[str, str]:
        """The extra cell may be anywhere, and free text cannot show that it was pushed along."""
        ways = [self._readable(each, columns) for each in (raw, raw[-len(self.table.header) :])]
        read = max(ways, key=_how_well_it_fits)
        return {name: read[name] for name in read if name not in ("address", "cross_street")}


def _how_well_it_fits(read: dict[str, str]) -> int:
    return len(read.keys() & {"id", *cells.DATES, "time"})


def _with_own_shot(rows: ReportRows) -> ReportRows:
    """One case's rows from a joined file that kept only its other half's Victim Shot column.

    An offense's column is about the whole case, and a victim's about one person.
    """
    part = rows[0][PART]
    at = FIELDS[part].index("shot")
    shot = max(row[at] for row in rows)
    if part == "V" and rows[0][TOTAL] != "1":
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
    raise DeskError(f"{why} Download it again, with all of its columns.")


def open_exports(paths: Sequence[Path]) -> list[Export]:
    """Checks every file before any is loaded. The order given never matters."""
    in_order = sorted(set(paths), key=lambda path: (path.stem, path))
    return [export for path in in_order for export in _exports_in(path)]


def _exports_in(path: Path) -> list[Export]:
    """A CSV file's one export, or one for each sheet, packed file or joined half that holds one."""
    exports: list[Export] = []
    for table, layouts in layouts_in(path):
        first = None
        for layout in layouts:
            export = Export(table, layout, offenses=first)
            export.day_first = is_day_first(table, export.date_columns)
            exports.append(first := export)
    return [export for export in exports if export.table.has_rows] or exports
