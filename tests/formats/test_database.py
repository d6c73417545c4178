import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from desk.errors import DeskError
from desk.formats.database import StoreFormat, explained, open_database, transaction

FIRST = StoreFormat("test store", 7, [lambda db: db.execute("CREATE TABLE notes (text)")])


def then(migration):
    return replace(FIRST, migrations=[*FIRST.migrations, migration])


def notes(path, store_format=FIRST):
    with closing(open_database(path, store_format)) as db:
        return db.execute("SELECT * FROM notes").fetchall()


@pytest.fixture
def path(tmp_path):
    with closing(open_database(tmp_path / "a % #1 é.db", FIRST, create=True)) as db:
        db.execute("INSERT INTO notes VALUES ('kept')")
    return tmp_path / "a % #1 é.db"


def test_a_closed_store_is_one_file(path):
    assert list(path.parent.iterdir()) == [path]


def test_a_missing_store_is_not_made_by_opening_it(tmp_path):
    with pytest.raises(DeskError, match="There is no test store"):
        open_database(tmp_path / "typo.db", FIRST)
    assert not list(tmp_path.iterdir())


def test_an_older_store_is_backed_up_and_then_migrated(path):
    newer = then(lambda db: db.execute("ALTER TABLE notes ADD COLUMN author"))
    assert notes(path, newer) == [("kept", None)]
    assert notes(path.with_name(f"{path.name}.format-1.backup")) == [("kept",)]


def test_a_migration_that_fails_leaves_the_older_store_whole(path):
    def fail(db):
        db.execute("DROP TABLE notes")
        raise RuntimeError

    with pytest.raises(RuntimeError):
        open_database(path, then(fail))
    assert notes(path) == [("kept",)]


def test_a_nested_transaction_is_undone_with_the_outer_one(path):
    with (
        closing(open_database(path, FIRST)) as db,
        pytest.raises(KeyboardInterrupt),
        transaction(db, path),
    ):
        with transaction(db, path):
            db.execute("DELETE FROM notes")
        raise KeyboardInterrupt
    assert notes(path) == [("kept",)]


def test_a_mistake_in_a_query_is_not_blamed_on_the_file(path):
    with (
        closing(open_database(path, FIRST)) as db,
        pytest.raises(sqlite3.OperationalError),
        explained(path),
    ):
        db.execute("SELECT * FROM nothing_here")
