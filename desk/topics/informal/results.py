"""An open run: its clusters as people have merged, named and labeled them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from desk.topics.corpus import Corpus
from desk.topics.explore.edits import Edits
from desk.topics.explore.fit import WEIGHED_WORDS, Fit, Makeup, weakest
from desk.topics.explore.quality import UNSTABLE, grade, steadiness
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.clusters import ErrorCurve, Membership, Topic, topic_of_rows, true_knee
from desk.topics.informal.findings import Findings, findings_of
from desk.topics.informal.label_sets import LabelSet
from desk.topics.informal.labels import Decisions, Labeling
from desk.topics.informal.peers import Method
from desk.topics.informal.settings import SMALL_CORPUS
from desk.topics.informal.space import Space
from desk.topics.informal.suggestions import suggest
from desk.topics.runs import Run


@dataclass(eq=False)
class Results:
    """Holds no connection, so it may be loaded on one thread and used on another."""

    run: Run
    corpus: Corpus
    space: Space
    membership: Membership  # as the model left it
    proper_names: frozenset[str]
    label_set: LabelSet
    decisions: Decisions
    edits: Edits
    coherence: list[float | None] | None
    stability: list[float] | None
    curve: ErrorCurve | None
    random_curve: ErrorCurve | None
    points: list[list[float]] | None
    peers: list[Method] | None
    labeling: Labeling = field(init=False)
    _made: dict[tuple[int, ...], Topic] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.relabel()

    def relabel(self) -> None:
        """Call when `edits` or `decisions` have changed."""
        leaders = np.array([self.edits.leader(n) for n in range(self.count + 1)], np.int32)
        sound = [each for each in self.topics if grade(self.stability_of(each)) != UNSTABLE]
        # A leader's own decisions come last, so that they outrank those made on its other parts.
        ordered = sorted(self.decisions.items(), reverse=True)
        self.labeling = Labeling(
            self.label_set,
            suggest(self.space, leaders[self.membership], sound, self.label_set, self.proper_names),
            {(self.edits.leader(topic), key): state for (topic, key), state in ordered},
        )

    @property
    def count(self) -> int:
        """How many clusters the model made."""
        return int(self.membership.max())

    @property
    def topics(self) -> list[Topic]:
        """In order of id, without the hidden ones."""
        gone = {*self.edits.merged, *self.edits.hidden}
        return [self.topic(n) for n in range(1, self.count + 1) if n not in gone]

    @property
    def is_small(self) -> bool:
        return bool(self.run.figures["Words"] < SMALL_CORPUS)

    @property
    def knee(self) -> int | None:
        return (
            true_knee(self.curve, self.random_curve) if self.curve and self.random_curve else None
        )

    @property
    def fit(self) -> Fit:
        facts = (self.count, self._makeup, self.coherence, self.stability)
        return Fit(self.run, self.corpus, "cluster", *facts)

    def topic(self, topic_id: int) -> Topic:
        """Together with those that it was merged with."""
        return self._joined(self.edits.parts(topic_id))

    def topic_of(self, row: int) -> Topic:
        return self.topic(int(self.membership[row]))

    def title(self, topic: Topic, words: int = 3) -> str:
        return self.edits.name(topic.id) or topic.summary(words)

    def stability_of(self, topic: Topic) -> float | None:
        return weakest(self.stability, self.edits.parts(topic.id))

    def steadiness(self, topic: Topic) -> str:
        return steadiness(self.stability_of(topic))

    def labels_text(self, topic: Topic) -> str:
        return "; ".join(map(str, self.labeling.of(topic.id)))

    def findings(self) -> Findings:
        """With the steadiest topics first under each heading."""
        stability = {topic.id: self.stability_of(topic) or 0 for topic in self.topics}
        topics = sorted(self.topics, key=lambda topic: -stability[topic.id])
        return findings_of(self.space, topics, self.labeling, stability if self.stability else None)

    def _joined(self, parts: tuple[int, ...]) -> Topic:
        if parts not in self._made:
            rows = np.flatnonzero(np.isin(self.membership, parts))
            self._made[parts] = topic_of_rows(self.space, parts[0], rows)
        return self._made[parts]

    def _makeup(self, parts: Sequence[int]) -> Makeup:
        topic = self._joined(tuple(parts))
        total = sum(topic.content.values())
        heaviest = list(topic.content.items())[:WEIGHED_WORDS]
        return Makeup(
            {spoken(term): count / total for term, count in heaviest},
            list(map(spoken, topic.headline)),
            topic.share,
            self.labels_text(topic) or "No label",
        )
