"""Loading exports into the store: all or nothing, and twice is the same as once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import repeat

from desk.errors import Progress, no_progress
from desk.lapd.exports import Export, SetAside, Unread
from desk.lapd.records import (
    Record,
    has_part,
    merge,
    same_values,
    to_report,
    version_of,
    with_unread_sibling,
)
from desk.memo import collector_paused
from desk.newsroom import reports
from desk.newsroom.reports import Version
from desk.newsroom.statuses import refresh_after_load
from desk.newsroom.store import Store
from desk.records.report import monday_of

_CACHE_KIB = 64_000
_BULK = 10_000


@dataclass(frozen=True)
class ImportSummary:
    """Counts are of reports, and a NIBRS case is one report; `set_aside` is of rows."""

    new: int
    unchanged: int
    revised: int
    set_aside: list[SetAside]
    notices: list[str]
    main_week: date | None  # the week that holds most of what was written, if one does

    def __str__(self) -> str:
        return (
            f"{self.new:,} new, {self.unchanged:,} unchanged, {self.revised:,} revised, "
            f"{len(self.set_aside):,} set aside"
        )


@collector_paused()
def import_exports(
    store: Store, exports: Sequence[Export], progress: Progress = no_progress
) -> ImportSummary:
    store.refuse_real_reports()
    store.rows(f"PRAGMA cache_size = -{_CACHE_KIB}")
    with store.transaction():
        load = _Load(store)
        for done, export in enumerate(exports):
            for chunk in export.chunks():
                progress((done + chunk.share_read) / len(exports), f"Reading {export.table.name}")
                if chunk.records:
                    load.add(export, chunk.records)
        progress(1, "Indexing")
        revised, unchanged = load.finish([row for export in exports for row in export.unread])
        progress(1, "Saving")
    weeks: Counter[date] = Counter()
    for day, count in load.writer.days.items():
        weeks[monday_of(day)] += count
    return ImportSummary(
        load.new,
        unchanged,
        revised,
        [row for export in exports for row in export.set_aside],
        [notice for export in exports for notice in export.notices],
        next((week for week, count in weeks.items() if count * 2 > weeks.total()), None),
    )


class _Load:
    """One import in progress. Its memory does not grow with the size of the files."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stamp = reports.new_stamp(store)
        self._bulk = max(_BULK, store.setting("serial", 0))
        self._index = ""
        self._mostly_new = False
        self.writer = reports.Writer(store)
        self.new = 0
        store.rows("CREATE TEMP TABLE met (id TEXT PRIMARY KEY, revised INTEGER) WITHOUT ROWID")

    def add(self, export: Export, records: list[Record]) -> None:
        # While most reports turn out to be new, it is quicker to try than to look each one up.
        before, rest = self.new, self._write(records) if self._mostly_new else records
        self.new += len(records) - len(rest)
        if rest:
            self._write(self._new_or_changed(export, rest))
        self._mostly_new = self.new - before > len(records) * 0.9
        if self.new > self._bulk and not self._index:
            # With more to write than the store held, one sort at the end is quicker.
            sql = "SELECT sql FROM sqlite_master WHERE name = 'reports_by_incident'"
            self._index = self._store.rows(sql)[0][0]
            self._store.rows("DROP INDEX reports_by_incident")

    def finish(self, unread: list[Unread]) -> tuple[int, int]:
        """How many reports were revised, and how many were unchanged."""
        if self._index:
            self._store.rows(self._index)
        self._mark_siblings(unread)
        self.writer.finish()
        counts = dict(self._store.rows("SELECT revised, count(*) FROM met GROUP BY 1"))
        self._store.rows("DROP TABLE met")
        refresh_after_load(self._store)
        return counts.get(1, 0), counts.get(0, 0)

    def _write(self, records: list[Record]) -> list[Record]:
        return self.writer.write(records, superseded=repeat(0), loaded=repeat(self._stamp))

    def _new_or_changed(self, export: Export, records: list[Record]) -> list[Record]:
        """Counts these records, and keeps the versions that they replace."""
        current = reports.current_versions(self._store, [record[0][1] for record in records])
        earlier = reports.superseded_records(self._store, list(current))
        changed: dict[str, Record] = {}
        met, replaced = [], []
        for incoming in records:
            number, record = incoming[0][1], incoming
            if (before := current.get(number)) is None:
                self.new += 1
            else:
                if incoming != before.record:
                    record = merge(before.record, incoming, earlier.get(number, ()))
                revised = record != before.record and not same_values(record, before.record)
                if revised:
                    version = before.version or version_of(before.record)
                    replaced.append(before._replace(superseded=1, version=version))
                    earlier.setdefault(number, []).append(before.record)
                # A case's victims, met after its offenses in the same import, revise nothing.
                if before.loaded != self._stamp:
                    met.append((number, revised))
                elif revised and has_part(before.record, export.part):
                    met.append((number, True))
                    export.note_repeat(number)
                if record == before.record:
                    continue
            changed[number] = record
            current[number] = Version(0, self._stamp, "", record)
        reports.keep_old(self._store, replaced)
        self._store.write(
            "INSERT INTO met VALUES (?1, ?2) ON CONFLICT DO UPDATE SET revised = revised OR ?2",
            met,
        )
        self.writer.forget(changed)
        return list(changed.values())

    def _mark_siblings(self, unread: list[Unread]) -> None:
        """Marks the reports whose incident has a row set aside, and clears the marks of others."""
        store = self._store
        store.write("REPLACE INTO unread VALUES (?, ?, ?, ?)", unread)
        waiting: dict[tuple[str, str], list[Unread]] = {}
        for *row, loaded in store.rows("SELECT *, id IN (SELECT id FROM reports) FROM unread"):
            waiting.setdefault((row[1], row[3]), []).extend([] if loaded else [Unread(*row)])
        store.rows("DELETE FROM unread WHERE EXISTS (SELECT 1 FROM reports WHERE id = unread.id)")
        changed = []
        for (day, address), rows in waiting.items():
            ids = reports.ids_at(store, date.fromisoformat(day), address)
            for *_, record in reports.current_versions(store, ids).values():
                report = to_report(record)
                doubted = any(row.may_belong_with(report) for row in rows)
                if report.address == address and doubted != ("sibling" in report.lacks):
                    changed.append(with_unread_sibling(record, doubted))
        self.writer.forget(record[0][1] for record in changed)
        self._write(changed)
