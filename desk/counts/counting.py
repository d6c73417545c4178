"""The counting engine: any crime, in any place, in any period, over the whole store."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from desk.counts.archive import Archive, CountedReport
from desk.counts.completeness import Completeness, same_system
from desk.counts.figures import Comparison, Count, Figure, Question, Ranks, RecordLevel, Streak
from desk.counts.periods import Period
from desk.counts.places import FEWEST_RESIDENTS, Level
from desk.counts.ranking import ranked
from desk.counts.small import SMALLEST_PUBLISHED, Cell
from desk.counts.tags import NIBRS
from desk.counts.tally import Array, spans_before, spans_of
from desk.counts.words import word

_SHORTEST_STREAK = 3
_FEWEST_FOR_A_RECORD = 5
_FAR_ENOUGH = {"day": 28, "week": 13, "year": 3}  # periods that a record must beat; else 6
_CHARTED = {"day": 28, "week": 26, "month": 25}  # how many periods a series shows; else 12
_EARLIEST = date(1990, 1, 1)  # a report from before this is a slip of the pen, or one of a very few
_FEWEST_AT_ONE_BLOCK = 5


class Counting:
    """Figures for one crime in one place. Making one is the cost; each period is then cheap."""

    def __init__(self, archive: Archive, question: Question) -> None:
        self.question, self.tally, self._holdings = question, archive.tally(), archive.holdings()
        self.rows = self.tally.rows(question.crime, question.place)
        self.completeness = Completeness(self.tally, self._holdings, question.crime, question.place)

    def figures(self, periods: Sequence[Period]) -> list[Figure]:
        crime, place = self.question.crime, self.question.place
        spans = spans_of(periods)
        counts, whole = self.tally.counts(self.rows, spans), self.completeness.of(spans)
        return [
            Figure(Question(crime, period, place), count, complete)
            for period, count, complete in zip(
                periods, counts.tolist(), whole.tolist(), strict=True
            )
        ]

    def compare(self, now: Period, then: Period, kind: str = "other") -> Comparison:
        later, earlier = self.figures([now, then])
        refused = None
        if not same_system(now, then):
            refused = word("refused.across_systems")
        elif not (later.complete and earlier.complete):
            lacking = then if later.complete else now
            refused = word("refused.period", period=lacking, why=self.completeness.why_not(lacking))
        return Comparison(kind, later, earlier, refused)

    def earlier(self) -> int:
        """How many like periods before this one reach into the loaded reports."""
        period, loaded = self.question.period, self.tally.period
        days = (period.first - max(loaded.first, _EARLIEST)).days if loaded else 0
        spans = spans_before(period, max(days // (period.months * 28 or period.days) + 1, 0))
        return int((spans[:, 1] > period.first.toordinal() - days).sum())

    def history(self) -> Array:
        """The counts of the like periods before this one, newest first, while they are complete.

        The change of systems is never complete, so this does not reach across it.
        """
        spans = spans_before(self.question.period, self.earlier())
        return self.tally.counts(self.rows, spans[: _leading(self.completeness.of(spans))])

    def ranks(self, level: Level) -> Ranks:
        return ranked(self.tally, self._holdings, self.question.crime, self.question.period, level)


def reports_of(archive: Archive, question: Question) -> list[CountedReport]:
    """The very reports that a figure counts."""
    tally = archive.tally()
    keys = tally.values("key", tally.rows(question.crime, question.place), question.period)
    return archive.listed(keys.tolist())


def count(archive: Archive, question: Question) -> Count:
    counting, period = Counting(archive, question), question.period
    figure = counting.figures([period])[0]
    publishable = figure.complete and not figure.is_small
    history = counting.history() if publishable else np.arange(0)
    residents = question.place.residents or 0
    has_rate = publishable and residents >= FEWEST_RESIDENTS
    return Count(
        figure,
        refused=None if figure.complete else counting.completeness.why_not(period),
        comparisons=tuple(_comparisons(counting)),
        ranks=_ranks(counting),
        rate=figure.count * 100_000 / residents if has_rate else None,
        record=_record(counting, figure, history),
        streak=_streak(figure, history),
        series=tuple(_series(counting)),
        at_one_block=0 if question.crime.protected else _at_one_block(counting),
        unplaced=counting.tally.count(counting.completeness.unplaced, period),
        systems=_systems(counting),
        as_of=as_of(archive, period),
    )


def _leading(truths: Array) -> int:
    """How many are true before the first that is not."""
    return int(np.logical_and.accumulate(truths).sum())


def _record(counting: Counting, figure: Figure, history: Array) -> RecordLevel | None:
    """Only if the last period as high, or as low, is far enough back to be news."""
    period = figure.period
    above, below = _leading(history < figure.count), _leading(history > figure.count)
    beaten = max(above, below)
    too_few = above and figure.count < _FEWEST_FOR_A_RECORD
    if too_few or beaten < _FAR_ENOUGH.get(period.unit, 6):
        return None
    since = counting.figures([period.stepped(-beaten - 1)])[0] if beaten < history.size else None
    return RecordLevel("highest" if above else "lowest", since, period.stepped(-history.size))


def _streak(figure: Figure, history: Array) -> Streak | None:
    changes = -np.diff(history, prepend=figure.count)
    rises, falls = _leading(changes > 0), _leading(changes < 0)
    if (length := max(rises, falls)) < _SHORTEST_STREAK:
        return None
    # Five rises that end at five could only have started from 0, 1, 2, 3 and 4.
    if Cell(history[:length].min(), figure.question.crime.protected).is_small:
        return None
    return Streak("rise" if rises else "fall", length)


def _systems(counting: Counting) -> frozenset[str]:
    tally = counting.tally
    seen = np.bincount(tally.values("tags", counting.rows, counting.question.period))
    tags = (tally.names["tags"][number].split() for number in np.flatnonzero(seen).tolist())
    return frozenset(NIBRS if NIBRS in each else "old_system" for each in tags)


def as_of(archive: Archive, period: Period) -> date | None:
    whole = [each for each in archive.holdings() if each.coverage.spans]
    dates = [each.as_of for each in whole if period.overlaps(Period(*each.coverage.period))]
    return max(dates, default=None)


def _comparisons(counting: Counting) -> list[Comparison]:
    period = counting.question.period
    previous, year_before = period.stepped(-1), period.year_before()
    found = [
        counting.compare(period, previous, "previous"),
        counting.compare(period, year_before, "year_before"),
    ]
    if year_before.overlaps(period):
        found[1] = replace(found[1], refused=word("refused.overlap"))
    so_far = period.year_to_date()
    if so_far.first < period.first:
        to_date = counting.compare(so_far, so_far.year_before(), "year_to_date")
        if not to_date.refused and _gives_a_part_away(counting, to_date):
            to_date = replace(to_date, refused=word("refused.small"))
        found.append(to_date)
    return found


def _gives_a_part_away(counting: Counting, to_date: Comparison) -> bool:
    """Whether a year's total, less the periods printed beside it, could leave a small count."""
    if not counting.question.crime.protected:
        return False
    if counting.question.period.months != 1:
        return True
    months = [
        Period.month_of(total.period.first.replace(month=month))
        for total in (to_date.now, to_date.then)
        for month in range(1, total.period.last.month + 1)
    ]
    return bool(counting.tally.counts(counting.rows, spans_of(months)).min() < SMALLEST_PUBLISHED)


