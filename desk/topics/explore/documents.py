"""What each document holds of each topic, and the documents that hold most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from desk.errors import DeskError
from desk.formats.sheets import SheetCell, write_csv
from desk.topics.care import check_exportable, may_show, title_of
from desk.topics.corpus import Corpus, Document
from desk.topics.explore.fit import Fit, Profile
from desk.topics.informal.cleaning import scrubbed, split_words
from desk.topics.store import TopicStore

TOP_ARTICLES = 10
_LOOKED_AT = 20  # documents for each one listed, since copies are passed over
_PASSAGE = 320  # characters


@dataclass(frozen=True, eq=False)
class Holdings:
    """By document number."""

    topics: NDArray[np.float16]  # each topic's share of the document's words
    sizes: NDArray[np.int32]
    dates: list[date | None]
    groups: dict[str, list[str]]

    def shares(self, profile: Profile) -> NDArray[np.float64]:
        """NaN for a document with no word that the model counted, which is not a share of 0."""
        held = self.topics[:, [part - 1 for part in profile.parts]].sum(axis=1, dtype=np.float64)
        return np.where(self.sizes > 0, held.clip(max=1), np.nan)


@dataclass(frozen=True)
class Article:
    number: int
    id: str
    title: str
    source: str
    url: str
    share: float
    passage: str  # where it speaks most of the topic


def load_holdings(store: TopicStore, fit: Fit) -> Holdings:
    topics, sizes = (store.part(fit.run.id, name) for name in ("document_topics", "document_sizes"))
    if sizes is None:
        raise DeskError("This run was saved by an earlier release. Find its documents first.")
    sizes = np.where(topics.any(axis=1), sizes, 0)
    return Holdings(topics, sizes, store.dates(fit.corpus.id), store.groups(fit.corpus.id))


def top_articles(
    store: TopicStore, corpus: Corpus, holdings: Holdings, profile: Profile
) -> list[Article]:
    """Those of a corpus that needs care have no ID or link, and must go behind a click."""
    shares, sizes = np.nan_to_num(holdings.shares(profile)), holdings.sizes
    # A text of five words may be all one topic by chance, so a short one counts for less.
    scores = shares * sizes / (sizes + max(float(np.median(sizes)), 1))
    best = np.argsort(-scores, kind="stable")[: TOP_ARTICLES * _LOOKED_AT]
    found: dict[tuple[str, str], Article] = {}
    for number in best[scores[best] > 0].tolist():
        document = store.document(corpus.id, number)
        if corpus.needs_care or may_show(corpus, document):
            passage = _passage(document, profile)
            source_id, url = ("", "") if corpus.needs_care else (document.id, document.url)
            title, share = title_of(corpus, document, number), float(shares[number])
            article = Article(number, source_id, title, document.source, url, share, passage)
            found.setdefault((document.title, passage), article)
        if len(found) == TOP_ARTICLES:
            break
    return sorted(found.values(), key=lambda each: -each.share)


def _passage(document: Document, profile: Profile) -> str:
    phrases = [f" {' '.join(split_words(word))} " for word in profile.makeup.weights]

    def hits(text: str) -> int:
        words = f" {' '.join(split_words(text))} "
        return sum(phrase in words for phrase in phrases)

    pieces = (piece for text in document.paragraphs for piece in _pieces(scrubbed(text)))
    return max(pieces, key=hits, default="")


def _pieces(text: str) -> Iterator[str]:
    """Stretches short enough to list, cut between words, with a mark where text was left out."""
    start = 0
    while start < len(text):
        end = text.find(" ", start + _PASSAGE)
        end = len(text) if end < 0 else end
        piece = text[start:end][: 2 * _PASSAGE].strip()
        yield ("… " if start else "") + piece + (" …" if end < len(text) else "")
        start = end


def write_document_topics(
    store: TopicStore, fit: Fit, profiles: Sequence[Profile], path: Path
) -> None:
    """A row for each document and a column for each topic. A distressing document has no row."""
    corpus = fit.corpus
    check_exportable(corpus)
    check_exportable(store.corpus(corpus.id))  # it may have been marked since the run was opened
    holdings = load_holdings(store, fit)
    columns = [holdings.shares(profile).astype(np.float32) for profile in profiles]

    def rows() -> Iterator[list[SheetCell]]:
        for number, each in enumerate(store.documents(corpus.id)):
            if may_show(corpus, each):
                groups = [values[number] for values in holdings.groups.values()]
                counted = holdings.sizes[number] > 0
                shares = [round(float(c[number]), 4) if counted else None for c in columns]
                yield [each.id, each.title, str(each.date or ""), *groups, each.url, *shares]

    about = ["id", "title", "date", *holdings.groups, "url"]
    write_csv(path, [*about, *(profile.heading for profile in profiles)], rows())
