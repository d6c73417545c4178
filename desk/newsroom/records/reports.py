"""Reading reports as they stand, with their incidents and all the protection that they keep."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from desk.errors import DeskError
from desk.loads import versions
from desk.loads.ratchet import UnreadRow, incidents_of, ratcheted
from desk.loads.versions import History, Ledger, Standing, id_of, standings
from desk.newsroom.records import rows
from desk.newsroom.records.entries import DAY_SHIFT as DAY_SHIFT
from desk.newsroom.records.entries import NO_BIAS as NO_BIAS
from desk.newsroom.records.entries import day_key as day_key
from desk.newsroom.records.entries import day_of as day_of
from desk.newsroom.records.ledger import LISTED, ledger_for
from desk.newsroom.store import Store
from desk.records.dossier import Dossier, dossiers
from desk.records.places import neighborhood_of
from desk.records.report import Report

_AT_ONCE = 2000
_LINKED = f"""
    WITH theirs AS (
        SELECT incident FROM reports WHERE id IN {LISTED}
        UNION SELECT incident FROM former_incidents WHERE id IN {LISTED})
    SELECT id FROM reports WHERE incident IN theirs
    UNION SELECT id FROM former_incidents WHERE incident IN theirs"""


def load_reports(
    store: Store, ids: Collection[str]
) -> dict[str, tuple[Report, str, Sequence[Report]]]:
    found, wanted = _with_incidents(store, ids), set(ids)
    if missing := wanted.difference(found):
        raise DeskError(f"There is no report {min(missing)} in {store.path.name}.")
    return {
        each.report.id: (each.report, found[each.report.id].version, each.incident)
        for each in dossiers([standing.report for standing in found.values()])
        if each.report.id in wanted
    }


def versions_of(store: Store, ids: Collection[str]) -> dict[str, str]:
    """Of those reports that the store has."""
    return {each.report.id: each.version for each in standings_of(store, ids)}


def standings_of(store: Store, ids: Collection[str]) -> list[Standing]:
    histories = list(rows.histories_of(store, ids).values())
    return standings(histories, _ledger(store, histories))


def report_as_of(store: Store, report_id: str, version: str) -> Report | None:
    """A report as it was at an earlier version, if this store has ever had that version."""
    history = rows.histories_of(store, [report_id]).get(report_id, [])
    return versions.report_at_version(history, ledger_for(store, [report_id]), version)


def reports_where(store: Store, condition: str, *parameters: object) -> list[Report]:
    ids = ids_where(store, condition, *parameters)
    found = _with_incidents(store, ids)
    return [found[number].report for number in ids]


def ids_where(store: Store, condition: str, *parameters: object) -> list[str]:
    return [row[0] for row in store.rows(f"SELECT id FROM reports WHERE {condition}", *parameters)]


def every_dossier(store: Store) -> Iterator[Dossier]:
    """By the day and time of the crime. It holds only a few thousand reports at once."""
    ids: list[str] = []
    in_order = store.db.execute("SELECT incident, id FROM reports ORDER BY incident")
    for _, incident in groupby(in_order, key=itemgetter(0)):
        ids += sorted(number for _, number in incident)
        if len(ids) >= _AT_ONCE:
            yield from _dossiers(store, ids)
            ids = []
    yield from _dossiers(store, ids)


def keep_grounds(store: Store, report_id: str, grounds: Iterable[str]) -> None:
    """Records what a lede or a fact showed. It protects the incident until an editor lifts it."""
    lasting = sorted(set(grounds) - {"incomplete"})
    store.write("REPLACE INTO kept_grounds VALUES (?, ?)", [(report_id, each) for each in lasting])


def with_incidents(store: Store, ids: Collection[str]) -> set[str]:
    """These reports, and all that are or ever were in an incident with one of them."""
    found, new = set[str](), set(ids)
    while new:
        listed = json.dumps(list(new))
        new = {number for (number,) in store.rows(_LINKED, listed, listed)} - found
        found |= new
        # Only a report that has moved leads on to another incident.
        moved = f"SELECT id FROM former_incidents WHERE id IN {LISTED}"
        new = {number for (number,) in store.rows(moved, json.dumps(list(new)))}
    return found


def unread_near(store: Store, found: Sequence[Standing]) -> list[UnreadRow]:
    """The rows set aside that could be of these reports or their incidents."""
    days = {str(incident[0]) for each in found for incident in incidents_of(each)}
    return [
        UnreadRow(*row)
        for row in store.rows(
            "SELECT load, part, readable FROM unread_rows "
            f"WHERE occurred IN {LISTED} OR id IN {LISTED}",
            json.dumps(["", *days]),
            json.dumps([each.report.id for each in found]),
        )
    ]


def _dossiers(store: Store, ids: list[str]) -> Iterator[Dossier]:
    found = _with_incidents(store, ids)
    return dossiers([found[number].report for number in ids])


def _ledger(store: Store, histories: Sequence[History]) -> Ledger:
    """Most reports have one version and are not withdrawn, and then the loads are not needed."""
    ids = list(map(id_of, histories))
    absent = store.rows(f"SELECT 1 FROM absences WHERE id IN {LISTED} LIMIT 1", json.dumps(ids))
    return ledger_for(store, ids) if absent or any(len(h) > 1 for h in histories) else Ledger({})


def _with_incidents(store: Store, ids: Collection[str]) -> dict[str, Standing]:
    found = standings_of(store, sorted(with_incidents(store, ids)))
    listed = json.dumps([each.report.id for each in found])
    recorded: dict[str, frozenset[str]] = {}
    for number, ground in store.rows(f"SELECT * FROM kept_grounds WHERE id IN {LISTED}", listed):
        recorded[number] = recorded.get(number, frozenset()) | {ground}
    unread = unread_near(store, found)
    read_since = rows.histories_of(store, {row.id for row in unread}) if unread else {}
    ledger = ledger_for(store, ()) if read_since else Ledger({})
    reports = ratcheted(
        found, recorded, unread, lambda row: row.is_answered(read_since.get(row.id, []), ledger)
    )
    areas = dict(store.rows(f"SELECT id, neighborhood FROM reports WHERE id IN {LISTED}", listed))
    return {
        report.id: standing._replace(report=_in_its_neighborhood(report, areas[report.id]))
        for standing, report in zip(found, reports, strict=True)
    }


def _in_its_neighborhood(report: Report, neighborhood: str) -> Report:
    """The store keeps where the boundaries put it, so they need not be read again."""
    if neighborhood == neighborhood_of(report.own_neighborhood, report.district):
        return report
    return report._replace(own_neighborhood=neighborhood)
