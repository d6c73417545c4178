"""How a story that opens with a given lede usually goes on, judging by articles like it."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from desk.errors import DeskError
from desk.topics.care import may_show
from desk.topics.corpus import Document
from desk.topics.store import TopicStore
from desk.topics.structure.cues import Array
from desk.topics.structure.results import Results, chosen_run

_NEIGHBORS = 60
_STEPS = 6
_EXAMPLES = 2
_USUAL = 0.15  # of similar articles; a rarer type is not a step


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
            if (corpus := store.assessed(run.corpus_id)).needs_care:
                raise DeskError(
                    f"“{corpus.name}” may hold distressing text, so it is not used as a model for "
                    "stories. In the Topics tab, choose a Story structure run on news articles."
                )
        if not self._results or self._results.run != run:
            self._results = Results(self._path, run)
        return outline_for(self._results, lede)


def outline_for(results: Results, lede: str) -> Outline:
    names, types, confidence = results.names(), results.types, results.part("confidence")
    bodies = _similar_bodies(results, lede)
    orders = [types[body].tolist() for body in bodies.values()]
    steps: list[Step] = []
    used: set[int] = set()
    # Each step is the type that most often comes first among those not yet in the outline.
    while len(steps) < _STEPS:
        votes = Counter(t for order in orders for t in [t for t in order if t not in used][:1])
        if not votes:
            break
        t = votes.most_common(1)[0][0]
        used.add(t)
        share = sum(t in order for order in orders) / len(orders)
        if share >= _USUAL:
            steps.append(Step(names[t], share, _examples(results, bodies, t, confidence)))
    return Outline(f"{results.corpus().name} (run {results.run.id})", steps)


def _similar_bodies(results: Results, lede: str) -> dict[int, Array]:
    """The paragraphs after the lede, by article, nearest article first.

    Near means on the same topics, and above all with a lede of the same type. Captions, bylines
    and the like are passed over, so an article's lede is its first paragraph of prose.
    """
    tagging = results.fitted.tag(Document("", " ".join(lede.split()).removesuffix(".") + "."))
    wanted = [t for t, each in enumerate(results.summary["types"]) if each["is_prose"]]
    prose = np.flatnonzero(np.isin(results.types, wanted))
    starts = np.searchsorted(prose, results.starts)
    longer = np.flatnonzero(np.diff(starts) > 1)
    topics = results.part("document_topics")[longer]
    closeness = np.sqrt(topics, dtype=np.float32) @ np.sqrt(tagging.topics)
    closeness += 0.25 * (results.types[prose[starts[longer]]] == tagging.types[0])
    nearest = longer[np.argsort(-closeness, kind="stable")[:_NEIGHBORS]].tolist()
    return {number: prose[starts[number] + 1 : starts[number + 1]] for number in nearest}


def _examples(
    results: Results, bodies: dict[int, Array], t: int, confidence: Array
) -> list[Example]:
    """Sure paragraphs, from the nearest articles."""
    candidates = []
    for rank, (number, body) in enumerate(bodies.items()):
        sureness = np.where(results.types[body] == t, np.minimum(confidence[body], 0.9), -1)
        if sureness.max() >= 0:
            score = float(sureness.max()) - 0.3 * rank / len(bodies)
            candidates.append((-score, number, body[sureness.argmax()] - results.starts[number]))
    corpus = results.corpus()
    documents = ((results.document(number), place) for _, number, place in sorted(candidates))
    examples = (
        Example(document.paragraphs[place], document.title or document.id)
        for document, place in documents
        if may_show(corpus, document)
    )
    return list(islice(examples, _EXAMPLES))
