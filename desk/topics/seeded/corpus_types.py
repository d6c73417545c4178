"""The newsroom's seeded types on one corpus: fitting them, and moving a paragraph."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np

from desk.errors import DeskError
from desk.formats.sheets import SheetCell
from desk.formats.text import counted
from desk.topics.care import WITHHELD, check_exportable, may_show
from desk.topics.corpus import Corpus, Document
from desk.topics.seeded.model import SeededModel, fit
from desk.topics.seeded.sets import TypeSet, load_set, save_set
from desk.topics.seeded.terms import stem_of, tokens_of
from desk.topics.store import TopicStore

PARAGRAPH_HEADER = ("Document", "Paragraph", "Type", "Text")
_SAMPLE = 5000  # paragraphs; more teach the types nothing further
_LEARNED = 12


@dataclass(frozen=True)
class TypeInCorpus:
    name: str
    share: float  # of the paragraphs
    learned: list[str]  # the words that mark it in this corpus


def sample_of(store: TopicStore, corpus: Corpus) -> list[Document]:
    """Documents spread evenly over the corpus."""
    step = max(ceil(corpus.paragraphs / _SAMPLE), 1)
    return [store.document(corpus.id, number) for number in range(0, corpus.documents, step)]


def fit_to_corpus(store: TopicStore, corpus: Corpus, types: TypeSet | None = None) -> SeededModel:
    return fit(types or load_set(store), sample_of(store, corpus))


def overview(model: SeededModel, documents: list[Document]) -> list[TypeInCorpus]:
    words = [Counter[str]() for _ in model.types.types]
    sizes = np.zeros(len(words))
    for document in documents:
        for text, t in zip(document.paragraphs, model.tag(document.paragraphs), strict=True):
            if t is not None:
                sizes[t] += 1
                # Only words in lower case, so that nobody's name stands beside "The suspect".
                lower = {word for word in tokens_of(text) if word.islower() and len(word) > 1}
                words[t].update(word for word in lower if stem_of(word)[1] == 1)
    everywhere = sum(words, Counter[str]())

    def distinctive(held: Counter[str]) -> list[str]:
        share = held.total() / max(everywhere.total(), 1)
        scores = {
            w: n**0.5 * np.log((n + 2) / (everywhere[w] * share + 2)) for w, n in held.items()
        }
        return sorted(scores, key=lambda word: (-scores[word], word))[:_LEARNED]

    return [
        TypeInCorpus(name, float(size / max(sizes.sum(), 1)), distinctive(held))
        for name, size, held in zip(model.types.names, sizes, words, strict=True)
    ]


def move_paragraph(store: TopicStore, corpus: Corpus, number: int, place: int, name: str) -> None:
    """Makes it an example of the type. Documents and paragraphs count from 0."""
    document = store.document(corpus.id, number)
    if not may_show(corpus, document):
        raise DeskError("This document may be distressing, so it cannot be kept as an example.")
    if not 0 <= place < len(document.paragraphs):
        raise DeskError(f"That document has {counted(len(document.paragraphs), 'paragraph')}.")
    if not tokens_of(document.paragraphs[place]):
        raise DeskError("That paragraph has no words, so it can have no type.")
    with store.atomic():
        types = load_set(store)
        save_set(store, types.with_example(document.paragraphs[place], types.number_of(name)))


def paragraph_rows(
    store: TopicStore, corpus: Corpus, model: SeededModel
) -> Iterator[list[SheetCell]]:
    check_exportable(corpus)
    for document in store.documents(corpus.id):
        shown = may_show(corpus, document)
        typed = zip(document.paragraphs, model.tag(document.paragraphs), strict=True)
        for place, (text, t) in enumerate(typed, 1):
            name = None if t is None else model.types.names[t]
            yield [document.id, place, name, text if shown else WITHHELD]
