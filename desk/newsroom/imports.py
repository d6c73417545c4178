"""Loading exports into the store: all or nothing, and twice is the same as once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from desk.errors import Progress, no_progress
from desk.lapd.exports import Export, SetAside
from desk.lapd.records import Record, merge, version_of
from desk.lapd.report import monday_of
from desk.newsroom import reports
from desk.newsroom.ledes import refresh_after_load
from desk.newsroom.reports import DAY_SHIFT, Version
from desk.newsroom.store import Store

_CACHE_KIB = 64_000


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


def import_exports(
    store: Store, exports: Sequence[Export], progress: Progress = no_progress
) -> ImportSummary:
    store.rows(f"PRAGMA cache_size = -{_CACHE_KIB}")
    with store.transaction():
        load = _Load(store)
        for done, export in enumerate(exports):
            for chunk in export.chunks():
                share = (done + chunk.share_read) / len(exports)
                progress(share, f"Reading {export.table.path.name}")
                if chunk.records:
                    load.add(chunk.records)
        revised, unchanged = load.finish()
        progress(1, "Saving")
    weeks: Counter[date] = Counter()
    for day, count in load.days.items():
        weeks[monday_of(date.fromordinal(day))] += count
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
        self.new = 0
        self.days: Counter[int] = Counter()
        store.rows("CREATE TEMP TABLE met (id TEXT PRIMARY KEY, revised INTEGER) WITHOUT ROWID")

    def add(self, records: list[Record]) -> None:
        store = self._store
        current = reports.current_versions(store, [record[0][1] for record in records])
        changed: dict[str, Version] = {}
        met = []
        for record in records:
            number = record[0][1]
            before = current.get(number)
            if before is None:
                self.new += 1
                current[number] = changed[number] = Version(
                    0, self._stamp, version_of(record), record
                )
                continue
            after = self._next_version(before, record)
            if after != before:
                current[number] = changed[number] = after
            # A case's victims, met after its offenses in the same import, revise nothing.
            same_part = any(row[0] == record[0][0] for row in before.record)
            revised = after.version != before.version
            if before.loaded != self._stamp or (revised and same_part):
                met.append((number, revised))
        store.write(
            "INSERT INTO met VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET revised = revised OR ?2",
            met,
        )
        keys = reports.make_current(store, list(changed.values()))
        self.days.update([key >> DAY_SHIFT for key in keys])

    def finish(self) -> tuple[int, int]:
        """How many reports were revised, and how many were unchanged."""
        counts = dict(self._store.rows("SELECT revised, count(*) FROM met GROUP BY 1"))
        self._store.rows("DROP TABLE met")
        refresh_after_load(self._store, self._stamp)
        return counts.get(1, 0), counts.get(0, 0)

    def _next_version(self, before: Version, incoming: Record) -> Version:
        if incoming == before.record:
            return before
        earlier = reports.old_versions(self._store, incoming[0][1])
        record = merge(
            before.record, incoming, [each.record for each in earlier if each.superseded]
        )
        version = version_of(record)
        if version == before.version:
            return before._replace(record=record)  # at most a neighborhood or a label is new
        reports.keep_old(self._store, [before._replace(superseded=1)])
        return Version(0, self._stamp, version, record)
