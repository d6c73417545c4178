"""Reports in the store: writing versions, and reading them back with their incidents."""

import json
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import count
from operator import add
from typing import NamedTuple
from zlib import crc32

from desk.errors import DeskError
from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.lapd.records import Record, pack, packed_with_versions, to_report, to_reports, unpack
from desk.memo import Memo
from desk.newsroom.search import term, terms_of
from desk.newsroom.store import Store
from desk.policy.newsworthiness import scores
from desk.records.places import neighborhood_of
from desk.records.report import HATE_CODES, Offense, Report

DAY_SHIFT = 32
NO_BIAS = "-"  # in the bias column: a hate crime or incident with no bias code
_LISTED = "(SELECT value FROM json_each(?))"
_PLACE_BITS = 0xFFFFF
_TERMS_HELD = 50_000


class Version(NamedTuple):
    superseded: int  # 1 once any store has seen a later export revise it
    loaded: int
    version: str
    record: Record


def day_key(day: date) -> int:
    return day.toordinal() << DAY_SHIFT


def day_of(key: int) -> date:
    return date.fromordinal(key >> DAY_SHIFT)


def new_stamp(store: Store) -> int:
    """The time of a load in seconds, made greater than that of the store's last load."""
    stamp = max(int(time.time()), int(store.setting("loaded", 0)) + 1)
    store.set_setting("loaded", stamp)
    return stamp


def current_versions(store: Store, ids: Sequence[str]) -> dict[str, Version]:
    rows = store.rows(
        "SELECT r.id, superseded, loaded, version, data "
        "FROM json_each(?) wanted CROSS JOIN reports r ON r.id = wanted.value",
        json.dumps(ids),
    )
    return {row[0]: Version(row[1], row[2], row[3], unpack(row[4])) for row in rows}


def old_versions(store: Store, report_id: str) -> list[Version]:
    rows = store.rows(
        "SELECT superseded, loaded, version, data FROM old_versions WHERE id = ? ORDER BY 1, 2, 3",
        report_id,
    )
    return [Version(row[0], row[1], row[2], unpack(row[3])) for row in rows]


def superseded_records(store: Store, ids: Sequence[str]) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    for number, data in store.rows(
        f"SELECT id, data FROM old_versions WHERE superseded AND id IN {_LISTED}",
        json.dumps(ids),
    ):
        found.setdefault(number, []).append(unpack(data))
    return found


def keep_old(store: Store, versions: Iterable[Version]) -> None:
    store.write(
        "REPLACE INTO old_versions VALUES (?, ?, ?, ?, ?)",
        [(v.record[0][1], v.version, v.superseded, v.loaded, pack(v.record)) for v in versions],
    )


class Writer:
    """Writes reports' current versions, with all that the queue derives from them.

    A replaced report gets a new key. Its old search entry then matches no report, which spares
    the index from having to forget it.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._serial = int(store.setting("serial", 0))
        self._terms: dict[int, str] = {}
        self.days: Counter[date] = Counter()  # how many were written, by the day they were filed

    def forget(self, ids: Iterable[str]) -> None:
        """Makes way for new versions of these reports."""
        self._store.rows(f"DELETE FROM reports WHERE id IN {_LISTED}", json.dumps(list(ids)))

    def write(
        self, records: Sequence[Record], superseded: Iterable[int], loaded: Iterable[int]
    ) -> list[Record]:
        """Writes those whose number the store does not hold, and returns the others.

        It works column by column, which takes half the time of report by report.
        """
        found = to_reports(records)
        packed, versions = packed_with_versions(records)
        days = [report.filed for report in found]
        keys = list(map(add, _DAY_KEYS.each(days), count(self._serial + 1)))
        crimes = list(_CRIMES.each([report.offenses for report in found]))
        kinds, labels, crime_terms = ([crime[at] for crime in crimes] for at in range(3))
        areas = [neighborhood_of(r.own_neighborhood, r.district) for r in found]
        biases = [_biases(r) if r.marks or not HATE_CODES.isdisjoint(r.mo) else "" for r in found]
        rows = zip(
            keys,
            [report.id for report in found],
            versions,
            superseded,
            loaded,
            packed,
            _incident_keys(found),
            kinds,
            labels,
            areas,
            biases,
            scores(found),
            strict=False,
        )
        # Not REPLACE or plain INSERT, for which SQLite keeps a second journal row by row.
        insert = f"INSERT OR IGNORE INTO reports VALUES ({', '.join('?' * 12)})"
        written = self._write_each(insert, rows)
        self._terms.update(zip(keys, terms_of(found, crime_terms, areas, biases), strict=True))
        self._serial += len(found)
        self.days.update(days)
        passed_over = []
        if written < len(keys):
            missing = "SELECT key FROM json_each(?) WHERE value NOT IN (SELECT key FROM reports)"
            for (at,) in self._store.rows(missing, json.dumps(keys)):
                passed_over.append(records[at])
                del self._terms[keys[at]]
                self.days[days[at]] -= 1
        if len(self._terms) >= _TERMS_HELD:
            self.finish()
        return passed_over

    def finish(self) -> None:
        # In order, because FTS5 starts a new segment whenever a key is lower than the last.
        keys = sorted(self._terms)
        entries = zip(keys, map(self._terms.pop, keys), strict=True)
        self._write_each("INSERT INTO search (rowid, terms) VALUES (?, ?)", entries)
        self._store.set_setting("serial", self._serial)

    def _write_each(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        with self._store.transaction():
            return self._store.db.conn.executemany(sql, rows).rowcount


def make_current(store: Store, versions: Sequence[Version]) -> None:
    """Writes each as its report's current version."""
    if versions:
        superseded, loaded, _, records = zip(*versions, strict=True)
        writer = Writer(store)
        writer.forget(record[0][1] for record in records)
        writer.write(records, superseded, loaded)
        writer.finish()