def _ranks(counting: Counting) -> Ranks:
    level = counting.question.place.level
    if level != "city":
        return counting.ranks(level)
    neighborhoods = counting.ranks("neighborhood")
    return counting.ranks("division") if neighborhoods.refused else neighborhoods


def _series(counting: Counting) -> list[Figure]:
    """It starts where the reports do, and never reaches across the change of systems."""
    period = counting.question.period
    back = min(counting.earlier(), _CHARTED.get(period.unit, 12) - 1)
    figures = counting.figures([period.stepped(steps) for steps in range(-back, 1)])
    if figures[-1].complete:
        figures = [each for each in figures if same_system(each.period, period)]
    return figures[next((at for at, each in enumerate(figures) if each.complete), 0) :]


def _at_one_block(counting: Counting) -> int:
    blocks = counting.tally.values("block", counting.rows, counting.question.period)
    known = blocks[blocks != 0]
    if known.size < _FEWEST_AT_ONE_BLOCK:
        return 0
    # Whatever fills half of a sorted list lies at its middle, or just before it.
    middle = [(known.size - 1) // 2, known.size // 2]
    most = max(int((known == each).sum()) for each in np.partition(known, middle)[middle])
    return most if most >= max(blocks.size / 2, _FEWEST_AT_ONE_BLOCK) else 0
