"""Loading ledes and follow-ups: each report, with its incident and what people have added."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from desk.errors import DeskError
from desk.lapd.codebook import shipped_codebook
from desk.newsroom.counting.figures import FigureSource
from desk.newsroom.events import (
    Approved,
    Body,
    FollowUpStarted,
    Joined,
    Lifted,
    Released,
    Submitted,
    Watched,
)
from desk.newsroom.history import Event, heads, histories, of_kind
from desk.newsroom.pieces.ledes import FollowUp, Lede, covered_by, report_of
from desk.newsroom.pieces.piece import facts_among
from desk.newsroom.records.reports import (
    every_dossier,
    load_reports,
    report_as_of,
    versions_of,
    with_incidents,
)
from desk.newsroom.store import Store
from desk.newsroom.working_copies import WorkingCopy, copies_by_piece
from desk.policy.facts import facts_of
from desk.policy.protection import incident_grounds
from desk.records.dossier import Dossier
from desk.records.report import Report

Events = Sequence[Event[Body]]


def load_lede(store: Store, report_id: str) -> Lede:
    return load_ledes(store, [report_id])[0]


def load_ledes(store: Store, report_ids: Collection[str]) -> list[Lede]:
    found = load_reports(store, report_ids)
    others = {other.id for _, _, incident in found.values() for other in incident}
    events = histories(store, others.union(report_ids))
    copies = copies_by_piece(store, report_ids)
    return [_lede(store, *found[number], events, copies[number]) for number in report_ids]


def dossiers_as_worked_on(store: Store) -> Iterator[Dossier]:
    """Every report, with the facts, joins and rulings that people have added to its incident."""
    events = store.select("events", "subject, kind")
    with_facts = with_incidents(store, {row["subject"] for row in events if row["kind"] == "fact"})
    worked_on = with_facts | {row["subject"] for row in events}
    for dossier in every_dossier(store):
        number = dossier.report.id
        yield load_lede(store, number).dossier if number in worked_on else dossier


def load_follow_ups(store: Store, ids: Collection[str]) -> list[FollowUp]:
    events, copies = histories(store, ids), copies_by_piece(store, ids)
    follow_ups = []
    for piece_id, lede in zip(ids, load_ledes(store, list(map(report_of, ids))), strict=True):
        days = {each.body.piece: each.body.day for each in lede.of_kind(FollowUpStarted)}
        if piece_id not in days:
            raise DeskError(f"Report {lede.id} has no such follow-up.")
        own = events[piece_id]
        dossier = replace(lede.dossier, reported=facts_among([*lede.events, *own]))
        earlier = _earlier_versions(store, own, lede.versions)
        on_the_report = (dossier, lede.versions, earlier, "", FigureSource(store, own))
        follow_ups.append(
            FollowUp(piece_id, own, copies[piece_id], *on_the_report, days[piece_id], lede.fact_ids)
        )
    return follow_ups


def _lede(
    store: Store,
    report: Report,
    version: str,
    incident: Sequence[Report],
    histories: Mapping[str, Events],
    copies: Sequence[WorkingCopy],
) -> Lede:
    events = histories[report.id]
    joined = tuple(other for other in incident if _speaks_for(report, other, events))
    versions = {report.id: version}
    if joined:
        versions |= versions_of(store, [other.id for other in joined])
    dossier = Dossier(
        report,
        tuple(_as_it_protects(other, histories[other.id]) for other in incident),
        joined,
        covered_by(_lifted(events), report),
        bool(of_kind(events, Released)),
        facts_among(events),
    )
    leads = [other.id for other in incident if _speaks_for(other, report, histories[other.id])]
    # Two people, apart, may each have joined the other's report to their own: both stay open.
    joined_to = "" if joined else min(leads, default="")
    earlier = _earlier_versions(store, events, versions)
    return Lede(
        report.id,
        events,
        copies,
        dossier,
        versions,
        earlier,
        joined_to,
        FigureSource(store, events),
    )


def _speaks_for(lead: Report, other: Report, lead_events: Events) -> bool:
    """A report that is no longer a crime is told by no lede, and speaks for no other."""
    joins = heads(of_kind(lead_events, Joined), Joined.register)
    return any(other.id in join.body.reports for join in joins) and all(
        map(can_have_a_lede, (lead, other))
    )


def can_have_a_lede(report: Report) -> bool:
    return not report.withdrawn and not facts_of(Dossier(report), shipped_codebook()).no_lede


def _lifted(events: Events) -> frozenset[str]:
    """Two editors who disagree, apart, leave the report protected."""
    lifts = [
        frozenset(event.body.grounds if isinstance(event.body, Lifted) else ())
        for event in heads(events, Lifted.register)
    ]
    return frozenset.intersection(*lifts) if lifts else frozenset()


def _as_it_protects(report: Report, events: Events) -> Report:
    """A report with those of its reported facts that protect it, and so its whole incident."""
    for fact in facts_among(events):
        amended = Dossier(report, reported=(fact,)).amended()
        if incident_grounds(Dossier(amended)) > incident_grounds(Dossier(report)):
            report = amended
    return report


def _earlier_versions(
    store: Store, events: Events, versions: Mapping[str, str]
) -> dict[tuple[str, str], Report]:
    """The versions that someone submitted, approved or watched, and that no longer stand."""
    named = {
        each
        for event in events
        if isinstance(event.body, Submitted | Approved | Watched) and event.body.basis
        for each in event.body.basis.versions.items()
    }
    return {
        (number, version): report
        for number, version in named.difference(versions.items())
        if (report := report_as_of(store, number, version))
    }
