"""What reading a text gives: its claims, the people in it, and the words not understood."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from desk.english.units import Unit

# Modes. "Unlisted" says that the report is silent on something; "open" asserts nothing at all.
DONE, TRIED, THREATENED, DENIED = "done", "tried", "threatened", "denied"
UNLISTED, OPEN, FEIGNED = "unlisted", "open", "feigned"
# A word such as "burglar" names a crime without saying whether it was completed.
IMPLIED = "implied"

VICTIM, SUSPECT, POLICE, SOURCE = "victim", "suspect", "police", "source"
# What a day belongs to.
HAPPENED, REPORTED, EITHER, SAID = "happened", "reported", "either", "said"
# How many claims on each side can bear on one. Without a limit, long texts would be slow.
_NEIGHBORS = 8


class Range(NamedTuple):
    """Years of age, dollars, days, or minutes after midnight. Both ends are included."""

    low: float
    high: float

    def holds(self, number: float) -> bool:
        return self.low <= number <= self.high


class Day(NamedTuple):
    """As much of a date as the words give."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None  # Monday is 0

    def could_be(self, day: date) -> bool:
        actual = (day.year, day.month, day.day, day.weekday())
        return all(part in (None, real) for part, real in zip(self, actual, strict=True))


Value = Range | Day | int | str | None


class Someone(NamedTuple):
    """A person in a text. The grammar gives their `role`; `called` is what the words say."""

    role: str
    called: str
    start: int
    end: int
    age: Range | None = None
    sex: str = ""
    concepts: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Claim:
    concept: str  # as "act.stab" or "place.school"; a figure has only a kind, as "amount"
    start: int
    end: int
    words: str
    value: Value = None
    mode: str = DONE
    role: str = ""  # whom it describes, or what a day belongs to
    by: Someone | None = None  # of an act: who did it
    to: Someone | None = None  # of an act: to whom
    lead: str = ""  # the word that introduces it, as "near" or "with"
    sentence: int = 0
    unsure: bool = False  # a word that may change its sense, such as its "not", is unread

    @property
    def kind(self) -> str:
        return self.concept.partition(".")[0]

    @property
    def meaning(self) -> tuple[str, Value, str, str]:
        """What two wordings of one claim have in common."""
        return self.concept, self.value, self.mode, self.role


class Unread(NamedTuple):
    start: int
    end: int
    words: str


@dataclass(frozen=True)
class ParsedText:
    """A text, read once: all that it claims, who is in it, and what could not be read."""

    text: str
    claims: tuple[Claim, ...]
    unread: tuple[Unread, ...]
    people: tuple[Someone, ...]
    loose: tuple[Unread, ...] = ()  # words that assert nothing alone, but may hint at something
    sentences: tuple[tuple[int, int], ...] = ()  # where each starts and ends
    units: Sequence[Sequence["Unit"]] = field(default=(), compare=False)  # of each sentence

    def of(self, *kinds: str, sentence: int | None = None) -> list[Claim]:
        claims = self.claims if sentence is None else self._by_sentence[sentence]
        if (kinds, sentence) not in self._found:
            self._found[kinds, sentence] = [claim for claim in claims if claim.kind in kinds]
        return list(self._found[kinds, sentence])

    def around(self, claim: Claim, kind: str) -> list[Claim]:
        """The claims of one kind that are close enough to bear on a claim."""
        if ((kind,), None) not in self._found:
            self.of(kind)
        claims = self._found[(kind,), None]
        place = bisect_right(claims, claim.start, key=attrgetter("start"))
        return claims[max(place - _NEIGHBORS, 0) : place + _NEIGHBORS]

    def person_before(self, position: int) -> Someone | None:
        """The last person whose words begin at or before a position."""
        place = bisect_right(self.people, position, key=attrgetter("start"))
        return self.people[place - 1] if place else None

    @cached_property
    def _by_sentence(self) -> dict[int, list[Claim]]:
        claims = defaultdict(list)
        for claim in self.claims:
            claims[claim.sentence].append(claim)
        return claims

    @cached_property
    def _found(self) -> dict[tuple[tuple[str, ...], int | None], list[Claim]]:
        return {}
