"""The `reports` table and the search index: what lists and counts need of each report as it stands.

All of it is derived from the rows, the loads, the codebook and the boundaries.
"""

import hashlib
import json
import uuid
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import count
from zlib import crc32

from desk import __version__
from desk.counts.tags import tags_of
from desk.errors import Progress, no_progress
from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.loads.versions import Standing, standings
from desk.memo import Memo, collector_paused
from desk.newsroom import rows
from desk.newsroom.ledger import LISTED, boundaries_of, ledger_for, loads_of
from desk.newsroom.search import term, terms_of
from desk.newsroom.store import Store
from desk.paths import shipped
from desk.policy.newsworthiness import scores
from desk.records.address import place_key
from desk.records.places import neighborhood_of
from desk.records.report import HATE_CODES, Offense, Report

DAY_SHIFT = 32
NO_BIAS = "-"  # in the bias column: a hate crime or incident with no bias code
_PLACE_BITS = 0xFFFFF
_TERMS_HELD = 25_000
_BULK = 10_000
_INDEX = "reports_by_incident"
# What the derived columns depend on, apart from the release's code.
_SOURCES = ("codebook/*", "counts/*", "*.toml")


def day_key(day: date) -> int:
    return day.toordinal() << DAY_SHIFT


def day_of(key: int) -> date:
    return date.fromordinal(key >> DAY_SHIFT)


def incident_key(occurred: date, time: str, place: str) -> int:
    """Keys sort by the day and time of the crime, and are equal across an incident."""
    return _DAY_KEYS[occurred] | _TIME_KEYS[time] | crc32(place.encode()) & _PLACE_BITS


