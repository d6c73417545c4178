"""A count, and each figure that goes with it."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from desk.counts.crimes import Crime
from desk.counts.periods import Period
from desk.counts.places import CITY, Level, Place
from desk.counts.small import Cell

SMALLEST_BASE = 20  # a percentage of less says more about chance than about crime
_DRIFT = 0.03  # with nothing behind it, a large count still wanders by about this share
_CLUMPING = 1.2  # and a small one varies this much more than independent events would
_UNLIKELY = 1.96


@dataclass(frozen=True)
class Question:
    crime: Crime
    period: Period
    place: Place = CITY


@dataclass(frozen=True)
class Figure:
    """How many reports are loaded for a question. `counting.reports_of` lists them."""

    question: Question
    count: int
    complete: bool

    @property
    def period(self) -> Period:
        return self.question.period

    @property
    def is_small(self) -> bool:
        """Whether it may be published only as "fewer than five"."""
        return Cell(self.count, self.question.crime.protected).is_small


@dataclass(frozen=True)
class Comparison:
    kind: str  # "previous", "year_before", "year_to_date", or a caller's own
    now: Figure
    then: Figure
    refused: str | None  # why the two cannot be compared

    @property
    def change(self) -> int | None:
        """None where it is refused, or would give a small count away."""
        hidden = self.refused or self.now.is_small or self.then.is_small
        return None if hidden else self.now.count - self.then.count

    @property
    def percent(self) -> float | None:
        if self.change is None or self.then.count < SMALLEST_BASE:
            return None
        return 100 * self.change / self.then.count

    @property
    def beyond_chance(self) -> bool:
        """Whether neither chance nor a longer month would explain the change."""
        if not self.change:
            return False
        now, then = self.now.count, self.then.count
        spread = math.sqrt(_CLUMPING * (now + then) + _DRIFT**2 * (now**2 + then**2))
        day_for_day = now - then * self.now.period.days / self.then.period.days
        changes = (self.change, day_for_day)
        return min(changes) > _UNLIKELY * spread or max(changes) < -_UNLIKELY * spread


class RankedPlace(NamedTuple):
    """One place in a ranking. Places with the same count share a rank: 1, 2, 2, 4."""

    name: str
    reports: int
    rank: int
    tied: bool
    hidden: bool  # it is small, or would give a small count away


@dataclass(frozen=True)
class Ranks:
    crime: Crime
    period: Period
    level: Level
    standings: tuple[RankedPlace, ...] = ()  # most first
    refused: str | None = None

    def of(self, place: Place) -> RankedPlace | None:
        own = (each for each in self.standings if each.name == place.name)
        return next(own, None) if place.level == self.level else None

    def figure(self, standing: RankedPlace) -> Figure:
        question = Question(self.crime, self.period, Place(self.level, standing.name))
        return Figure(question, standing.reports, complete=True)


@dataclass(frozen=True)
class RecordLevel:
    kind: Literal["highest", "lowest"]
    since: Figure | None  # the last period as high, or as low; None if none that is loaded was
    back_to: Period  # the earliest period that it could be compared with


@dataclass(frozen=True)
class Streak:
    kind: Literal["rise", "fall"]
    length: int  # how many periods running, this one included


@dataclass(frozen=True)
class Count:
    """A figure and its setting. Nothing here is worked out from an incomplete period."""

    figure: Figure
    refused: str | None  # why it is not complete
    comparisons: tuple[Comparison, ...]
    ranks: Ranks  # of the places like this one or, for the city, of those in it
    rate: float | None  # for each 100,000 residents
    record: RecordLevel | None
    streak: Streak | None
    series: tuple[Figure, ...]  # like periods, up to this one
    at_one_block: int  # how many came from one block, if that is half or more; else 0
    unplaced: int  # reports that may be in the neighborhood, and could not be placed
    systems: frozenset[str]  # "old_system", "nibrs" or both: where its reports were filed
    as_of: date | None  # of the newest load that is whole for any of its days

    def comparison(self, kind: str) -> Comparison | None:
        return next((each for each in self.comparisons if each.kind == kind), None)
