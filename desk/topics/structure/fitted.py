"""A fitted model, which tags new articles with NumPy alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from desk.topics.corpus import Document
from desk.topics.structure.cues import CUES, FIRST_ROW, Array, emitted
from desk.topics.structure.encoding import TOKEN, encode, word_of
from desk.topics.structure.settings import Settings
from desk.topics.structure.state import CUE_PRIOR, KIND_PRIOR

_STEPS = 12


@dataclass(frozen=True)
class Word:
    paragraph: int
    start: int
    end: int
    of_paragraph: bool  # more likely drawn from the paragraph's type than from the document


@dataclass(frozen=True)
class Tagging:
    types: list[int | None]  # None where a paragraph has no words to go by
    words: list[Word]  # those that the model knows
    topics: Array  # the article's own mix


def shares(counts: Array, prior: float = 0) -> Array:
    """Each row as shares of its sum; an empty row stays empty."""
    smoothed = counts + float(prior)
    return np.asarray(smoothed / np.maximum(smoothed.sum(axis=-1, keepdims=True), 1e-300))


@dataclass(frozen=True)
class Fitted:
    """The counts at the end of the chain."""

    settings: Settings
    vocabulary: list[str]
    gamma: float
    word_topic: Array
    type_topic: Array
    cue_type: Array
    follows: Array  # by kind, previous type (the last is "none") and type
    kinds: Array

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary)}

    @cached_property
    def _topic_sizes(self) -> Array:
        return np.asarray(
            self.word_topic.sum(axis=0) + len(self.vocabulary) * self.settings.word_prior
        )

    def tag(self, document: Document, types: list[int | None] | None = None) -> Tagging:
        """Infers an article's types, unless they are given, and which words are its own."""
        settings, gamma = self.settings, self.gamma
        found = [
            (place, *match.span(), number)
            for place, paragraph in enumerate(document.paragraphs)
            for match in TOKEN.finditer(paragraph)
            if (number := self._numbers.get(word_of(match[0]))) is not None
        ]
        holder, *_, words = np.array(found, int).reshape(-1, 4).T
        typed, evidence = self._cue_evidence(document)
        if not settings.cues:
            typed = np.bincount(holder, minlength=len(typed)) > 0
        if types is not None:
            evidence = np.where(np.array(types)[:, None] == np.arange(settings.types), 0, -1e9)

        fit = (self.word_topic[words] + settings.word_prior) / self._topic_sizes
        as_type = gamma * fit @ shares(self.type_topic, settings.type_topic_prior).T
        usual = np.log(shares(self.follows.sum(axis=(0, 1)), settings.type_prior))
        topics = shares(np.ones(settings.topics))
        for _ in range(_STEPS):
            either = as_type + (1 - gamma) * (fit @ topics)[:, None]
            scores = evidence.copy()
            np.add.at(scores, holder, np.log(either))
            weight = shares(_exp(scores + usual))[holder] / either
            own = (1 - gamma) * topics * (weight.sum(axis=1) @ fit)
            topics = shares(own, settings.document_prior)
        if types is None:
            best = iter(self._smooth(_exp(scores[typed])).argmax(axis=1).tolist())
            types = [next(best) if is_typed else None for is_typed in typed]
        of_paragraph = ((weight * as_type).sum(axis=1) > 0.5).tolist()
        marked = [Word(p, a, b, s) for (p, a, b, _), s in zip(found, of_paragraph, strict=True)]
        return Tagging(types, marked, topics)

    def _cue_evidence(self, document: Document) -> tuple[Array, Array]:
        """Which paragraphs have words, and each one's log chance of its cues under each type."""
        text = encode([document], (), Settings())
        evidence = np.zeros((len(text.typed), self.settings.types))
        sizes = self.cue_type[: FIRST_ROW[1]].sum(axis=0)
        for cue in emitted(self.settings.position, self.settings.cues):
            alike = self.cue_type[text.cues[:, cue]] + CUE_PRIOR
            evidence[text.typed] += np.log(alike / (sizes + len(CUES[cue].values) * CUE_PRIOR))
        return text.typed, evidence

    def _smooth(self, likelihood: Array) -> Array:
        """Each paragraph's chance of each type given the whole article: forward and backward."""
        count, types = likelihood.shape
        beliefs, logs = [], np.log(self.kinds + KIND_PRIOR)
        for kind, follows in enumerate(shares(self.follows, self.settings.type_prior)):
            step = (
                follows[:types] if self.settings.transitions else np.tile(follows[-1], (types, 1))
            )
            forward, backward = likelihood.copy(), np.ones_like(likelihood)
            for p in range(count):
                forward[p] *= forward[p - 1] @ step if p else follows[-1]
                logs[kind] += np.log(forward[p].sum())
                forward[p] /= forward[p].sum()
            for p in range(count - 1, 0, -1):
                backward[p - 1] = shares(step @ (likelihood[p] * backward[p]))
            beliefs.append(shares(forward * backward))
        return np.tensordot(_exp(logs), beliefs, 1)


def _exp(logs: Array) -> Array:
    """In proportion to e to each power, row by row."""
    return np.asarray(np.exp(logs - logs.max(axis=-1, keepdims=True)))
