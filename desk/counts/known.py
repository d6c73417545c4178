"""Single figures, by a key that a history can keep: from the archive, or as they were carried."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal, get_args

import numpy as np

from desk.counts.archive import Archive, CountedReport
from desk.counts.completeness import gaps_in_count
from desk.counts.counting import Counting, as_of
from desk.counts.crimes import Crime, crimes
from desk.counts.figures import Question, Ranks
from desk.counts.periods import Period
from desk.counts.phrases import place_text
from desk.counts.places import CITY, Level, Place
from desk.counts.snapshot import Known
from desk.counts.tally import Rows, block_number
from desk.counts.words import word
from desk.errors import DeskError

# Of a place: its count; its rank; how many places share that rank; how many are ranked; and
# whether a protected report is among those counted.
What = Literal["count", "rank", "sharing", "ranked", "protected"]


@dataclass(frozen=True, order=True)
class Spot(Place):
    """Part of a place: what lies in some divisions, or on some blocks."""

    within: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()

    @property
    def whole(self) -> Place:
        return Place(self.level, self.name)

    @property
    def residents(self) -> None:
        return None


def whole_of(place: Place) -> Place:
    return place.whole if isinstance(place, Spot) else place


@lru_cache(maxsize=4096)
def key_of(question: Question, what: What = "count") -> str:
    place, period = question.place, question.period
    part = (place.within, place.blocks) if isinstance(place, Spot) else ((), ())
    days = str(period.first), str(period.last)
    return json.dumps([what, question.crime.key, place.level, place.name, *days, *part])


@lru_cache(maxsize=4096)
def asked_by(key: str) -> tuple[Question, What] | None:
    """None for a key that this release did not write."""
    try:
        what, crime, level, name, first, last, within, blocks = json.loads(key)
        period = Period.asked(date.fromisoformat(first), date.fromisoformat(last))
        part = tuple(map(str, within)), tuple(map(str, blocks))
        place = Spot(level, str(name), *part) if any(part) else Place(level, str(name))
        is_sound = what in get_args(What) and level in get_args(Level)
        return (Question(crimes()[crime], period, place), what) if is_sound else None
    except (ValueError, TypeError, KeyError, DeskError):
        return None


def where(place: Place) -> str:
    if isinstance(place, Spot):
        return word("place.same_block") if place.blocks else f"in {place_text(place, place.within)}"
    return f"in {place_text(place)}"


def described(question: Question) -> str:
    """As in "car break-ins in Westlake in March 2023"."""
    return f"{question.crime.many} {where(question.place)} {question.period.during}"


class ArchiveFigures:
    """The figures of one archive as it stands, each worked out once."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._counting = lru_cache(maxsize=32)(self._start_counting)
        self._rows = lru_cache(maxsize=32)(self._rows_of)
        self._remembered = lru_cache(maxsize=8192)(self._work_out)
        self._ranks = lru_cache(maxsize=32)(self._rank_all)

    def figure(self, question: Question, what: What = "count") -> Known:
        if what == "protected":  # this can change without a load, so it is never remembered
            found = self.archive.any_protected([each.id for each in self.reports(question)])
            return Known(int(found), "", as_of(self.archive, question.period))
        return self._remembered(question, what)

    def reports(self, question: Question, most: int | None = None) -> list[CountedReport]:
        """Oldest first."""
        tally, place = self.archive.tally(), question.place
        rows_of = self._rows if isinstance(place, Spot) else tally.rows
        keys = tally.values("key", rows_of(question.crime, place), question.period)
        return self.archive.listed(keys[:most].tolist())

    def _work_out(self, question: Question, what: What) -> Known:
        crime, period, place = question.crime, question.period, question.place
        dated = as_of(self.archive, period)
        if what != "count":
            return self._standing(question, what, dated)
        if not isinstance(place, Spot):
            counting = self._counting(crime, place)
            [figure] = counting.figures([period])
            why = None if figure.complete else counting.completeness.why_not(period)
            return Known(figure.count, why or "", dated)
        count = self.archive.tally().count(self._rows(crime, place), period)
        return Known(count, self._why_not(crime, place, period), dated)

    def _why_not(self, crime: Crime, spot: Spot, period: Period) -> str:
        """A spot needs only the divisions that it lies in."""
        if gaps_in_count(self.archive.holdings(), crime, spot.within, period):
            wholes = (self._counting(crime, Place("division", name)) for name in spot.within)
            reasons = (each.completeness.why_not(period) for each in wholes)
            return next(filter(None, reasons), word("refused.part"))
        unplaced = self._counting(crime, spot.whole).completeness.unplaced
        if not spot.blocks and self.archive.tally().count(unplaced, period):
            return word("refused.unplaced", place=spot.name)
        return ""

    def _standing(self, question: Question, what: What, dated: date | None) -> Known:
        place = question.place
        if isinstance(place, Spot) or place == CITY:
            return Known(0, word("refused.no_rank"), dated)
        ranks = self._ranks(question.crime, question.period, place.level)
        own = ranks.of(place)
        if ranks.refused or not own or own.hidden:
            return Known(0, ranks.refused or word("refused.no_rank"), dated)
        sharing = sum(each.rank == own.rank for each in ranks.standings)
        values = {"rank": own.rank, "sharing": sharing, "ranked": len(ranks.standings)}
        return Known(values[what], "", dated)

    def _rank_all(self, crime: Crime, period: Period, level: Level) -> Ranks:
        return Counting(self.archive, Question(crime, period)).ranks(level)

    def _start_counting(self, crime: Crime, place: Place) -> Counting:
        return Counting(self.archive, Question(crime, Period(date.min, date.min), place))

    def _rows_of(self, crime: Crime, spot: Spot) -> Rows:
        tally = self.archive.tally()
        if not spot.blocks:
            return tally.having("division", tally.rows(crime, spot.whole), spot.within)
        rows = tally.rows(crime, CITY)
        here = np.isin(tally.field("block")[rows], list(map(block_number, spot.blocks)))
        return rows[np.flatnonzero(here)]


class Figures:
    """What one piece can know. It notes each figure that is asked of it, in `asked`."""

    def __init__(self, counted: ArchiveFigures | None, carried: Mapping[str, Known]) -> None:
        self._counted, self._carried = counted, carried
        self.asked: dict[str, Known] = {}

    def peek(self, question: Question, what: What = "count") -> Known:
        """This laptop's own, unless one that was carried here is more complete, or newer."""
        own = self._counted.figure(question, what) if self._counted else None
        found = [each for each in (own, self._carried.get(key_of(question, what))) if each]
        return max(found, key=_trust) if found else Known(0, word("refused.not_carried"))

    def get(self, question: Question, what: What = "count") -> Known:
        """For a figure that the piece rests on."""
        key = key_of(question, what)
        if key not in self.asked:
            self.asked[key] = self.peek(question, what)
        return self.asked[key]

    def note(self, *keys: str) -> None:
        for asked in filter(None, map(asked_by, keys)):
            self.get(*asked)

    def on_trial(self) -> "Figures":
        """The same figures, for a reading that may be thrown away."""
        return Figures(self._counted, self._carried)


def most_trusted(countings: Sequence[Mapping[str, Known]]) -> dict[str, Known]:
    """Of several countings, oldest first, the best that is known of each figure."""
    best: dict[str, Known] = {}
    for figures in countings:
        best |= {key: max(new, best.get(key, new), key=_trust) for key, new in figures.items()}
    return best


def _trust(known: Known) -> tuple[bool, int, date]:
    """Of two incomplete counts, the one that has seen more reports."""
    return not known.refused, known.value if known.refused else 0, known.as_of or date.min
