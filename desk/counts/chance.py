"""How unlikely a count is, given the weeks before it, and which of many tests to believe."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from desk.counts.tally import Array

FALSE_DISCOVERIES = 0.1  # the share of leads that may be chance
BASELINE_WEEKS = 13
FEWEST_WEEKS = 6
_PRIOR_WEEKS = 12  # how many weeks of a series' own past the stock spread is worth


class Spread(NamedTuple):
    """A weekly count of mean m varies `clumping + drift * m` times as much as Poisson allows."""

    clumping: float
    drift: float
    from_last_week: bool = False  # its own spread is measured week to week, so a climb adds none


# The city's weekly counts, of some hundreds each, have 1.5 to 4 times a Poisson count's variance.
AREA = Spread(1.2, 0.006)
BLOCK = Spread(1.1, 0.1)  # one shop or garage changes its habits quickly
OVER_WEEKS = Spread(1.2, 0.012)  # seasons and slow changes add up over a run of weeks
OVER_A_YEAR = Spread(1.2, 0.025, from_last_week=True)


def chance_of(
    count: float, exposure: float, past: Array, exposures: Array, baseline: int, spread: Spread
) -> float:
    """The negative binomial chance of at least `count`, in `exposure` weeks like the last ones.

    The level comes from the last `baseline` weeks of `past`, and the spread from all of it.
    """
    from scipy.special import betainc  # deferred: it is slow to load, and only leads need it

    # One earlier spike should not hide the next, so the highest week counts as the second highest.
    past = np.minimum(past, np.partition(past, -2)[-2] + 1)
    weeks = exposures[-baseline:].sum()
    mean = (past[-baseline:].sum() + 0.5) / weeks * exposure
    stock = spread.clumping + spread.drift * mean
    level = past.sum() / exposures.sum() * exposures
    squares = (
        np.diff(past, prepend=past[0]) ** 2 / 2 if spread.from_last_week else (past - level) ** 2
    )
    seen = (squares / level).sum() if past.any() else 0
    own = (seen + stock * _PRIOR_WEEKS) / (past.size - 1 + _PRIOR_WEEKS)
    ratio = max(own, stock) * (1 + exposure / weeks)  # the level is only an estimate, too
    return float(betainc(count, mean / (ratio - 1), 1 - 1 / ratio)) if count > 0 else 1.0


def company_needed(chance: float, tests: int, share: float) -> float:
    """How many findings a week must have, this one included, for it to be believed.

    This is Benjamini and Hochberg's rule. Each kind of test has a share of the one family's
    allowance, so that thousands of blocks do not drown a few hundred neighborhoods.
    """
    return chance * tests / share / FALSE_DISCOVERIES


def most_believed(needs: Sequence[float]) -> int:
    """The largest number of findings that are company enough for each other."""
    return max((n for n, need in enumerate(sorted(needs), 1) if need <= n), default=0)
