"""Reports straight from files, by the rules that a store follows."""

from collections.abc import Sequence
from dataclasses import replace

from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import Export
from desk.loads.ratchet import ratcheted
from desk.loads.reading import ExportReader
from desk.loads.versions import History, Ledger, added_to, id_of, standings
from desk.loads.withdrawal import absent_from, can_withdraw
from desk.records.report import Report
from desk.speed import collector_paused


@collector_paused()
def read_reports(exports: Sequence[Export], boundaries: Boundaries | None = None) -> list[Report]:
    """Every report of these files as it stands, with no store involved."""
    reading = ExportReader(exports)
    histories: dict[str, History] = {}
    for batch in reading.histories():
        for incoming in batch:
            number = id_of(incoming)
            known = histories.get(number)
            histories[number] = (
                reading.sighted(known, incoming) if known else added_to([], incoming)
            )
    ledger = Ledger({load.id: load for load in reading.loads()})
    found, unread = standings(list(histories.values()), ledger), reading.unread()
    absences: dict[str, list[str]] = {}
    for load in filter(can_withdraw, ledger.loads.values()):
        set_aside = {row.id for row in unread if row.load == load.id}
        others = [
            (each.report, ledger.last_seen(history))
            for each, history in zip(found, histories.values(), strict=True)
            if each.report.id not in set_aside and not any(load.id in v.loads for v in history)
        ]
        for number in absent_from(load, others) or ():
            absences.setdefault(number, []).append(load.id)
    if absences:
        found = standings(list(histories.values()), replace(ledger, absences=absences))
    reports = ratcheted(
        found, {}, unread, lambda row: row.is_answered(histories.get(row.id, []), ledger)
    )
    return boundaries.placed(reports) if boundaries else reports
