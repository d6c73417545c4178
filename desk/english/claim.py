"""What reading a text gives: its claims, the people in it, and the words not understood."""

from dataclasses import dataclass
from typing import NamedTuple

# Modes. "Unlisted" says that the report is silent on something; "open" asserts nothing at all.
DONE, TRIED, THREATENED, DENIED = "done", "tried", "threatened", "denied"
UNLISTED, OPEN, FEIGNED = "unlisted", "open", "feigned"
# A word such as "burglar" names a crime without saying whether it was completed.
IMPLIED = "implied"

VICTIM, SUSPECT, POLICE, SOURCE = "victim", "suspect", "police", "source"
# What a day belongs to.
HAPPENED, REPORTED, EITHER, SAID = "happened", "reported", "either", "said"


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


Value = Range | Day | int | str | None


class Person(NamedTuple):
    """Someone in a text. The grammar gives their `role`; `called` is what the words say."""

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
    by: Person | None = None  # of an act: who did it
    to: Person | None = None  # of an act: to whom
    lead: str = ""  # the word that introduces it, as "near" or "with"
    sentence: int = 0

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
    likely: str = ""  # "place" or "tie", where the words around it suggest one


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    claims: tuple[Claim, ...]
    unread: tuple[Unread, ...]
    people: tuple[Person, ...]
    loose: tuple[Unread, ...] = ()  # words that assert nothing alone, but may hint at something
    sentences: tuple[tuple[int, int], ...] = ()  # where each starts and ends

    def of(self, *kinds: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.kind in kinds]
