"""What counting needs of a store. `desk.newsroom.counting.archive` provides it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, Protocol

from desk.charts.plain import Outlines
from desk.counts.tally import Tally
from desk.records.coverage import Holding


class CountedReport(NamedTuple):
    """A report, as far as a figure needs to know it."""

    id: str
    occurred: date
    incident: int  # sorts by day and time, and is equal across an incident
    tags: str
    division: str
    neighborhood: str
    block: str  # one spelling for a hundred block or a corner; empty if it has no address


class Archive(Protocol):
    def tally(self) -> Tally:
        """Of the reports as they stand now."""

    def holdings(self) -> Sequence[Holding]: ...

    def listed(self, keys: Sequence[int]) -> list[CountedReport]:
        """The reports with these keys in the tally, oldest first."""

    def any_protected(self, ids: Sequence[str]) -> bool: ...

    def address_of(self, report_id: str) -> str:
        """Its block or corner as a newspaper writes it; empty if no text may give it."""

    def outlines(self) -> Outlines:
        """Of the newsroom's neighborhoods; empty until it has chosen boundaries."""
