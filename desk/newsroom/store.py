"""An open newsroom store. The functions beside this file do the work on it."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

from desk.errors import DeskError, Progress, no_progress
from desk.formats.database import explained, open_database, transaction
from desk.formats.files import reading
from desk.newsroom.schema import newsroom_format
from desk.paths import data_folder

SUFFIX = ".ledes"
HANDOFF_SUFFIX = ".handoff"
INVENTED = "invented"  # a setting of the sample week's store, and of its hand-offs
_BULK = 100  # rows
_STEPS = 20_000  # of SQLite's, between looks at whether an answer is still wanted
RowByName = dict[str, Any]
Values = Sequence[object] | dict[str, object]


class WrongStore(DeskError):
    """Real reports and invented ones must not land in one store."""

    def __init__(self, name: str, invented: bool) -> None:
        holds, store = ("the sample week", "real") if invented else ("real reports", "invented")
        super().__init__(f"{name} holds {holds}, and this newsroom file is for {store} reports.")
        self.invented = invented


def default_store() -> Path:
    return data_folder() / f"newsroom{SUFFIX}"


def refuse_to_replace_a_store(store: "Store", path: Path) -> None:
    if path.exists() and (path.suffix.lower() == SUFFIX or path.samefile(store.path)):
        raise DeskError(
            f"{path.name} is a newsroom file, and is never replaced. Choose another name."
        )


def refuse_to_replace_work(store: "Store", path: Path) -> None:
    """An export never takes the place of a store, a hand-off or a backup, whatever its name."""
    refuse_to_replace_a_store(store, path)
    if path.is_file() and (path.suffix.lower() == HANDOFF_SUFFIX or is_database(path)):
        raise DeskError(
            f"{path.name} is a hand-off or a newsroom file, and is never replaced. Choose "
            "another name."
        )


def is_database(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


class Store:
    """For use on one thread; background work opens its own."""

    def __init__(
        self, path: Path, *, create: bool = False, progress: Progress = no_progress
    ) -> None:
        self.path = path
        self.db = open_database(path, newsroom_format(progress), create=create, progress=progress)
        from desk.newsroom.upkeep import bring_up_to_date  # deferred: it needs this module

        try:
            bring_up_to_date(self, progress)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    def reopen(self) -> None:
        """For a file that has been replaced. If the new one cannot be opened, nothing changes."""
        old, self.db = self.db, Store(self.path).db
        old.close()

    def stop_reading_when(self, unwanted: Callable[[], bool]) -> None:
        """Lets another thread cut a long query short."""
        self.db.conn.set_progress_handler(unwanted, _STEPS)

    @property
    def was_written(self) -> bool:
        """Whether this connection has changed any row."""
        return bool(self.db.conn.total_changes)

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self.db, self.path)

    def select(
        self, table: str, columns: str = "*", where: str | None = None, values: Values = ()
    ) -> list[RowByName]:
        with explained(self.path):
            return list(self.db.table(table).rows_where(where, values, select=columns))

    def select_among(
        self, table: str, column: str, wanted: Collection[object], columns: str = "*"
    ) -> list[RowByName]:
        """The rows that have any of these values in a column."""
        among = f"{column} IN (SELECT value FROM json_each(?))"
        return self.select(table, columns, among, [json.dumps(list(wanted))]) if wanted else []

    def insert(
        self, table: str, rows: Sequence[Mapping[str, object]], *, replace: bool = False
    ) -> None:
        """Every row has the same columns, in the same order."""
        if len(rows) >= _BULK:  # sqlite-utils looks at each value, which slows a bulk approval
            names, marks = ", ".join(rows[0]), ", ".join("?" * len(rows[0]))
            statement = (
                f"{'REPLACE' if replace else 'INSERT'} INTO {table} ({names}) VALUES ({marks})"
            )
            self.write(statement, [tuple(row.values()) for row in rows])
        elif rows:
            with self.transaction():
                self.db.table(table).insert_all(map(dict, rows), replace=replace)

    def delete(self, table: str, where: str | None = None, values: Values = ()) -> None:
        with self.transaction():
            self.db.table(table).delete_where(where, values)

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """For a query that joins or adds up tables."""
        with explained(self.path):
            return self.db.execute(sql, parameters).fetchall()

    def write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """For the bulk path."""
        with self.transaction():
            self.db.conn.executemany(sql, rows)

    def setting(self, name: str, default: Any = None) -> Any:
        found = self.select("settings", "value", "name = ?", [name])
        return json.loads(found[0]["value"]) if found else default

    def set_setting(self, name: str, value: object) -> None:
        self.insert("settings", [{"name": name, "value": json.dumps(value)}], replace=True)

    @property
    def is_sample(self) -> bool:
        return bool(self.setting(INVENTED))

    def refuse_real_reports(self) -> None:
        """The sample week is loaded before its store is marked, and nothing is loaded after."""
        if self.is_sample:
            raise WrongStore("This LAPD file", invented=False)
