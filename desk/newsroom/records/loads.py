"""What is loaded, where the gaps are, and an editor's corrections to loads and versions."""

from collections.abc import Sequence
from datetime import date

from desk.errors import DeskError
from desk.lapd.codebook import CRIME_TABLES, NO_LEDE, shipped_codebook
from desk.lapd.rows import PART
from desk.loads.load import Load
from desk.loads.reading import check_as_of
from desk.loads.versions import Dispute, Ruling, added_to
from desk.newsroom.history import Person
from desk.newsroom.pieces.statuses import refresh_after_load
from desk.newsroom.records import derived, ledger, reports
from desk.newsroom.records.absences import believed_loads
from desk.newsroom.records.intake import Intake, Outcome
from desk.newsroom.store import Store
from desk.records.coverage import Coverage, Gap, Holding, gaps
from desk.records.places import division_names


def listed_loads(store: Store) -> list[Load]:
    """The newest first."""
    loads = [load for load in believed_loads(store).values() if load.layout != "replaced"]
    return sorted(loads, key=lambda load: (-load.as_of.toordinal(), load.name, load.id))


def holdings(store: Store) -> list[Holding]:
    """What counts can rely on. A load that only came in a hand-off left its reports behind."""
    return [
        Holding(load.coverage, load.as_of, load.layout == "O", load.name, load.marks_hate)
        for load in listed_loads(store)
        if load.held and load.coverage.spans and load.layout in ("R", "O")
    ]


def gaps_in(store: Store) -> list[Gap]:
    """Between the first and the last day that any load is complete for."""
    held = [each for each in holdings(store) if not each.coverage.kinds]
    days = [day for each in held for day in each.coverage.period]
    return gaps(held, min(days), max(days), late_days=0) if held else []


def kinds_of_crime() -> list[str]:
    """Those that a load can be complete for."""
    tables = map(shipped_codebook().tables.__getitem__, CRIME_TABLES)
    return sorted({entry.cluster for table in tables for entry in table.values()} - {NO_LEDE})


def disputes(store: Store) -> list[Dispute]:
    ids = [number for (number,) in store.rows("SELECT id FROM revisions WHERE disputed")]
    return [dispute for each in reports.standings_of(store, ids) for dispute in each.disputes]


def correct_load(
    store: Store,
    person: Person,
    load_id: str,
    *,
    as_of: date | None = None,
    coverage: Coverage | None = None,
) -> Outcome:
    _require_editor(person, "correct a load")
    with store.transaction():
        load = ledger.loads_of(store)[load_id]
        intake = Intake(store, added_to)
        if as_of:
            check_as_of(load, as_of)
            ledger.correct(store, person.name, ledger.AS_OF, load_id, as_of)
        if coverage:
            _check_coverage(load, coverage)
            ledger.correct(store, person.name, ledger.COVERAGE, load_id, coverage)
        outcome = intake.finish([load_id])
        refresh_after_load(store)
    return outcome


def give_date(store: Store, person: Person, load_ids: Sequence[str], as_of: date) -> Outcome:
    """Whoever opens a file may say when it was downloaded. Only an editor overrules a person."""
    with store.transaction():
        known, intake = ledger.loads_of(store), Intake(store, added_to)
        for load in map(known.__getitem__, load_ids):
            if load.dated_by == "given":
                _require_editor(person, "correct a date that someone has given")
            check_as_of(load, as_of)
            ledger.correct(store, person.name, ledger.AS_OF, load.id, as_of)
        outcome = intake.finish(list(load_ids))
        refresh_after_load(store)
    return outcome


def settle(store: Store, person: Person, dispute: Dispute, chosen: str) -> None:
    """`chosen` is the hash of the rival that the editor knows to be the LAPD's latest."""
    _require_editor(person, "settle which version of a report stands")
    ruling = Ruling(chosen, frozenset(rival.hash for rival in dispute.rivals))
    subject = f"{dispute.report_id} {dispute.rivals[0].rows[0][PART]}"
    with store.transaction():
        ledger.correct(store, person.name, ledger.RULING, subject, ruling)
        derived.redo(store, [dispute.report_id])
        refresh_after_load(store)


def _require_editor(person: Person, act: str) -> None:
    if not person.is_editor:
        raise DeskError(f"Only an editor can {act}.")


def _check_coverage(load: Load, coverage: Coverage) -> None:
    if coverage.spans and load.layout not in ("R", "O"):
        raise DeskError("Only a file of crime reports or NIBRS offenses can be marked complete.")
    for span in coverage.spans:
        if span.first > span.last:
            raise DeskError("The first day cannot be after the last.")
        if span.division not in division_names():
            raise DeskError(f"There is no {span.division} Division.")
