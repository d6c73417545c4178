"""Bringing a store's derived tables up to date as it opens."""

import sqlite3

from msgspec import MsgspecError

from desk.formats.database import Damaged, transaction
from desk.newsroom import derived
from desk.newsroom.statuses import rebuild_statuses
from desk.newsroom.store import Store


def bring_up_to_date(store: Store) -> None:
    """After a migration, or when a release has another codebook. A kill leaves it to do again."""
    try:
        if derived.is_stale(store):
            with transaction(store.db, store.path):  # a plain one: a subclass is not ready yet
                derived.rebuild(store)
                rebuild_statuses(store)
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
