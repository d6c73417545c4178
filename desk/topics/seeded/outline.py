"""How stories on a report like this one usually go on, and what a writer's own story lacks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from desk.topics.care import may_show
from desk.topics.corpus import Corpus, Document
from desk.topics.seeded.corpus_types import fit_to_corpus
from desk.topics.seeded.model import SeededModel, fit, read_article
from desk.topics.seeded.nearest import Openings, index_openings
from desk.topics.seeded.sets import crime_set, load_set
from desk.topics.store import TopicStore

_NEAREST, _FEWEST = 20, 3  # articles
_USUAL = 0.25  # of the near articles; a rarer type is not a step
_SURE = 0.6  # a paragraph that is less surely of its type does not count
_EXAMPLES = 2
NO_CORPUS = "There are no articles to learn from yet. Add a corpus of news in the Topics tab."
GUARDED = (
    "“{name}” may hold distressing text, so it is not used as a model for stories. In the "
    "Topics tab, choose a corpus of news articles."
)
NONE_NEAR = (
    "Too few articles in “{name}” are near to this one, so there is no outline. In the Topics tab, "
    "add or choose a corpus with more stories like it."
)
NO_BODY = "The nearest articles in “{name}” do not go on from their ledes in any usual way."


@dataclass(frozen=True)
class ExampleParagraph:
    text: str
    title: str


@dataclass(frozen=True)
class Step:
    name: str
    advice: str
    articles: int  # of the near ones, how many have such a paragraph after their lede
    examples: list[ExampleParagraph]


@dataclass(frozen=True)
class Outline:
    steps: Sequence[Step] = ()  # in their usual order
    why_none: str = ""
    corpus: str = ""
    near: int = 0  # how many articles it comes from

    def lacking(self, written: Collection[str]) -> list[Step]:
        """`written` names the types that a story has."""
        return [step for step in self.steps if step.name not in written]

    def as_text(self) -> str:
        """To copy. It leaves the examples out, so that nobody else's words can reach a draft."""
        names = ["Lede", *(step.name for step in self.steps)]
        return "\n".join(f"{number}. [{name}]" for number, name in enumerate(names, 1))


class Outliner:
    """Keeps what it has learned of a corpus between reports. For one thread at a time."""

    def __init__(self, store_path: Path) -> None:
        self._path = store_path
        self._fitted: tuple[str, SeededModel] | None = None  # each after its corpus's hash
        self._indexed: tuple[str, Openings] | None = None

    def outline(self, report: str, which: int | None = None) -> tuple[Outline, SeededModel]:
        """From the corpus given, or the one chosen in the Topics tab, with the model to tag by."""
        if not self._path.is_file():
            return Outline(why_none=NO_CORPUS), fit(crime_set())
        with TopicStore(self._path) as store:
            corpus = _chosen_corpus(store, which)
            if corpus is None or corpus.needs_care:
                why = GUARDED.format(name=corpus.name) if corpus else NO_CORPUS
                return Outline(why_none=why), fit(load_set(store))
            types = load_set(store)
            if not self._fitted or (self._fitted[0], self._fitted[1].types) != (corpus.hash, types):
                self._fitted = corpus.hash, fit_to_corpus(store, corpus, types)
            if not self._indexed or self._indexed[0] != corpus.hash:
                self._indexed = corpus.hash, index_openings(store.documents(corpus.id))
            numbers = self._indexed[1].nearest(report, _NEAREST)
            near = [store.document(corpus.id, number) for number in numbers]
        model = self._fitted[1]
        if len(near) < _FEWEST:
            return Outline(why_none=NONE_NEAR.format(name=corpus.name)), model
        steps = _steps(model, corpus, near)
        why = "" if steps else NO_BODY.format(name=corpus.name)
        return Outline(steps, why, corpus.name, len(near)), model


def _chosen_corpus(store: TopicStore, which: int | None) -> Corpus | None:
    held = [each.id for each in store.corpora()]
    chosen = store.preference("corpus")
    return store.assessed(which or (chosen if chosen in held else None)) if held else None


def _steps(model: SeededModel, corpus: Corpus, near: list[Document]) -> list[Step]:
    prose = np.array([each.outline for each in model.types.types])
    bodies = []
    for document in near:
        beliefs = model.beliefs(read_article(document.paragraphs))
        # A byline or a caption is not the lede.
        places = np.flatnonzero(beliefs[:, prose].sum(axis=1) > 0.5)[1:]
        bodies.append((document, places, beliefs[places]))
    found = []
    for t in np.flatnonzero(prose).tolist():
        having = [(d, places, b[:, t]) for d, places, b in bodies if (b[:, t] >= _SURE).any()]
        if len(having) >= _USUAL * len(near):
            examples = [
                ExampleParagraph(
                    document.paragraphs[places[sure.argmax()]], document.title or document.id
                )
                for document, places, sure in having
                if may_show(corpus, document)
            ]
            first = np.median([np.argmax(sure >= _SURE) for *_, sure in having])
            seeded = model.types.types[t]
            found.append(
                (first, Step(seeded.name, seeded.advice, len(having), examples[:_EXAMPLES]))
            )
    return [step for _, step in sorted(found, key=lambda each: each[0])]
