"""Each person's watch list, which tells when a watched report changes."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from desk.lapd.codebook import Codebook
from desk.newsroom.events import Body, Unwatched, Watched
from desk.newsroom.history import Event, Person, add_events, events_of_kinds, new_event, of_kind
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.pieces.statuses import cache_statuses
from desk.newsroom.store import Store


class WatchedPiece(NamedTuple):
    piece: Piece
    changes: list[str]  # since this person last said that she had seen it


def watch(store: Store, person: Person, ids: Sequence[str], keep: bool = True) -> None:
    """Starts or stops watching. Watching again says that the changes so far have been seen."""
    with store.transaction():
        pieces = load_pieces(store, ids)
        events = [
            new_event(
                person,
                piece.id,
                Watched(basis=piece.basis) if keep else Unwatched(),
                _own_heads(piece, person),
            )
            for piece in pieces
        ]
        add_events(store, events)
        cache_statuses(store, pieces)


def is_watching(piece: Piece, person: Person) -> bool:
    return bool(of_kind(_own_heads(piece, person), Watched))


def unseen(piece: Piece, person: Person, book: Codebook) -> list[str]:
    """What has changed since this person, if she watches it, last said that she had seen it."""
    seen = of_kind(_own_heads(piece, person), Watched)
    if not seen:
        return []
    # A fact that the newsroom itself has recorded is no news from the LAPD.
    return piece.changes_since(replace(seen[-1].body.basis, facts=piece.basis.facts), book)


def watch_list(store: Store, person: Person, book: Codebook) -> list[WatchedPiece]:
    """Those that have changed come first."""
    ever = {each.subject for each in events_of_kinds(store, Watched) if each.author == person.name}
    watched = [
        WatchedPiece(piece, unseen(piece, person, book))
        for piece in load_pieces(store, sorted(ever))
        if is_watching(piece, person)
    ]
    return sorted(watched, key=lambda each: not each.changes)


def _own_heads(piece: Piece, person: Person) -> list[Event[Body]]:
    return [event for event in piece.heads(Watched.register) if event.author == person.name]
