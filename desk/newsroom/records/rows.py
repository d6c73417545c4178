"""Every version of every report, in tables of named columns. No version is ever deleted."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from desk.loads.versions import History
from desk.newsroom.records.ledger import LISTED
from desk.newsroom.records.lines import LOADS_AS_TEXT, WIDTHS, Lines, histories_in, lines_of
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
    wanted = json.dumps(list(serials))
    query = f"SELECT * FROM {{}} WHERE report IN {LISTED} ORDER BY report, version, line"
    found = (store.rows(query.format(table), wanted) for table in TABLES.values())
    return histories_in(chain.from_iterable(found))


def histories_of(store: Store, ids: Collection[str]) -> dict[str, History]:
    serials = serials_of(store, ids)
    found = histories_at(store, serials.values())
    return {number: found[serial] for number, serial in serials.items()}


def write_lines(store: Store, lines: Lines) -> None:
    for part, values in lines.items():
        insert_many(store, TABLES[part], WIDTHS[part], values)


def update_histories(store: Store, changes: Iterable[tuple[int, History, History]]) -> None:
    """Each change is a serial number, with its history as the store has it and as it is now."""
    added = []
    seen_again: dict[str, list[tuple[object, ...]]] = {part: [] for part in TABLES}
    for serial, before, after in changes:
        for number, version in enumerate(after):
            if number >= len(before):
                added.append((serial, number, version))
            elif version.loads != before[number].loads:
                seen_again[version.part].append((LOADS_AS_TEXT[version.loads], serial, number))
    write_lines(store, lines_of(added))
    for part, table in TABLES.items():
        store.write(
            f"UPDATE {table} SET loads = ? WHERE report = ? AND version = ?", seen_again[part]
        )
