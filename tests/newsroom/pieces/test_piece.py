"""Every kind of piece has one history, one review and one gate, for its text and its headline."""

from datetime import date

import pytest

from desk.errors import DeskError
from desk.export.gate import clear
from desk.export.send import export_file, export_to_clipboard
from desk.newsroom.events import Confirmed, Field
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.editions import EDITION, Beat
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.pieces.piece import Status
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.work import reporting, review, writing
from tests.newsroom.desks import (
    ANA,
    BEN,
    DISCREET,
    ED,
    MINOR,
    ONE,
    STYLE,
    TRUE,
    approve,
    hand,
    load,
    status,
)

LATER = date(2019, 7, 2)
HEADLINE = "Woman hit in Westlake"
KINDS = {
    "lede": lambda store: ONE,
    "follow-up": lambda store: writing.start_follow_up(store, ANA, ONE, LATER),
    "edition": lambda store: Beat(date(2019, 7, 1)).id_of(EDITION),
}


def headline(store, text, piece=ONE, person=ANA):
    writing.autosave(store, person, piece, text, Field.HEADLINE)


def alert(store, piece=ONE):
    return narration.alert_for(load_piece(store, piece), STYLE.codebook)


@pytest.mark.parametrize("kind", KINDS)
def test_a_piece_of_any_kind_is_written_handed_off_approved_and_exported(newsroom, tmp_path, kind):
    hers, his = newsroom({}), newsroom()
    piece = KINDS[kind](hers)
    writing.autosave(hers, ANA, piece, TRUE)
    headline(hers, HEADLINE, piece)
    review.submit(hers, ANA, piece, STYLE)
    hand(hers, his)
    assert "not approved" in clear(his, [piece]).stopped[piece]
    review.approve(his, ED, piece, STYLE, "I read it.")
    cleared = export_file(his, ED, [piece], "json", tmp_path / "out")
    ((outgoing, _),) = cleared.pieces
    assert (outgoing.text, outgoing.headline) == (TRUE, HEADLINE)
    assert (outgoing.kind, outgoing.writers) == (kind, ("Ana",))
    assert HEADLINE in export_to_clipboard(his, ED, [piece], with_cards=True)[0]
    hand(his, hers)
    assert status(hers, piece) == Status.EXPORTED


@pytest.mark.parametrize("kind", KINDS)
def test_two_headlines_written_apart_are_a_conflict_until_one_is_chosen(newsroom, kind):
    hers, his = newsroom({}), newsroom()
    piece = KINDS[kind](hers)
    writing.autosave(hers, ANA, piece, TRUE)
    hand(hers, his)
    headline(hers, HEADLINE, piece)
    headline(his, "Woman hit", piece, BEN)
    hand(hers, his)
    assert status(his, piece) == Status.CONFLICT
    assert "This headline has 2 versions" in alert(his, piece)
    writing.set_text(his, ED, piece, HEADLINE, "resolved", Field.HEADLINE)
    assert status(his, piece) == Status.DRAFTING


def test_the_drafts_headline_is_frozen_where_nobody_wrote_one(newsroom):
    store = newsroom({})
    approve(store)
    lede = load_lede(store, ONE)
    assert clear(store, [ONE]).pieces[0][0].headline == lede.draft(STYLE).headline != ""


@pytest.mark.parametrize(
    ("approved", "edited"), [("", HEADLINE), (HEADLINE, ""), (HEADLINE, "Hit")]
)
def test_an_edit_of_the_headline_returns_a_lede_to_review(newsroom, approved, edited):
    store = newsroom({})
    headline(store, approved)
    approve(store)
    headline(store, edited)
    assert status(store) == Status.IN_REVIEW
    assert "The headline was edited." in alert(store)


def test_a_headline_is_checked_and_protected_like_its_lede(newsroom):
    store = newsroom({})
    headline(store, "Suspect hit a 51-year-old woman")
    with pytest.raises(review.NeedsReason, match="In the headline"):
        approve(store)
    store = newsroom(MINOR)
    headline(store, "15-year-old girl hit")
    with pytest.raises(DeskError, match="gives away"):
        approve(store, DISCREET, reason="It is news.")


def test_an_arrest_after_the_export_asks_for_a_follow_up_and_not_a_correction(newsroom):
    store = newsroom({})
    approve(store)
    export_to_clipboard(store, ED, [ONE], with_cards=False)
    load(store, {"Status": "AA", "Date Rptd": "06/04/2019"})
    assert (status(store), load_lede(store, ONE).correction_may_be_due) == (Status.EXPORTED, False)
    assert "Write a follow-up" in alert(store)
    follow_up = writing.start_follow_up(store, ANA, ONE, LATER)
    review.approve(store, ED, follow_up, STYLE)
    assert (status(store), alert(store)) == (Status.EXPORTED, "")
    assert approved_ids(store, date(2019, 7, 1)) == [follow_up]
    assert approved_ids(store, date(2019, 6, 3)) == [ONE]


def test_an_arrest_that_comes_with_another_change_is_still_a_possible_correction(newsroom):
    store = newsroom({})
    approve(store)
    export_to_clipboard(store, ED, [ONE], with_cards=False)
    load(store, {"Status": "AA", "Vict Age": "15"})
    assert load_lede(store, ONE).correction_may_be_due


def test_a_call_for_a_follow_up_leaves_the_first_lede_approved(newsroom):
    store = newsroom({})
    approve(store)
    follow_up = writing.start_follow_up(store, ANA, ONE, LATER)
    facts = [Confirmed("place", "Invented Bakery")]
    reporting.record_call(store, ANA, follow_up, "A detective", LATER, facts, STYLE.codebook)
    assert load_piece(store, follow_up).dossier.confirmed("place") == ["Invented Bakery"]
    assert status(store) == Status.APPROVED


def test_a_follow_up_shares_its_reports_later_protection(newsroom):
    store = newsroom({})
    follow_up = writing.start_follow_up(store, ANA, ONE, LATER)
    review.approve(store, ED, follow_up, STYLE)
    load(store, MINOR)
    assert status(store, follow_up) == Status.IN_REVIEW
    assert follow_up in clear(store, [follow_up]).stopped


def test_words_that_rest_on_no_report_are_never_approved_unread(newsroom):
    store = newsroom()
    piece = KINDS["edition"](store)
    writing.autosave(store, ED, piece, "Burglaries doubled in Westlake.")
    assert list(review.approve_several(store, ED, [piece], STYLE)) == [piece]


@pytest.mark.parametrize(
    ("day", "level"),
    [("July 1", "unsupported"), ("July 9", "contradiction"), ("May 9", "contradiction")],
)
def test_a_follow_up_may_name_a_day_up_to_its_own(newsroom, day, level):
    store = newsroom({"Status": "AA"})
    follow_up = load_piece(store, writing.start_follow_up(store, ANA, ONE, LATER))
    findings = follow_up.check(f"A suspect was arrested on {day}.", Field.TEXT, STYLE)
    assert [each.level for each in findings] == [level]
