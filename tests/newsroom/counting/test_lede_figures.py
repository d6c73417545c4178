"""A block has had a burglary on each of March 2, 3 and 4. The lede is of the third."""

import pytest

from desk.counts.sentences import context_sentence
from desk.export import gate
from desk.newsroom.counting.archive import context_for
from desk.newsroom.events import Field
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.narration import alert_for
from desk.newsroom.pieces.piece import Status
from desk.newsroom.work import review, writing
from tests.newsroom.archives import BURGLARY, burglaries, load_whole, month
from tests.newsroom.desks import ANA, ED, STYLE, hand, status

BLOCK = {"LOCATION": "700 S  EXAMPLE      ST", "Vict Age": "0", "Vict Sex": "", "Premis Cd": "203"}
ROWS = [row | {"DR_NO": f"23990000{n}"} for n, row in enumerate(month(3, 3, BURGLARY, **BLOCK), 1)]
THIRD = "239900003"
LEDE = "A burglary was reported in Westlake, the third there this month."


@pytest.fixture
def desk(newsroom):
    store = newsroom()
    load_whole(store, burglaries() + ROWS)
    return store


def doubts(store, text):
    found = load_lede(store, THIRD).check(text, Field.TEXT, STYLE)
    return [(e.level, text[e.start : e.end], e.fix) for e in found if e.level != "style"]


@pytest.mark.parametrize(
    "text",
    [
        LEDE,
        "It was the third burglary on that block since March 1.",
        "A burglary was reported in Westlake, where burglaries rose 108% in March, to 83.",
    ],
)
def test_a_true_count_in_a_lede_is_clear(desk, text):
    assert doubts(desk, text) == []


def test_the_sentence_of_context_that_is_offered_is_clear(desk):
    offered = context_sentence(context_for(desk, load_lede(desk, THIRD)), STYLE)
    assert doubts(desk, offered) == []


@pytest.mark.parametrize(
    ("text", "words", "fix"),
    [
        ("It was the second burglary on that block this month.", "second", "third"),
        ("It was the fifth attack there this month.", "fifth", "third"),
        ("It was the third robbery there this month.", "third", None),
        ("Burglaries in Westlake rose 85% in March.", "85%", "108%"),
    ],
)
def test_a_wrong_count_in_a_lede_is_contradicted(desk, text, words, fix):
    assert doubts(desk, text) == [("contradiction", words, fix)]


def test_a_count_does_not_excuse_what_the_lede_says_of_its_report(desk):
    text = "A burglary was reported in Venice, the third burglary there this month."
    assert [words for _, words, _ in doubts(desk, text)] == ["Venice"]


def test_without_the_archive_a_count_is_never_passed(newsroom):
    assert {level for level, *_ in doubts(newsroom(*ROWS), LEDE)} == {"unsupported"}


def test_a_block_with_a_protected_report_may_not_be_counted(newsroom):
    store = newsroom()
    load_whole(store, [ROWS[0] | {"Vict Age": "15", "Vict Sex": "F"}, *ROWS[1:]])
    assert doubts(store, LEDE) == [("privacy", "third", None)]


def test_a_wrong_count_needs_a_reason(desk):
    writing.autosave(desk, ANA, THIRD, LEDE.replace("third", "ninth"))
    with pytest.raises(review.NeedsReason):
        review.approve(desk, ED, THIRD, STYLE, confirmed=True)


def test_a_ledes_count_travels_and_is_watched_after_approval(desk, newsroom):
    editors = newsroom()
    writing.autosave(desk, ANA, THIRD, LEDE)
    review.submit(desk, ANA, THIRD, STYLE)
    hand(desk, editors)
    review.approve(editors, ED, THIRD, STYLE)
    hand(editors, desk)
    assert status(desk, THIRD) == Status.APPROVED
    late = ROWS[0] | {"DR_NO": "239900004", "TIME OCC": "0400"}
    load_whole(desk, [*burglaries(), *ROWS, late])
    hand(desk, editors)
    for store in (desk, editors):
        assert "revised since, from 3 to 4" in alert_for(load_lede(store, THIRD), STYLE.codebook)
        assert THIRD in gate.clear(store, [THIRD]).stopped
