"""The paper's model with seeds: each type has a topic of its own, which its seeds start.

A word of a paragraph comes from its type's topic or from the language at large. Seeds and examples
are the topics' prior counts. A few steps of EM then add the corpus's words to them, so a type
learns words that nobody gave it. There is no sampling, so a correction takes effect at once.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from desk.topics.corpus import Document
from desk.topics.seeded.sets import TypeSet, one_line
from desk.topics.seeded.terms import stem_of, tokens_of, weighted_terms
from desk.topics.structure.cues import CUES, FIRST_ROW, Array, cue_counts
from desk.topics.structure.encoding import encode
from desk.topics.structure.fitted import shares
from desk.topics.structure.settings import Settings

_GAMMA = 0.9  # the share of words that come from their paragraph's type
# A paragraph's words, and its cues, are far from independent, so each counts for less than one.
_WORD_WEIGHT, _CUE_WEIGHT = 0.55, 0.3
_STAY = 0.2  # how often a paragraph simply goes on from the one before
_STEPS = 3
# Beside an example, what one of the corpus's paragraphs counts for, and all of them at most.
_PARAGRAPH_WEIGHT, _CORPUS_WEIGHT = 0.1, 100
# An example stands in no article, so it has no position and echoes no lede.
_CUES = [n for n, cue in enumerate(CUES) if cue.name not in ("position", "echo", "outlook")]


@dataclass(frozen=True)
class EncodedArticle:
    """Paragraphs as the model reads them."""

    texts: list[str]
    terms: list[dict[str, float]]
    cues: Array  # by paragraph with words, and cue


@dataclass(frozen=True)
class SeededModel:
    types: TypeSet
    numbers: dict[str, int]  # each term's row
    counts: Array  # by term and type
    for_term: Array  # by term and type: the log of how much likelier the type makes the term
    for_cue: Array  # by cue's value and type: its log chance
    pinned: dict[str, int]  # the examples' types

    def tag(self, paragraphs: Sequence[str]) -> list[int | None]:
        """Each paragraph's likeliest type, or None where it has no word that the model knows."""
        return _likeliest(self.beliefs(read_article(paragraphs)))

    def names_for(self, paragraphs: Sequence[str]) -> list[str]:
        """For a text that is being typed: it reads only the paragraphs that are new."""
        found = _likeliest(self.beliefs(read_article(paragraphs, remember=True)))
        return ["" if t is None else self.types.types[t].name for t in found]

    def beliefs(self, article: EncodedArticle) -> Array:
        """By paragraph, the chance of each type given the whole article; zeros if it has none."""
        logs = np.zeros((len(article.texts), len(self.types.types)))
        logs[[bool(terms) for terms in article.terms]] = self.for_cue[article.cues].sum(axis=1)
        typed = np.zeros(len(logs), bool)
        for p, (text, terms) in enumerate(zip(article.texts, article.terms, strict=True)):
            known = {self.numbers[term]: terms[term] for term in terms if term in self.numbers}
            logs[p] += np.array(list(known.values())) @ self.for_term[list(known)]
            typed[p] = bool(known)
            if text in self.pinned:
                logs[p] = np.where(np.arange(logs.shape[1]) == self.pinned[text], 0, -np.inf)
        likelihoods = np.exp(logs - logs.max(axis=1, keepdims=True))
        beliefs = np.zeros_like(logs)
        beliefs[typed] = _smooth(likelihoods[typed], self._usual)
        return beliefs

    @property
    def _usual(self) -> Array:
        return shares(np.array([each.usual for each in self.types.types], float))


def _likeliest(beliefs: Array) -> list[int | None]:
    return [int(row.argmax()) if row.any() else None for row in beliefs]


