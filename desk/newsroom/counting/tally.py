"""The store's tally: for each day of a crime, a few small arrays that counts are read from.

It is derived from `reports`. Writing a report only notes its day in `changed_days`, so a load
is no slower for it; those days are tallied again before the next count.
"""

import json
import uuid
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from operator import itemgetter

import msgspec

from desk.counts.tally import FIELDS, NAMED, Tally, WorkedOut, packed
from desk.errors import Progress, no_progress
from desk.newsroom.records.entries import DAY_SHIFT
from desk.newsroom.store import Store
from desk.speed import collector_paused

TALLY_STAMP = "tally_stamp"  # a setting; two copies of a store may number their names differently
# A row's `place` is its field's number and then its day, so one field is read as one range.
_FIELD_KEYS = {name: number << DAY_SHIFT for number, name in enumerate(FIELDS)}
_COLUMNS = {name: "counted" if name == "tags" else name for name in FIELDS}
_DAYS_AT_ONCE = 30  # few enough that someone who is typing never waits for the store


def read_tally(store: Store) -> Tally:
    def read(field: str, first: int, last: int) -> bytes:
        ends = (_FIELD_KEYS[field] + first, _FIELD_KEYS[field] + last)
        rows = store.rows(
            "SELECT data FROM tally WHERE place BETWEEN ? AND ? ORDER BY place", *ends
        )
        return b"".join([data for (data,) in rows])

    refresh_tally(store)
    stamp = store.setting(TALLY_STAMP)
    sizes = store.rows(
        "SELECT place - ?1, length(data) / ?2 FROM tally WHERE place BETWEEN ?1 AND ?1 + ?3 "
        "ORDER BY place",
        _FIELD_KEYS["tags"],
        FIELDS["tags"].itemsize,
        (1 << DAY_SHIFT) - 1,
    )
    names = {field: list(numbers) for field, numbers in _numbers(store).items()}
    # A tally that another connection changed while it was being read shares nothing.
    is_steady = stamp and stamp == store.setting(TALLY_STAMP)
    return Tally(dict(sizes), names, read, _worked_out(stamp) if is_steady else None)


@lru_cache(maxsize=1)
def _worked_out(stamp: str) -> WorkedOut:
    """So that the window need not count again what a thread has just counted for it."""
    return WorkedOut()


def tally_is_behind(store: Store) -> bool:
    return bool(store.rows("SELECT 1 FROM changed_days LIMIT 1"))


@collector_paused()
def refresh_tally(store: Store, progress: Progress = no_progress) -> None:
    days = [day for (day,) in store.rows("SELECT day FROM changed_days ORDER BY day")]
    for start in range(0, len(days), _DAYS_AT_ONCE):
        progress(start / len(days), "Counting reports")
        with store.transaction():
            numbers = _numbers(store)
            known = {field: len(names) for field, names in numbers.items()}
            _tally_days(store, days[start : start + _DAYS_AT_ONCE], numbers)
            store.write("INSERT INTO tally_names VALUES (?, ?, ?)", list(_new(numbers, known)))
            store.set_setting(TALLY_STAMP, uuid.uuid4().hex)


def _tally_days(store: Store, days: list[int], numbers: dict[str, dict[str, int]]) -> None:
    # Each column comes as one JSON list, which takes half the time of fetching rows.
    lists = ", ".join(f"json_group_array(r.{column})" for column in _COLUMNS.values())
    [found] = store.rows(
        f"SELECT {lists} FROM json_each(?) day CROSS JOIN reports r ON counted != '' "
        f"AND incident >= value << {DAY_SHIFT} AND incident < (value + 1) << {DAY_SHIFT}",
        json.dumps(days),
    )
    columns = dict(zip(_COLUMNS, map(msgspec.json.decode, found), strict=True))
    sizes = Counter([incident >> DAY_SHIFT for incident in columns["incident"]])
    places = [(key + day,) for key in _FIELD_KEYS.values() for day in days if day not in sizes]
    store.write("DELETE FROM tally WHERE place = ?", places)
    for name, data in packed(columns, numbers).items():
        field = BytesIO(data)
        entries = [
            (_FIELD_KEYS[name] + day, field.read(size * FIELDS[name].itemsize))
            for day, size in sorted(sizes.items())
        ]
        store.write("REPLACE INTO tally VALUES (?, ?)", entries)
    store.write("DELETE FROM changed_days WHERE day = ?", [(day,) for day in days])


def _numbers(store: Store) -> dict[str, dict[str, int]]:
    numbers = {field: {"": 0} for field in NAMED}
    rows = store.rows("SELECT field, name, number FROM tally_names ORDER BY field, number")
    for field, own in groupby(rows, key=itemgetter(0)):
        numbers[field].update(row[1:] for row in own)
    return numbers


def _new(numbers: dict[str, dict[str, int]], known: dict[str, int]) -> Iterator[tuple[object, ...]]:
    for field, names in numbers.items():
        yield from ((field, n, name) for name, n in names.items() if n >= known[field])
