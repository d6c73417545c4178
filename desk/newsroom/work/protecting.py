"""Protection that people's work adds to a report. Only an editor's lift ends it."""

from desk.newsroom.events import GroundsShown
from desk.newsroom.history import Person, append
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.pieces.statuses import refresh_statuses
from desk.newsroom.records.reports import keep_grounds, with_incidents
from desk.newsroom.store import Store


def protect_for_good(store: Store, person: Person, piece: Piece, grounds: frozenset[str]) -> bool:
    """Keeps grounds that a text or a reported fact showed. Whether any was new."""
    if not isinstance(piece, Lede) or not (new := grounds - piece.dossier.report.kept_grounds):
        return False
    keep_grounds(store, piece.report_id, new)
    append(store, person, piece.report_id, GroundsShown(grounds=sorted(new)))
    refresh_incident(store, piece)
    return True


def refresh_incident(store: Store, lede: Lede) -> None:
    refresh_statuses(store, with_incidents(store, [lede.report_id]))