def read_article(paragraphs: Sequence[str], *, remember: bool = False) -> EncodedArticle:
    texts = list(map(one_line, paragraphs))
    plain = list(map(_terms, texts))
    # A word that runs through the article is a document-word, and says less of any one paragraph.
    spread = Counter(term for terms in plain for term in terms)
    count = max(sum(map(bool, plain)), 1)
    terms = [
        {term: weight / (1 + (spread[term] - 1) / count) for term, weight in each.items()}
        for each in plain
    ]
    with_words = [text for text, each in zip(texts, plain, strict=True) if each]
    if remember and with_words:
        return EncodedArticle(texts, terms, np.concatenate([_cues_of(text) for text in with_words]))
    return EncodedArticle(texts, terms, _cues(with_words))


def fit(types: TypeSet, documents: Iterable[Document] = ()) -> SeededModel:
    """With no documents, the model goes by its seeds alone."""
    model = seeded = _from_seeds(types)
    articles = [read_article(document.paragraphs) for document in documents]
    paragraphs = [terms for article in articles for terms in article.terms]
    if not paragraphs:
        return model
    numbers = dict(seeded.numbers)
    rows = np.array([numbers.setdefault(t, len(numbers)) for each in paragraphs for t in each], int)
    holders = np.repeat(np.arange(len(paragraphs)), list(map(len, paragraphs)))
    prior = np.pad(seeded.counts, ((0, len(numbers) - len(seeded.numbers)), (0, 0)))
    weight = min(_PARAGRAPH_WEIGHT, _CORPUS_WEIGHT / len(paragraphs))
    for _ in range(_STEPS):
        beliefs = np.concatenate([model.beliefs(article) for article in articles])
        found = [np.bincount(rows, of_type[holders], len(numbers)) for of_type in beliefs.T]
        counts = prior + weight * np.column_stack(found)
        model = replace(model, numbers=numbers, counts=counts, for_term=_for_term(counts))
    return model


def _from_seeds(types: TypeSet) -> SeededModel:
    examples = [(t, one_line(text)) for t, each in enumerate(types.types) for text in each.examples]
    examples = [(t, text) for t, text in examples if _terms(text)]
    found = Counter((term, t) for t, text in examples for term in _terms(text))
    for t, each in enumerate(types.types):
        found.update({(stem_of(word)[0], t): 1 for word in tokens_of(each.words)})
    numbers = {term: row for row, term in enumerate(dict.fromkeys(term for term, _ in found))}
    counts = np.zeros((len(numbers), len(types.types)))
    for (term, t), count in found.items():
        counts[numbers[term], t] = count
    example_types = np.array([t for t, _ in examples], int)
    cues = cue_counts(_cues([text for _, text in examples]), example_types, len(types.types))
    chances = np.concatenate([shares(each.T, 1).T for each in np.split(cues, FIRST_ROW[1:-1])])
    pinned = {text: t for t, text in examples}
    return SeededModel(
        types, numbers, counts, _for_term(counts), _CUE_WEIGHT * np.log(chances), pinned
    )


def _for_term(counts: Array) -> Array:
    in_type, at_large = shares(counts.T).T, shares(counts.sum(axis=1), 0.1)
    return np.asarray(_WORD_WEIGHT * np.log(_GAMMA * in_type / at_large[:, None] + 1 - _GAMMA))


_terms = lru_cache(maxsize=1024)(weighted_terms)  # a keystroke changes one paragraph


def _cues(paragraphs: list[str]) -> Array:
    return encode([Document("", "\n\n".join(paragraphs))], (), Settings()).cues[:, _CUES]


@lru_cache(maxsize=1024)
def _cues_of(paragraph: str) -> Array:
    return _cues([paragraph])


def _smooth(likelihoods: Array, usual: Array) -> Array:
    """Forward and backward, where a type either goes on or is drawn afresh."""
    step = _STAY * np.eye(len(usual)) + (1 - _STAY) * usual
    forward, backward = likelihoods.copy(), np.ones_like(likelihoods)
    for p in range(len(forward)):
        forward[p] *= forward[p - 1] @ step if p else usual
        forward[p] /= forward[p].sum()
    for p in range(len(forward) - 1, 0, -1):
        backward[p - 1] = step @ (likelihoods[p] * backward[p])
        backward[p - 1] /= backward[p - 1].sum()
    return shares(forward * backward)
