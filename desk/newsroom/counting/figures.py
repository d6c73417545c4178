"""The figures that a piece can be checked against: this store's own, and those carried to it."""

import sqlite3
from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from desk.counts.snapshot import Known, Snapshot
from desk.newsroom.events import Basis, Body, Recounted
from desk.newsroom.history import Event, Person, append, heads, of_kind
from desk.newsroom.store import Store

if TYPE_CHECKING:
    from desk.counts.known import ArchiveFigures, Figures

_WRITTEN_HERE = "figures_counted_here"  # a setting, so it never travels
_MOST_NAMED = 4
_COUNTED: "WeakKeyDictionary[Store, ArchiveFigures]" = WeakKeyDictionary()


def counted_in(store: Store) -> "ArchiveFigures | None":
    """None for a store that holds no period whole, as an editor's often does not."""
    # Deferred: these load NumPy, and most ledes have no figure.
    from desk.counts.known import ArchiveFigures
    from desk.newsroom.counting.archive import archive_of
    from desk.newsroom.records.loads import holdings

    if store not in _COUNTED and not holdings(store):
        return None
    archive = archive_of(store)
    if store not in _COUNTED or _COUNTED[store].archive is not archive:
        _COUNTED[store] = ArchiveFigures(archive)
    return _COUNTED[store]


class FigureSource:
    """A piece's way back to its store."""

    def __init__(self, store: Store, events: Sequence[Event[Body]]) -> None:
        self._store, self._events = store, events

    @property
    def store(self) -> Store | None:
        """None once it is closed, and on another thread. Only carried figures are known then."""
        try:
            self._store.db.conn.cursor()
        except sqlite3.ProgrammingError:
            return None
        return self._store

    def counted(self) -> "ArchiveFigures | None":
        return counted_in(self.store) if self.store else None

    def carried(self) -> list[Recounted]:
        """What other laptops counted. This one's own counts are made afresh, never believed."""
        counts = of_kind(self._events, Recounted)
        own = self.store.setting(_WRITTEN_HERE, []) if counts and self.store else []
        return [event.body for event in counts if event.id not in own]

    def figures(self) -> "Figures":
        from desk.counts.known import Figures, most_trusted

        return Figures(self.counted(), most_trusted([each.figures for each in self.carried()]))

    def now(self, *bases: Basis | None) -> dict[str, Known]:
        """Each figure that these name, as it stands."""
        figures = self.figures()
        figures.note(*(key for basis in bases if basis for key in basis.figures))
        return figures.asked

    def revisions(self, then: Basis) -> list[str]:
        if not then.figures:
            return []
        from desk.counts.revisions import revisions

        revised = revisions(then.figures, self.figures())
        more = len(revised) - _MOST_NAMED
        return [*revised[:_MOST_NAMED], f"So have {more} more figures."] if more > 1 else revised


def record_figures(
    store: Store,
    person: Person,
    piece_id: str,
    events: Sequence[Event[Body]],
    figures: dict[str, Known],
    snapshot: Snapshot | None = None,
) -> None:
    """Puts figures in a piece's history, unless they are there already."""
    latest = of_kind(heads(events, Recounted.register), Recounted)
    body = Recounted(figures=figures, snapshot=snapshot)
    if all(event.body != body for event in latest):
        event = append(store, person, piece_id, body, latest)
        store.set_setting(_WRITTEN_HERE, [*store.setting(_WRITTEN_HERE, []), event.id])
