"""k-means over word vectors: the topics, the error curve, and how two clusterings agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from desk.errors import DeskError, Progress, no_progress
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.settings import MAX_CLUSTERS
from desk.topics.informal.space import Space, Vectors, unit

Membership = NDArray[np.int32]  # each term's topic id, from 1
Curve = list[tuple[int, float]]  # k, and the sum of squared errors
CURVE_KS = (5, 10, 15, *range(20, 100, 10), *range(100, 200, 20), *range(200, 401, 50))
SAME_CLUSTER = 0.5  # two clusters match when they share more than they differ in
_GRADES = ((0.5, "steady"), (0.3, "shifting"), (0.0, "unstable"))


@dataclass(frozen=True)
class Topic:
    id: int
    words: list[str]  # commonest first
    counts: list[int]
    share: float  # of the corpus's words, stop words aside
    headline: list[str]  # a few words that are both common and near its center

    def summary(self, words: int = 5) -> str:
        return ", ".join(map(spoken, self.headline[:words]))


def most_clusters(terms: int) -> int:
    return min(MAX_CLUSTERS, terms // 2)


def check_clusters(k: int, terms: int) -> None:
    if not 2 <= k <= most_clusters(terms):
        raise DeskError(
            f"This corpus has {terms:,} words that are common enough to cluster, so it cannot have "
            f"{k:,} clusters. Ask for 2 to {most_clusters(terms):,}, or use a larger corpus."
        )


def cluster(space: Space, k: int, seed: int) -> Membership:
    """Topic 1 has the largest share of the corpus."""
    check_clusters(k, len(space.terms))
    labels = _k_means(space.vectors, k, seed).labels_
    order = np.argsort(-np.bincount(labels, space.telling_counts), kind="stable")
    membership: Membership = (np.argsort(order) + 1)[labels].astype(np.int32)
    return membership


def topics_of(space: Space, membership: Membership) -> list[Topic]:
    """In order of id. Stop words stay in their topics, but not in headlines or shares."""
    telling, topics = space.telling_counts, []
    for number, center in enumerate(centers(space, membership), 1):
        rows = np.flatnonzero(membership == number)
        common = (rows[telling[rows] > 0] if telling[rows].any() else rows)[:25]
        typical = space.contrasts[common] @ center * np.log1p(space.counts[common])
        headline = [space.terms[row] for row in common[np.argsort(-typical, kind="stable")[:10]]]
        words = [space.terms[row] for row in rows.tolist()]
        share = int(telling[rows].sum()) / max(int(telling.sum()), 1)
        topics.append(Topic(number, words, space.counts[rows].tolist(), share, headline))
    return topics


def centers(space: Space, membership: Membership) -> Vectors:
    """Each topic's direction, in order of id, leaning toward its common words."""
    weights = np.sqrt(space.counts.clip(max=1000), dtype=np.float32)[:, None]
    weighted = space.contrasts * weights
    ids = range(1, membership.max() + 1)
    return unit(np.array([weighted[membership == number].sum(axis=0) for number in ids]))


def error_curve(vectors: Vectors, seed: int, progress: Progress = no_progress) -> Curve:
    ks = [k for k in CURVE_KS if k <= most_clusters(len(vectors))]
    curve: Curve = []
    for place, k in enumerate(ks):
        progress(sum(ks[:place]) / sum(ks), f"Trying {k} clusters")
        curve.append((k, float(_k_means(vectors, k, seed).inertia_)))
    return curve


def knee(curve: Curve) -> int:
    """The k at which the curve lies farthest below the straight line between its ends."""
    ks, errors = np.array(curve).T
    line = np.interp(ks, ks[[0, -1]], errors[[0, -1]])
    return int(ks[np.argmax(line - errors)])


def best_matches(
    ours: Membership, theirs: Membership, counts: NDArray[np.int64]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """For each of our topics in order, their closest topic and the two's Jaccard overlap.

    Id 0 marks a term that one side does not know. A term weighs the square root of its count,
    since people know a topic by its common words and the rare ones wander most.
    """
    shared = np.zeros((ours.max() + 1, theirs.max() + 1))
    np.add.at(shared, (ours, theirs), np.sqrt(counts))
    either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    overlap = (shared / either.clip(min=1e-9))[1:, 1:]
    return overlap.argmax(axis=1) + 1, overlap.max(axis=1)


def stability(
    space: Space,
    membership: Membership,
    replicas: Sequence[Vectors],
    seed: int,
    progress: Progress = no_progress,
) -> list[float]:
    """Each topic's mean overlap with its closest match in vectors learned from other seeds."""
    k, overlaps = int(membership.max()), []
    trials = [vectors for vectors in replicas for _ in range(2)]
    for done, vectors in enumerate(trials):
        progress(done / len(trials), "Clustering again from other seeds")
        theirs = _k_means(vectors, k, other_seed(seed, done + 1)).labels_ + 1
        overlaps.append(best_matches(membership, theirs, space.counts)[1])
    means: list[float] = np.mean(overlaps, axis=0).tolist()
    return means


def grade(overlap: float) -> str:
    """A stability in one word, judged on the percentage that is shown beside it."""
    return next(word for least, word in _GRADES if round(overlap, 2) >= least)


def other_seed(seed: int, step: int) -> int:
    return (seed + step) % 2**32


def _k_means(vectors: Vectors, k: int, seed: int) -> Any:
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # threads add up in any order, so a seed would not repeat
        return KMeans(k, n_init=1, random_state=seed).fit(vectors.astype(np.float32, copy=False))
