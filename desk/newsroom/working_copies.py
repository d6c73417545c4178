"""What autosave keeps between revisions."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec

from desk.newsroom.events import Field
from desk.newsroom.history import Person
from desk.newsroom.store import Store


class WorkingCopy(NamedTuple):
    piece: str
    field: Field
    text: str
    parents: tuple[str, ...]  # the revisions that it was typed over
    person: Person


def working_copies(store: Store, ids: Collection[str] | None = None) -> list[WorkingCopy]:
    """Those of these pieces, or of all. Raises ValueError if a row is out of shape."""
    rows = (
        store.select("working_copies")
        if ids is None
        else store.select_among("working_copies", "id", ids)
    )
    return [
        WorkingCopy(
            row["id"],
            Field(row["field"]),
            row["text"],
            msgspec.json.decode(row["parents"], type=tuple[str, ...]),
            Person(row["author"], row["role"]),
        )
        for row in rows
    ]


def save_copies(store: Store, copies: Iterable[WorkingCopy]) -> None:
    rows = [
        {
            "id": copy.piece,
            "field": copy.field.value,
            "text": copy.text,
            "parents": msgspec.json.encode(copy.parents).decode(),
            "author": copy.person.name,
            "role": copy.person.role,
        }
        for copy in copies
    ]
    store.insert("working_copies", rows, replace=True)


def discard_copies(store: Store, copies: Iterable[WorkingCopy]) -> None:
    for copy in copies:
        store.delete("working_copies", "id = ? AND field = ?", [copy.piece, copy.field.value])


def copies_by_piece(store: Store, ids: Collection[str]) -> dict[str, list[WorkingCopy]]:
    found: dict[str, list[WorkingCopy]] = {each: [] for each in ids}
    for copy in working_copies(store, ids):
        found[copy.piece].append(copy)
    return found
