"""The paper's findings, for any corpus: where experts' categories and people's topics differ."""

from collections.abc import Sequence
from dataclasses import dataclass

from desk.topics.corpus import counted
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
        return ", ".join(dict.fromkeys(label.state for label in self.labels)) or "no label"


@dataclass(frozen=True)
class Group:
    name: str
    topics: list[Labeled]
    remark: str = ""


@dataclass(frozen=True)
class Findings:
    found: list[Group]  # a group for each category that has a topic
    missing: list[Group]
    joined: list[Group]  # a group for each combination of categories
    outside: list[Group]  # the catch-alls, then the topics with no label

    @property
    def split(self) -> list[Group]:
        return [group for group in self.found if len(group.topics) > 1]

    def sections(self) -> list[tuple[str, str, list[Group]]]:
        """Each heading, with what it means and its groups."""
        whole = [group for group in self.found if len(group.topics) == 1]
        return [
            ("Found in one cluster", "One cluster holds each of these.", whole),
            (
                "Split over several clusters",
                "People draw finer lines than the experts.",
                self.split,
            ),
            ("Clusters that join categories", "People speak of these as one.", self.joined),
            ("Not found", "People may not speak of these, or not in these words.", self.missing),
            ("Outside every category", "What the experts' categories may miss.", self.outside),
        ]

    def summary(self) -> str:
        unconfirmed = sum(
            not any(label.by_a_person for each in group.topics for label in each.labels)
            for group in self.found
        )
        caveat = f" ({unconfirmed} by suggestion only)" if unconfirmed else ""
        joined = sum(len(group.topics) for group in self.joined)
        outside = len({each.topic.id for group in self.outside for each in group.topics})
        return (
            f"Categories found: {len(self.found)} of {len(self.found) + len(self.missing)}"
            f"{caveat}. Split over several clusters: {len(self.split)}. "
            f"Clusters that join categories: {joined}. Clusters outside them all: {outside}."
        )


def findings_of(space: Space, topics: Sequence[Topic], labeling: Labeling) -> Findings:
    categories = labeling.label_set.categories
    under: dict[Category, list[Labeled]] = {category: [] for category in categories}
    joined: dict[str, list[Labeled]] = {}
    unlabeled = []
    for topic in topics:
        labels = labeling.of(topic.id)
        experts = [label for label in labels if not label.category.outside]
        for label in experts or labels:
            under[label.category].append(Labeled(topic, [label]))
        if len(experts) > 1:
            name = " + ".join(label.category.name for label in experts)
            joined.setdefault(name, []).append(Labeled(topic, experts))
        if not labels:
            unlabeled.append(Labeled(topic, []))
    inside = [category for category in categories if not category.outside]
    outside = {each.name: under[each] for each in categories if each.outside}
    return Findings(
        [_group(each.name, under[each]) for each in inside if under[each]],
        [Group(each.name, [], _why_missing(space, each)) for each in inside if not under[each]],
        [_group(*each) for each in joined.items()],
        [_group(*each) for each in [*outside.items(), ("Not labeled yet", unlabeled)] if each[1]],
    )


def _group(name: str, topics: list[Labeled]) -> Group:
    share = sum(each.topic.share for each in topics)
    return Group(name, topics, f"{counted(len(topics), 'cluster')}, {share:.1%} of the words")


def _why_missing(space: Space, category: Category) -> str:
    known = known_seeds(space, category)
    if not category.seeds:
        return "It has no seed words, and no cluster was given this label."
    if not known:
        return "None of its seed words is common in this corpus."
    used = ", ".join(f"{seed} ({space.counts[row]:,})" for row, seed in known.items())
    return f"No cluster has this label. Seed words in the corpus: {used}."
