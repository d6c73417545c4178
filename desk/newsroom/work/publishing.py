"""The record of what has left the desk."""

from collections.abc import Sequence
from typing import NamedTuple

from desk.newsroom.events import Approved, EditionSent, Exported, ExportFailed
from desk.newsroom.history import (
    Event,
    Person,
    add_events,
    append,
    events_of,
    events_of_kinds,
    new_event,
    of_kind,
)
from desk.newsroom.pieces.editions import EDITION, Beat
from desk.newsroom.pieces.piece import Piece, corrects, exports_among
from desk.newsroom.pieces.statuses import refresh_statuses
from desk.newsroom.store import Store


class Leaving(NamedTuple):
    piece: Piece
    card: int | None  # its number, if the format prints one
    title: str  # of its WordPress post


def record_export(
    store: Store, person: Person, left: Sequence[Leaving], form: str, to: str
) -> list[Event[Exported]]:
    events = []
    for piece, card, title in left:
        assert piece.approval
        body = Exported(approval=piece.approval.id, format=form, to=to, card=card, title=title)
        events.append(new_event(person, piece.id, body, [piece.approval]))
    with store.transaction():
        add_events(store, events)
        refresh_statuses(store, [event.subject for event in events])
    return events


def record_failure(store: Store, person: Person, exports: Sequence[Event[Exported]]) -> None:
    """These exports' file never appeared, so they no longer count."""
    with store.transaction():
        add_events(store, [new_event(person, e.subject, ExportFailed(), [e]) for e in exports])
        refresh_statuses(store, [event.subject for event in exports])


def record_edition(store: Store, person: Person, beat: Beat, form: str, to: str) -> None:
    append(store, person, beat.id_of(EDITION), EditionSent(format=form, to=to))


def edition_has_left(store: Store, beat: Beat, form: str) -> bool:
    sent = of_kind(events_of(store, beat.id_of(EDITION)), EditionSent)
    return any(event.body.format == form for event in sent)


def has_left(piece: Piece, form: str) -> bool:
    """Whether it last left in this format with the words that are approved now."""
    assert piece.approval
    sent, now = _approvals_sent(piece, form), piece.approval.body
    return bool(sent) and not corrects(now, sent[-1]) and now.paragraphs == sent[-1].paragraphs


def is_corrected(piece: Piece) -> bool:
    """Whether it has ever left in other words. A reader of any format may have seen those."""
    assert piece.approval
    return any(corrects(piece.approval.body, earlier) for earlier in _approvals_sent(piece))


def post_titles(store: Store) -> dict[str, str]:
    """The piece that each WordPress title first left with."""
    sent = exports_among(events_of_kinds(store, Exported, ExportFailed))
    return {event.body.title: event.subject for event in reversed(sent) if event.body.title}


def _approvals_sent(piece: Piece, form: str = "") -> list[Approved]:
    exports = [event.body for event in exports_among(piece.events)]
    sent = {each.approval for each in exports if form in ("", each.format)}
    return [event.body for event in piece.of_kind(Approved) if event.id in sent]
