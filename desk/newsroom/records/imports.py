"""Loading exports into the store: all or nothing, and twice is the same as once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from desk.errors import Progress, no_progress
from desk.formats.text import counted
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import Export, SetAside
from desk.loads.load import Load
from desk.loads.reading import ExportReader
from desk.loads.telling import about_dispute, about_load
from desk.loads.versions import Dispute
from desk.newsroom.pieces.statuses import refresh_after_load
from desk.newsroom.records import bulk, ledger
from desk.newsroom.records.absences import believed_loads
from desk.newsroom.records.entries import day_of
from desk.newsroom.records.intake import Intake
from desk.newsroom.records.neighborhoods import Moves, choose_boundaries
from desk.newsroom.store import Store
from desk.records.report import monday_of
from desk.speed import collector_paused

_CACHE_KIB = 20_000
_MOST_TOLD = 20


@dataclass(frozen=True)
class ImportSummary:
    """Counts are of reports, and a NIBRS case is one report; `set_aside` is of rows."""

    new: int
    unchanged: int
    revised: int
    set_aside: list[SetAside]
    notices: list[str]
    main_week: date | None  # the week that holds most of what was written, if one does
    loads: list[Load]
    withdrawn: list[str]
    disputes: list[Dispute]
    moves: Moves | None

    def __str__(self) -> str:
        return (
            f"{self.new:,} new, {self.unchanged:,} unchanged, {self.revised:,} revised, "
            f"{len(self.set_aside):,} set aside"
        )

    def about_loads(self) -> list[str]:
        return list(map(about_load, self.loads))

    def needing_attention(self, most: int = _MOST_TOLD) -> list[str]:
        notices = [str(self.moves)] if self.moves else []
        if self.withdrawn:
            more = ", and more" if len(self.withdrawn) > _MOST_TOLD else ""
            notices.append(
                "Withdrawn, because a later, complete file does not have them: "
                f"{', '.join(self.withdrawn[:_MOST_TOLD])}{more}."
            )
        notices += map(about_dispute, self.disputes[:most])
        if unsettled := {dispute.report_id for dispute in self.disputes}:
            notices.append(
                f"The dates do not settle {counted(len(unsettled), 'report')}. The more careful "
                "version stands until an editor chooses one, or gives the files' dates, under "
                "File > Loads."
            )
        return notices


@collector_paused()
def import_exports(
    store: Store,
    exports: Sequence[Export],
    progress: Progress = no_progress,
    *,
    as_of: date | None = None,
    boundaries: Boundaries | None = None,
) -> ImportSummary:
    """`as_of` is the day of the download. `boundaries` become those of the whole store."""
    store.refuse_real_reports()
    store.rows(f"PRAGMA cache_size = -{_CACHE_KIB}")
    reading = ExportReader(exports, as_of)
    with store.transaction():
        moves = choose_boundaries(store, boundaries) if boundaries else None
        intake = Intake(store, reading.sighted)
        if bulk.is_worth_it(exports):
            bulk.take_all(intake, reading, progress)
        else:
            for batch in reading.histories(progress):
                intake.take(batch)
        progress(1, "Indexing")
        loads = reading.loads(ledger.loads_of(store).values())
        changed = ledger.record_loads(store, loads)
        ledger.record_unread(store, reading.unread())
        outcome = intake.finish(changed, progress=progress)
        refresh_after_load(store)
        corrected = believed_loads(store)
        progress(1, "Saving")
    weeks: Counter[date] = Counter()
    for day, count in intake.writer.days.items():
        weeks[monday_of(day_of(day))] += count
    return ImportSummary(
        outcome.new,
        outcome.unchanged,
        outcome.revised,
        [row for export in exports for row in export.set_aside],
        [notice for export in exports for notice in export.notices],
        next((week for week, count in weeks.items() if count * 2 > weeks.total()), None),
        [corrected[load.id] for load in loads],
        outcome.withdrawn,
        outcome.disputes,
        moves if moves and moves.counts else None,
    )
