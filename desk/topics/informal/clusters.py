"""k-means over word vectors: the topics, the error curve, and how two clusterings agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from desk.errors import DeskError, Progress, no_progress
from desk.topics.explore.quality import closest
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.settings import MAX_CLUSTERS
from desk.topics.informal.space import Space, Vectors, unit

Membership = NDArray[np.int32]  # each term's topic id, from 1
ErrorCurve = list[tuple[int, float]]  # k, and the sum of squared errors
CURVE_KS = (5, 10, 15, *range(20, 100, 10), *range(100, 200, 20), *range(200, 401, 50))
SAME_CLUSTER = 0.5  # two clusters match when they share more than they differ in
_SAME_BEND = 0.9  # a curve's knee is broad: anywhere that it bends this share of its most
_SHARPER = 1.5  # times the random vectors' bend


@dataclass(frozen=True)
class Topic:
    id: int
    words: list[str]  # commonest first
    counts: list[int]
    share: float  # of the corpus's words, stop words aside
    headline: list[str]  # a few words that are both common and near its center
    content: dict[str, int]  # the words that are not stop words, with their counts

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
    order = np.argsort(-np.bincount(labels, space.content_counts), kind="stable")
    membership: Membership = (np.argsort(order) + 1)[labels].astype(np.int32)
    return membership


def topics_of(space: Space, membership: Membership) -> list[Topic]:
    """In order of id."""
    ids = range(1, membership.max() + 1)
    return [topic_of_rows(space, number, np.flatnonzero(membership == number)) for number in ids]


def topic_of_rows(space: Space, number: int, rows: NDArray[np.intp]) -> Topic:
    """Stop words stay in their topic, but not in its headline or share."""
    content = rows[space.content_counts[rows] > 0]
    common = (content if len(content) else rows)[:25]
    typical = space.contrasts[common] @ _center(space, rows) * np.log1p(space.counts[common])
    return Topic(
        number,
        [space.terms[row] for row in rows.tolist()],
        space.counts[rows].tolist(),
        int(space.counts[content].sum()) / max(int(space.content_counts.sum()), 1),
        [space.terms[row] for row in common[np.argsort(-typical, kind="stable")[:10]]],
        {space.terms[row]: int(space.counts[row]) for row in content.tolist()},
    )


def centers(space: Space, membership: Membership) -> Vectors:
    """Each topic's direction, in order of id."""
    ids = range(1, membership.max() + 1)
    return np.array([_center(space, np.flatnonzero(membership == number)) for number in ids])


def _center(space: Space, rows: NDArray[np.intp]) -> Vectors:
    """The direction of these terms, leaning toward the common ones."""
    weights = np.sqrt(space.counts[rows].clip(max=1000), dtype=np.float32)
    return unit(weights @ space.contrasts[rows])


def error_curve(vectors: Vectors, seed: int, progress: Progress = no_progress) -> ErrorCurve:
    ks = [k for k in CURVE_KS if k <= most_clusters(len(vectors))]
    curve: ErrorCurve = []
    for place, k in enumerate(ks):
        progress(sum(ks[:place]) / sum(ks), f"Trying {k} clusters")
        curve.append((k, float(_k_means(vectors, k, seed).inertia_)))
    return curve


def random_curve(vectors: Vectors, seed: int, progress: Progress = no_progress) -> ErrorCurve:
    """The error curve of as many vectors, of the same lengths, that point anywhere."""
    directions = unit(np.random.default_rng(seed).standard_normal(vectors.shape, np.float32))
    return error_curve(directions * np.linalg.norm(vectors, axis=1)[:, None], seed, progress)


def true_knee(curve: ErrorCurve, by_chance: ErrorCurve) -> int | None:
    """The k at which the curve bends most, unless random vectors bend there too, or as much.

    Every falling curve has a knee, and its place follows mostly from the range of k that was tried.
    """
    ours, theirs = _bends(curve), _bends(by_chance)
    at = int(ours.argmax())
    elsewhere = theirs[at] < _SAME_BEND * theirs.max()
    return curve[at][0] if elsewhere and ours[at] > _SHARPER * theirs.max() else None


def _bends(curve: ErrorCurve) -> NDArray[np.float64]:
    """How far each point lies below the line between the ends, as a share of the whole fall."""
    ks, errors = np.array(curve).T
    below: NDArray[np.float64] = np.interp(ks, ks[[0, -1]], errors[[0, -1]]) - errors
    return below / max(float(errors[0] - errors[-1]), 1e-9)


def best_matches(
    ours: Membership, theirs: Membership, counts: NDArray[np.int64]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """For each of our topics in order, their closest topic and the two's Jaccard overlap.

    Id 0 marks a term that one side does not know. A term weighs the square root of its count,
    since people know a topic by its common words and the rare ones wander most.
    """
    shared = np.zeros((ours.max() + 1, theirs.max() + 1))
    np.add.at(shared, (ours, theirs), np.sqrt(counts))
    places, overlaps = closest(shared[1:, 1:], shared.sum(axis=1)[1:], shared.sum(axis=0)[1:])
    return places + 1, overlaps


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


def other_seed(seed: int, step: int) -> int:
    return (seed + step) % 2**32


def _k_means(vectors: Vectors, k: int, seed: int) -> Any:
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # threads add up in any order, so a seed would not repeat
        return KMeans(k, n_init=1, random_state=seed).fit(vectors.astype(np.float32, copy=False))
