"""Small protected counts that a reader could work out by subtracting published ones."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import combinations, pairwise

from desk.counts.crimes import ALL, Crime, crimes
from desk.counts.figures import Question
from desk.counts.known import Spot, described
from desk.counts.periods import DAY, Period
from desk.counts.places import CITY, Place
from desk.counts.small import SMALLEST_PUBLISHED
from desk.counts.words import word
from desk.lapd.codebook import shipped_codebook
from desk.resources import shipped_toml

CountsByQuestion = Mapping[Question, int]
_ALSO_HOLDS = {"domestic": "partner_violence"}  # its tags do not show this
# Any place has these. A remainder that may still hold one tells nothing of the protected crimes.
_COMMON = frozenset(
    {"aggravated_assault", "battery", "burglary", "robbery", "theft", "vandalism", "vehicle_theft"}
)
Chain = tuple[Crime, Place, dict[date, int]]  # a running total on each day that counts tie together


def given_away(counts: CountsByQuestion) -> set[str]:
    """Each such count, described. `counts` are exact figures that are all in print."""
    chains = list(_chains(counts))
    known = {**_over_other_periods(chains, {question.period for question in counts}), **counts}
    protected = {question: n for question, n in known.items() if question.crime.protected}
    return {*_between_days(chains), *_left_of_a_total(protected), *_left_of_a_mix(known)}


def _chains(counts: CountsByQuestion) -> Iterator[Chain]:
    """Each count ties two days together. A chain of them gives the count between any two."""
    ties: dict[tuple[Crime, Place], dict[date, dict[date, int]]] = defaultdict(dict)
    for question, count in counts.items():
        days = ties[question.crime, question.place]
        start, end = question.period.first, question.period.last + DAY
        days.setdefault(start, {})[end] = count
        days.setdefault(end, {})[start] = -count
    for (crime, place), days in ties.items():
        while days:
            yield crime, place, _running_totals(days)


def _between_days(chains: Sequence[Chain]) -> Iterator[str]:
    for crime, place, running in chains:
        for start, end in pairwise(sorted(running)) if crime.protected else ():
            if running[end] - running[start] < SMALLEST_PUBLISHED:
                yield described(Question(crime, Period(start, end - DAY), place))


def _over_other_periods(chains: Sequence[Chain], printed: Collection[Period]) -> CountsByQuestion:
    """What months add up to, or leave of a quarter, for each period that any count speaks of."""
    ends: dict[date, set[date]] = defaultdict(set)
    for period in printed:
        ends[period.first].add(period.last + DAY)
    for _, _, running in chains:
        for start, end in pairwise(sorted(running)):
            ends[start].add(end)
    return {
        Question(crime, Period(start, end - DAY), place): running[end] - running[start]
        for crime, place, running in chains
        if len(running) > 2
        for start in running
        for end in ends[start] & running.keys()
    }


def _running_totals(days: dict[date, dict[date, int]]) -> dict[date, int]:
    """Takes one chain out of `days`."""
    waiting = [next(iter(days))]
    running = {waiting[0]: 0}
    for day in waiting:
        for other, count in days.pop(day).items():
            if other not in running:
                running[other] = running[day] + count
                waiting.append(other)
    return running


def _left_of_a_total(counts: CountsByQuestion) -> Iterator[str]:
    """A total less the places, or the crimes, that it is made of."""
    by_period: dict[Period, dict[Question, int]] = defaultdict(dict)
    for question, count in counts.items():
        by_period[question.period][question] = count
    for together in by_period.values():
        for total, count in together.items():
            parts: dict[str, int] = defaultdict(int)
            for part, size in together.items():
                if kind := _part_of(total, part):
                    parts[kind] += size
            if any(0 <= count - size < SMALLEST_PUBLISHED for size in parts.values()):
                yield word("story.the_rest", counted=described(total))


def _part_of(total: Question, part: Question) -> str:
    """The name of the breakdown that it belongs to; empty if it is no part of the total."""
    if part == replace(total, place=part.place) != total:
        if isinstance(part.place, Spot) and part.place.whole == total.place:
            return "spot"
        inside = total.place == CITY or part.place.level == "neighborhood" != total.place.level
        if inside and total.place != CITY:
            inside = total.place.name in part.place.divisions
        return part.place.level * inside
    crime = part.crime
    holds = crime.tags < total.crime.tags or _ALSO_HOLDS.get(total.crime.key) == crime.key
    return "crime" * (holds and part.place == total.place)


def _left_of_a_mix(counts: CountsByQuestion) -> Iterator[str]:
    """A total with protected kinds among others, as violent crime is, less the crimes in it."""
    by_setting: dict[tuple[Period, Place], dict[Crime, int]] = defaultdict(dict)
    for question, count in counts.items():
        by_setting[question.period, question.place][question.crime] = count
    for (period, place), together in by_setting.items():
        for total, count in together.items():
            if total.protected or not _protected_kinds() & _kinds_in(total):
                continue
            parts = {
                kinds: size
                for crime, size in together.items()
                if (kinds := _kinds_in(crime)) and kinds < _kinds_in(total)
            }
            sums = _sums(parts, _COMMON & _kinds_in(total))
            # Where nothing is left, there is nobody to give away.
            if any(0 < count - size < SMALLEST_PUBLISHED for size in sums if size):
                yield word("story.the_rest", counted=described(Question(total, period, place)))


def _sums(parts: Mapping[frozenset[str], int], common: frozenset[str]) -> Iterator[int]:
    """What the parts can add up to, with every common kind counted, and no kind twice."""
    groups = [kinds for kinds in parts if len(kinds) > 1]
    for number in range(len(groups) + 1):
        for chosen in combinations(groups, number):
            covered = frozenset[str]().union(*chosen)
            singles = [kinds for kinds in parts if len(kinds) == 1 and not kinds <= covered]
            if len(covered) == sum(map(len, chosen)) and common <= covered.union(*singles):
                rare = [kinds for kinds in singles if not kinds <= common]
                sums = {sum(parts[kinds] for kinds in (*chosen, *singles) if kinds not in rare)}
                for kinds in rare:
                    sums |= {each + parts[kinds] for each in sums}
                yield from sums


@cache
def _kinds_in(crime: Crime) -> frozenset[str]:
    """The crime types that it draws on. Empty for one that cuts across them, as hate crime does."""
    if crime.key == ALL:
        return frozenset(key for key, each in crimes().items() if each.is_kind)
    group = shipped_toml("counts/groups.toml").get(crime.key)
    if group is None:
        return frozenset() if crime.is_hate else crime.tags
    if "mo" in group or "marks" in group:
        return frozenset()
    book = shipped_codebook()
    coded = (
        book.entry(table, code).cluster
        for table in ("crimes", "offenses")
        for code in group.get(table, ())
    )
    return frozenset([*group.get("kinds", ()), *coded])


def _protected_kinds() -> frozenset[str]:
    return frozenset(key for key, crime in crimes().items() if crime.protected and crime.is_kind)
