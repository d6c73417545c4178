"""Copying the LAPD's records from one store to another.

It takes the union of loads, sightings and corrections, so the result is the same in any order,
and however often it is done.
"""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from desk.errors import Progress, no_progress
from desk.loads.versions import added_to
from desk.newsroom.records import ledger, reports, rows
from desk.newsroom.records.intake import Intake
from desk.newsroom.records.ledger import LISTED
from desk.newsroom.records.neighborhoods import Moves, place_again
from desk.newsroom.store import Store

# Another laptop may hold one of these in an older version, or without its protection.
WITH_NEWS = "SELECT id FROM revisions UNION SELECT id FROM kept_grounds"


class Transferred(NamedTuple):
    reports: int  # new to the store, or now in another version
    corrections: int
    moves: Moves | None  # if other boundaries came


def merge_records(
    source: Store,
    target: Store,
    ids: Collection[str] | None = None,
    progress: Progress = no_progress,
) -> Transferred:
    """Some reports, with their incidents, or else all. The caller refreshes the statuses."""
    whole = ids is None
    wanted = reports.ids_where(source, "1") if ids is None else _needed(source, ids)
    with target.transaction():
        boundaries = ledger.boundaries_file(target)
        intake = Intake(target, added_to)
        corrected = set[str]()
        for done, batch in enumerate(rows.in_batches(wanted)):
            progress(min(done * len(batch) / len(wanted), 1), "Copying reports")
            intake.take(list(rows.histories_of(source, batch).values()))
            corrected |= _copy_about(source, target, batch)
        loads = ledger.recorded_loads(source).values()
        ledger.record_loads(target, [replace(load, held=load.held and whole) for load in loads])
        _copy_unread(source, target)
        corrections = _copy_corrections(source, target)
        corrected |= {subject.split()[0] for kind, subject in corrections if kind == ledger.RULING}
        outcome = intake.finish([load.id for load in loads], corrected)
        moves = place_again(target) if ledger.boundaries_file(target) != boundaries else None
    return Transferred(outcome.new + outcome.revised, len(corrections), moves)


def _needed(source: Store, ids: Collection[str]) -> list[str]:
    """With the reports that show whether a row that was set aside has been read since."""
    once_unread = [number for (number,) in source.rows("SELECT DISTINCT id FROM unread_rows")]
    return sorted(reports.with_incidents(source, [*ids, *once_unread]))


def _copy_about(source: Store, target: Store, ids: list[str]) -> set[str]:
    """Copies kept grounds and absences. Returns the reports that have an absence."""
    found = {}
    for table in ("kept_grounds", "absences"):
        found[table] = source.rows(f"SELECT * FROM {table} WHERE id IN {LISTED}", json.dumps(ids))
        target.write(f"REPLACE INTO {table} VALUES (?, ?)", found[table])
    return {number for number, _ in found["absences"]}


def _copy_unread(source: Store, target: Store) -> None:
    """A row that was set aside may protect a report that only the other store has, so all go."""
    found = source.rows("SELECT load, part, readable, id, occurred FROM unread_rows")
    target.write("REPLACE INTO unread_rows VALUES (?, ?, ?, ?, ?)", found)


def _copy_corrections(source: Store, target: Store) -> list[tuple[str, str]]:
    """The kind and subject of each that the target lacked."""
    known = json.dumps([each for (each,) in target.rows("SELECT id FROM corrections")])
    new = source.rows(f"SELECT * FROM corrections WHERE id NOT IN {LISTED}", known)
    target.write("INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?)", new)
    return [row[1:3] for row in new]
