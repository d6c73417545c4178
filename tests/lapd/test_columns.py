"""A column cleaned at once is what its cells would be one by one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk.lapd import cells
from desk.lapd.columns import _SHORTCUTS, cleaned_at_once


@pytest.mark.parametrize(("part", "name"), _SHORTCUTS)
@settings(max_examples=60)
@given(data=st.data())
def test_a_shortcut_gives_what_the_cell_would(part, name, data):
    cell = data.draw(st.from_regex(_SHORTCUTS[part, name].cell, fullmatch=True))
    if found := cleaned_at_once(part, name, [cell], day_first=False):
        assert list(found) == [cells.cleaned(cell, cells.cleaner_of(part, name, False))]


@pytest.mark.parametrize(
    ("part", "name", "usual", "clean", "odd"),
    [
        ("R", "address", "700 S  Example      ST", "700 S EXAMPLE ST", [" n/a ", "#N/A", "A\nB"]),
        ("R", "mo", "1822 0416 0416", "0416 1822", ["416", "0416,1822"]),
        ("R", "latitude", "34.0500", "34.0500", ["0", "34,05"]),
        ("R", "id", "190100001", "190100001", ["", "1.901E+08", "190100001\n190100002"]),
        ("O", "reported", "03/04/2026 10:15:59 PM", "2026-03-04", ["13/04/2026 10:15:59 PM"]),
    ],
)
def test_one_odd_cell_leaves_the_column_to_the_usual_rules(part, name, usual, clean, odd):
    assert list(cleaned_at_once(part, name, [usual, usual], day_first=False)) == [clean, clean]
    for cell in odd:
        assert cleaned_at_once(part, name, [usual, cell], day_first=False) is None


def test_dates_with_the_day_first_take_no_shortcut():
    assert cleaned_at_once("O", "reported", ["03/04/2026 10:15:59 PM"], day_first=True) is None
