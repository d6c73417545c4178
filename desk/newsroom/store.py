"""An open newsroom store. The functions beside this file do the work on it."""

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

from desk.errors import DeskError
from desk.formats.database import explained, open_database, transaction
from desk.newsroom.schema import NEWSROOM
from desk.paths import data_folder

SUFFIX = ".ledes"


def default_store() -> Path:
    return data_folder() / f"newsroom{SUFFIX}"


def refuse_to_replace_a_store(store: "Store", path: Path) -> None:
    if path.exists() and (path.suffix.lower() == SUFFIX or path.samefile(store.path)):
        raise DeskError(f"{path.name} is a store, and is never replaced. Choose another name.")


class Store:
    """For use on one thread; background work opens its own."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self.db = open_database(path, NEWSROOM, create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self.db, self.path)

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with explained(self.path):
            return self.db.execute(sql, parameters).fetchall()

    def write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self.transaction():
            self.db.conn.executemany(sql, rows)

    def setting(self, name: str, default: Any = None) -> Any:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(found[0][0]) if found else default

    def set_setting(self, name: str, value: object) -> None:
        self.write("REPLACE INTO settings VALUES (?, ?)", [(name, json.dumps(value))])
