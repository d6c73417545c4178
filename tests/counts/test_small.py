from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from desk.counts.small import Cell, also_withheld


def test_a_lone_small_count_beside_a_total_takes_the_next_smallest_with_it():
    assert also_withheld([Cell(40, False), Cell(3, True), Cell(12, False)]) == {2}


def test_with_nothing_small_nothing_is_withheld():
    assert also_withheld([Cell(2, False), Cell(5, True)]) == set()


def test_a_total_that_is_itself_the_small_count_has_to_go():
    assert also_withheld([Cell(3, True)]) is None


@given(st.lists(st.builds(Cell, st.integers(0, 9), st.booleans()), min_size=1, max_size=4))
def test_no_small_count_can_be_worked_out_from_the_total_and_what_is_shown(cells):
    also = also_withheld(cells)
    if also is None:
        return
    small = [cell for cell in cells if cell.is_small]
    shown = [c.count for at, c in enumerate(cells) if not c.is_small and at not in also]
    rest = sum(cell.count for cell in cells) - sum(shown)
    ceiling = min(shown, default=rest)
    choices = [range(5)] * len(small)
    choices += [range(5 * cells[at].protected, ceiling + 1) for at in also]
    fits = [guess for guess in product(*choices) if sum(guess) == rest]
    assert all(len({guess[at] for guess in fits}) >= 3 for at in range(len(small)))
