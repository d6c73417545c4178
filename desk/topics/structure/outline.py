"""How a story that opens with a given lede usually goes on, judging by articles like it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from desk.topics.corpus import Document
from desk.topics.store import TopicStore
from desk.topics.structure.cues import Array
from desk.topics.structure.results import Results, chosen_run

_NEIGHBORS = 60
_STEPS = 6
_EXAMPLES = 2


@dataclass(frozen=True)
class Example:
    text: str
    title: str


@dataclass(frozen=True)
class Step:
    name: str
    share: float  # of the similar articles, how many have such a paragraph after their lede
    examples: list[Example]


@dataclass(frozen=True)
class Outline:
    source: str  # the run and its corpus
    steps: list[Step]  # none if the corpus's articles never go past their lede

    def as_text(self) -> str:
        """To copy. It leaves the examples out, so that nobody else's words can reach a draft."""
        names = ["Lede", *(step.name for step in self.steps)]
        return "\n".join(f"{number}. [{name}]" for number, name in enumerate(names, 1))


class Outliner:
    """Keeps the chosen run's arrays between ledes. For one thread at a time."""

    def __init__(self, store_path: Path) -> None:
        self._path = store_path
        self._results: Results | None = None

    def outline(self, lede: str) -> Outline | None:
        """None if there is no structure run to go by."""
        if not self._path.is_file():
            return None
        with TopicStore(self._path) as store:
            run = chosen_run(store)
        if not run:
            return None
        if not self._results or self._results.run != run:
            self._results = Results(self._path, run)
        return outline_for(self._results, lede)


def outline_for(results: Results, lede: str) -> Outline:
    names = results.names()
    neighbors = _similar_articles(results, lede)
    prose = {t for t, each in enumerate(results.summary["types"]) if each["is_prose"]}
    bodies = [[t for t in results.types_of(n)[1:] if t in prose] for n in neighbors]
    confidence = results.part("confidence")
    steps: list[Step] = []
    used: set[int] = set()
    # Each step is the type that most often comes first among those not yet in the outline.
    while len(steps) < _STEPS:
        votes = Counter(next((t for t in body if t not in used), None) for body in bodies)
        del votes[None]
        if not votes:
            break
        t = votes.most_common(1)[0][0]
        assert t is not None
        used.add(t)
        examples = _examples(results, neighbors, t, confidence)
        steps.append(Step(names[t], sum(t in body for body in bodies) / len(bodies), examples))
    return Outline(f"{results.corpus_name()} (run {results.run.id})", steps)


def _similar_articles(results: Results, lede: str) -> list[int]:
    """Those on the nearest topics, above all if they open with the same type of paragraph."""
    tagging = results.fitted.tag(Document("", " ".join(lede.split())))
    closeness = np.sqrt(results.part("document_topics"), dtype=np.float32) @ np.sqrt(tagging.topics)
    closeness += 0.25 * (results.types[results.starts[:-1]] == tagging.types[0])
    longer = np.flatnonzero(np.diff(results.starts) > 1)
    return [int(n) for n in longer[np.argsort(-closeness[longer], kind="stable")[:_NEIGHBORS]]]


def _examples(results: Results, neighbors: list[int], t: int, confidence: Array) -> list[Example]:
    """Sure paragraphs, from the nearest articles."""
    candidates = []
    for rank, number in enumerate(neighbors):
        body = slice(results.starts[number] + 1, results.starts[number + 1])
        sureness = np.where(results.types[body] == t, np.minimum(confidence[body], 0.9), -1)
        if sureness.max() >= 0:
            score = float(sureness.max()) - 0.3 * rank / len(neighbors)
            candidates.append((-score, number, int(sureness.argmax()) + 1))
    examples = []
    for _, number, place in sorted(candidates)[:_EXAMPLES]:
        document = results.document(number)
        examples.append(Example(document.paragraphs[place], document.title or document.id))
    return examples
