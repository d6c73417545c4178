"""Fitting the model to a corpus."""

import time
from collections.abc import Collection, Iterable
from typing import Self

import numpy as np

from desk.errors import DeskError
from desk.formats.text import counted
from desk.topics.corpus import Document
from desk.topics.runner import TrainingProgress, no_report
from desk.topics.structure.cues import FIRST_ROW, Array, cue_counts
from desk.topics.structure.encoding import Encoded, encode
from desk.topics.structure.fitted import Fitted, shares
from desk.topics.structure.sampler import Sampler
from desk.topics.structure.settings import Settings
from desk.topics.structure.tokens import count_words


class StructureModel:
    """Settings go in here; after `fit`, the results are the attributes that end in `_`."""

    def __init__(self, settings: Settings, seed: int = 1, threads: int = 0) -> None:
        self.settings, self.seed, self.threads = settings, seed, threads

    def fit(self, documents: Iterable[Document], stop_words: Collection[str] = ()) -> Self:
        return self.fit_encoded(encode(documents, stop_words, self.settings))

    def fit_encoded(self, text: Encoded, report: TrainingProgress = no_report) -> Self:
        settings, sweeps = self.settings, self.settings.iterations
        _check_size(text, settings)
        report(0, "Preparing the sampler")
        self.text_ = text
        self.likelihoods_: list[float] = []
        with Sampler(text, settings, self.seed, threads=self.threads) as sampler:
            sampler.compile()
            self.sampling_seconds_ = 0.0
            for done in range(sweeps):
                started = time.perf_counter()
                self.likelihoods_.append(sampler.sweep(vote=done >= sweeps * 2 // 3))
                self.sampling_seconds_ += time.perf_counter() - started
                report((done + 1) / sweeps, f"Sweep {done + 1} of {sweeps}", self.likelihoods_[-1])
        self._collect(sampler)
        return self

    def paragraph_types(self) -> Array:
        """A type for every paragraph of the corpus, or -1 for one with no words."""
        types = np.full(len(self.text_.typed), -1, np.int8)
        types[self.text_.typed] = self.types_
        return types

    def _collect(self, sampler: Sampler) -> None:
        state, shared, text, settings = sampler.state, sampler.shared, self.text_, self.settings
        drawn = state.votes.argmax(axis=1) if settings.average else state.type_of
        order = reading_order(drawn, text, settings.types)
        self.types_: Array = np.argsort(order)[drawn].astype(np.int32)
        self.confidence_: Array = state.votes[np.arange(len(drawn)), drawn] / state.votes.sum(
            axis=1
        )
        self.kinds_: Array = state.kind_of
        self.document_topics_ = shares(state.document_topic[:, : settings.topics])
        self.word_type_: Array = np.zeros((len(text.vocabulary), settings.types), np.int32)
        count_words(sampler.layout, state, self.types_, self.word_type_)
        self.fitted_ = Fitted(
            settings,
            text.vocabulary,
            float(sampler.gamma),
            state.word_topic[:, : settings.topics].copy(),
            shared.type_topic[order, : settings.topics],
            cue_counts(text.cues, self.types_, settings.types),
            shared.follows[:, [*order, settings.types]][:, :, order],
            shared.kind.copy(),
        )


def reading_order(types: Array, text: Encoded, count: int) -> Array:
    """Types by how early they come, so that the first is the nearest thing to a lede."""
    by_position = cue_counts(text.cues[:, :1], types, count)[: FIRST_ROW[1]].T
    lateness = shares(by_position) @ np.arange(FIRST_ROW[1])
    return np.argsort(np.where(by_position.any(axis=1), lateness, np.inf), kind="stable")


def _check_size(text: Encoded, settings: Settings) -> None:
    if not len(text.words):
        raise DeskError(
            "This corpus has no words left to model. Check its text, and its list of stop words."
        )
    if len(text.cues) < 2 * settings.types:
        raise DeskError(
            f"This corpus is too small for {settings.types} types: it has "
            f"{counted(len(text.cues), 'paragraph')} with words, and needs two for each type. "
            "Import more text, or ask for fewer types."
        )
    if len(text.vocabulary) < settings.topics:
        raise DeskError(
            f"This corpus is too small for {settings.topics} topics: it has "
            f"{counted(len(text.vocabulary), 'different word')}. "
            "Import more text, or ask for fewer topics."
        )
