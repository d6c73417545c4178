"""The record of what has left the desk."""

from collections.abc import Sequence

from desk.newsroom.events import Exported, ExportFailed
from desk.newsroom.history import Event, Person, add_events, new_event
from desk.newsroom.pieces import Piece
from desk.newsroom.statuses import refresh_statuses
from desk.newsroom.store import Store


def record_export(
    store: Store, person: Person, left: Sequence[tuple[Piece, int | None]], form: str, to: str
) -> list[Event[Exported]]:
    """`left` is each approved piece, with its card's number if the format prints one."""
    events = []
    for piece, card in left:
        assert piece.approval
        body = Exported(approval=piece.approval.id, format=form, to=to, card=card)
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
