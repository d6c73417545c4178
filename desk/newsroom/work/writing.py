"""Changing a piece's words. Nothing that was typed is ever overwritten without a revision."""

import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import takewhile
from operator import eq

from desk.cards.written import MAX_LEDE
from desk.errors import DeskError
from desk.newsroom.events import Body, Field, FollowUpStarted, Origin, Revision
from desk.newsroom.history import Event, Person, add_events, append, histories, new_event, of_kind
from desk.newsroom.pieces.ledes import FOLLOW_UP
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.pieces.piece import REVISIONS, Piece
from desk.newsroom.pieces.statuses import refresh_statuses
from desk.newsroom.store import Store
from desk.newsroom.work.actions import Action, require
from desk.newsroom.working_copies import WorkingCopy, discard_copies, save_copies, working_copies

MAX_HEADLINE = 200
# Far past a piece's limit, so that too long a paste is still kept while it is cut down.
MAX_TYPED = 10 * MAX_LEDE
_A_FEW_WORDS = 15  # characters


@contextmanager
def changing(store: Store, piece_id: str) -> Iterator[Piece]:
    """One action on a piece: its typing is first kept as a revision, and its status set after."""
    with store.transaction():
        commit_typing(store, [piece_id])
        yield load_piece(store, piece_id)
        refresh_statuses(store, [piece_id])


def autosave(
    store: Store,
    person: Person,
    piece_id: str,
    text: str,
    field: Field = Field.TEXT,
    over: str | None = None,
) -> None:
    """Keeps what is being typed.

    `over` is what the store held when this person last looked. If other words have arrived since,
    the two become a conflict, and neither replaces the other.
    """
    if len(text) > MAX_TYPED:
        check_length(text)
    with store.transaction():
        piece = load_piece(store, piece_id)
        shown = piece.words(field, person) if over is None else over
        copy = piece.working_copy(field)
        # Someone else's typing, or words that are being wiped, are kept before they are replaced.
        if copy and ((copy.person, copy.text) != (person, shown) or _would_lose(piece, copy, text)):
            _commit(store, [copy])
            piece, copy = load_piece(store, piece_id), None
        parents = copy.parents if copy else _revisions_saying(piece, field, shown)
        save_copies(store, [WorkingCopy(piece_id, field, text, parents, person)])
        if not copy and shown not in (piece.words(field, person), text):
            commit_typing(store, [piece_id])  # so that the conflict shows at once
        refresh_statuses(store, [piece_id])


def set_text(
    store: Store,
    person: Person,
    piece_id: str,
    text: str,
    origin: Origin,
    field: Field = Field.TEXT,
) -> None:
    """A new revision in place of all current ones, which also settles a conflict."""
    check_length(text, field)
    _revise(store, person, piece_id, text, origin, field)


def bring_back(store: Store, person: Person, piece_id: str, text: str, field: Field) -> None:
    """Words from a backup, which may be typing that was still too long to submit."""
    _revise(store, person, piece_id, text, "restored", field)


def _revise(
    store: Store, person: Person, piece_id: str, text: str, origin: Origin, field: Field
) -> None:
    with changing(store, piece_id) as piece:
        if [event.body.text for event in piece.rivals(field)] != [text]:
            revision = REVISIONS[field](text=text, origin=origin)
            append(store, person, piece_id, revision, piece.heads(field))


def start_follow_up(store: Store, person: Person, report_id: str, day: date) -> str:
    """A further piece on a report, for news of that day. Returns its id."""
    with changing(store, report_id) as lede:
        require(Action.FOLLOW_UP, lede, person)
        piece_id = f"{FOLLOW_UP}:{report_id}:{uuid.uuid4().hex}"
        append(store, person, report_id, FollowUpStarted(piece=piece_id, day=day))
    return piece_id


def commit_typing(store: Store, ids: Collection[str]) -> None:
    """Turns these pieces' working copies into revisions. The caller refreshes their statuses."""
    _commit(store, working_copies(store, ids))


def commit_all_typing(store: Store) -> None:
    with store.transaction():
        copies = working_copies(store)
        _commit(store, copies)
        refresh_statuses(store, [copy.piece for copy in copies])


def check_length(text: str, field: Field = Field.TEXT) -> None:
    most = MAX_HEADLINE if field == Field.HEADLINE else MAX_LEDE
    if len(text) > most:
        raise DeskError(f"This {field} can have at most {most:,} characters. Shorten it.")


def _revisions_saying(piece: Piece, field: Field, text: str) -> tuple[str, ...]:
    latest = [each.id for each in piece.standing(REVISIONS[field]) if each.body.text == text]
    earlier = [each.id for each in piece.revisions(field) if each.body.text == text]
    return tuple(latest or earlier[-1:])


def _gone(before: str, after: str) -> int:
    """How many characters an edit in one place took out."""
    kept = _alike_from_the_start(before, after) + _alike_from_the_start(before[::-1], after[::-1])
    return len(before) - min(kept, len(before), len(after))


def _alike_from_the_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _would_lose(piece: Piece, copy: WorkingCopy, text: str) -> bool:
    if _gone(copy.text, text) < min(_A_FEW_WORDS, len(copy.text) / 2):
        return False
    # Holding Backspace makes one revision, not one at each save.
    return all(_gone(copy.text, kept) for kept in _texts(_parents(piece.events, copy)))


def _parents(events: Sequence[Event[Body]], copy: WorkingCopy) -> list[Event[Revision]]:
    return [each for each in of_kind(events, REVISIONS[copy.field]) if each.id in copy.parents]


def _texts(revisions: Sequence[Event[Revision]]) -> list[str]:
    return [each.body.text for each in revisions] or [""]


def _commit(store: Store, copies: Sequence[WorkingCopy]) -> None:
    if not copies:
        return
    events, revisions = histories(store, {copy.piece for copy in copies}), []
    for copy in copies:
        parents = _parents(events[copy.piece], copy)
        if copy.text not in _texts(parents):
            body = REVISIONS[copy.field](text=copy.text, origin="typed")
            revisions.append(new_event(copy.person, copy.piece, body, parents))
    add_events(store, revisions)
    discard_copies(store, copies)
