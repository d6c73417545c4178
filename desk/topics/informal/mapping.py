"""A flat map of the topics."""

import numpy as np

from desk.topics.informal.clusters import Membership, centers
from desk.topics.informal.space import Space


def map_topics(space: Space, membership: Membership, seed: int) -> list[list[float]]:
    """An x and a y from 0 to 1 for each topic. t-SNE keeps near topics near, and no more."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    directions = centers(space, membership)
    perplexity = min(12, max(1, (len(directions) - 1) / 3))
    with threadpool_limits(1):
        points = TSNE(perplexity=perplexity, random_state=seed).fit_transform(directions)
    placed: list[list[float]] = (
        (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(min=1e-9)
    ).tolist()
    return placed
