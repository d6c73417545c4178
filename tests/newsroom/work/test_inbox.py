import pytest

from desk.cards.written import WrittenLede
from desk.drafting.style import shipped_style
from desk.newsroom.events import Comment
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.statuses import ids_of
from desk.newsroom.sharing.handoff import save_handoff
from desk.newsroom.work import inbox, review, triage, writing
from desk.newsroom.work.imported_cards import add_ledes
from desk.newsroom.work.inbox import Why
from tests.newsroom.desks import (
    ANA,
    BEN,
    DISCREET,
    ED,
    FALSE,
    ONE,
    STYLE,
    THREE,
    TRUE,
    TWO,
    load,
    many,
)


def listed(store, person):
    return [(item.piece.id, item.why) for item in inbox.inbox_of(store, person, STYLE)]


def submit(store, report_id, text, person=ANA):
    writing.autosave(store, person, report_id, text)
    review.submit(store, person, report_id, STYLE)


def test_a_student_sees_what_was_sent_back_commented_on_and_assigned(newsroom):
    store = newsroom(*many(3))
    triage.assign(store, ED, [ONE], "Ana")
    submit(store, TWO, TRUE)
    submit(store, THREE, FALSE)
    review.comment(store, ED, TWO, "Good.")
    review.send_back(store, ED, THREE, "Check the age.")
    assert listed(store, ANA) == [(THREE, Why.SENT_BACK), (TWO, Why.COMMENTED), (ONE, Why.ASSIGNED)]
    assert listed(store, BEN) == []


@pytest.mark.parametrize(
    "deal_with_it",
    [
        lambda store: review.comment(store, ANA, ONE, "Thanks."),
        lambda store: inbox.mark_read(store, ANA, load_lede(store, ONE)),
    ],
)
def test_a_comment_leaves_the_inbox_once_it_is_answered_or_read(newsroom, deal_with_it):
    store = newsroom({})
    submit(store, ONE, TRUE)
    review.comment(store, ED, ONE, "Good.")
    deal_with_it(store)
    assert listed(store, ANA) == []
    review.comment(store, ED, ONE, "One more thing.")
    assert listed(store, ANA) == [(ONE, Why.COMMENTED)]


def test_an_editor_sees_what_waits_and_which_pieces_have_findings(newsroom):
    rows = many(3)
    store = newsroom(*rows)
    review.submit(store, ANA, ONE, STYLE)
    submit(store, TWO, FALSE)
    review.submit(store, ANA, THREE, STYLE)
    load(store, rows[0], rows[1], rows[2] | {"Vict Age": "15"})
    assert listed(store, ED) == [(TWO, Why.FINDINGS), (THREE, Why.FINDINGS), (ONE, Why.WAITING)]
    writing.autosave(store, ANA, ONE, FALSE)
    assert (ONE, Why.FINDINGS) in listed(store, ED)


def test_opening_a_handoff_lists_what_arrived_and_what_waits_first(newsroom, tmp_path):
    hers, his = newsroom(*many(3)), newsroom(*many(3))
    writing.autosave(hers, ANA, ONE, DISCREET)
    submit(hers, TWO, TRUE)
    writing.autosave(his, ED, THREE, TRUE)
    save_handoff(hers, tmp_path / "a.handoff")
    _, arrived = inbox.receive_handoff(his, tmp_path / "a.handoff")
    assert [(each.piece.id, str(each)) for each in arrived] == [
        (TWO, "Ana submitted it."),
        (ONE, "Ana worked on it."),
    ]
    assert inbox.receive_handoff(his, tmp_path / "a.handoff")[1] == []


def test_mine_means_written_by_or_assigned_to_me_and_an_editors_touch_takes_no_byline(newsroom):
    store = newsroom(*many(3))
    submit(store, ONE, FALSE)
    writing.autosave(store, ED, ONE, TRUE)
    triage.assign(store, ED, [TWO], "Ana")
    triage.assign(store, ED, [THREE], "Anabel")
    review.approve(store, ED, THREE, STYLE)
    assert [load_lede(store, each).writers for each in (ONE, THREE)] == [["Ana"], []]
    assert (ids_of(store, "Ana"), ids_of(store, "Ed")) == ([ONE, TWO], [])


def test_an_imported_card_keeps_its_byline_and_its_headline(newsroom):
    store = newsroom({})
    add_ledes(
        store, ED, [(ONE, WrittenLede(1, TRUE, {"byline": "Cy Vega", "headline": "Woman hit"}))]
    )
    lede = load_lede(store, ONE)
    assert (lede.writers, lede.headline()) == (["Cy Vega"], "Woman hit")


def test_the_editor_sees_the_house_style_that_the_student_used(newsroom):
    store = newsroom({})
    review.submit(store, ANA, ONE, shipped_style("ap"))
    assert load_lede(store, ONE).house_style == "ap"


@pytest.mark.parametrize(
    ("now", "span"),
    [
        ("the suspect hit the victim", (16, 19)),
        ("So the suspect hit the man", (19, 22)),
        ("", None),
    ],
)
def test_a_pinned_comment_follows_its_words(newsroom, now, span):
    store = newsroom({})
    writing.autosave(store, ANA, ONE, "the suspect hit the victim")
    review.comment(store, ED, ONE, "Which?", (16, 19))
    (pinned,) = load_lede(store, ONE).of_kind(Comment)
    assert review.pinned_span(pinned.body, now) == span
