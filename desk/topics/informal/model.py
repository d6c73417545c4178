"""The whole method: texts in, topics out."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from desk.errors import DeskError
from desk.formats.text import counted
from desk.topics.explore.quality import REPLICAS
from desk.topics.informal.clusters import check_clusters, cluster, other_seed, topics_of
from desk.topics.informal.settings import PAPER_CLUSTERS, PAPER_MIN_COUNT, SMALL_CORPUS, Settings
from desk.topics.informal.space import Space, Vectors
from desk.topics.informal.tokens import BREAK, Tokens, join_phrases, keep_common, read_tokens
from desk.topics.informal.vectors import train_vectors
from desk.topics.runner import TrainingProgress, no_report, stage

FEWEST_TERMS = 30
MOST_TERMS = 250_000
EXAMPLES = 10  # texts remembered for each term, one from each tenth of the corpus
_WORDS_TO_READ = 24_000_000  # over all passes; more gains little


class InformalTopics:
    """Settings go to the constructor; `fit` leaves results in the attributes that end in `_`."""

    def __init__(self, settings: Settings | None = None, stop_words: Collection[str] = ()) -> None:
        self.settings = settings or Settings()
        self.stop_words = stop_words  # trained on like any other, but left out of shares

    def fit(
        self, texts: Iterable[str], total: int = 0, report: TrainingProgress = no_report
    ) -> Self:
        """`total`, the number of texts, serves only to report progress."""
        self.prepare(texts, total, stage(report, 0, 0.1))
        settings, tokens = self.settings_, self.tokens_
        assert settings.min_count and settings.clusters
        vectors = train_vectors(tokens, settings, stage(report, 0.1, 0.96))
        self.space_ = Space(
            self.terms_, tokens.counts()[1:], vectors, settings.min_count, self.stop_words
        )
        report(0.96, "Clustering the words")
        self.membership_ = cluster(self.space_, settings.clusters, settings.seed)
        self.topics_ = topics_of(self.space_, self.membership_)
        self.examples_ = _examples(tokens)
        return self

    def prepare(
        self, texts: Iterable[str], total: int = 0, report: TrainingProgress = no_report
    ) -> Self:
        """Cleans the texts, joins phrases, and settles what the settings left open."""
        tokens = read_tokens(texts, total, stage(report, 0, 0.7))
        lengths = tokens.text_lengths()
        self.texts_, self.words_ = int(np.count_nonzero(lengths)), int(lengths.sum())
        self.distinct_words_ = len(tokens.terms) - 1
        if not self.words_:
            raise DeskError("This corpus has no words in it. Import some articles or posts first.")
        tokens = join_phrases(tokens, stage(report, 0.7, 1))
        counts = tokens.counts()
        min_count = self.settings.min_count or _min_count(counts)
        self.tokens_ = keep_common(tokens, min_count, MOST_TERMS)
        self.terms_ = self.tokens_.terms[1:]
        terms, kept = len(self.terms_), int(self.tokens_.counts().sum())
        self.share_kept_ = kept / int(counts.sum())
        if terms < FEWEST_TERMS:
            raise DeskError(
                f"This corpus is too small for informal topics. It has "
                f"{counted(self.words_, 'word')}, of which {terms} different ones appear "
                f"{counted(min_count, 'time')} or more, and at least {FEWEST_TERMS} must. "
                f"Add more text: topics become useful from about {SMALL_CORPUS:,} words."
            )
        self.settings_ = replace(
            self.settings,
            min_count=min_count,
            clusters=self.settings.clusters or min(PAPER_CLUSTERS, max(2, terms // 20)),
            sample=self.settings.sample or float(f"{max(1e-4, 100 / kept):.1g}"),
            epochs=self.settings.epochs or min(max(round(_WORDS_TO_READ / kept), 5), 20),
        )
        assert self.settings_.clusters
        check_clusters(self.settings_.clusters, terms)  # now, not after minutes of training
        return self

    def replicas(self, report: TrainingProgress = no_report) -> list[Vectors]:
        """The vectors learned again from other seeds, to tell topics from noise."""
        return [
            train_vectors(
                self.tokens_,
                replace(self.settings_, seed=other_seed(self.settings_.seed, done + 1)),
                _renamed(stage(report, done / REPLICAS, (done + 1) / REPLICAS), done + 1),
            )
            for done in range(REPLICAS)
        ]


def _renamed(report: TrainingProgress, number: int) -> TrainingProgress:
    def renamed(share: float, step: str, /, value: float | None = None) -> None:
        report(share, f"Measuring stability: seed {number} of {REPLICAS}")

    return renamed


def _min_count(counts: NDArray[np.int64]) -> int:
    """The paper's, unless that would leave a small corpus with hardly any words."""
    enough = (least for least in (PAPER_MIN_COUNT, 5) if np.count_nonzero(counts >= least) >= 1000)
    return next(enough, 3)


def _examples(tokens: Tokens) -> NDArray[np.int32]:
    """For each term, the numbers of some texts that hold it; -1 fills the gaps."""
    examples = np.full((len(tokens.terms), EXAMPLES), -1, np.int32)
    texts, first = len(tokens.text_lengths()), 0
    for block in tokens.blocks():
        numbers = first + np.cumsum(block == BREAK)
        examples[block, (numbers * EXAMPLES // texts).clip(max=EXAMPLES - 1)] = numbers
        first = int(numbers[-1])
    return examples[1:]
