"""What a report proves in dollars: a bound, never a sum."""

from dataclasses import dataclass
from enum import StrEnum

YEAR_OF_950_LINE = 2011  # grand theft began at $400 before this


class Bound(StrEnum):
    AT_LEAST = "at_least"
    MORE_THAN = "more_than"
    AT_MOST = "at_most"
    LESS_THAN = "less_than"


_IN_WORDS = {
    Bound.AT_LEAST: "${:,} or more",
    Bound.MORE_THAN: "more than ${:,}",
    Bound.AT_MOST: "${:,} or less",
    Bound.LESS_THAN: "less than ${:,}",
}


@dataclass(frozen=True, slots=True)
class Amount:
    bound: Bound
    dollars: int

    @property
    def is_floor(self) -> bool:
        return self.bound in (Bound.AT_LEAST, Bound.MORE_THAN)

    @property
    def edge(self) -> int:
        """The nearest whole sum that the bound allows."""
        return self.dollars + {Bound.MORE_THAN: 1, Bound.LESS_THAN: -1}.get(self.bound, 0)

    def allows(self, dollars: float) -> bool:
        return dollars >= self.edge if self.is_floor else dollars <= self.edge

    def __str__(self) -> str:
        return _IN_WORDS[self.bound].format(self.dollars)
