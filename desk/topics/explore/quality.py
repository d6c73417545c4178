"""How far to trust a topic: whether its words occur together, and whether other seeds find it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from math import log
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

COHERENCE_WORDS = 10
REPLICAS = 3  # other seeds that a run is compared with
UNSTABLE = "unstable"
NOT_MEASURED = "not measured"
_GRADES = ((0.5, "steady"), (0.3, "shifting"), (0.0, UNSTABLE))


def npmi(
    topics: Sequence[Sequence[Hashable]], documents: Iterable[Iterable[Hashable]]
) -> list[float | None]:
    """Each topic's mean normalized pointwise mutual information, over the pairs of its words.

    Two words occur together when one document holds both. A pair scores 1 if they always do,
    0 if as often as by chance, and -1 if never. A topic with fewer than two words has no score.
    """
    wanted = {word for words in topics for word in words}
    numbers: defaultdict[Hashable, list[int]] = defaultdict(list)
    total = 0
    for total, words in enumerate(documents, 1):
        for word in wanted.intersection(words):
            numbers[word].append(total)

    def score(first: set[int], second: set[int]) -> float:
        both = len(first & second)
        if both in (0, total):
            return 1.0 if both else -1.0
        return log(both * total / (len(first) * len(second))) / log(total / both)

    scores: list[float | None] = []
    for words in topics:
        pairs = list(combinations([set(numbers[word]) for word in words], 2))
        scores.append(fmean(score(*pair) for pair in pairs) if pairs else None)
    return scores


def closest(
    shared: NDArray[np.float64], ours: NDArray[np.float64], theirs: NDArray[np.float64]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """For each of our groups, the place of their closest and the two's Jaccard overlap.

    `ours` and `theirs` hold the groups' sizes, and `shared` how much each pair has in common.
    """
    overlap = shared / (ours[:, None] + theirs - shared).clip(min=1e-9)
    return overlap.argmax(axis=1), overlap.max(axis=1)


def grade(stability: float | None) -> str:
    """A stability in a word, judged on the percentage that is shown beside it."""
    if stability is None:
        return NOT_MEASURED
    return next(word for least, word in _GRADES if round(stability, 2) >= least)


def steadiness(stability: float | None) -> str:
    """Such as "62% steady"."""
    return NOT_MEASURED if stability is None else f"{round(stability, 2):.0%} {grade(stability)}"
