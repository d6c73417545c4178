"""The `reports` table and the search index: what lists and counts need of each report as it stands.

All of it is derived from the rows, the loads, the codebook and the boundaries.
"""

import hashlib
import json
import uuid
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import count

from desk import __version__
from desk.errors import Progress, no_progress
from desk.loads.versions import Standing, id_of, standings
from desk.newsroom.records import rows
from desk.newsroom.records.entries import DAY_SHIFT, Entries, entries_of, incident_key
from desk.newsroom.records.ledger import LISTED, boundaries_of, ledger_for, loads_of
from desk.newsroom.records.staging import Stage
from desk.newsroom.store import Store
from desk.paths import shipped
from desk.speed import collector_paused

_TERMS_HELD = 25_000
_BULK = 10_000
# What the derived columns depend on, apart from the release's code.
_SOURCES = ("codebook/*", "counts/groups.toml", "*.toml")


class Writer:
    """Writes reports as they stand. The table has them only after `finish`.

    A replaced report gets a new key. Its old search entry then matches no report, which spares
    the index from having to forget it.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self.boundaries = boundaries_of(store)
        self._first_key = self._last_key = int(store.setting("serial", 0))
        self._terms: dict[int, str] = {}
        self._crime_days: set[int] = set()
        self._stage = Stage(store)
        self.days: Counter[int] = Counter()  # how many were written, by the key of their day

    def add(self, serials: Sequence[int], found: Sequence[Standing]) -> None:
        """Reports that the table does not have."""
        self.add_entries(serials, entries_of([each.report for each in found], self.boundaries))
        self._add_pasts([each for each in found if each.revised or each.report.withdrawn])

    def add_entries(self, serials: Sequence[int], entries: Entries) -> None:
        columns = entries._asdict()
        days, terms = columns.pop("filed"), columns.pop("terms")
        keys = [day + at for day, at in zip(days, count(self._last_key + 1))]
        self._stage.add(columns | {"report": serials}, keys)
        self._terms.update(zip(keys, terms, strict=True))
        self._last_key += len(keys)
        self._crime_days.update([incident >> DAY_SHIFT for incident in entries.incident])
        self.days.update(days)
        if len(self._terms) >= _TERMS_HELD:
            self._write_terms()

    def replace(self, serials: Sequence[int], found: Sequence[Standing]) -> None:
        ids = json.dumps([each.report.id for each in found])
        gone = self._store.rows(f"DELETE FROM reports WHERE id IN {LISTED} RETURNING incident", ids)
        self._crime_days.update(incident >> DAY_SHIFT for (incident,) in gone)
        for table in ("revisions", "former_incidents"):
            self._store.rows(f"DELETE FROM {table} WHERE id IN {LISTED}", ids)
        self.add(serials, found)

    def redo(self, ids: Collection[str]) -> dict[str, Standing]:
        """Decides again which version of each stands. Returns those that have had several."""
        loads, revised = loads_of(self._store), dict[str, Standing]()
        for batch in rows.in_batches(ids):
            histories = rows.histories_at(self._store, rows.serials_of(self._store, batch).values())
            found = standings(list(histories.values()), ledger_for(self._store, batch, loads))
            self.replace(list(histories), found)
            revised |= {each.report.id: each for each in found if each.revised}
        return revised

    def finish(self, progress: Progress = no_progress) -> None:
        self._write_terms()
        # Beside a store this small, sorting all of it is quicker than adding to its indexes.
        reindex = self._last_key - self._first_key > _BULK + self._first_key / 4
        self._stage.empty(reindex, progress)
        self._first_key = self._last_key
        if self._crime_days:
            days = [(day,) for day in self._crime_days]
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
    return bool(store.setting("derived_from") != fingerprint())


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
            ids = list(map(id_of, histories.values()))
            found = standings(list(histories.values()), ledger_for(store, ids, loads))
            writer.add(list(histories), found)
        writer.finish(progress)
        store.set_setting("derived_from", fingerprint())


@cache
def fingerprint() -> str:
    digest = hashlib.sha256(__version__.encode())
    for file in sorted(each for name in _SOURCES for each in shipped("resources").glob(name)):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
