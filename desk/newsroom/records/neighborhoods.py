"""The newsroom's boundaries. They apply at once to all that is loaded."""

import json
from collections import Counter
from dataclasses import dataclass

from desk.errors import Progress, no_progress
from desk.formats.text import counted
from desk.lapd.boundaries import Boundaries
from desk.newsroom.pieces.statuses import refresh_after_load
from desk.newsroom.records import derived, ledger, rows
from desk.newsroom.records.ledger import LISTED, BoundariesFile
from desk.newsroom.records.ledger import boundaries_of as boundaries_of
from desk.newsroom.store import Store
from desk.records.places import neighborhood_of

_MOST_MOVES_TOLD = 5


@dataclass(frozen=True)
class Moves:
    counts: Counter[tuple[str, str]]  # reports, by the neighborhoods that they left and went to
    unplaced: int  # reports that have no neighborhood now

    def __str__(self) -> str:
        gained = sum(count for (old, _), count in self.counts.items() if not old)
        moved = Counter({pair: count for pair, count in self.counts.items() if pair[0]})
        placed = f"{counted(gained, 'more report is', 'more reports are')} now in a neighborhood."
        sentences = [placed] if gained else []
        if moved:
            largest = ", ".join(
                f"{count:,} from {old} to {new or 'no neighborhood'}"
                for (old, new), count in moved.most_common(_MOST_MOVES_TOLD)
            )
            some = ", including" if len(moved) > _MOST_MOVES_TOLD else ":"
            sentences.append(f"{counted(moved.total(), 'report')} moved{some} {largest}.")
        if self.unplaced:
            unplaced = counted(self.unplaced, "report")
            sentences.append(f"{unplaced} could not be placed in a neighborhood.")
        return " ".join(sentences)


def has_boundaries(store: Store) -> bool:
    return ledger.boundaries_file(store) is not None


def choose_boundaries(
    store: Store, boundaries: Boundaries, author: str = "", progress: Progress = no_progress
) -> Moves:
    with store.transaction():
        before = ledger.boundaries_file(store)
        if before and before.geojson == boundaries.geojson:
            return Moves(Counter(), _unplaced(store))
        file = BoundariesFile(boundaries.name, boundaries.geojson)
        ledger.correct(store, author, ledger.BOUNDARIES, "", file)
        moves = place_again(store, progress)
        refresh_after_load(store)
    return moves


def place_again(store: Store, progress: Progress = no_progress) -> Moves:
    """After the boundaries have changed."""
    boundaries = boundaries_of(store)
    was: dict[str, str] = {}
    total = rows.last_serial(store)
    with_coordinates = store.db.execute(
        "SELECT id, neighborhood, latitude || '', longitude || '' FROM reports "
        "WHERE latitude AND longitude"
    )
    for done, batch in enumerate(rows.in_batches(with_coordinates) if boundaries else ()):
        progress(min(done * len(batch) / total, 1), "Placing reports")
        names = boundaries.neighborhoods_at([row[2:] for row in batch]) if boundaries else []
        for (number, old, *_), name in zip(batch, names, strict=True):
            if neighborhood_of(name, "") != old:
                was[number] = old
    derived.redo(store, was)
    now = store.rows(
        f"SELECT id, neighborhood FROM reports WHERE id IN {LISTED}", json.dumps([*was])
    )
    return Moves(Counter((was[n], new) for n, new in now if was[n] != new), _unplaced(store))


def _unplaced(store: Store) -> int:
    return int(store.rows("SELECT count(*) FROM reports WHERE neighborhood = ''")[0][0])
