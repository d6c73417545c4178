"""The store, as the counting engine sees it."""

import json
from collections.abc import Sequence
from weakref import WeakKeyDictionary, proxy

from desk.charts.plain import Locator, Outlines, rings_of
from desk.counts.archive import Archive, CountedReport
from desk.counts.context import Context, context_of
from desk.counts.tally import Tally
from desk.counts.words import word
from desk.lapd.codebook import shipped_codebook
from desk.newsroom.counting.tally import TALLY_STAMP, read_tally
from desk.newsroom.pieces.lede_loading import load_lede, load_ledes
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.records.entries import day_of
from desk.newsroom.records.ledger import LISTED, boundaries_of
from desk.newsroom.records.loads import holdings
from desk.newsroom.store import Store
from desk.policy.facts import facts_of
from desk.records.coverage import Holding

_ARCHIVES: "WeakKeyDictionary[Store, _StoreArchive]" = WeakKeyDictionary()


def archive_of(store: Store) -> Archive:
    """The store as it stands. Ask again after a load: it is remembered until then."""
    if store not in _ARCHIVES or _ARCHIVES[store].marks != _marks(store):
        _ARCHIVES[store] = _StoreArchive(proxy(store))
    return _ARCHIVES[store]


def state_of(store: Store) -> list[object]:
    """It changes with the reports, and with the dates or the coverage of any load."""
    [state] = store.rows(
        "SELECT (SELECT value FROM settings WHERE name = 'reports_stamp'), "
        "(SELECT count(*) FROM corrections), group_concat(as_of || held) FROM loads"
    )
    return list(state)


def _marks(store: Store) -> tuple[object, object]:
    return state_of(store), store.setting(TALLY_STAMP)


class _StoreArchive:
    def __init__(self, store: Store) -> None:
        self._store, state = store, state_of(store)
        self._tally, self._holdings = read_tally(store), tuple(holdings(store))
        self.marks = state, store.setting(TALLY_STAMP)

    def tally(self) -> Tally:
        return self._tally

    def holdings(self) -> Sequence[Holding]:
        return self._holdings

    def listed(self, keys: Sequence[int]) -> list[CountedReport]:
        return _listed(self._store, f"key IN {LISTED}", json.dumps(keys))

    def any_protected(self, ids: Sequence[str]) -> bool:
        return any(lede.grounds or lede.held for lede in load_ledes(self._store, ids))

    def address_of(self, report_id: str) -> str:
        return str(facts_of(load_lede(self._store, report_id).dossier, shipped_codebook()).address)

    def outlines(self) -> Outlines:
        return outlines_of(self._store)


def outlines_of(store: Store) -> Outlines:
    boundaries = boundaries_of(store)
    return (
        {name: rings_of(shape) for name, shape in boundaries.shapes.items()} if boundaries else {}
    )


def listed_report(store: Store, report_id: str) -> CountedReport:
    [report] = _listed(store, "id = ?", report_id)
    return report


def context_for(store: Store, lede: Lede) -> Context | None:
    """The report among the others on its block, where the store can prove it."""
    report = listed_report(store, lede.report_id)
    kind = facts_of(lede.dossier, shipped_codebook()).crime.cluster
    return context_of(archive_of(store), report, kind)


def locator_for(store: Store, lede: Lede, outlines: Outlines | None = None) -> Locator | None:
    """None without boundaries. It has a point only where the draft may name the block."""
    facts = facts_of(lede.dossier, shipped_codebook())
    outlines = outlines_of(store) if outlines is None else outlines
    if facts.neighborhood not in outlines:
        return None
    title, source = word("chart.locator"), word("chart.source")
    [point] = store.rows("SELECT longitude, latitude FROM reports WHERE id = ?", lede.report_id)
    if facts.protected or facts.held or facts.at_home or not facts.address.street or None in point:
        return Locator(title, outlines, facts.neighborhood, source=source)
    return Locator(title, outlines, facts.neighborhood, point, str(facts.address), source=source)


def _listed(store: Store, condition: str, value: str) -> list[CountedReport]:
    rows = store.rows(
        "SELECT id, incident, counted, division, neighborhood, block FROM reports "
        f"WHERE {condition} ORDER BY incident, id",
        value,
    )
    return [CountedReport(row[0], day_of(row[1]), *row[1:]) for row in rows]
