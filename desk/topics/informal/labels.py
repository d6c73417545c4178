"""Which categories each topic belongs to: what seed words suggest, and what people decided."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from desk.topics.informal.cleaning import as_term
from desk.topics.informal.clusters import SAME_CLUSTER, Membership, best_matches
from desk.topics.informal.label_sets import Category, LabelSet
from desk.topics.informal.space import Space


class LabelState(StrEnum):
    SUGGESTED = "suggested"
    CONFIRMED = "confirmed"
    CARRIED = "carried over"  # confirmed on the matching topic of an earlier run
    REJECTED = "rejected"


TopicAndCategory = tuple[int, str]  # a topic's id and a category's key
Decisions = dict[TopicAndCategory, LabelState]


@dataclass(frozen=True)
class Label:
    category: Category
    state: LabelState
    seeds: tuple[str, ...]  # the category's seed words that the topic holds, if it was suggested

    @property
    def by_a_person(self) -> bool:
        return self.state is not LabelState.SUGGESTED

    def __str__(self) -> str:
        # The state comes first, where a narrow column cannot cut it off.
        state = "" if self.state is LabelState.CONFIRMED else f"{self.state.capitalize()}: "
        return state + self.category.name


@dataclass(frozen=True)
class Labeling:
    label_set: LabelSet
    suggestions: Mapping[TopicAndCategory, tuple[str, ...]]
    decisions: Decisions

    def of(self, topic_id: int) -> list[Label]:
        """The topic's labels, in the set's order. A person's decision outranks a suggestion."""
        labels = []
        for category in self.label_set.categories:
            pair = (topic_id, category.key)
            unasked = LabelState.SUGGESTED if pair in self.suggestions else LabelState.REJECTED
            if (state := self.decisions.get(pair, unasked)) is not LabelState.REJECTED:
                labels.append(Label(category, state, self.suggestions.get(pair, ())))
        return labels


def known_seeds(space: Space, category: Category) -> dict[int, str]:
    """The seed words that have a vector, by row."""
    return {space.rows[term]: s for s in category.seeds if (term := as_term(s)) in space.rows}


def matching_topics(
    space: Space, membership: Membership, old_terms: list[str], old_membership: Membership
) -> dict[int, int]:
    """The id in an earlier run of each topic that is still, for the most part, the same."""
    old = dict(zip(old_terms, old_membership.tolist(), strict=True))
    theirs = np.array([old.get(term, 0) for term in space.terms], np.int32)
    both = theirs > 0  # a word that only one run knows is no sign that a topic has changed
    if not both.any():
        return {}
    matches, overlaps = best_matches(membership[both], theirs[both], space.counts[both])
    return {int(at) + 1: int(matches[at]) for at in np.flatnonzero(overlaps > SAME_CLUSTER)}


def carried(
    decisions: Mapping[TopicAndCategory, LabelState], matches: Mapping[int, int]
) -> Decisions:
    """An earlier run's decisions, moved to the topics that match."""
    new_ids = {old: new for new, old in matches.items()}
    return {
        (new_ids[old], key): state if state is LabelState.REJECTED else LabelState.CARRIED
        for (old, key), state in decisions.items()
        if old in new_ids
    }
