"""Everything that people do, as events that are only ever added.

An event belongs to a register of its subject, such as a piece's text or its assignee, and names
the events that it replaces as its parents. A register's heads are the events that nothing
replaces. Two laptops merge by taking the union; two heads mean a conflict, and no clock
decides it.
"""

import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from typing import Any, Generic, TypeVar, cast

import msgspec

from desk.errors import DeskError
from desk.newsroom.events import KINDS, Body
from desk.newsroom.store import Store

STUDENT, EDITOR = "student", "editor"
MAX_EVENT = 2_000_000  # characters; a hand-off with a larger one is refused

B_co = TypeVar("B_co", bound=Body, covariant=True)
B = TypeVar("B", bound=Body)


@dataclass(frozen=True)
class Person:
    """A label for the history. It is a newsroom convention, not a login."""

    name: str
    role: str

    @property
    def is_editor(self) -> bool:
        return self.role == EDITOR


@dataclass(frozen=True, slots=True)
class Event(Generic[B_co]):
    id: str
    subject: str  # a piece's id, or a house style's
    register: str
    parents: tuple[str, ...]
    author: str
    role: str
    at: str  # UTC, for display only
    body: B_co

    @property
    def kind(self) -> str:
        return self.body.kind

    @property
    def local_time(self) -> datetime:
        return datetime.fromisoformat(self.at).astimezone()


def event_from(row: Mapping[str, Any]) -> Event[Body]:
    """Raises ValueError if the row is not an event of a known kind, with all of its fields."""
    try:
        body = msgspec.json.decode(row["body"], type=KINDS[row["kind"]])
        parents = msgspec.json.decode(row["parents"], type=tuple[str, ...])
    except (KeyError, msgspec.DecodeError) as error:
        raise ValueError("not an event") from error
    names = (row["id"], row["subject"], row["register"])
    return Event(*names, parents, row["author"], row["role"], row["at"], body)


def new_event(
    person: Person, subject: str, body: B, replaces: Iterable[Event[Body]] = (), register: str = ""
) -> Event[B]:
    """An event that is not yet in any store."""
    parents = tuple(sorted(event.id for event in replaces))
    at = datetime.now(UTC).isoformat(timespec="microseconds")
    register = register or body.register
    return Event(uuid.uuid4().hex, subject, register, parents, person.name, person.role, at, body)


def add_events(store: Store, events: Iterable[Event[Body]]) -> None:
    rows = list(map(_row_of, events))
    if any(sum(map(len, row.values())) > MAX_EVENT for row in rows):
        raise DeskError("That is far too long to keep. Shorten it.")
    store.insert("events", rows)


def append(
    store: Store, person: Person, subject: str, body: B, replaces: Iterable[Event[Body]] = ()
) -> Event[B]:
    event = new_event(person, subject, body, replaces)
    add_events(store, [event])
    return event


def histories(store: Store, subjects: Collection[str]) -> dict[str, list[Event[Body]]]:
    """Each subject's events, oldest first, and never a child before its parent."""
    found: dict[str, list[Event[Body]]] = {subject: [] for subject in subjects}
    for row in store.select_among("events", "subject", subjects):
        found[row["subject"]].append(event_from(row))
    return {subject: _in_order(events) for subject, events in found.items()}


def events_of(store: Store, subject: str) -> list[Event[Body]]:
    return histories(store, [subject])[subject]


def events_of_kinds(store: Store, *kinds: type[Body]) -> list[Event[Body]]:
    """From the whole store, by their clocks."""
    rows = store.select_among("events", "kind", [each.kind for each in kinds])
    return sorted(map(event_from, rows), key=lambda event: (event.at, event.id))


def latest_mark(store: Store) -> int:
    """A place in this store's history, for `events_since`."""
    return int(store.select("events", "coalesce(max(rowid), 0) AS mark")[0]["mark"])


def events_since(store: Store, mark: int) -> list[Event[Body]]:
    """Those that were made here, or arrived here, after the mark was taken."""
    return list(map(event_from, store.select("events", where="rowid > ?", values=[mark])))


def subjects_since(store: Store, mark: int) -> set[str]:
    return {row["subject"] for row in store.select("events", "subject", "rowid > ?", [mark])}


def copy_events(source: Store, target: Store, subjects: Collection[str] | None = None) -> list[str]:
    """Adds those that the target lacks, as they were written, and returns their subjects.

    Raises ValueError if the two stores disagree about an event.
    """
    rows = (
        source.select("events")
        if subjects is None
        else source.select_among("events", "subject", subjects)
    )
    held = target.select_among("events", "id", [row["id"] for row in rows])
    known = {row["id"]: row for row in held}
    if any(known.get(row["id"], row) != row for row in rows):
        raise ValueError("two different events have one id")
    new = [row for row in rows if row["id"] not in known]
    target.insert("events", new)
    return [row["subject"] for row in new]


def of_kind(events: Iterable[Event[Body]], kind: type[B]) -> list[Event[B]]:
    return [cast("Event[B]", event) for event in events if type(event.body) is kind]


def heads(events: Iterable[Event[B]], register: str) -> list[Event[B]]:
    own = [event for event in events if event.register == register]
    replaced = {parent for event in own for parent in event.parents}
    return [event for event in own if event.id not in replaced]


def _row_of(event: Event[Body]) -> dict[str, str]:
    return {
        "id": event.id,
        "subject": event.subject,
        "register": event.register,
        "kind": event.kind,
        "parents": msgspec.json.encode(event.parents).decode(),
        "author": event.author,
        "role": event.role,
        "at": event.at,
        "body": msgspec.json.encode(event.body).decode(),
    }


def _in_order(events: Sequence[Event[Body]]) -> list[Event[Body]]:
    """Parents decide, whatever the clocks said. Raises ValueError if the history loops."""
    if len(events) < 2:
        return list(events)
    by_id = {event.id: event for event in events}
    sorter = TopologicalSorter({event.id: by_id.keys() & event.parents for event in events})
    sorter.prepare()
    ready: list[tuple[str, str]] = []
    ordered = []
    while sorter.is_active():
        for each in sorter.get_ready():
            heappush(ready, (by_id[each].at, each))
        ordered.append(by_id[heappop(ready)[1]])
        sorter.done(ordered[-1].id)
    return ordered
