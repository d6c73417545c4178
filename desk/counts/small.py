"""Small counts of protected crimes are never published, nor anything that would give them away."""

from collections.abc import Sequence
from dataclasses import dataclass

SMALLEST_PUBLISHED = 5
_LEAST_DOUBT = 2  # a hidden count must be left at least this much room to vary


@dataclass(frozen=True)
class Cell:
    count: int
    protected: bool

    @property
    def is_small(self) -> bool:
        return self.protected and self.count < SMALLEST_PUBLISHED


def also_withheld(cells: Sequence[Cell]) -> set[int] | None:
    """Which other cells to withhold, in a table that is published beside its total.

    The total, less what is shown, is the sum of what is not. So the smallest other cells are
    withheld too, until that sum leaves each small count in doubt. None if even withholding them
    all would not do, and it is the total that must go.
    """
    small = [cell.count for cell in cells if cell.is_small]
    if not small:
        return set()
    others = sorted((cell.count, at) for at, cell in enumerate(cells) if not cell.is_small)
    most, hidden_sum = SMALLEST_PUBLISHED - 1, sum(small)
    for taken in range(len(others) + 1):
        hidden = others[:taken]
        total = hidden_sum + sum(count for count, _ in hidden)
        # A reader can tell that none of the withheld cells is larger than the least one shown.
        ceiling = others[taken][0] if taken < len(others) else total
        floors = sum(SMALLEST_PUBLISHED for _, at in hidden if cells[at].protected)
        lowest = max(0, total - most * (len(small) - 1) - ceiling * taken)
        if min(most, total - floors) - lowest >= _LEAST_DOUBT:
            return {at for _, at in hidden}
    return None
