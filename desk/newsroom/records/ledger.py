"""The store's loads, and what people have corrected about loads, versions and boundaries."""

import json
import uuid
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

import msgspec

from desk.lapd.boundaries import Boundaries
from desk.loads.load import Load
from desk.loads.ratchet import UnreadRow
from desk.loads.versions import Ledger, Ruling
from desk.newsroom.store import Store
from desk.records.coverage import Coverage

LISTED = "(SELECT value FROM json_each(?))"
AS_OF, COVERAGE, RULING, BOUNDARIES = "as_of", "coverage", "ruling", "boundaries"
_JSON_COLUMNS = ("columns", "divisions", "kinds", "coverage", "came_after")


@dataclass(frozen=True)
class BoundariesFile:
    name: str
    geojson: str


CORRECTION_TYPES: dict[str, Any] = {
    AS_OF: date,
    COVERAGE: Coverage,
    RULING: Ruling,
    BOUNDARIES: BoundariesFile,
}


def recorded_loads(store: Store) -> dict[str, Load]:
    """As they were read, before any correction."""
    loads = {}
    for row in store.select("loads"):
        row |= {name: json.loads(row[name]) for name in _JSON_COLUMNS}
        loads[row["id"]] = msgspec.convert(row, Load, strict=False)
    return loads


def record_loads(store: Store, loads: Iterable[Load]) -> list[str]:
    """Adds each to what is known of its file, and returns the ids of those that told more."""
    known = recorded_loads(store)
    joined = [load.joined(known[load.id]) if load.id in known else load for load in loads]
    changed = [load for load in joined if load != known.get(load.id)]
    for load in changed:
        row = msgspec.to_builtins(load, order="deterministic")
        del row["confirmed"]
        row |= {name: json.dumps(row[name]) for name in _JSON_COLUMNS}
        store.insert("loads", [row], replace=True)
    return [load.id for load in changed]


def record_unread(store: Store, rows: Iterable[UnreadRow]) -> None:
    store.write(
        "REPLACE INTO unread_rows VALUES (?, ?, ?, ?, ?)",
        [(row.load, row.part, row.readable, row.id, row.occurred) for row in rows],
    )


def loads_of(store: Store) -> dict[str, Load]:
    """With editors' corrections."""
    loads = recorded_loads(store)
    for load, days in _latest(store, AS_OF, loads).items():
        loads[load] = replace(loads[load], as_of=days[-1], dated_by="given")
    for load, coverages in _latest(store, COVERAGE, loads).items():
        loads[load] = replace(loads[load], coverage=coverages[-1], confirmed=True)
    return loads


def ledger_for(store: Store, ids: Collection[str], loads: dict[str, Load] | None = None) -> Ledger:
    """All that decides between the versions of these reports."""
    absences: dict[str, list[str]] = {}
    for number, load in store.rows(
        f"SELECT id, load FROM absences WHERE id IN {LISTED}", json.dumps(list(ids))
    ):
        absences.setdefault(number, []).append(load)
    rulings: dict[str, list[Ruling]] = {}
    subjects = {f"{number} {part}": number for number in ids for part in "ROV"}
    for subject, own in _latest(store, RULING, subjects).items():
        rulings.setdefault(subjects[subject], []).extend(own)
    return Ledger(loads_of(store) if loads is None else loads, rulings, absences)


def correct(store: Store, author: str, kind: str, subject: str, value: object) -> None:
    """It replaces every correction of that subject that this store knows, and no clock is read."""
    ((turn,),) = store.rows(
        "SELECT coalesce(max(turn), 0) + 1 FROM corrections WHERE kind = ? AND subject = ?",
        kind,
        subject,
    )
    row = (uuid.uuid4().hex, kind, subject, turn, author, msgspec.json.encode(value).decode())
    store.write("INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?)", [row])


def boundaries_file(store: Store) -> BoundariesFile | None:
    chosen = _latest(store, BOUNDARIES, [""])
    return chosen[""][-1] if chosen else None


def boundaries_of(store: Store) -> Boundaries | None:
    file = boundaries_file(store)
    return _parsed(file) if file else None


@lru_cache(maxsize=1)
def _parsed(file: BoundariesFile) -> Boundaries:
    return Boundaries(file.geojson, file.name)


def _latest(store: Store, kind: str, subjects: Iterable[str]) -> dict[str, list[Any]]:
    """Each subject's last corrections. There are several only if they were made apart."""
    found: dict[str, list[Any]] = {}
    for subject, value in store.rows(
        f"SELECT subject, value FROM corrections c WHERE kind = ? AND subject IN {LISTED} AND "
        "turn = (SELECT max(turn) FROM corrections WHERE kind = c.kind AND subject = c.subject) "
        "ORDER BY id",
        kind,
        json.dumps(list(subjects)),
    ):
        found.setdefault(subject, []).append(
            msgspec.json.decode(value, type=CORRECTION_TYPES[kind])
        )
    return found
