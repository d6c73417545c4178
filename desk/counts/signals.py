"""The four tests for a lead. Each compares a place with its own past."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from desk.counts import chance
from desk.counts.archive import CountedReport
from desk.counts.chance import BASELINE_WEEKS, FEWEST_WEEKS, chance_of, company_needed
from desk.counts.crimes import Crime
from desk.counts.places import Place
from desk.counts.tally import block_number
from desk.counts.weeks import Weekly, Weeks

Kind = Literal["spike", "record", "streak", "run"]
SHARES: dict[str, float] = {"spike": 0.7, "run": 0.1, "record": 0.1, "streak": 0.1}
FEWEST_INCIDENTS = 5
_FEWEST_IN_A_RUN = 4
_WEEKS_FOR_A_RECORD = 26
_A_YEAR = 52
_STREAK_LENGTHS = range(4, 9)


@dataclass(frozen=True)
class Signal:
    """A test's result. Most are chance."""

    kind: Kind
    weekly: Weekly
    chance: float
    weeks: int = 1  # how many it covers, up to the week in question
    blocks: tuple[str, ...] = ()
    last_weeks_chance: float = 1.0

    def need(self, tests: Counter[str]) -> float:
        """See `company_needed`. A lasting rise is news once, in the first week to show it."""
        family = tests[self.kind], SHARES[self.kind]
        is_old = company_needed(self.last_weeks_chance, *family) <= 1
        return math.inf if is_old else company_needed(self.chance, *family)

    @property
    def baseline(self) -> Sequence[int]:
        """The reports of each week that it is measured against."""
        length = _A_YEAR if self.kind in ("record", "run") else BASELINE_WEEKS
        weeks: list[int] = self.weekly.reports[: -self.weeks][-length:].tolist()
        return weeks

    @property
    def expected(self) -> float:
        return sum(self.baseline) / len(self.baseline) * self.weeks


def in_an_area(weekly: Weekly, tests: Counter[str]) -> Iterator[Signal]:
    """Adds to `tests` each one that could have been passed, whether or not it is worked out."""
    if not weekly.reports[-BASELINE_WEEKS - 1 :].any():
        return
    long_enough = weekly.reports.size > _WEEKS_FOR_A_RECORD
    tests.update(["spike", "streak", *["record"] * long_enough])
    if weekly.incidents[-1] >= FEWEST_INCIDENTS:
        yield Signal("spike", weekly, _this_week(weekly, BASELINE_WEEKS, chance.AREA))
        if long_enough and weekly.reports[-1] > weekly.reports[:-1].max():
            now, then = (
                _this_week(each, _A_YEAR, chance.OVER_A_YEAR)
                for each in (weekly, weekly.until_last_week())
            )
            yield Signal("record", weekly, now, last_weeks_chance=then)
    if weekly.reports[-_STREAK_LENGTHS[0] :].min() >= 2 and (streak := _best_streak(weekly)):
        earlier = _best_streak(weekly.until_last_week())
        yield replace(streak, last_weeks_chance=earlier.chance if earlier else 1)


def _this_week(weekly: Weekly, baseline: int, spread: chance.Spread) -> float:
    past = slice(-max(baseline, _WEEKS_FOR_A_RECORD) - 1, -1)
    counts, exposures = weekly.incidents, weekly.exposures
    return chance_of(counts[-1], exposures[-1], counts[past], exposures[past], baseline, spread)


def _best_streak(weekly: Weekly) -> Signal | None:
    return min(_streaks(weekly), key=lambda signal: signal.chance, default=None)


def _streaks(weekly: Weekly) -> Iterator[Signal]:
    """Weeks running above the average before them. The highest is left out: that is a spike."""
    reports, counts, exposures = weekly.reports, weekly.incidents, weekly.exposures
    for weeks in _STREAK_LENGTHS:
        before = reports[:-weeks][-BASELINE_WEEKS:]
        if before.size < FEWEST_WEEKS or reports[-weeks:].min() <= before.mean():
            continue
        highest, past = counts[-weeks:].argmax(), slice(-weeks - _WEEKS_FOR_A_RECORD, -weeks)
        count, exposure = (
            each[-weeks:].sum() - each[-weeks:][highest] for each in (counts, exposures)
        )
        alone = chance_of(
            count, exposure, counts[past], exposures[past], BASELINE_WEEKS, chance.OVER_WEEKS
        )
        yield Signal("streak", weekly, min(alone * len(_STREAK_LENGTHS), 1), weeks)


def on_blocks(weeks: Weeks, crime: Crime, reports: Sequence[CountedReport]) -> Iterator[Signal]:
    """Runs of one crime in the week, on one block or on it and the two beside it."""
    loaded = weeks.loaded(crime)
    at_block: dict[str, list[CountedReport]] = {}
    for report in reports:
        if report.block and report.division in loaded:
            at_block.setdefault(report.block, []).append(report)
    stretches = {(block,) for block in at_block} | {_with_neighbors(block) for block in at_block}
    for blocks in sorted(stretches):
        run = [report for block in blocks for report in at_block.get(block, ())]
        incidents = {report.incident: report.occurred for report in run if report.occurred.day != 1}
        if len(incidents) < _FEWEST_IN_A_RUN or len(set(incidents.values())) < 2:
            continue
        if len(blocks) > 1 and len({report.block for report in run}) == 1:
            continue
        length = min(loaded[report.division] for report in run)
        weekly = weeks.at_blocks(crime, _place_of(run), list(map(block_number, blocks)), length)
        yield Signal("run", weekly, _this_week(weekly, _A_YEAR, chance.BLOCK), blocks=blocks)


def _with_neighbors(block: str) -> tuple[str, ...]:
    found = re.fullmatch(r"(\d+) ([^&]+)", block)
    if not found:  # a corner
        return (block,)
    numbers = range(max(int(found[1]) - 100, 0), int(found[1]) + 101, 100)
    return tuple(f"{number} {found[2]}" for number in numbers)


def _place_of(run: Sequence[CountedReport]) -> Place:
    names = Counter(report.neighborhood for report in run)
    if len(names) == 1 and run[0].neighborhood:
        return Place("neighborhood", run[0].neighborhood)
    return Place("division", Counter(report.division for report in run).most_common(1)[0][0])
