"""A topic's share over time and between groups, each with a 95% interval."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date
from math import sqrt
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

FEWEST = 10  # documents; fewer give no figure, and so no figure is about one person
TOO_FEW = f"No period or group has {FEWEST} documents, the fewest that give a share."
MOST_PERIODS = 60
MOST_GROUPS = 15
_MOSTLY = 0.9
_Key = TypeVar("_Key", bound=Hashable)


@dataclass(frozen=True)
class Estimate:
    label: str
    documents: int
    share: float | None = None  # the mean of the documents' shares
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class ShareBreakdown:
    by: str  # "month", or a column's name
    estimates: list[Estimate]
    left_out: int  # documents in none of the periods or groups


@dataclass(frozen=True)
class _Period:
    name: str
    number: Callable[[date], int]
    label: Callable[[int], str]


_PERIODS = (
    _Period("day", date.toordinal, lambda n: str(date.fromordinal(n))),
    _Period("week", lambda d: (d.toordinal() - 1) // 7, lambda n: str(date.fromordinal(n * 7 + 1))),
    _Period("month", lambda d: d.year * 12 + d.month - 1, lambda n: f"{n // 12}-{n % 12 + 1:02}"),
    _Period(
        "quarter", lambda d: d.year * 4 + (d.month - 1) // 3, lambda n: f"{n // 4} Q{n % 4 + 1}"
    ),
    _Period("year", lambda d: d.year, str),
)


def estimate(label: str, shares: Sequence[float]) -> Estimate:
    """Wilson's interval, with as many trials as would give the spread that the documents show.

    Most documents hold little of a topic and a few hold much, so a symmetric interval would be
    too short above the mean.
    """
    from scipy.special import stdtrit  # deferred: SciPy is slow to load

    count = len(shares)
    if count < FEWEST:
        return Estimate(label, count)
    mean, variance = float(np.mean(shares)), float(np.var(shares, ddof=1)) / count
    trials = mean * (1 - mean) / variance if variance > 1e-18 else count
    pull = float(stdtrit(count - 1, 0.975)) ** 2 / max(trials, 1e-9)
    middle, reach = mean + pull / 2, sqrt(pull * mean * (1 - mean) + pull**2 / 4)
    low, high = (middle - reach) / (1 + pull), (middle + reach) / (1 + pull)
    return Estimate(label, count, mean, min(max(low, 0), mean), max(min(high, 1), mean))


def over_time(shares: NDArray[np.float64], dates: Sequence[date | None]) -> ShareBreakdown:
    """By the shortest period in which nearly all dated documents have enough company."""
    days = _collected(shares, dates)
    dated = sum(map(len, days.values()))
    for period in _PERIODS:
        held: defaultdict[int, list[float]] = defaultdict(list)
        for day, values in days.items():
            held[period.number(day)] += values
        full = sorted(number for number in held if len(held[number]) >= FEWEST)
        span = range(full[0], full[-1] + 1)[-MOST_PERIODS:] if full else range(0)
        if sum(len(held[number]) for number in full if number in span) >= _MOSTLY * dated:
            break
    estimates = [estimate(period.label(number), held[number]) for number in span]
    return _breakdown(period.name, estimates, shares)


def between_groups(
    shares: NDArray[np.float64], column: str, values: Sequence[str]
) -> ShareBreakdown:
    """The largest groups, highest share first. A small group is not so much as named."""
    held = _collected(shares, values)
    largest = Counter({name: len(each) for name, each in held.items()}).most_common(MOST_GROUPS)
    estimates = [estimate(name, held[name]) for name, count in largest if count >= FEWEST]
    return _breakdown(column, sorted(estimates, key=lambda each: -(each.share or 0)), shares)


def _collected(shares: NDArray[np.float64], keys: Sequence[_Key | None]) -> dict[_Key, list[float]]:
    held = defaultdict(list)
    for number in np.flatnonzero(~np.isnan(shares)).tolist():
        if key := keys[number]:
            held[key].append(float(shares[number]))
    return held


def _breakdown(by: str, estimates: list[Estimate], shares: NDArray[np.float64]) -> ShareBreakdown:
    return ShareBreakdown(by, estimates, len(shares) - sum(each.documents for each in estimates))
