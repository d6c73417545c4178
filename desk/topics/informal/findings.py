"""The paper's findings, for any corpus: where a label set and the corpus's own topics differ.

None is drawn from a cluster that is unstable or has no label.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from desk.formats.text import counted
from desk.topics.explore.quality import UNSTABLE, grade
from desk.topics.informal.clusters import Topic
from desk.topics.informal.label_sets import Category
from desk.topics.informal.labels import Label, Labeling, known_seeds
from desk.topics.informal.space import Space


@dataclass(frozen=True)
class Labeled:
    """A topic with the labels that put it under some heading."""

    topic: Topic
    labels: list[Label]

    @property
    def status(self) -> str:
        return ", ".join(dict.fromkeys(label.state for label in self.labels))


@dataclass(frozen=True)
class TopicGroup:
    name: str
    topics: list[Labeled]
    remark: str = ""


@dataclass(frozen=True)
class Findings:
    """Until stability is measured there are only matches: nothing is split, joined or outside."""

    found: list[TopicGroup]  # a group for each category that has a topic
    missing: list[TopicGroup]
    joined: list[TopicGroup]  # a group for each combination of categories
    outside: list[TopicGroup]  # the catch-alls
    unstable: list[int]  # the topics that were set aside, by id
    unlabeled: list[int]
    measured: bool

    @property
    def split(self) -> list[TopicGroup]:
        return [group for group in self.found if self.measured and len(group.topics) > 1]

    def sections(self) -> list[tuple[str, str, list[TopicGroup]]]:
        """Each heading, with what it means and its groups."""
        unmatched = ("Not matched", "The corpus may still speak of these.", self.missing)
        if not self.measured:
            return [("Matched so far", "Any of these may prove unstable.", self.found), unmatched]
        whole = [group for group in self.found if len(group.topics) == 1]
        return [
            ("Found in one cluster", "One cluster holds each of these.", whole),
            ("Split over several clusters", "The corpus draws finer lines here.", self.split),
            ("Clusters that join categories", "The corpus uses their words alike.", self.joined),
            unmatched,
            ("Outside every category", "These have only a catch-all label.", self.outside),
        ]

    def summary(self) -> str:
        unconfirmed = sum(
            not any(label.by_a_person for each in group.topics for label in each.labels)
            for group in self.found
        )
        caveat = f" ({unconfirmed} by suggestion only)" if unconfirmed else ""
        total = counted(len(self.found) + len(self.missing), "category", "categories")
        matched = f"The clusters match {len(self.found)} of {total}{caveat}."
        if not self.measured:
            return f"{matched} Findings need stability to be measured."
        joined = sum(len(group.topics) for group in self.joined)
        outside = len({each.topic.id for group in self.outside for each in group.topics})
        remarks = [
            (len(self.split), "category is", "categories are", "split over several clusters"),
            (joined, "cluster joins", "clusters join", "several categories"),
            (outside, "cluster lies", "clusters lie", "outside every category"),
            (len(self.unstable), "cluster is", "clusters are", "set aside as unstable"),
            (len(self.unlabeled), "cluster is", "clusters are", "set aside with no label"),
        ]
        sentences = [
            f"{counted(count, one, many)} {end}." for count, one, many, end in remarks if count
        ]
        return " ".join([matched, *sentences])


def findings_of(
    space: Space, topics: Sequence[Topic], labeling: Labeling, stability: Mapping[int, float] | None
) -> Findings:
    categories = labeling.label_set.categories
    under: dict[Category, list[Labeled]] = {category: [] for category in categories}
    joined: dict[str, list[Labeled]] = {}
    unstable = [each.id for each in topics if stability and grade(stability[each.id]) == UNSTABLE]
    sound = [each for each in topics if each.id not in unstable]
    for topic in sound:
        labels = labeling.of(topic.id)
        proper = [label for label in labels if not label.category.outside]
        for label in proper or labels:
            under[label.category].append(Labeled(topic, [label]))
        if len(proper) > 1:
            name = " + ".join(label.category.name for label in proper)
            joined.setdefault(name, []).append(Labeled(topic, proper))
    inside = [category for category in categories if not category.outside]
    outside = [_group(c.name, under[c]) for c in categories if c.outside and under[c]]
    return Findings(
        [_group(each.name, under[each]) for each in inside if under[each]],
        [
            TopicGroup(each.name, [], _why_missing(space, each))
            for each in inside
            if not under[each]
        ],
        [_group(*each) for each in joined.items()] if stability else [],
        outside if stability else [],
        unstable,
        [each.id for each in sound if not labeling.of(each.id)],
        bool(stability),
    )


def _group(name: str, topics: list[Labeled]) -> TopicGroup:
    share = sum(each.topic.share for each in topics)
    return TopicGroup(name, topics, f"{counted(len(topics), 'cluster')}, {share:.1%} of the words")


def _why_missing(space: Space, category: Category) -> str:
    known = known_seeds(space, category)
    if not category.seeds:
        return "It has no seed words, and no cluster has this label, unstable ones aside."
    if not known:
        return "None of its seed words is common in this corpus."
    used = ", ".join(f"{seed} ({space.counts[row]:,})" for row, seed in known.items())
    return f"The corpus has {used}, but no cluster has this label, unstable ones aside."
