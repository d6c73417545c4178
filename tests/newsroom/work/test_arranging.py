from datetime import date

import pytest

from desk.errors import DeskError
from desk.newsroom.events import Field
from desk.newsroom.pieces.editions import EDITION, Beat, load_edition
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.sharing.guarded import GuardedStore, Spare
from desk.newsroom.work import arranging, review, writing
from desk.newsroom.work.arranging import arrangement_of, gather, include, reorder
from tests.newsroom.desks import (
    ANA,
    ED,
    MINOR,
    ONE,
    STYLE,
    THREE,
    TWO,
    elsewhere,
    hand,
    load,
    many,
)

WEEK = date(2019, 6, 3)
CITY = Beat(WEEK)
HOMICIDE = {"Crm Cd": "110", "Mocodes": "0430", "Weapon Used Cd": "102"}
AT_SCHOOL = MINOR | {"Premis Cd": "721", "DATE OCC": "06/01/2019"}


def desk_with(newsroom, *rows):
    store = newsroom(*rows)
    ids = [f"{number:09}" for number in range(1, len(rows) + 1)]
    assert review.approve_several(store, ED, ids, STYLE) == {}
    gather(store, ED, [CITY])
    return store


def order(store, beat=CITY):
    arrangement = arrangement_of(store, beat)
    return [p.id for p in arranging.in_order(load_pieces(store, arrangement.pieces), arrangement)]


def needs(store, introduction):
    writing.autosave(store, ED, CITY.id_of(EDITION), introduction)
    return verdict_on(load_edition(store, CITY)[0], STYLE).needs


def test_the_most_newsworthy_comes_first_until_an_editor_chooses(newsroom):
    store = desk_with(newsroom, elsewhere(1), elsewhere(2) | HOMICIDE)
    assert order(store) == [TWO, ONE]
    reorder(store, ED, CITY, [ONE, TWO])
    assert order(store) == [ONE, TWO]
    arranging.arrange(store, ED, CITY, by_hand=False)
    assert order(store) == [TWO, ONE]


def test_a_protected_reports_rank_depends_on_nothing_that_is_withheld(newsroom):
    hidden = [{}, AT_SCHOOL, {"DATE OCC": "01/05/2019", "TIME OCC": "0100", "Premis Cd": "501"}]
    others = [elsewhere(2) | {"DATE OCC": "05/30/2019"}, elsewhere(3) | {"Vict Age": "70"}]
    orders = [order(desk_with(newsroom, MINOR | each, *others)) for each in hidden]
    assert orders[0] == orders[1] == orders[2]


def test_a_protected_shooting_ranks_above_an_open_knife_attack(newsroom):
    shot = MINOR | {"Crm Cd": "230", "Mocodes": "0430", "Weapon Used Cd": "102"}
    knife = {"Crm Cd": "230", "Weapon Used Cd": "200"}
    assert order(desk_with(newsroom, elsewhere(1) | knife, shot)) == [TWO, ONE]


def test_an_identity_theft_is_in_no_neighborhoods_edition(newsroom):
    store = desk_with(newsroom, {"Crm Cd": "354", "Mocodes": "", "Weapon Used Cd": ""})
    with pytest.raises(DeskError, match="Nothing is approved for any neighborhood"):
        arranging.gather_neighborhoods(store, ED, WEEK)


def test_gathering_takes_only_what_is_approved_for_that_week(newsroom):
    store = newsroom(elsewhere(1), elsewhere(2) | {"Date Rptd": "06/10/2019"}, elsewhere(3))
    review.approve_several(store, ED, [ONE, TWO], STYLE)
    gather(store, ED, [CITY])
    assert order(store) == [ONE]
    with pytest.raises(DeskError, match="Nothing is approved for Venice in the week of June 3"):
        gather(store, ED, [Beat(WEEK, "Venice")])
    assert arranging.editions_in(store) == [CITY]


