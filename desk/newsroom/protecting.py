"""Protection that people's work adds to a report. Only an editor's lift ends it."""

from desk.newsroom.events import GroundsShown
from desk.newsroom.history import Person, append
from desk.newsroom.ledes import Lede
from desk.newsroom.pieces import Piece
from desk.newsroom.statuses import refresh_statuses
from desk.newsroom.store import Store


def protect_for_good(store: Store, person: Person, piece: Piece, grounds: frozenset[str]) -> bool:
    """Keeps grounds that a text or a reported fact showed. Whether any was new."""
    if not isinstance(piece, Lede) or not grounds:
        return False
    append(store, person, piece.report_id, GroundsShown(grounds=sorted(grounds)))
    refresh_incident(store, piece)
    return True


def refresh_incident(store: Store, lede: Lede) -> None:
    refresh_statuses(store, [lede.report_id, *(other.id for other in lede.dossier.incident)])
