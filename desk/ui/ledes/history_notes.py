"""A piece's history, as notes to list."""

from collections.abc import Callable
from functools import partial

from desk.newsroom.events import Body, Field, Revision
from desk.newsroom.history import Event
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.piece import Piece, fact_entries
from desk.newsroom.work import reporting
from desk.ui.notes import Note
from desk.ui.session import Session

_TONES = {"approve": "good", "export": "good", "send_back": "warn", "lift": "bad"}
_TONES |= {"comment": "accent"}


def history_notes(
    piece: Piece, session: Session, compare: Callable[[str, Field], object]
) -> list[Note]:
    """The newest first."""
    removable = fact_entries(piece.events)

    def note(event: Event[Body]) -> Note:
        lines = [narration.signature(event), narration.detail_of(event, session.style.codebook)]
        action, act = "", None
        if isinstance(event.body, Revision):
            action, act = "Compare or restore…", partial(compare, event.id, Field(event.register))
        elif event in removable:
            action, act = "Remove this", partial(session.act, reporting.retract, piece.id, event.id)
        text = "\n".join(filter(None, lines))
        return Note(narration.event_title(event), _TONES.get(event.kind, ""), text, action, act)

    return list(map(note, reversed(piece.events)))
