"""A flat map of the topics, laid out the same way for the window and for the report."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from desk.topics.informal.clusters import Membership, Topic, centers
from desk.topics.informal.space import Space

LINE = 13  # the height of a caption
_MARGIN = 20
_MOST_CAPTIONS = 200  # no map has room for more, and looking for it takes time
_Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Mark:
    topic: Topic
    x: float
    y: float
    radius: float
    caption: str = ""  # empty where there is no room
    left: float = 0  # of the caption
    top: float = 0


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


def lay_out(
    topics: Sequence[Topic],
    points: Sequence[Sequence[float]],
    size: tuple[float, float],
    caption: Callable[[Topic], str],
    measure: Callable[[str], float],
) -> list[Mark]:
    """A dot for each topic, larger for a larger share. Captions get room in the order given."""
    width, height = size
    largest = max(topic.share for topic in topics) or 1
    dots = [
        Mark(
            topic,
            _MARGIN + points[topic.id - 1][0] * (width - 2 * _MARGIN),
            _MARGIN + points[topic.id - 1][1] * (height - 2 * _MARGIN),
            3 + 9 * math.sqrt(topic.share / largest),
        )
        for topic in topics
    ]
    taken = np.zeros((len(dots) + _MOST_CAPTIONS, 4))
    taken[: len(dots)] = [
        (d.x - d.radius, d.y - d.radius, d.x + d.radius, d.y + d.radius) for d in dots
    ]
    marks = []
    for place, dot in enumerate(dots[:_MOST_CAPTIONS], len(dots)):
        text = caption(dot.topic)
        for left, top, right, bottom in _spots(dot, measure(text)):
            inside = left >= 0 and top >= 0 and right <= width and bottom <= height
            before, after = taken[:, :2] < (right, bottom), taken[:, 2:] > (left, top)
            if inside and not (before & after).all(axis=1).any():
                taken[place] = left, top, right, bottom
                marks.append(Mark(dot.topic, dot.x, dot.y, dot.radius, text, left, top))
                break
        else:
            marks.append(dot)
    return marks + dots[_MOST_CAPTIONS:]


def _spots(dot: Mark, width: float) -> list[_Box]:
    """Right of the dot, left, below and above."""
    gap = dot.radius + 2
    corners = [
        (dot.x + gap, dot.y - LINE / 2),
        (dot.x - gap - width, dot.y - LINE / 2),
        (dot.x - width / 2, dot.y + gap),
        (dot.x - width / 2, dot.y - gap - LINE),
    ]
    return [(left, top, left + width, top + LINE) for left, top in corners]