class Writer:
    """Writes reports as they stand. Call `finish` before the transaction ends.

    A replaced report gets a new key. Its old search entry then matches no report, which spares
    the index from having to forget it.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._boundaries = boundaries_of(store)
        self._first_key = self._last_key = int(store.setting("serial", 0))
        self._terms: dict[int, str] = {}
        self._crime_days: set[date] = set()
        self._unindexed = False
        self.days: Counter[date] = Counter()  # how many were written, by the day they were filed

    def add(self, serials: Iterable[int], found: Sequence[Standing]) -> None:
        """Reports that the table does not have. Column by column takes half the time."""
        reports = [each.report for each in found]
        reports = self._boundaries.placed(reports) if self._boundaries else reports
        days = [report.filed for report in reports]
        keys = [_DAY_KEYS[day] + at for day, at in zip(days, count(self._last_key + 1))]
        crimes = list(_CRIMES.each([report.offenses for report in reports]))
        areas = [neighborhood_of(r.own_neighborhood, r.district) for r in reports]
        biases = [_biases(r) if r.marks or not HATE_CODES.isdisjoint(r.mo) else "" for r in reports]
        blocks = [place_key(report.address, report.cross_street) for report in reports]
        columns = {
            "key": keys,
            "id": [report.id for report in reports],
            "report": serials,
            "incident": [
                incident_key(report.occurred, report.time, block or report.id)
                for report, block in zip(reports, blocks, strict=True)
            ],
            "occurred": _DAY_TEXTS.each([report.occurred for report in reports]),
            "division": [report.division for report in reports],
            "district": [report.district for report in reports],
            "neighborhood": areas,
            "block": blocks,
            "latitude": _DEGREES.each([report.latitude for report in reports]),
            "longitude": _DEGREES.each([report.longitude for report in reports]),
            "kind": [crime[0] for crime in crimes],
            "crime": [crime[1] for crime in crimes],
            "bias": biases,
            "counted": ["" if report.withdrawn else tags_of(report) for report in reports],
            "score": scores(reports),
        }
        into = f"reports ({', '.join(columns)})"
        rows.insert_many(self._store, into, list(zip(*columns.values(), strict=True)))
        terms = terms_of(reports, [crime[2] for crime in crimes], areas, biases)
        self._terms.update(zip(keys, terms, strict=True))
        self._last_key += len(reports)
        self._crime_days.update(report.occurred for report in reports)
        self.days.update(days)
        self._add_pasts([each for each in found if each.revised or each.report.withdrawn])
        if len(self._terms) >= _TERMS_HELD:
            self._write_terms()
        if self._last_key > 2 * self._first_key + _BULK and not self._unindexed:
            # With more to write than the store held, one sort at the end is quicker.
            self._store.rows(f"DROP INDEX {_INDEX}")
            self._unindexed = True

    def replace(self, serials: Iterable[int], found: Sequence[Standing]) -> None:
        ids = json.dumps([each.report.id for each in found])
        gone = self._store.rows(f"DELETE FROM reports WHERE id IN {LISTED} RETURNING incident", ids)
        self._crime_days.update(day_of(incident) for (incident,) in gone)
        for table in ("revisions", "former_incidents"):
            self._store.rows(f"DELETE FROM {table} WHERE id IN {LISTED}", ids)
        self.add(serials, found)

    def redo(self, ids: Collection[str]) -> dict[str, Standing]:
        """Decides again which version of each stands. Returns those that have had several."""
        loads, revised = loads_of(self._store), dict[str, Standing]()
        for batch in rows.in_batches(ids):
            histories = rows.histories_at(self._store, rows.serials_of(self._store, batch).values())
            found = standings(list(histories.values()), ledger_for(self._store, batch, loads))
            self.replace(histories, found)
            revised |= {each.report.id: each for each in found if each.revised}
        return revised

    def finish(self) -> None:
        self._write_terms()
        if self._unindexed:
            self._store.rows(f"CREATE INDEX {_INDEX} ON reports (incident)")
            self._unindexed, self._first_key = False, self._last_key
        if self._crime_days:
            days = [(day.toordinal(),) for day in self._crime_days]
            self._store.write("REPLACE INTO changed_days VALUES (?)", days)
            self._store.set_setting("serial", self._last_key)
            self._store.set_setting("reports_stamp", uuid.uuid4().hex)

    def _add_pasts(self, found: Sequence[Standing]) -> None:
        self._store.write(
            "INSERT INTO revisions VALUES (?, ?, ?)",
            [(each.report.id, each.report.withdrawn, bool(each.disputes)) for each in found],
        )
        self._store.write(
            "REPLACE INTO former_incidents VALUES (?, ?)",
            [(incident_key(*old), e.report.id) for e in found for old in e.former_incidents],
        )

    def _write_terms(self) -> None:
        # In order, because FTS5 starts a new segment whenever a key is lower than the last.
        entries = sorted(self._terms.items())
        self._store.write("INSERT INTO search (rowid, terms) VALUES (?, ?)", entries)
        self._terms.clear()


def redo(store: Store, ids: Collection[str]) -> Mapping[str, Standing]:
    with store.transaction():
        writer = Writer(store)
        revised = writer.redo(ids)
        writer.finish()
    return revised


def is_stale(store: Store) -> bool:
    """Whether it was derived by another release, or from another codebook."""
    return bool(store.setting("derived_from") != _fingerprint())


@collector_paused()
def rebuild(store: Store, progress: Progress = no_progress) -> None:
    with store.transaction():
        store.rows(
            f"REPLACE INTO changed_days SELECT DISTINCT incident >> {DAY_SHIFT} FROM reports"
        )
        for table in ("reports", "revisions", "former_incidents"):
            store.rows(f"DELETE FROM {table}")
        store.rows("INSERT INTO search (search) VALUES ('delete-all')")
        store.set_setting("serial", 0)
        writer, loads, last = Writer(store), loads_of(store), rows.last_serial(store)
        for serials in rows.in_batches(range(1, last + 1)):
            progress(serials[0] / last, "Updating reports")
            histories = rows.histories_at(store, serials)
            ids = [history[0].rows[0][1] for history in histories.values()]
            writer.add(
                histories, standings(list(histories.values()), ledger_for(store, ids, loads))
            )
        writer.finish()
        store.set_setting("derived_from", _fingerprint())


@cache
def _fingerprint() -> str:
    digest = hashlib.sha256(__version__.encode())
    for file in sorted(each for name in _SOURCES for each in shipped("resources").glob(name)):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def _described(offenses: tuple[Offense, ...]) -> tuple[str, str, str]:
    """The kind and the label of the leading crime, and the search terms for all of them."""
    crimes = list(map(shipped_codebook().crime, offenses))
    if offenses[0].nibrs:
        crimes.sort(key=lambda crime: -crime.weight)
    lead = next((crime for crime in crimes if crime.cluster != NO_LEDE), crimes[0])
    kinds = {lead.cluster, *(crime.cluster for crime in crimes if offenses[0].nibrs)}
    terms = [term("kind", kind) for kind in sorted(kinds)]
    terms += [term(crime.table, crime.code) for crime in crimes]
    return lead.cluster, lead.label, " ".join(terms)


def _biases(report: Report) -> str:
    if not (report.is_hate_crime or report.is_hate_incident):
        return ""
    book = shipped_codebook()
    return (
        " ".join(code for code in report.mo if book.entry("mo", code).cluster == "bias") or NO_BIAS
    )


_DAY_KEYS = Memo(day_key)
_DAY_TEXTS = Memo(date.isoformat)
_TIME_KEYS = Memo[str, int](lambda time: int(time or 0) * (_PLACE_BITS + 1))
_DEGREES = Memo[str, float | None](lambda text: float(text or 0) or None)  # LAPD's 0 is no place
_CRIMES = Memo(_described)
