"""What many ledes share."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from desk.style.learn.examples import Example

T = TypeVar("T", bound=Hashable)
# Wording seen in one incident alone may be that incident's own.
_FEWEST_INCIDENTS = 2
_MOST_RIVALS = 6
# What fewer than this share of ledes give may be left out, and what more give is a habit.
USUAL = 0.6
_ENOUGH_TO_OMIT = 4


def recurring(votes: Iterable[tuple[T, Example]]) -> dict[T, int]:
    """The commonest values, each with how many ledes have it."""
    having: dict[T, set[Example]] = {}
    for value, example in votes:
        having.setdefault(value, set()).add(example)
    counts = {
        value: len(examples)
        for value, examples in having.items()
        if len({each.incident for each in examples}) >= _FEWEST_INCIDENTS
    }
    return dict(sorted(counts.items(), key=lambda item: -item[1])[:_MOST_RIVALS])


def so_many_ledes(count: int, total: int) -> str:
    return f"{count} of {total} ledes"


def is_rare(giving: int, total: int) -> bool:
    return total >= _ENOUGH_TO_OMIT and giving < total * USUAL
