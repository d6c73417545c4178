"""Finding the reports that a later, complete load lacks."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date, timedelta

from desk.loads.load import Load
from desk.loads.versions import standings
from desk.loads.withdrawal import absent_from, can_withdraw
from desk.newsroom.records import rows
from desk.newsroom.records.entries import day_key
from desk.newsroom.records.ledger import ledger_for, loads_of
from desk.newsroom.store import Store
from desk.records.coverage import Coverage
from desk.records.report import Report

_FILTERED = "filtered_loads"  # a setting


def review_absences(store: Store, changed: Collection[str]) -> set[str]:
    """Looks again wherever these loads could matter. Returns the reports that it may affect."""
    loads, affected = loads_of(store), set[str]()
    filtered = set(store.setting(_FILTERED, []))
    for load in loads.values():
        others = [loads[each] for each in changed if each != load.id]
        if load.held and (load.id in changed or any(_may_overlap(load, e) for e in others)):
            found = store.rows("DELETE FROM absences WHERE load = ? RETURNING id", load.id)
            absent = absent_from(load, _not_in(store, load, loads)) if can_withdraw(load) else []
            filtered = filtered | {load.id} if absent is None else filtered - {load.id}
            absent = absent or []
            store.write("INSERT INTO absences VALUES (?, ?)", [(each, load.id) for each in absent])
            affected |= {number for (number,) in found}.symmetric_difference(absent)
    if filtered != set(store.setting(_FILTERED, [])):
        store.set_setting(_FILTERED, sorted(filtered))
    return affected


def believed_loads(store: Store) -> dict[str, Load]:
    """A file that looked whole is complete for nothing if earlier files show it to be filtered."""
    filtered = store.setting(_FILTERED, [])
    return {
        load.id: replace(load, coverage=Coverage()) if load.id in filtered else load
        for load in loads_of(store).values()
    }


def _may_overlap(load: Load, other: Load) -> bool:
    if not (load.coverage.spans and other.first_day and other.last_day):
        return False
    first, last = load.coverage.period
    # A crime can be reported any time later.
    return first <= other.last_day and (load.coverage.by == "occurred" or other.first_day <= last)


def _not_in(store: Store, load: Load, loads: dict[str, Load]) -> Iterator[tuple[Report, date]]:
    """The reports of its dates that it lacks, each with the day on which it was last seen."""
    if not any(e.as_of < load.as_of and _may_overlap(load, e) for e in loads.values()):
        return
    first, last = load.coverage.period
    found = store.rows(
        f"SELECT id FROM reports r WHERE {'key' if load.coverage.by == 'reported' else 'incident'} "
        "BETWEEN ?1 AND ?2 AND division IN (SELECT value FROM json_each(?3)) "
        f"AND NOT EXISTS (SELECT 1 FROM {rows.TABLES[load.layout]} WHERE report = r.report "
        "AND instr(loads, ?4)) AND id NOT IN (SELECT id FROM unread_rows WHERE load = ?4)",
        day_key(first),
        day_key(min(last, date.max - timedelta(days=1)) + timedelta(days=1)) - 1,
        json.dumps([span.division for span in load.coverage.spans]),
        load.id,
    )
    for ids in rows.in_batches(number for (number,) in found):
        histories = list(rows.histories_of(store, ids).values())
        ledger = ledger_for(store, ids, loads)
        for standing, history in zip(standings(histories, ledger), histories, strict=True):
            yield standing.report, ledger.last_seen(history)
