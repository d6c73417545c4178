"""Telling a file that holds every report from a sample or a filtered one.

A file that is wrongly taken as whole gives false counts and withdraws real reports, while one that
is wrongly doubted costs an editor one correction. So every test here leans toward doubt.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from datetime import date, timedelta
from itertools import groupby
from statistics import median
from typing import Any

from desk.lapd.codebook import shipped_codebook
from desk.records.coverage import Coverage, DivisionDays
from desk.records.places import neighborhood_of
from desk.records.report import ADULT_AGE, Offense, monday_of
from desk.resources import shipped_toml

Days = Mapping[date, int]  # rows by day

# Shares of what a division usually files.
_OF_A_FILE = 0.8
_OF_ONE_IN_THE_CITY = 0.65  # where the whole city's total vouches for it
_OF_A_WEEK = 0.6
# Shares of what the file itself has as a rule.
_OF_ITS_WEEKS = 0.7
_OF_ITS_DAYS = 0.2
_OF_AN_END_DAY = 0.55  # a download that was cut off ends in the middle of a day
_FEWEST_DAYS = 3
_MOST_STRAYS = 0.02  # of the rows, in divisions that are far from whole
_MOST_OF_ONE = {"premise": 0.6, "premise_text": 0.6, "neighborhood": 0.98, "district": 0.98}
_LEFT_TO_CHANCE = 2  # rows that a small file may be short of
_HATE_DIVISIONS = 15
_FEWEST_HATE_WEEKS = 4
_LONGEST_LULL = timedelta(days=18)  # between two of the city's hate crimes
_WEEK = timedelta(days=7)
_QUARTERS = ("night", "morning", "afternoon", "evening")

# What a column's cell tells, in the words of `least_share` in whole.toml.
_TRAITS: dict[str, tuple[str, Callable[[str], str]]] = {
    "crime": ("kinds", lambda code: shipped_codebook().crime(Offense(code)).cluster),
    "charge": ("kinds", lambda text: _kind_of_charge(text)),
    "status": ("status", lambda code: shipped_codebook().entry("statuses", code).cluster),
    "time": ("time", lambda time: time and _QUARTERS[int(time) // 600 % 4]),
    "sex": ("sex", lambda sex: sex or "none"),
    "age": ("age", lambda age: age and ("minor" if int(age) < ADULT_AGE else "adult")),
    "weapon": ("weapon", lambda code: "some" if code else "none"),
    "weapon_text": ("weapon", lambda text: "some" if text else "none"),
}
TELLING_COLUMNS = (*_TRAITS, *_MOST_OF_ONE)


def kinds_among(cells: Mapping[str, Counter[str]]) -> tuple[str, ...]:
    """The kinds of crime that a file has any of."""
    columns = cells.keys() & {"crime", "charge"}
    return tuple(sorted({_TRAITS[name][1](cell) for name in columns for cell in cells[name]}))


def is_filtered(cells: Mapping[str, Counter[str]]) -> bool:
    """Whether it lacks something that every division has, given its telling columns' cells."""
    if not kinds_among(cells):
        return True  # there is no telling
    for column, counts in cells.items():
        rows = counts.total()
        if column in _MOST_OF_ONE:
            places = _by_neighborhood(counts) if column == "district" else counts
            if any(cell and count > rows * _MOST_OF_ONE[column] for cell, count in places.items()):
                return True
            continue
        (name, trait_of), found = _TRAITS[column], Counter[str]()
        for cell, count in counts.items():
            found[trait_of(cell)] += count
        least = _usual()["least_share"][name]
        if any(found[trait] + _LEFT_TO_CHANCE <= share * rows for trait, share in least.items()):
            return True
    return False


