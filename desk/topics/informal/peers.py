"""The comparison that the paper left for later: LDA and LSI, on the same words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from desk.errors import Progress, no_progress
from desk.topics.explore.quality import COHERENCE_WORDS, npmi
from desk.topics.informal.space import Space

WordCounts = Any  # SciPy's sparse array, by text and term
OURS = "Word2Vec and k-means"
MOST_TEXTS = 25_000  # that the peers learn from, taken evenly; all texts count for coherence


@dataclass(frozen=True)
class Method:
    name: str
    topics: list[list[str]]  # each one's heaviest terms
    coherence: Sequence[float | None]

    @property
    def mean_coherence(self) -> float | None:
        scores = [each for each in self.coherence if each is not None]
        return fmean(scores) if scores else None

    @property
    def variety(self) -> float:
        """The share of the topics' terms that are not repeats."""
        terms = [term for topic in self.topics for term in topic]
        return len(set(terms)) / max(len(terms), 1)

    def nearest(self, terms: Iterable[str]) -> list[str]:
        """The topic with most of these terms, or nothing if none has two."""
        wanted = set(terms)
        best = max(self.topics, key=lambda topic: len(wanted.intersection(topic)))
        return best if len(wanted.intersection(best)) > 1 else []


def coherence(topics: Sequence[Sequence[int]], counts: WordCounts) -> list[float | None]:
    """Of topics that are given as rows of the vocabulary."""
    texts = (counts.indices[start:end].tolist() for start, end in pairwise(counts.indptr))
    return npmi(topics, texts)


def lda(counts: WordCounts, k: int, seed: int) -> NDArray[np.float32]:
    """Weights by term and topic."""
    from gensim.models import LdaModel

    # The best of three settings tried; gensim's default chunks and prior do worse.
    options = {"passes": 5, "chunksize": 6000, "eta": 0.1, "eval_every": None}
    model = LdaModel(_bags(counts), k, _names(counts), random_state=seed, **options)
    weights: NDArray[np.float32] = model.state.sstats.T
    return weights


def lsi(counts: WordCounts, k: int, seed: int) -> NDArray[np.float32]:
    """Weights by term and dimension, with each dimension turned so that its heavier side is up."""
    from gensim.models import LsiModel, TfidfModel

    bags = _bags(counts)
    axes = LsiModel(TfidfModel(bags)[bags], k, _names(counts), random_seed=seed).projection.u
    weights: NDArray[np.float32] = axes * np.sign((axes**3).sum(axis=0))
    return weights


def compare_methods(
    space: Space, counts: WordCounts, k: int, seed: int, progress: Progress = no_progress
) -> list[Method]:
    """`counts` has no stop words, which would swamp both peers."""
    from threadpoolctl import threadpool_limits

    sample, methods = counts[:: ceil(counts.shape[0] / MOST_TEXTS)], []
    for share, name, train in ((0, "LDA", lda), (0.85, "LSI", lsi)):
        progress(share, f"Training {name}")
        with threadpool_limits(1):
            weights = train(sample, k, seed) * (space.content_counts > 0)[:, None]
        tops = np.argsort(-weights, axis=0, kind="stable")[:COHERENCE_WORDS].T.tolist()
        topics = [[space.terms[row] for row in top] for top in tops]
        methods.append(Method(name, topics, coherence(tops, counts)))
    return methods


def _bags(counts: WordCounts) -> Any:
    from gensim.matutils import Sparse2Corpus
    from scipy.sparse import csr_matrix

    return Sparse2Corpus(csr_matrix(counts), documents_columns=False)


def _names(counts: WordCounts) -> dict[int, str]:
    return {row: str(row) for row in range(counts.shape[1])}
