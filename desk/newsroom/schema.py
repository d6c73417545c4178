"""The newsroom store's tables. A change to them is a new migration, never an edit of an old one."""

from collections.abc import Callable
from functools import partial

from sqlite_utils import Database

from desk.errors import Progress, no_progress
from desk.formats.database import StoreFormat
from desk.newsroom import format_2, history_tables


def _first(db: Database) -> None:
    for statement in (
        # Each report's current version. `key` starts with the day it was filed, so a week is a
        # range of keys; `incident` starts with the day it happened. Columns after `data` are
        # derived from it, for the queue.
        """CREATE TABLE reports (
            key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, version TEXT NOT NULL,
            superseded INTEGER NOT NULL, loaded INTEGER NOT NULL, data TEXT NOT NULL,
            incident INTEGER NOT NULL, kind TEXT NOT NULL, crime TEXT NOT NULL,
            neighborhood TEXT NOT NULL, bias TEXT NOT NULL, score INTEGER NOT NULL)""",
        "CREATE INDEX reports_by_incident ON reports (incident)",
        """CREATE TABLE old_versions (
            id TEXT NOT NULL, version TEXT NOT NULL, superseded INTEGER NOT NULL,
            loaded INTEGER NOT NULL, data TEXT NOT NULL, PRIMARY KEY (id, version))""",
        "CREATE VIRTUAL TABLE search USING fts5 "
        """(terms, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_'")""",
        # Rows that were set aside and have not been loaded since. They protect their incidents.
        """CREATE TABLE unread (
            id TEXT NOT NULL, occurred TEXT NOT NULL, time TEXT NOT NULL, address TEXT NOT NULL,
            PRIMARY KEY (id, occurred, time, address)) WITHOUT ROWID""",
        # Append-only. All that people do is an event; the rest is derived from these.
        """CREATE TABLE events (
            id TEXT PRIMARY KEY, subject TEXT NOT NULL, register TEXT NOT NULL, kind TEXT NOT NULL,
            parents TEXT NOT NULL, author TEXT NOT NULL, role TEXT NOT NULL, at TEXT NOT NULL,
            body TEXT NOT NULL)""",
        "CREATE INDEX events_by_subject ON events (subject)",
        """CREATE TABLE working_copies (
            id TEXT PRIMARY KEY, text TEXT NOT NULL, parents TEXT NOT NULL, author TEXT NOT NULL,
            role TEXT NOT NULL)""",
        """CREATE TABLE statuses (
            id TEXT PRIMARY KEY, status TEXT NOT NULL, assignee TEXT NOT NULL,
            shortlisted INTEGER NOT NULL)""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ):
        db.execute(statement)


def _second(db: Database, progress: Progress) -> None:
    format_2.migrate(db, progress)
    history_tables.migrate(db)


def newsroom_format(progress: Progress = no_progress) -> StoreFormat:
    migrations: list[Callable[[Database], None]] = [_first, partial(_second, progress=progress)]
    return StoreFormat("newsroom file", int.from_bytes(b"Lede"), migrations)


NEWSROOM = newsroom_format()
