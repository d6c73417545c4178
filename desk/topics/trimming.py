"""Looking through a corpus before a run, and dropping the documents and lines that do not belong.

Runs point to a corpus's documents by number, so what is left becomes a new corpus.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from pathlib import Path

from desk.errors import DeskError, Progress, no_progress
from desk.topics.care import may_show, title_of
from desk.topics.corpus import Corpus, Document
from desk.topics.filters import DocumentFilters
from desk.topics.store import TopicStore

FEWEST_REPEATS = 3
_PROGRESS_EVERY = 200


@dataclass(frozen=True)
class ListedDocument:
    """A document in a list. `title` gives nothing away where its text may not be shown."""

    number: int
    title: str
    date: date | None
    outlet: str
    section: str
    words: int


@dataclass(frozen=True)
class Repeated:
    """A paragraph that comes word for word again and again, such as "Advertisement"."""

    text: str
    times: int
    documents: int
    may_show: bool


def list_documents(
    store_path: Path, corpus: Corpus, word: str = "", most: int | None = None
) -> list[ListedDocument]:
    """In order. With `word`, only those that have it in their text, title, outlet or section."""
    wanted = DocumentFilters(word=word)

    def matches(each: Document) -> bool:
        return not wanted.objection(replace(each, title=f"{each.title}\n{each.source}"))

    with TopicStore(store_path) as store:
        found = ((n, each) for n, each in enumerate(store.documents(corpus.id)) if matches(each))
        return [
            ListedDocument(
                n, title_of(corpus, d, n), d.date, d.outlet, d.section, len(d.text.split())
            )
            for n, d in islice(found, most)
        ]


def repeated_lines(
    store_path: Path, corpus: Corpus, fewest: int = FEWEST_REPEATS, progress: Progress = no_progress
) -> list[Repeated]:
    """The paragraphs that are in at least `fewest` documents, the commonest first."""
    # Counted by hash, so that only the text of those that repeat is held.
    times: Counter[int] = Counter()
    documents: Counter[int] = Counter()
    texts: dict[int, str] = {}
    with TopicStore(store_path) as store:
        for _, document in _with_progress(store, corpus, progress):
            paragraphs = document.paragraphs
            times.update(map(hash, paragraphs))
            for paragraph in dict.fromkeys(paragraphs):
                documents[key := hash(paragraph)] += 1
                if documents[key] == fewest:
                    texts[key] = paragraph
    found = [
        Repeated(text, times[key], documents[key], may_show(corpus, Document("", text)))
        for key, text in texts.items()
    ]
    return sorted(found, key=lambda line: -line.times)


def trim(
    store_path: Path,
    corpus: Corpus,
    numbers: Collection[int],
    lines: Collection[str],
    name: str = "",
    progress: Progress = no_progress,
) -> Corpus:
    """A copy without these documents and paragraphs. A document left with no text goes too."""
    numbers, lines = set(numbers), set(lines)
    if unknown := [number for number in numbers if not 0 <= number < corpus.documents]:
        raise DeskError(
            f"“{corpus.name}” has no document {min(unknown) + 1}. It has {corpus.documents:,}."
        )

    def left(store: TopicStore) -> Iterator[Document]:
        kept = 0
        for number, document in _with_progress(store, corpus, progress):
            paragraphs = [each for each in document.paragraphs if each not in lines]
            if paragraphs and number not in numbers:
                kept += len(paragraphs)
                yield replace(document, text="\n\n".join(paragraphs))
        if kept == corpus.paragraphs:
            raise DeskError("Nothing was dropped. A line has to match a whole paragraph exactly.")
        if not kept:
            raise DeskError("That would drop every document, so no corpus was made.")

    with TopicStore(store_path) as store:
        name = name.strip() or f"{corpus.name.removesuffix(', trimmed')}, trimmed"
        return store.add_corpus(store.free_name(name), left(store), like=corpus)


def _with_progress(
    store: TopicStore, corpus: Corpus, progress: Progress
) -> Iterator[tuple[int, Document]]:
    for number, document in enumerate(store.documents(corpus.id)):
        if number % _PROGRESS_EVERY == 0:
            progress(number / corpus.documents, f"Reading {corpus.name}")
        yield number, document