def test_gathering_again_adds_what_is_new_and_not_what_was_left_out(newsroom):
    store = newsroom(*many(3))
    review.approve_several(store, ED, [ONE, TWO], STYLE)
    gather(store, ED, [CITY])
    include(store, ED, CITY, [ONE], put_in=False)
    review.approve_several(store, ED, [THREE], STYLE)
    gather(store, ED, [CITY])
    assert sorted(order(store)) == [TWO, THREE]


def test_an_edition_travels_and_two_arrangements_made_apart_both_count(newsroom):
    hers, his = desk_with(newsroom, *many(3)), newsroom()
    writing.autosave(hers, ANA, CITY.id_of(EDITION), "Our week", Field.HEADLINE)
    hand(hers, his)
    reorder(hers, ANA, CITY, [THREE, TWO, ONE])
    include(his, ED, CITY, [TWO], put_in=False)
    hand(hers, his)
    hand(his, hers)
    assert order(hers) == order(his) == [THREE, ONE]
    assert load_edition(his, CITY)[0].headline() == "Our week"


def test_an_edition_is_merged_into_a_file_that_a_sync_overwrote(newsroom):
    store = newsroom({})
    review.approve_several(store, ED, [ONE], STYLE)
    before = store.path.read_bytes()
    with GuardedStore(store.path, Spare(store.path)) as window:
        gather(window, ED, [CITY])
        writing.autosave(window, ED, CITY.id_of(EDITION), "Welcome back.")
        store.path.write_bytes(before)
        window.catch_up()
        assert (order(window), load_edition(window, CITY)[0].text()) == ([ONE], "Welcome back.")
    store.reopen()


@pytest.mark.parametrize(
    "leak",
    [
        "A 15-year-old was hit.",
        "A girl was hit on Saturday.",
        "One case stands out. It happened at a high school.",
        "Something happened on June 1.",
        "John Doe was hit.",
        "Someone was hit on Example Street.",
    ],
)
def test_an_introduction_may_not_give_away_a_protected_report_in_the_edition(newsroom, leak):
    assert needs(desk_with(newsroom, AT_SCHOOL, elsewhere(2)), leak) == "blocked"


@pytest.mark.parametrize(
    ("introduction", "expected"),
    [
        ("A 44-year-old woman was hit on Invented Avenue.", "clear"),
        ("A minor was hit in Westlake.", "clear"),
        ("A 51-year-old man was stabbed.", "confirm"),
        ("Our next edition comes on Friday.", "confirm"),
        ("Edited by John Doe.", "reason"),
    ],
)
def test_an_introduction_is_checked_against_the_editions_reports(newsroom, introduction, expected):
    assert needs(desk_with(newsroom, AT_SCHOOL, elsewhere(2)), introduction) == expected


def test_the_stock_sentences_stay_clear_beside_an_editors_own(newsroom):
    store = desk_with(newsroom, AT_SCHOOL, elsewhere(2))
    stock = load_edition(store, CITY)[0].draft(STYLE).text
    assert needs(store, f"A 44-year-old woman was hit. {stock}") == "clear"


def test_approved_words_need_another_look_once_the_piece_they_retell_is_gone(newsroom):
    store = desk_with(newsroom, elsewhere(1), elsewhere(2) | {"Vict Age": "70"})
    needs(store, "A 70-year-old woman was hit.")
    arranging.approve_words(store, ED, load_edition(store, CITY)[0], STYLE)
    assert not arranging.awaits_approval(load_edition(store, CITY)[0], STYLE)
    load(store, elsewhere(1), elsewhere(2) | {"Vict Age": "71"})
    words = load_edition(store, CITY)[0]
    assert arranging.awaits_approval(words, STYLE)
    with pytest.raises(review.NeedsConfirming):
        arranging.approve_words(store, ED, words, STYLE)
    arranging.approve_words(store, ED, words, STYLE, confirmed=True)
    assert not arranging.awaits_approval(load_edition(store, CITY)[0], STYLE)
