"""Format 2's tables of the LAPD's records, and moving a format-1 store's reports into them.

This reads and writes fixed lists of columns, so that it means the same in every later release.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from sqlite_utils import Database

from desk.errors import Progress
from desk.formats.database import Damaged

_WHEN_AND_WHERE = "reported occurred time division district"
# The fields that each part's rows had in format 1, before their last two.
_FIELDS = {
    "R": f"part id {_WHEN_AND_WHERE} address cross_street crime crime_1 crime_2 crime_3 crime_4 mo "
    "age sex descent premise weapon status crime_text premise_text neighborhood",
    "O": f"part id number total {_WHEN_AND_WHERE} status status_text address offense charge "
    "against premise_text weapon_text victim_total shot domestic hate gang transit "
    "homeless_victim homeless_suspect homeless_arrestee neighborhood",
    "V": f"part id number total {_WHEN_AND_WHERE} status status_text charges age sex descent "
    "victim_type shot",
}
_ADDED = {"R": ["latitude", "longitude"], "O": ["latitude", "longitude"], "V": ["victim_text"]}
_LABELS = {"R": ("crime_text", "premise_text", "neighborhood"), "O": ("neighborhood",), "V": ()}
_ROW_TABLES = {"R": "report_rows", "O": "offense_rows", "V": "victim_rows"}
_BATCH = 2000

_TABLES = """
-- One file. `held` is 0 where only some of its reports came here, in a hand-off.
CREATE TABLE loads (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, layout TEXT NOT NULL, as_of TEXT NOT NULL,
    dated_by TEXT NOT NULL, hash TEXT NOT NULL, columns TEXT NOT NULL, rows INTEGER NOT NULL,
    first_day TEXT, last_day TEXT, divisions TEXT NOT NULL, coverage TEXT NOT NULL,
    marks_hate INTEGER NOT NULL, nameless_rows INTEGER NOT NULL, came_after TEXT NOT NULL,
    held INTEGER NOT NULL, kinds TEXT NOT NULL);
-- Append-only: what people decided about loads, versions and boundaries.
CREATE TABLE corrections (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, turn INTEGER NOT NULL,
    author TEXT NOT NULL, value TEXT NOT NULL);
CREATE INDEX corrections_by_kind ON corrections (kind, subject);
-- Rows that were set aside. They protect their incidents.
CREATE TABLE unread_rows (
    load TEXT NOT NULL, part TEXT NOT NULL, readable TEXT NOT NULL, id TEXT NOT NULL,
    occurred TEXT NOT NULL, UNIQUE (occurred, load, readable));
CREATE INDEX unread_rows_by_id ON unread_rows (id);
-- A report that a later load should have had, and did not.
CREATE TABLE absences (id TEXT NOT NULL, load TEXT NOT NULL, PRIMARY KEY (id, load)) WITHOUT ROWID;
-- Grounds of protection that a lede or a reported fact showed.
CREATE TABLE kept_grounds (
    id TEXT NOT NULL, ground TEXT NOT NULL, PRIMARY KEY (id, ground)) WITHOUT ROWID;

-- The rest is derived, and can be rebuilt. `key` starts with the day a report was filed, so a week
-- is a range of keys. `incident` starts with the day it happened. `report` finds its rows.
CREATE TABLE reports (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL, report INTEGER NOT NULL,
    incident INTEGER NOT NULL, occurred TEXT NOT NULL, division TEXT NOT NULL,
    district TEXT NOT NULL, neighborhood TEXT NOT NULL, block TEXT NOT NULL,
    latitude REAL, longitude REAL,
    kind TEXT NOT NULL, crime TEXT NOT NULL, bias TEXT NOT NULL, counted TEXT NOT NULL,
    score INTEGER NOT NULL);