def division_spans(divisions: Mapping[str, Days], totals: Days) -> list[DivisionDays]:
    """The periods in which each division has about as many reports as it usually files."""
    usual = _usual()["reports_a_week"]
    days = _asked_for(totals, min(usual.values()) / 7 * _OF_A_WEEK / 2)
    weeks = [list(week) for _, week in groupby(days, key=monday_of)]
    levels = {name: _level(divisions.get(name, {}), weeks, usual[name]) for name in usual}
    citywide = sum(levels.values()) >= sum(usual.values()) * _OF_A_FILE
    least = _OF_ONE_IN_THE_CITY if citywide else _OF_A_FILE
    whole = [name for name in usual if levels[name] >= usual[name] * least]
    thin = [own for name, own in divisions.items() if not levels.get(name)]
    strays = sum(own.get(day, 0) for own in thin for day in days)
    if not citywide and strays > sum(totals.values()) * _MOST_STRAYS:
        return []  # it was cut by some other area, or thinned
    return [
        DivisionDays(name, *period)
        for name in whole
        for period in _full_periods(divisions[name], weeks, levels[name], usual[name])
    ]


def hate_spans(totals: Days, divisions: int) -> list[DivisionDays]:
    """Hate crimes are too few to judge by the week, or by the division."""
    runs: list[list[date]] = []
    for day in sorted(totals):
        if not runs or day - runs[-1][-1] > _LONGEST_LULL:
            runs.append([])
        runs[-1].append(day)
    spans: list[DivisionDays] = []
    for run in runs:
        long_enough = run[-1] - run[0] >= _WEEK * _FEWEST_HATE_WEEKS
        fewest = sum(map(_hate_crimes_on, _days_from(run[0], run[-1])))
        if long_enough and divisions >= _HATE_DIVISIONS and sum(totals[d] for d in run) >= fewest:
            spans += Coverage.of(run[0], run[-1]).spans
    return spans


def _by_neighborhood(districts: Counter[str]) -> Counter[str]:
    """Downtown alone has enough reports to pass for its whole division."""
    found = Counter[str]()
    for district, count in districts.items():
        found[neighborhood_of("", district)] += count
    return found


def _usual() -> dict[str, Any]:
    return shipped_toml("loads/whole.toml")


def _kind_of_charge(text: str) -> str:
    """LAPD's description of a charge ends with its NIBRS code."""
    return shipped_codebook().crime(Offense(text[-3:], text, nibrs=True)).cluster


def _hate_crimes_on(day: date) -> float:
    rates = _usual()["hate_crimes_a_week"]
    return float(rates[max((year for year in rates if int(year) <= day.year), key=int)] / 7)


def _days_from(first: date, last: date) -> list[date]:
    return list(map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1)))


def _asked_for(totals: Days, fewest: float) -> list[date]:
    """The file's period, without stray days far from the rest, or a part of a day at either end."""
    busy = [count for count in totals.values() if count >= fewest]
    least = max(fewest, median(busy or [0]) * _OF_AN_END_DAY)
    full = [day for day, count in totals.items() if count >= least]
    return _days_from(min(full), max(full)) if full else []


def _rate(days: Days, week: list[date]) -> float:
    return sum(days.get(day, 0) for day in week) / len(week) * 7


def _level(days: Days, weeks: list[list[date]], usual: float) -> float:
    """A division's reports in a typical week of those that may be whole, or else 0."""
    # By the day, so that a short week at either end weighs less.
    rates = [rate for week in weeks for rate in [_rate(days, week)] * len(week)]
    plausible = [rate for rate in rates if rate >= usual * _OF_A_WEEK]
    # In a sample, a busy week passes now and then by chance.
    thin = [rate for rate in rates if usual * _OF_A_WEEK / 2 <= rate < usual * _OF_A_WEEK]
    return median(plausible) if len(plausible) > len(thin) else 0


def _full_periods(
    days: Days, weeks: list[list[date]], level: float, usual: float
) -> Iterator[tuple[date, date]]:
    # Over many years a division's level moves, so a week of its usual size always passes.
    least = max(usual * _OF_A_WEEK, min(level * _OF_ITS_WEEKS, usual * _OF_A_FILE))
    is_full: dict[date, bool] = {}
    for week in weeks:
        loaded = [day for day in week if days.get(day, 0) >= level / 7 * _OF_ITS_DAYS]
        # A day or two vary too much to be judged as a week is.
        floor = least if len(week) >= _FEWEST_DAYS else least * _OF_ITS_WEEKS
        is_full |= {day: day in loaded and _rate(days, loaded) >= floor for day in week}
    for full, own in groupby(is_full, key=is_full.__getitem__):
        if full and len(run := list(own)) >= _FEWEST_DAYS:
            yield run[0], run[-1]