def load_report(store: Store, report_id: str) -> tuple[Report, str, tuple[Report, ...]]:
    """A report, its version, and the other reports of its incident."""
    rows = store.rows(
        "SELECT id, version, data FROM reports "
        "WHERE incident = (SELECT incident FROM reports WHERE id = ?) ORDER BY id",
        report_id,
    )
    found = {row[0]: (to_report(unpack(row[2])), row[1]) for row in rows}
    if report_id not in found:
        raise DeskError(f"There is no report {report_id} in {store.path.name}.")
    report, version = found.pop(report_id)
    # The key is only a hash, so the values themselves decide.
    others = [other for other, _ in found.values() if report.incident == other.incident is not None]
    return report, version, tuple(others)


def reports_where(store: Store, condition: str, *parameters: object) -> list[Report]:
    rows = store.rows(f"SELECT data FROM reports WHERE {condition}", *parameters)
    return to_reports([unpack(data) for (data,) in rows])


def ids_at(store: Store, occurred: date, address: str) -> list[str]:
    """The reports that may have happened on that day at that address."""
    rows = store.rows(
        "SELECT id FROM reports WHERE incident >= ? AND incident < ? AND incident & ? = ?",
        day_key(occurred),
        day_key(occurred) + (1 << DAY_SHIFT),
        _PLACE_BITS,
        crc32(address.encode()) & _PLACE_BITS,
    )
    return [number for (number,) in rows]


def _incident_keys(found: Sequence[Report]) -> list[int]:
    """They sort by the day and time of the crime, and are equal across an incident."""
    return [
        _DAY_KEYS[r.occurred]
        | _TIME_KEYS[r.time]
        | crc32((r.address or r.id).encode()) & _PLACE_BITS
        for r in found
    ]


def _described(offenses: tuple[Offense, ...]) -> tuple[str, str, str]:
    """The kind and the label of the leading crime, and the search terms for all of them."""
    crimes = list(map(shipped_codebook().crime, offenses))
    if offenses[0].nibrs:
        crimes.sort(key=lambda crime: -crime.weight)
    lead = next((crime for crime in crimes if crime.cluster != NO_LEDE), crimes[0])
    terms = [term("kind", lead.cluster), *(term(crime.table, crime.code) for crime in crimes)]
    return lead.cluster, lead.label, " ".join(terms)


def _biases(report: Report) -> str:
    if not (report.is_hate_crime or report.is_hate_incident):
        return ""
    book = shipped_codebook()
    return (
        " ".join(code for code in report.mo if book.entry("mo", code).cluster == "bias") or NO_BIAS
    )


_DAY_KEYS = Memo(day_key)
_TIME_KEYS = Memo[str, int](lambda time: int(time or 0) * (_PLACE_BITS + 1))
_CRIMES = Memo(_described)