CREATE UNIQUE INDEX reports_by_id ON reports (id);
CREATE INDEX reports_by_incident ON reports (incident);
-- The few reports that have had other values, or have been withdrawn.
CREATE TABLE revisions (
    id TEXT PRIMARY KEY, withdrawn INTEGER NOT NULL, disputed INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE former_incidents (
    incident INTEGER NOT NULL, id TEXT NOT NULL, PRIMARY KEY (incident, id)) WITHOUT ROWID;
CREATE INDEX former_incidents_by_id ON former_incidents (id);
-- The days, by date of the crime, whose reports have changed since they were last counted.
CREATE TABLE changed_days (day INTEGER PRIMARY KEY);
-- What counts are read from. See `tally.py`.
CREATE TABLE tally (place INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE tally_names (
    field TEXT NOT NULL, number INTEGER NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (field, number)) WITHOUT ROWID;
-- What being in a lead adds to a report's newsworthiness.
CREATE TABLE lead_reports (
    id TEXT NOT NULL, lead TEXT NOT NULL, week TEXT NOT NULL, points INTEGER NOT NULL,
    reason TEXT NOT NULL, PRIMARY KEY (id, lead)) WITHOUT ROWID
"""


def migrate(db: Database, progress: Progress) -> None:
    """Leaves the derived tables empty: they are rebuilt whenever a store opens without them."""
    if not {"reports", "old_versions", "unread", "settings"} <= set(db.table_names()):
        raise _damaged()
    db.execute("DROP INDEX IF EXISTS reports_by_incident")
    db.execute("ALTER TABLE reports RENAME TO format_1_reports")
    for statement in _TABLES.split(";\n"):
        db.execute(statement)
    for part, table in _ROW_TABLES.items():
        # Every version of every report. `loads` lists the loads that it was seen in.
        fields = ", ".join(f'"{name}" TEXT NOT NULL' for name in _fields(part))
        db.execute(
            f"CREATE TABLE {table} (report INTEGER NOT NULL, version INTEGER NOT NULL, "
            f"line INTEGER NOT NULL, loads TEXT NOT NULL, {fields}, "
            "PRIMARY KEY (report, version, line)) WITHOUT ROWID"
        )
    try:
        _move_reports(db, progress)
        _move_unread(db)
        _move_boundaries(db)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise _damaged() from error
    for table in ("format_1_reports", "old_versions", "unread"):
        db.execute(f"DROP TABLE {table}")


def _damaged() -> Damaged:
    return Damaged("The file is damaged, so it could not be upgraded. Nothing was changed.")


def _fields(part: str) -> list[str]:
    return [*_FIELDS[part].split(), *_ADDED[part], "absent"]


def _move_reports(db: Database, progress: Progress) -> None:
    """Format 1 knew no loads, so all that it held becomes one, as of its latest report."""
    count, first, last = db.execute(
        "SELECT count(*), min(key) >> 32, max(key) >> 32 FROM format_1_reports"
    ).fetchone()
    if not count:
        return
    digest = hashlib.sha256()
    for (version,) in db.execute("SELECT version FROM format_1_reports ORDER BY id"):
        digest.update(version.encode())
    kept, replaced = digest.hexdigest()[:12], digest.hexdigest()[12:24]
    days = str(date.fromordinal(first)), str(date.fromordinal(last))
    for load, layout in ((kept, "kept"), (replaced, "replaced")):
        db.execute(
            "INSERT INTO loads VALUES (?, '', ?, ?, 'inferred', '', '[]', ?, ?, ?, '[]', '{}', "
            "1, 0, '[]', 1, '[]')",
            [load, layout, days[1], count, *days],
        )
    versions = db.execute(
        "SELECT id, version, data, ?1 FROM format_1_reports UNION ALL "
        "SELECT id, version, data, iif(superseded, ?2, '') FROM old_versions ORDER BY id",
        [kept, replaced],
    )
    rows = (
        row
        for number, (_, own) in enumerate(groupby(versions, key=itemgetter(0)), 1)
        for row in _rows_of(number, own, kept)
    )
    while some := list(islice(rows, _BATCH)):
        progress(min(some[-1][0] / count, 1), "Upgrading reports")
        for part, table in _ROW_TABLES.items():
            marks = ", ".join("?" * (4 + len(_fields(part))))
            own_rows = [row for row in some if row[4] == part]
            db.conn.executemany(f"INSERT INTO {table} VALUES ({marks})", own_rows)


def _rows_of(
    report: int, versions: Iterable[tuple[str, str, str, str]], kept: str
) -> Iterator[tuple[Any, ...]]:
    loads: dict[tuple[tuple[str, ...], ...], set[str]] = {}
    standing = set()
    for number, version, data, load in versions:
        rows = [line.split("\t") for line in data.split("\n")]
        if _hash_of(rows) != version or any(row[1] != number for row in rows):
            raise ValueError("a report is not what its version says")
        for _, own in groupby(rows, key=itemgetter(0)):
            half = tuple(map(_upgraded, own))
            loads.setdefault(half, set()).update([load] if load else [])
            if load == kept:
                standing.add(_hash_of([row for row in rows if row[0] == half[0][0]]))
    for place, (half, seen) in enumerate(loads.items()):
        # A half that stands was not revised, though the case's other half may have been.
        if _hash_of(half) in standing:
            seen &= {kept}
        for line, row in enumerate(half):
            yield (report, place, line, " ".join(seen), *row)


def _hash_of(rows: Iterable[Iterable[str]]) -> str:
    lines = []
    for row in map(list, rows):
        versioned = len(_FIELDS[row[0]].split()) - len(_LABELS[row[0]])
        lines.append("\t".join(row[:versioned]))
    return hashlib.blake2b("\n".join(lines).encode()).digest()[:8].hex()


def _upgraded(row: list[str]) -> tuple[str, ...]:
    *values, _, mask = row
    part = values[0]
    cells = dict(zip(_FIELDS[part].split(), values, strict=True))
    absent = {name for at, name in enumerate(cells) if int(mask, 16) >> at & 1}
    # A neighborhood that no column gave came from boundaries. It stays marked so.
    absent -= {name for name in _LABELS[part] if name != "neighborhood" or not cells[name]}
    return (*values, *[""] * len(_ADDED[part]), " ".join(sorted(absent)))


def _move_unread(db: Database) -> None:
    for row in list(db.table("unread").rows):
        date.fromisoformat(row["occurred"])
        readable = json.dumps({name: value for name, value in row.items() if value}, sort_keys=True)
        db.execute(
            "INSERT INTO unread_rows VALUES ('', '', ?, ?, ?)",
            [readable, row["id"], row["occurred"]],
        )


def _move_boundaries(db: Database) -> None:
    for row in list(db.table("settings").rows_where("name = 'boundaries'")):
        value = json.dumps({"name": "Boundaries", "geojson": json.loads(row["value"])})
        mark = hashlib.sha256(value.encode()).hexdigest()[:32]
        db.execute("INSERT INTO corrections VALUES (?, 'boundaries', '', 0, '', ?)", [mark, value])
    db.execute("DELETE FROM settings WHERE name IN ('boundaries', 'loaded')")
