"""The running numbers of cards, which name their photos."""

from desk.newsroom.events import Exported, ExportFailed, Revision
from desk.newsroom.history import events_of_kinds, of_kind
from desk.newsroom.pieces.piece import exports_among
from desk.newsroom.store import Store


def next_card_number(store: Store) -> int:
    """One past the highest number on any card that was exported or imported."""
    return max((number for _, number in _numbered(store)), default=0) + 1


def card_numbers(store: Store) -> dict[str, int]:
    """By piece. A card keeps the number that it first left with, or else came in with.

    Where two sheets or laptops used the same number, only the first card keeps it.
    """
    owners: dict[int, str] = {}
    numbers: dict[str, int] = {}
    for piece_id, number in _numbered(store):
        if owners.setdefault(number, piece_id) == piece_id:
            numbers.setdefault(piece_id, number)
    return numbers


def _numbered(store: Store) -> list[tuple[str, int]]:
    events = events_of_kinds(store, Exported, ExportFailed, Revision)
    left = [(event.subject, event.body.card) for event in exports_among(events)]
    came = [(event.subject, event.body.card) for event in of_kind(events, Revision)]
    return [(piece_id, number) for piece_id, number in left + came if number]
