from math import log

import pytest

from desk.topics.explore.quality import npmi, steadiness


def test_npmi_is_1_for_words_that_always_meet_0_by_chance_and_minus_1_for_never():
    documents = ["a b c x", "a b", "c d", "d"]
    topics = ["ab", "ac", "ad", "ax", "a", ["a", "absent"]]
    scores = npmi(topics, map(str.split, documents))
    assert scores == pytest.approx([1, 0, -1, log(2) / log(4), None, -1])


def test_a_stability_is_graded_on_the_figure_that_is_shown():
    shown = [steadiness(each) for each in (0.496, 0.3, 0.29, None)]
    assert shown == ["50% steady", "30% shifting", "29% unstable", "not measured"]
