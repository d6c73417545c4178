"""Rows on their way into the `reports` table, which takes them far quicker in order of key.

A file's rows come in any order. Put straight into a table that has outgrown the cache, each would
cost a page read and a page written. So they wait in a scratch table, which SQLite deletes by
itself, in one pile for every two months. The ends of so few piles stay in the cache.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain

from sqlite_utils.db import quote_identifier

from desk.errors import Progress
from desk.newsroom.records import rows
from desk.newsroom.records.entries import DAY_SHIFT
from desk.newsroom.store import Store

_PILE_SHIFT = DAY_SHIFT + 6  # 64 days
_WITHIN_A_PILE = (1 << _PILE_SHIFT) - 1
_STEP = "Indexing"


class Stage:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._names = ""
        self._piles: set[int] = set()
        self._waiting = 0

    def add(self, columns: Mapping[str, Sequence[object]], keys: Sequence[int]) -> None:
        """`columns` are all of the table's, except its key."""
        if not self._names:
            self._names = ", ".join(["key", *columns])
            self._store.rows(f"CREATE TEMP TABLE IF NOT EXISTS staged ({self._names})")
            self._store.rows("PRAGMA temp.secure_delete = OFF")  # or emptying it writes it again
        piles = [key & ~_WITHIN_A_PILE for key in keys]
        places = [pile + at for at, pile in enumerate(piles, self._waiting)]
        values = list(chain.from_iterable(zip(places, keys, *columns.values(), strict=True)))
        rows.insert_many(self._store, f"staged (rowid, {self._names})", len(columns) + 2, values)
        self._piles.update(piles)
        self._waiting += len(keys)

    def empty(self, reindex: bool, progress: Progress) -> None:
        """Moves the rows into `reports`. With `reindex`, its indexes are made anew afterwards."""
        if not self._waiting:
            return
        with _without_indexes(self._store, progress) if reindex else nullcontext():
            for pile in sorted(self._piles):
                progress(1, _STEP)
                self._store.rows(
                    f"INSERT OR FAIL INTO reports ({self._names}) SELECT {self._names} "
                    "FROM staged WHERE rowid BETWEEN ? AND ? ORDER BY key",
                    pile,
                    pile + _WITHIN_A_PILE,
                )
        self._store.rows("DELETE FROM staged")
        self._piles, self._waiting = set(), 0


@contextmanager
def _without_indexes(store: Store, progress: Progress) -> Iterator[None]:
    """After an error, it is the transaction's rollback that brings them back."""
    indexes = store.rows(
        "SELECT name, sql FROM sqlite_master "
        "WHERE type = 'index' AND tbl_name = 'reports' AND sql IS NOT NULL"
    )
    for name, _ in indexes:
        store.rows(f"DROP INDEX {quote_identifier(name)}")
    yield
    store.rows("PRAGMA threads = 2")
    for _, statement in indexes:
        progress(1, _STEP)
        store.rows(statement)
