"""Each piece's status, cached for lists. It is derived from the history, and can be rebuilt."""

from collections.abc import Iterable, Sequence
from datetime import date

from desk.errors import Progress, no_progress
from desk.newsroom.pieces.ledes import FOLLOW_UP, Lede
from desk.newsroom.pieces.loading import LEDE, LOADERS, kind_of, load_pieces
from desk.newsroom.pieces.piece import DONE, Piece, Status
from desk.newsroom.store import Store

# The subjects that can have a status. A report that was once joined stays among them.
TOUCHED = (
    "SELECT subject FROM events UNION SELECT id FROM working_copies UNION "
    "SELECT value FROM events, json_each(body, '$.reports') WHERE kind = 'join'"
)
NAME_SEPARATOR = ", "  # between the names in the `assignee` and `writer` columns
_ON_REPORTS = (LEDE, FOLLOW_UP)
_BATCH = 500


def refresh_statuses(store: Store, ids: Iterable[str]) -> None:
    """Of these pieces, and of the follow-ups on those that are ledes."""
    cache_statuses(store, load_pieces(store, ids))


def cache_statuses(store: Store, pieces: Sequence[Piece]) -> None:
    follow_ups = [each for piece in pieces if isinstance(piece, Lede) for each in piece.follow_ups]
    rows = [
        {
            "id": piece.id,
            "report": piece.report_id,
            "status": piece.status.value,
            "assignee": NAME_SEPARATOR.join(piece.assignees),
            "writer": NAME_SEPARATOR.join(piece.writers),
            "headline": piece.headline().strip(),
            "shortlisted": piece.shortlisted,
        }
        for piece in (*pieces, *load_pieces(store, follow_ups))
    ]
    store.insert("statuses", rows, replace=True)


def refresh_after_load(store: Store) -> None:
    """After reports or boundaries change. Only an approval or a join depends on those."""
    rows = store.rows(
        "SELECT subject FROM events WHERE kind IN ('approve', 'join') UNION "
        "SELECT value FROM events, json_each(body, '$.reports') WHERE kind = 'join'"
    )
    _refresh_in_batches(store, [subject for (subject,) in rows], no_progress)


def rebuild_statuses(store: Store, progress: Progress = no_progress) -> None:
    """Derives every cached status again from the history."""
    with store.transaction():
        store.delete("statuses")
        _refresh_in_batches(store, [subject for (subject,) in store.rows(TOUCHED)], progress)


def cached_ids(store: Store) -> list[str]:
    """Every piece that anyone has worked on."""
    return [row["id"] for row in store.select("statuses", "id")]


def ids_with_status(store: Store, *statuses: Status) -> list[str]:
    rows = store.select_among("statuses", "status", [status.value for status in statuses], "id")
    return sorted(row["id"] for row in rows)


def ids_of(store: Store, name: str) -> list[str]:
    """The pieces that this person wrote or was assigned."""
    rows = store.select(
        "statuses",
        "id",
        "instr(:apart || writer || :apart || assignee || :apart, :apart || :name || :apart)",
        {"name": name, "apart": NAME_SEPARATOR},
    )
    return sorted(row["id"] for row in rows) if name else []


def approved_ids(store: Store, week: date | None = None, *, only_new: bool = False) -> list[str]:
    """Of pieces on reports. A follow-up belongs to the week of its own news."""
    statuses = [Status.APPROVED] if only_new else DONE
    ids = [each for each in ids_with_status(store, *statuses) if kind_of(each) in _ON_REPORTS]
    if week is None:
        return ids
    return [piece.id for piece in load_pieces(store, ids) if 0 <= (piece.day - week).days < 7]


def count_conflicts(store: Store) -> int:
    return len(ids_with_status(store, Status.CONFLICT))


def _refresh_in_batches(store: Store, subjects: Sequence[str], progress: Progress) -> None:
    reports = {row["id"] for row in store.select_among("reports", "id", subjects, "id")}
    ids = [each for each in subjects if each in reports or kind_of(each) in LOADERS.keys() - {LEDE}]
    for start in range(0, len(ids), _BATCH):
        progress(start / len(ids), "Updating statuses")
        refresh_statuses(store, ids[start : start + _BATCH])
