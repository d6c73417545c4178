from datetime import date

from desk.counts.crimes import crime_named
from desk.counts.figures import Question
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.subtraction import given_away

WESTLAKE, RAMPART = Place("neighborhood", "Westlake"), Place("division", "Rampart")


def days(first, last, crime="sexual assault", place=WESTLAKE):
    return Question(crime_named(crime), Period(date(2023, 3, first), date(2023, 3, last)), place)


def test_a_period_less_the_parts_around_it_gives_away_the_days_between():
    assert given_away({days(1, 30): 20, days(1, 10): 9, days(21, 30): 8}) == {
        "sexual assaults in Westlake from March 11 to March 20, 2023"
    }


def test_a_remainder_of_five_or_of_an_unprotected_crime_gives_nothing_away():
    assert not given_away({days(1, 30): 20, days(1, 10): 15})
    assert not given_away({days(1, 30, "burglary"): 20, days(1, 10, "burglary"): 19})


def test_a_place_less_the_places_in_it_can_give_away_the_rest():
    assert given_away({days(1, 30, place=RAMPART): 9, days(1, 30): 7})
    assert not given_away({days(1, 30, place=CITY): 90, days(1, 30): 7})


def test_a_group_less_its_kinds_can_give_away_the_rest():
    assert given_away({days(1, 30, "sex crimes"): 9, days(1, 30): 7})


def march(**counts):
    return {days(1, 30, crime): count for crime, count in counts.items()}


def test_violent_crime_less_its_unprotected_parts_gives_away_the_rest():
    assert given_away(march(violent=32, robbery=20, aggravated_assault=10))
    assert not given_away(march(violent=35, robbery=20, aggravated_assault=10))
    assert not given_away(march(violent=30, robbery=20, aggravated_assault=10))
    assert not given_away(march(violent=32, burglary=30))
    assert not given_away(march(violent=32) | {days(1, 30, "robbery", RAMPART): 30})


def test_a_remainder_that_may_hold_a_common_crime_gives_nothing_away():
    assert not given_away(march(violent=22, robbery=20))
    assert not given_away(march(all=52, property=40, violent=10))


def test_all_crime_less_its_parts_counts_no_kind_twice():
    others = {"violent": 10, "battery": 6, "vandalism": 4}
    assert given_away(march(all=62, property=40, burglary=30, **others))
    assert not given_away(march(all=92, property=40, burglary=30, **others))


def test_a_whole_period_is_weighed_against_parts_that_were_printed_piece_by_piece():
    parts = {
        days(*half, crime): 5
        for crime in ("robbery", "aggravated assault")
        for half in ((1, 15), (16, 30))
    }
    assert given_away(march(violent=22) | parts)
    assert not given_away(march(violent=25) | parts)


def test_a_place_is_weighed_against_what_a_longer_period_leaves_of_the_place_around_it():
    around = {days(1, 30, place=RAMPART): 30, days(1, 10, place=RAMPART): 20}
    assert given_away(around | {days(11, 30): 8})
    assert not given_away(around | {days(11, 30): 5})


def test_a_total_with_no_protected_kind_gives_nothing_away():
    assert not given_away(march(property=32, burglary=30))
