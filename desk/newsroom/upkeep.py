"""Bringing a store's derived tables up to date as it opens."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec import MsgspecError

from desk.errors import Progress
from desk.formats.database import Damaged, transaction
from desk.newsroom.pieces.statuses import rebuild_statuses
from desk.newsroom.records import derived
from desk.newsroom.schema import NEWSROOM
from desk.newsroom.store import Store


def is_slow_to_open(path: Path) -> bool:
    """Whether it must first be upgraded or rebuilt. What is wrong with a file, opening it tells."""
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            source = connection.execute("SELECT value FROM settings WHERE name = 'derived_from'")
            is_derived = source.fetchone() == (json.dumps(derived.fingerprint()),)
    except sqlite3.Error:
        return False
    return version < len(NEWSROOM.migrations) or not is_derived


def keep_tally_current(store: Store, progress: Progress) -> None:
    """Where counts are in use, so that opening a story never has to tally new reports first."""
    if store.rows("SELECT 1 FROM changed_days WHERE EXISTS (SELECT 1 FROM tally) LIMIT 1"):
        from desk.newsroom.counting.tally import refresh_tally  # deferred: it loads NumPy

        refresh_tally(store, progress)


def bring_up_to_date(store: Store, progress: Progress) -> None:
    """After a migration, or when a release has another codebook. A kill leaves it to do again."""
    try:
        if derived.is_stale(store):
            with transaction(store.db, store.path):  # a plain one: a subclass is not ready yet
                derived.rebuild(store, progress)
                rebuild_statuses(store, progress)
    except (
        sqlite3.Error,
        MsgspecError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
    ) as error:
        raise Damaged(
            f"{store.path.name} is damaged. Restore a backup, or ask for a new copy."
        ) from error
