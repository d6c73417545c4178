from datetime import date

from desk.newsroom.events import Confirmed
from desk.newsroom.history import Person
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.listing import listed
from desk.newsroom.pieces.plain_facts import plain_facts
from desk.newsroom.work import reporting, triage
from desk.newsroom.work.styles import load_style
from tests.newsroom.desks import AGELESS, ANA, ONE, TWO

SHOOTING = {"Crm Cd": "230", "Mocodes": "1822 0416 0430", "Weapon Used Cd": "102", "Status": "AA"}


def test_the_gravest_facts_come_first_with_their_codes_beside_them(newsroom):
    store = newsroom(SHOOTING)
    facts = plain_facts(load_lede(store, ONE), load_style(store))
    assert [fact.aside[:4] for fact in facts[1:3]] == ["0430", "0416"]
    assert [fact.name for fact in facts[:5]] == ["Crime", "Act", "Act", "Victim", "Weapon"]
    assert facts[3].text.startswith("Female, 44")
    assert not any(character.isdigit() for character in facts[-1].text)  # no points


def test_a_confirmed_fact_stands_beside_the_one_that_it_fills_with_its_source(newsroom):
    store = newsroom(AGELESS)
    style, call = load_style(store), ("Det. Sample", date(2019, 6, 7), [Confirmed("age", "51")])
    reporting.record_call(store, Person("Ana", "student"), ONE, *call, style.codebook)
    facts = plain_facts(load_lede(store, ONE), style)
    after = facts[[fact.name for fact in facts].index("Victim") + 1]
    assert (after.text, after.aside) == ("Age: 51", "By Det. Sample, June 7, 2019")


def test_a_row_tells_a_shooting_from_another_assault(newsroom):
    store = newsroom(SHOOTING)
    row = listed(load_lede(store, ONE), load_style(store))
    assert "shot" in row.short_headline
    assert (row.place, row.place in row.short_headline) == ("Westlake", False)
    assert {"Handgun", "Arrest"} <= set(row.apart)


def test_a_joined_report_shows_its_victim_and_what_was_done(newsroom):
    store = newsroom(SHOOTING, {"Vict Age": "30", "Mocodes": "0450"})
    triage.join_reports(store, ANA, ONE, [TWO])
    facts = plain_facts(load_lede(store, ONE), load_style(store))
    [joined] = [fact.text for fact in facts if fact.name == "Joined"]
    assert joined.startswith("Female, 30") and joined.endswith("Shots at the victim missed")
