"""Every version of every report, in tables of named columns. No version is ever deleted."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from desk.lapd.rows import FIELDS
from desk.loads.versions import History, Version
from desk.newsroom.records.ledger import LISTED
from desk.newsroom.store import Store

TABLES = {"R": "report_rows", "O": "offense_rows", "V": "victim_rows"}
_BATCH = 1000
_ROWS_IN_A_STATEMENT = 100  # one row at a time is slower
_Item = TypeVar("_Item")


def in_batches(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    rest = iter(items)
    while batch := list(islice(rest, _BATCH)):
        yield batch


def insert_many(store: Store, into: str, width: int, values: Sequence[object]) -> None:
    """`into` is a table, with its columns in brackets unless the rows have them all.

    `values` are those of one row after another, with `width` in each.
    """
    step = width * _ROWS_IN_A_STATEMENT
    for start in range(0, len(values), step):
        some = values[start : start + step]
        marks = ", ".join([f"({', '.join('?' * width)})"] * (len(some) // width))
        # For a plain INSERT, SQLite keeps a second journal row by row.
        store.write(f"INSERT OR FAIL INTO {into} VALUES {marks}", [some])


def last_serial(store: Store) -> int:
    """Each report has a serial number in this store, by which its rows are kept together."""
    found = (store.rows(f"SELECT max(report) FROM {table}")[0][0] for table in TABLES.values())
    return max(filter(None, found), default=0)


def serials_of(store: Store, ids: Collection[str]) -> dict[str, int]:
    """Of those reports that the store has."""
    return dict(
        store.rows(
            "SELECT r.id, report FROM json_each(?) wanted CROSS JOIN reports r ON r.id = value",
            json.dumps(list(ids)),
        )
    )


def histories_at(store: Store, serials: Iterable[int]) -> dict[int, History]:
    found: dict[int, dict[int, Version]] = {}
    wanted = json.dumps(list(serials))
    for table in TABLES.values():
        for row in store.rows(
            f"SELECT * FROM {table} WHERE report IN {LISTED} ORDER BY report, version, line", wanted
        ):
            versions = found.setdefault(row[0], {})
            above = versions[row[1]].rows if row[2] else ()
            versions[row[1]] = Version((*above, row[4:]), _loads_in(row[3]))
    return {serial: [own[at] for at in range(len(own))] for serial, own in found.items()}


def histories_of(store: Store, ids: Collection[str]) -> dict[str, History]:
    serials = serials_of(store, ids)
    found = histories_at(store, serials.values())
    return {number: found[serial] for number, serial in serials.items()}


def write_histories(
    store: Store, changes: Iterable[tuple[int, Sequence[Version], History]]
) -> None:
    """Each change is a serial number, with its history as the store has it and as it is now."""
    added: dict[str, list[object]] = {part: [] for part in TABLES}
    seen_again: dict[str, list[tuple[object, ...]]] = {part: [] for part in TABLES}
    for serial, before, after in changes:
        for at, (rows, loads) in enumerate(after):
            if at >= len(before):
                for line, row in enumerate(rows):
                    values = added[row[0]]
                    values += (serial, at, line, _as_text(loads))
                    values += row
            elif loads != before[at].loads:
                seen_again[rows[0][0]].append((_as_text(loads), serial, at))
    for part, table in TABLES.items():
        insert_many(store, table, 4 + len(FIELDS[part]), added[part])
        store.write(
            f"UPDATE {table} SET loads = ? WHERE report = ? AND version = ?", seen_again[part]
        )


@lru_cache(maxsize=1024)
def _loads_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=1024)
def _as_text(loads: frozenset[str]) -> str:
    return " ".join(sorted(loads))
