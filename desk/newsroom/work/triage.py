"""What the desk decides about a piece or its report, apart from its words and its review."""

from collections.abc import Sequence

from desk.errors import DeskError
from desk.lapd.cells import trimmed
from desk.newsroom.events import (
    Assigned,
    Body,
    Joined,
    Lifted,
    ProtectionRestored,
    Released,
    Shortlisted,
    Unlisted,
)
from desk.newsroom.history import Person, add_events, append, new_event
from desk.newsroom.pieces.lede_loading import can_have_a_lede, load_lede, load_ledes
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.piece import DONE
from desk.newsroom.pieces.statuses import refresh_statuses
from desk.newsroom.store import Store
from desk.newsroom.work.actions import Action, require, require_editor
from desk.newsroom.work.protecting import refresh_incident
from desk.newsroom.work.review import require_reason
from desk.newsroom.work.writing import changing


def assign(store: Store, person: Person, ids: Sequence[str], name: str) -> None:
    """An empty name takes the pieces off whoever had them."""
    _set_on_each(store, person, ids, Assigned(name=trimmed(name.replace(",", " "))))


def shortlist(store: Store, person: Person, ids: Sequence[str], keep: bool) -> None:
    _set_on_each(store, person, ids, Shortlisted() if keep else Unlisted())


def lift_protection(store: Store, person: Person, report_id: str, reason: str) -> None:
    with changing(store, report_id) as lede:
        require(Action.LIFT, lede, person)
        lifted = Lifted(grounds=sorted(lede.grounds), reason=require_reason(reason))
        append(store, person, report_id, lifted, lede.heads(Lifted.register))


def restore_protection(store: Store, person: Person, report_id: str) -> None:
    _set_on_each(store, person, [report_id], ProtectionRestored())


def release(store: Store, person: Person, report_id: str, reason: str) -> None:
    """Lets a report that accuses an officer be drafted."""
    require_editor(person, Action.RELEASE.value)
    _set_on_each(store, person, [report_id], Released(reason=require_reason(reason)))


def join_reports(store: Store, person: Person, report_id: str, others: Sequence[str]) -> None:
    """Confirms that this report's lede speaks for `others` too. With none, it stands alone."""
    with changing(store, report_id) as piece:
        require(Action.JOIN, piece, person)
        lede = load_lede(store, report_id)
        for number in set(others) - {report.id for report in lede.dossier.incident}:
            raise DeskError(f"Report {number} has another date, time or address.")
        for other in load_ledes(store, others):
            _require_free(other, lede)
        joined = Joined(reports=sorted(set(others)))
        append(store, person, report_id, joined, lede.heads(Joined.register))
        refresh_incident(store, lede)


def _require_free(other: Lede, lead: Lede) -> None:
    if other.dossier.joined or other.joined_to not in ("", lead.id) or other.status in DONE:
        raise DeskError(f"Report {other.id} has an approved lede, or is joined to another.")
    for each in (lead, other):
        if not can_have_a_lede(each.dossier.report):
            raise DeskError(f"Report {each.id} gets no lede, so it cannot be joined to another.")


def _set_on_each(store: Store, person: Person, ids: Sequence[str], body: Body) -> None:
    with store.transaction():
        pieces = load_pieces(store, ids)
        add_events(
            store, [new_event(person, each.id, body, each.heads(body.register)) for each in pieces]
        )
        refresh_statuses(store, ids)
