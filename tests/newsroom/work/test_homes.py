"""At a home, nothing that is published together gives both the street and the victim."""

import json
from datetime import date

import pytest

from desk.export.gate import clear
from desk.export.send import export_file
from desk.newsroom.events import Field
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.work import review, writing
from tests.newsroom.desks import ANA, ED, ONE, STYLE, THREE, TWO, elsewhere
from tests.newsroom.work.test_arranging import HOMICIDE, desk_with, needs

HIT_AT_HOME = {"Premis Cd": "501"}
BURGLED = HIT_AT_HOME | {"Crm Cd": "310", "Mocodes": "", "Weapon Used Cd": ""}
OWNER = "The suspect burglarized the home of a 44-year-old woman."
STREET = "The suspect hit the victim in the 700 block of South Example Street."


def needed(store, piece_id):
    return verdict_on(load_piece(store, piece_id), STYLE).needs


def write_the_street(store, piece_id):
    writing.autosave(store, ANA, piece_id, STREET)
    writing.autosave(store, ANA, piece_id, "Battery in Westlake", Field.HEADLINE)


@pytest.mark.parametrize("field", list(Field))
@pytest.mark.parametrize(("premise", "expected"), [("501", "reason"), ("108", "clear")])
def test_a_victim_is_not_described_beside_a_card_with_the_street(
    newsroom, field, premise, expected
):
    store = newsroom(BURGLED | {"Premis Cd": premise})
    writing.autosave(store, ANA, ONE, "A 44-year-old woman reported a burglary.", field)
    assert needed(store, ONE) == expected


def test_no_card_gives_the_street_of_a_home_where_another_report_describes_a_victim(newsroom):
    store = desk_with(newsroom, BURGLED, HIT_AT_HOME)
    left = [each for each, _ in clear(store, [ONE, TWO]).pieces]
    assert [each.card.location for each in left] == ["Withheld", "Withheld"]


def test_a_follow_up_does_not_add_the_street_to_a_lede_that_described_the_victim(newsroom):
    store = newsroom(HIT_AT_HOME)
    follow_up = writing.start_follow_up(store, ANA, ONE, date(2019, 6, 6))
    write_the_street(store, follow_up)
    assert review.submit(store, ANA, follow_up, STYLE).needs == "clear"
    review.approve(store, ED, ONE, STYLE)
    assert "point at a door" in review.approve_several(store, ED, [follow_up], STYLE)[follow_up]
    review.approve(store, ED, follow_up, STYLE, "She asked us to print it.")
    assert clear(store, [ONE, follow_up]).stopped == {}


def test_a_drafted_follow_up_does_not_describe_the_victim_of_a_lede_with_the_street(newsroom):
    store = newsroom(HIT_AT_HOME)
    write_the_street(store, ONE)
    review.approve(store, ED, ONE, STYLE)
    assert needed(store, writing.start_follow_up(store, ANA, ONE, date(2019, 6, 6))) == "reason"


@pytest.mark.parametrize(
    ("row", "introduction"),
    [(HIT_AT_HOME, STREET), (HIT_AT_HOME, "We begin on South Example Street."), (BURGLED, OWNER)],
)
def test_an_introduction_does_not_give_the_half_that_a_lede_left_out(newsroom, row, introduction):
    assert needs(desk_with(newsroom, row), introduction) == "reason"


def test_json_gives_no_number_that_leads_to_what_a_lede_at_a_home_left_out(newsroom, tmp_path):
    store = desk_with(newsroom, {}, elsewhere(2) | HIT_AT_HOME, elsewhere(3) | BURGLED)
    export_file(store, ED, [ONE, TWO, THREE], "json", tmp_path / "a.json")
    left = json.loads((tmp_path / "a.json").read_text("utf-8"))
    assert [each["id"] for each in left] == [ONE, None, None]


def test_a_paragraph_gives_no_small_count_of_a_protected_crime(newsroom):
    store = newsroom({})
    writing.autosave(store, ANA, ONE, "Westlake had two rapes in March.", Field.PARAGRAPHS)
    assert needed(store, ONE) == "blocked"


def test_a_homicide_at_a_home_gives_no_street_where_another_report_tells_of_a_survivor(newsroom):
    store = desk_with(newsroom, HIT_AT_HOME | HOMICIDE, HIT_AT_HOME)
    left = [each for each, _ in clear(store, [ONE, TWO]).pieces]
    assert [each.card.location for each in left] == ["Withheld", "Withheld"]
    assert not any("Example" in each.text + each.headline for each in left)
    writing.autosave(store, ANA, ONE, "A person was killed on South Example Street.")
    assert needed(store, ONE) == "reason"


@pytest.mark.parametrize(("row", "expected"), [(HIT_AT_HOME, "reason"), ({}, "clear")])
def test_a_lede_at_a_home_does_not_give_the_number_that_leads_to_its_street(
    newsroom, row, expected
):
    store = newsroom(row)
    writing.autosave(store, ANA, ONE, f"The suspect hit the 44-year-old victim (report {ONE}).")
    assert needed(store, ONE) == expected
