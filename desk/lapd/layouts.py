"""Which of LAPD's exports a table is, and where each of its fields stands."""

import re
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

from desk.errors import DeskError
from desk.formats.tables import Batch, Table, column_key, open_tables
from desk.formats.tables.json_rows import JsonTable
from desk.lapd.cells import trimmed
from desk.resources import shipped_toml

REQUIRED = {
    "R": {"id": "report number", "occurred": "date of the crime", "crime": "crime code"},
    "O": {"id": "case number", "occurred": "date of the crime", "charge": "offense description"},
    "V": {"id": "case number", "occurred": "date of the crime", "charges": "list of offenses"},
}
_SECTIONS = {"R": "reports", "O": "offenses", "V": "victims"}
# What pandas, R and people add to a column's name when both halves of a join have it.
_JOIN_SUFFIX = re.compile(r"[_. ](x|y|1|left|right|off\w*|vic\w*)$", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    part: str
    positions: dict[str, int]
    # In a file that joins offenses to victims: the columns that only this half has,
    own_columns: tuple[int, ...] = ()
    # and whether the one Victim Shot column is the other half's.
    borrows_shot: bool = False

    @property
    def missing(self) -> list[str]:
        return [name for name in REQUIRED[self.part] if name not in self.positions]

    def own_rows(self, batch: Batch) -> Batch:
        """Without the rows of a joined file in which this half found no match."""
        if not self.own_columns:
            return batch
        filled = [
            line in batch.short or any(trimmed(row[at]) for at in self.own_columns)
            for line, row in zip(batch.lines, batch.rows, strict=True)
        ]
        lines, rows = compress(batch.lines, filled), compress(batch.rows, filled)
        return replace(batch, lines=list(lines), rows=list(rows))


def layouts_in(path: Path) -> list[tuple[Table, list[Layout]]]:
    """Each table of a file that is an export, with its layout; a joined one has two."""
    known = [name for part in _SECTIONS for names in _section(part).values() for name in names]
    tables = list(map(_with_empty_columns, open_tables(path, known)))
    found = [(table, _joined_halves(table) or [_best_layout(table)]) for table in tables]
    if exports := [(table, layouts) for table, layouts in found if not layouts[0].missing]:
        return exports
    raise DeskError(_why_no_export(tables[0]))


def column_name(part: str, field: str) -> str:
    """A field's column, as the city's portal names it."""
    return _section(part)[field][0]


def _sections() -> dict[str, dict[str, list[str]]]:
    return shipped_toml("layouts.toml")


def _section(part: str) -> dict[str, list[str]]:
    return _sections()[_SECTIONS[part]]


def _with_empty_columns(table: Table) -> Table:
    """The API's JSON leaves out empty cells, and in a quiet week no report has a second crime."""
    if isinstance(table, JsonTable) and table.column("Crm Cd 1") is not None:
        return replace(table, header=[*table.header, "Crm Cd 2", "Crm Cd 3", "Crm Cd 4"])
    return table


def _best_layout(table: Table) -> Layout:
    layouts = []
    for part in _SECTIONS:
        found = {field: table.column(*names) for field, names in _section(part).items()}
        layouts.append(Layout(part, {f: at for f, at in found.items() if at is not None}))
    return max(layouts, key=lambda layout: (-len(layout.missing), len(layout.positions)))


def _joined_halves(table: Table) -> list[Layout]:
    """The offenses and the victims of a table that has both in each row."""
    keys = [column_key(_JOIN_SUFFIX.sub("", name.strip())) for name in table.header]

    def places(names: list[str]) -> list[int]:
        found = ([at for at, key in enumerate(keys) if key == column_key(n)] for n in names)
        return next(filter(None, found), [])

    halves = {
        part: {field: at for field, names in _section(part).items() if (at := places(names))}
        for part in "OV"
    }
    if any(REQUIRED[part].keys() - halves[part].keys() for part in halves):
        return []
    left = "O" if halves["O"]["charge"] < halves["V"]["charges"] else "V"
    layouts = []
    for part, other in ("OV", "VO"):
        # Of a column that both halves have, the first is the left half's.
        positions = {field: at[0 if part == left else -1] for field, at in halves[part].items()}
        own = [at[0] for at in halves[part].values() if at not in halves[other].values()]
        borrows_shot = part != left and len(halves[part].get("shot", ())) == 1
        layouts.append(Layout(part, positions, tuple(own), borrows_shot))
    return layouts


def _why_no_export(table: Table) -> str:
    for kind, names in _sections()["other_files"].items():
        if len({table.column(name) for name in names} - {None}) > 1:
            return (
                f"{table.name} holds no crime reports. This is the {kind} file. The two files to "
                "download are LAPD NIBRS Offenses and LAPD NIBRS Victims."
            )
    layout = _best_layout(table)
    missing = [
        f"the {REQUIRED[layout.part][field]} ({column_name(layout.part, field)})"
        for field in layout.missing
    ]
    return (
        f"{table.name} cannot be read as an LAPD file: it has no column for "
        f"{' or '.join(missing)}. Download it again, with all of its columns."
    )
