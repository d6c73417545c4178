"""Loading pieces of any kind. A piece's id begins with its kind; a lede's is a report's number."""

from collections.abc import Callable, Collection, Iterable, Sequence

from desk.errors import DeskError
from desk.newsroom.events import STORY
from desk.newsroom.pieces.editions import EDITION, NOTE, load_edition_words
from desk.newsroom.pieces.lede_loading import load_follow_ups, load_ledes
from desk.newsroom.pieces.ledes import FOLLOW_UP, report_of
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.store import Store

LEDE = "lede"


def _load_stories(store: Store, ids: Collection[str]) -> Sequence[Piece]:
    from desk.newsroom.pieces.stories import load_stories  # deferred: it loads NumPy

    return load_stories(store, ids)


# A kind that is listed here has autosave, history, review, hand-offs and the gate.
LOADERS: dict[str, Callable[[Store, Collection[str]], Sequence[Piece]]] = {
    LEDE: load_ledes,
    FOLLOW_UP: load_follow_ups,
    STORY: _load_stories,
    EDITION: load_edition_words,
    NOTE: load_edition_words,
}


def kind_of(piece_id: str) -> str:
    kind, colon, _ = piece_id.partition(":")
    return kind if colon else LEDE


def is_news(piece_id: str) -> bool:
    """Whether it is of a kind that can go in an edition."""
    return kind_of(piece_id) in LOADERS.keys() - {EDITION, NOTE}


def reports_under(ids: Collection[str]) -> set[str]:
    """The numbers of the reports that these pieces rest on."""
    follow_ups = {report_of(each) for each in ids if kind_of(each) == FOLLOW_UP}
    return follow_ups | {each for each in ids if kind_of(each) == LEDE}


def load_piece(store: Store, piece_id: str) -> Piece:
    return load_pieces(store, [piece_id])[0]


def load_pieces(store: Store, ids: Iterable[str]) -> list[Piece]:
    """In the order given, each once."""
    wanted = dict.fromkeys(ids)
    found: dict[str, Piece] = {}
    for kind in set(map(kind_of, wanted)):
        if kind not in LOADERS:
            raise DeskError(f"There is no kind of piece called “{kind}”.")
        pieces = LOADERS[kind](store, [each for each in wanted if kind_of(each) == kind])
        found |= {piece.id: piece for piece in pieces}
    return [found[each] for each in wanted]
