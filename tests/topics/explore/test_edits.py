import pytest

from desk.errors import DeskError
from desk.topics.explore.edits import Edits


def test_merges_join_up_and_separating_brings_each_name_back():
    named = Edits().renaming(5, " House  fires ").renaming(7, "Brush fires")
    merged = named.merging([5, 7]).merging([7, 2])
    assert (merged.parts(7), merged.name(2)) == ((2, 5, 7), "House fires")
    assert merged.separating(5) == named


def test_hiding_a_part_hides_the_whole_and_an_empty_name_clears_the_whole():
    merged = Edits().renaming(3, "Fires").merging([1, 3])
    assert merged.hiding([3]).hidden == {1}
    assert merged.hiding([3]).hiding([1], hidden=False) == merged
    assert merged.renaming(1, " ").name(1) == ""


def test_one_topic_cannot_be_merged():
    with pytest.raises(DeskError, match="two or more"):
        Edits().merging([4, 4])
