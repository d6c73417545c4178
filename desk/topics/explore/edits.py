"""The names, merges and hidden topics that people gave a run. The run itself never changes."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from desk.errors import DeskError
from desk.topics.store import TopicStore

MAX_NAME = 80


@dataclass(frozen=True)
class Edits:
    """Topics count from 1. Merged topics go by the lowest of their numbers, their leader."""

    names: Mapping[int, str] = field(default_factory=dict)
    merged: Mapping[int, int] = field(default_factory=dict)  # from a topic to its leader
    hidden: frozenset[int] = frozenset()  # leaders

    def leader(self, topic: int) -> int:
        return self.merged.get(topic, topic)

    def parts(self, topic: int) -> tuple[int, ...]:
        leader = self.leader(topic)
        return (leader, *sorted(each for each in self.merged if self.merged[each] == leader))

    def name(self, topic: int) -> str:
        return next((self.names[each] for each in self.parts(topic) if each in self.names), "")

    def renaming(self, topic: int, name: str) -> Self:
        """An empty name brings back the topic's own words."""
        name = " ".join(name.split())
        if len(name) > MAX_NAME:
            raise DeskError(f"A name may have {MAX_NAME} characters at most.")
        if name:
            return replace(self, names={**self.names, self.leader(topic): name})
        parts = self.parts(topic)
        return replace(self, names={n: was for n, was in self.names.items() if n not in parts})

    def merging(self, topics: Collection[int]) -> Self:
        if len(set(topics)) < 2:
            raise DeskError("Choose two or more to merge.")
        leader, *others = sorted({part for topic in topics for part in self.parts(topic)})
        merged = {**self.merged, **dict.fromkeys(others, leader)}
        return replace(self, merged=merged, hidden=self.hidden - {leader, *others})

    def separating(self, topic: int) -> Self:
        leader = self.leader(topic)
        return replace(self, merged={n: to for n, to in self.merged.items() if to != leader})

    def hiding(self, topics: Collection[int], hidden: bool = True) -> Self:
        leaders = set(map(self.leader, topics))
        return replace(self, hidden=self.hidden | leaders if hidden else self.hidden - leaders)


def load_edits(store: TopicStore, run_id: int) -> Edits:
    return Edits(
        dict(store.note(run_id, "topic names", [])),
        dict(store.note(run_id, "merged topics", [])),
        frozenset(store.note(run_id, "hidden topics", [])),
    )


def edit(store: TopicStore, run_id: int, change: Callable[[Edits], Edits]) -> Edits:
    """Makes the change to what is saved now, since another window may have written."""
    with store.atomic():
        edits = change(load_edits(store, run_id))
        store.set_note(run_id, "topic names", list(edits.names.items()))
        store.set_note(run_id, "merged topics", list(edits.merged.items()))
        store.set_note(run_id, "hidden topics", sorted(edits.hidden))
    return edits
