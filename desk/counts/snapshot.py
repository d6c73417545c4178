"""A story's figures as its history keeps them, for a laptop that has no archive.

Nothing here loads NumPy, since every history is read through it.
"""

from datetime import date
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from desk.charts.plain import Mark


class StoryKind(StrEnum):
    """Each value names its templates under `counts/`."""

    TREND = "trend"
    BRIEF = "brief"
    CRIME_BOOK = "crime_book"
    HATE_WEEK = "hate_week"


class FromLead(Struct, frozen=True):
    """What it takes to count a lead again, without testing a whole week."""

    kind: Literal["spike", "record", "streak", "run"]
    baseline_weeks: Annotated[int, Meta(ge=1, le=1000)]
    weeks: Annotated[int, Meta(ge=1, le=1000)]  # how many it was compared over, its own included
    within: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()  # as the store spells them
    addresses: tuple[str, ...] = ()  # as a newspaper writes them


class Subject(Struct, frozen=True):
    """What a story counts. It never changes."""

    kind: StoryKind
    crime: str
    level: Literal["city", "division", "neighborhood"]
    place: str
    first: date
    last: date
    lead: FromLead | None = None


class Known(Struct, frozen=True):
    """One figure: a count, or a place in a ranking."""

    value: Annotated[int, Meta(ge=0, lt=10**12)]
    refused: str = ""  # why it is not complete
    as_of: date | None = None


class Drawn(Struct, frozen=True):
    """A chart, less the outlines of a map."""

    shape: Literal["series", "ranks", "map"]
    title: str
    subtitle: str
    label_name: str
    marks: tuple[Mark, ...]
    usual: float | None = None


class Snapshot(Struct, frozen=True):
    """All that a story's templates and charts get. Only what may be published is in it."""

    slots: dict[str, str]
    lines: tuple[dict[str, str], ...]  # the slots of each further count that it lists
    charts: tuple[Drawn, ...]
    rests_on: tuple[str, ...]  # the keys of its figures, the most important first
    as_of: date | None
