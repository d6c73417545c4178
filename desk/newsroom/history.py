"""Everything that people do, as events that are only ever added.

An event belongs to a register of its subject, such as a lede's text or its assignee, and names
the events that it replaces as its parents. A register's heads are the events that nothing
replaces. Two laptops merge by taking the union; two heads mean a conflict, and no clock
decides it.
"""

import json
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from typing import Any

from desk.errors import DeskError
from desk.newsroom.store import Store

STUDENT, EDITOR = "student", "editor"
MAX_EVENT = 2_000_000  # characters; a hand-off with a larger one is refused


@dataclass(frozen=True)
class Person:
    """A label for the history. It is a newsroom convention, not a login."""

    name: str
    role: str

    @property
    def is_editor(self) -> bool:
        return self.role == EDITOR


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    subject: str  # a report's number, or "style:crosstown"
    register: str
    kind: str
    parents: tuple[str, ...]
    author: str
    role: str
    at: str  # UTC, for display only
    body: Mapping[str, Any]

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Event":
        id, subject, register, kind, parents, author, role, at, body = row
        return cls(
            id,
            subject,
            register,
            kind,
            tuple(json.loads(parents)),
            author,
            role,
            at,
            json.loads(body),
        )

    @property
    def local_time(self) -> datetime:
        return datetime.fromisoformat(self.at).astimezone()


def events_of(store: Store, subject: str) -> list[Event]:
    """Oldest first, and never a child before its parent, whatever the clocks said."""
    rows = store.rows("SELECT * FROM events WHERE subject = ?", subject)
    events = {row[0]: Event.from_row(row) for row in rows}
    if len(events) < 2:
        return list(events.values())
    sorter = TopologicalSorter({e.id: events.keys() & e.parents for e in events.values()})
    sorter.prepare()
    ready: list[tuple[str, str]] = []
    ordered = []
    while sorter.is_active():
        for each in sorter.get_ready():
            heappush(ready, (events[each].at, each))
        ordered.append(events[heappop(ready)[1]])
        sorter.done(ordered[-1].id)
    return ordered


def heads(events: Iterable[Event], register: str) -> list[Event]:
    own = [event for event in events if event.register == register]
    replaced = {parent for event in own for parent in event.parents}
    return [event for event in own if event.id not in replaced]


def append(
    store: Store,
    person: Person,
    subject: str,
    register: str,
    kind: str,
    parents: Iterable[str] = (),
    **body: object,
) -> str:
    """Adds an event, and returns its id."""
    at = datetime.now(UTC).isoformat(timespec="microseconds")
    row = (
        uuid.uuid4().hex,
        subject,
        register,
        kind,
        json.dumps(sorted(parents)),
        person.name,
        person.role,
        at,
        json.dumps(body),
    )
    if sum(map(len, row)) > MAX_EVENT:
        raise DeskError("That is far too long to keep. Shorten it.")
    store.write("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [row])
    return row[0]
