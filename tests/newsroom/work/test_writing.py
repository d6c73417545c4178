from datetime import datetime

import pytest

from desk.cards.files import read_ledes, read_pasted
from desk.cards.matching import match_ledes
from desk.errors import DeskError
from desk.lapd.exports import open_exports
from desk.newsroom import history, sample
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.reports import reports_where
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from desk.newsroom.work.imported_cards import add_ledes, match_in_store
from tests.newsroom.desks import (
    ANA,
    BEN,
    DISCREET,
    ED,
    FALSE,
    ONE,
    STYLE,
    TRUE,
    hand,
    revisions,
    status,
)


def type_in(store, *texts, person=ANA):
    for text in texts:
        writing.autosave(store, person, ONE, text)


def test_typing_is_kept_at_once_without_a_revision_for_each_save(newsroom):
    store = newsroom({})
    type_in(store, "The sus", "The suspetc", "The suspect hit", TRUE)
    with Store(store.path) as reopened:
        assert load_lede(reopened, ONE).text() == TRUE
    assert revisions(store) == []


@pytest.mark.parametrize(
    "after", ["", "x", "Something else was pasted over all of it by mistake.", "The suspect hit."]
)
def test_typing_that_is_wiped_or_pasted_over_stays_in_the_history(newsroom, after):
    store = newsroom({})
    type_in(store, TRUE, after)
    assert (revisions(store), load_lede(store, ONE).text()) == ([TRUE], after)


def test_holding_backspace_keeps_the_whole_text_in_one_revision(newsroom):
    store, text = newsroom({}), f"{TRUE} {DISCREET} {FALSE}"
    type_in(store, *(text[:end] for end in range(len(text), -1, -20)), "")
    assert revisions(store) == [text]


def test_one_persons_typing_is_kept_under_her_name_before_anothers(newsroom):
    store = newsroom({})
    type_in(store, TRUE)
    type_in(store, f"{TRUE} She ran.", person=BEN)
    review.submit(store, ED, ONE, STYLE)
    assert [e.author for e in load_lede(store, ONE).revisions()] == ["Ana", "Ben"]


def test_restoring_adds_a_revision_and_keeps_what_it_replaces(newsroom):
    store = newsroom({})
    writing.set_text(store, ANA, ONE, TRUE, "draft")
    type_in(store, FALSE)
    writing.set_text(store, ANA, ONE, TRUE, "restored")
    writing.set_text(store, ANA, ONE, TRUE, "restored")
    assert revisions(store) == [TRUE, FALSE, TRUE]


def test_a_clock_set_back_does_not_reorder_revisions(newsroom, monkeypatch):
    class LastCentury(datetime):
        @classmethod
        def now(cls, zone):
            return cls(1999, 1, 1, tzinfo=zone)

    store = newsroom({})
    writing.set_text(store, ANA, ONE, FALSE, "draft")
    monkeypatch.setattr(history, "datetime", LastCentury)
    writing.set_text(store, ANA, ONE, TRUE, "restored")
    assert (revisions(store), load_lede(store, ONE).text()) == ([FALSE, TRUE], TRUE)


def test_too_long_a_paste_is_kept_but_not_submitted_and_never_spoils_a_handoff(newsroom):
    store, other = newsroom({}), newsroom()
    longest = "😀" * writing.MAX_TYPED
    type_in(store, longest)
    with pytest.raises(DeskError, match="at most 10,000"):
        review.submit(store, ANA, ONE, STYLE)
    with pytest.raises(DeskError, match="at most 10,000"):
        type_in(store, longest * 5)
    hand(store, other)
    assert load_lede(other, ONE).text() == longest


def test_a_lede_that_is_brought_in_never_replaces_one_and_is_added_once(newsroom):
    store = newsroom({})
    type_in(store, TRUE)
    cards = [(ONE, *read_pasted(DISCREET))]
    assert [add_ledes(store, BEN, cards) for _ in range(2)] == [1, 0]
    assert (status(store), revisions(store)) == (Status.CONFLICT, [TRUE, DISCREET])
    assert [load_lede(store, ONE).text(each) for each in (ANA, BEN)] == [TRUE, DISCREET]
    with pytest.raises(DeskError, match="two versions"):
        review.approve(store, ED, ONE, STYLE)
    writing.set_text(store, ED, ONE, DISCREET, "resolved")
    assert status(store) == Status.DRAFTING


def test_typing_the_other_version_settles_a_conflict(newsroom):
    store = newsroom({})
    type_in(store, TRUE)
    add_ledes(store, BEN, [(ONE, *read_pasted(DISCREET))])
    type_in(store, DISCREET)
    writing.commit_all_typing(store)
    assert status(store) == Status.DRAFTING


def test_cards_find_the_same_reports_in_a_store_as_among_all_its_reports(newsroom):
    store, cards = newsroom(), read_ledes(sample.CARDS)
    import_exports(store, open_exports(sample.EXPORTS))
    everything = sorted(reports_where(store, "1"), key=lambda report: report.id)
    found = [match.report for match in match_in_store(store, cards)]
    assert any(found)
    assert found == [match.report for match in match_ledes(cards, everything)]
