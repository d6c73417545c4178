"""The paragraphs under a lede have the lede's autosave, check, review and gate."""

import pytest

from desk.errors import DeskError
from desk.export.gate import clear
from desk.export.send import export_file
from desk.newsroom.events import Field
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.pieces.piece import Status
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.work import review, writing
from tests.newsroom.desks import (
    AGELESS,
    ANA,
    BEN,
    DISCREET,
    ED,
    FALSE,
    MINOR,
    ONE,
    STYLE,
    TRUE,
    approve,
    hand,
    status,
)

AT_HOME = {"Premis Cd": "501", "LOCATION": "100 OAK ST"}


def write(store, *paragraphs, person=ANA):
    writing.autosave(store, person, ONE, "\n".join(paragraphs), Field.PARAGRAPHS)


def doubts(store):
    found = verdict_on(load_piece(store, ONE), STYLE).doubts
    return [(each.field, each.finding.level, each.words) for each in found]


def test_a_story_is_handed_off_approved_and_let_out_paragraph_by_paragraph(newsroom):
    hers, his = newsroom({}), newsroom()
    write(hers, TRUE, "", DISCREET)
    assert status(hers) == Status.DRAFTING
    review.submit(hers, ANA, ONE, STYLE)
    hand(hers, his)
    assert review.approve_several(his, ED, [ONE], STYLE) == {}
    ((outgoing, _),) = clear(his, [ONE]).pieces
    assert (outgoing.paragraphs, outgoing.writers) == ((TRUE, DISCREET), ("Ana",))


def test_a_false_paragraph_is_marked_on_its_own_words_and_needs_a_reason(newsroom):
    store = newsroom({})
    write(store, DISCREET, FALSE)
    assert doubts(store)[0] == (Field.PARAGRAPHS, "contradiction", "51-year-old")
    with pytest.raises(review.NeedsReason, match="In the story"):
        approve(store)


def test_a_paragraph_changed_after_submitting_is_read_again_in_bulk_approval(newsroom):
    store = newsroom({})
    review.submit(store, ANA, ONE, STYLE)
    write(store, FALSE)
    assert ONE in review.approve_several(store, ED, [ONE], STYLE)


def test_a_paragraph_added_after_approval_stops_the_piece_at_the_gate(newsroom):
    store = newsroom({})
    approve(store)
    write(store, DISCREET)
    assert status(store) == Status.IN_REVIEW
    assert ONE in clear(store, [ONE]).stopped


def test_a_story_that_changed_behind_the_editors_window_is_not_approved(newsroom):
    store = newsroom({})
    seen = load_piece(store, ONE)
    write(store, DISCREET)
    with pytest.raises(review.ChangedMeanwhile):
        review.approve(store, ED, ONE, STYLE, seen=seen)


def test_a_paragraph_may_not_give_away_what_protection_withholds(newsroom):
    store = newsroom(MINOR)
    write(store, "The victim is 15 years old.")
    with pytest.raises(DeskError, match="gives away"):
        approve(store, DISCREET, reason="I insist.")


def test_a_paragraph_that_shows_a_child_protects_the_lede_above_it(newsroom):
    store = newsroom(AGELESS)
    writing.autosave(store, ANA, ONE, "The suspect hit the victim on June 3.")
    write(store, "The suspect hit a child.")
    verdict = review.submit(store, ANA, ONE, STYLE)
    assert (Field.TEXT, "privacy") in [(each.field, each.finding.level) for each in verdict.doubts]


def test_a_homes_street_in_the_story_and_its_victim_in_the_lede_point_at_a_door(newsroom):
    store = newsroom(AT_HOME)
    writing.autosave(store, ANA, ONE, TRUE)
    assert doubts(store) == []
    write(store, DISCREET, "It happened on Oak Street.")
    assert (Field.PARAGRAPHS, "identity", "Oak Street") in doubts(store)


def test_stories_written_apart_are_both_kept(newsroom):
    hers, his = newsroom({}), newsroom({})
    write(hers, TRUE)
    write(his, DISCREET, person=BEN)
    hand(hers, his)
    assert status(his) == Status.CONFLICT
    rivals = load_piece(his, ONE).rivals(Field.PARAGRAPHS)
    assert {each.body.text for each in rivals} == {TRUE, DISCREET}


@pytest.mark.parametrize(("later", "corrects"), [((TRUE, DISCREET), False), ((DISCREET,), True)])
def test_a_changed_paragraph_is_a_correction_and_a_further_one_is_not(
    newsroom, tmp_path, later, corrects
):
    store = newsroom({})
    write(store, TRUE)
    approve(store)
    export_file(store, ED, [ONE], "json", tmp_path / "out.json")
    write(store, *later)
    approve(store)
    ((outgoing, _),) = clear(store, [ONE]).pieces
    assert outgoing.is_correction == corrects


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json", "wordpress"])
def test_an_approved_story_is_exported_after_its_lede(newsroom, tmp_path, form):
    store = newsroom({})
    write(store, DISCREET)
    approve(store)
    export_file(store, ED, [ONE], form, tmp_path / "out")
    assert DISCREET.removesuffix(".") in (tmp_path / "out").read_text("utf-8").partition("44")[2]
