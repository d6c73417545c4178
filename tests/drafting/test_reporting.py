import pytest

from desk.drafting.style import SHIPPED_STYLES
from desk.records.dossier import Dossier, ReportedFact
from tests.made_up import case, draft_of, report

styles = pytest.mark.parametrize("style", SHIPPED_STYLES)
THEFT = "484(A) - PC - M - Petty Theft - All Other Larceny - 23H"
BATTERY = "242 - PC - M - Battery - 13B"


def told(subject, kind, value, style):
    fact = ReportedFact(kind, value, "A. Source", "2019-06-05")
    return draft_of(Dossier(subject, reported=(fact,)), style).text


@styles
@pytest.mark.parametrize("premise", ["101", "108", "122", "210", "710", "801"])
@pytest.mark.parametrize("crime", ["624", "310", "330", "440", "510", "668", "740", "942", "946"])
def test_a_confirmed_place_is_named_once_whatever_the_crime_and_place(crime, premise, style):
    text = told(report(crime, "", premise=premise), "place", "Fable Bakery", style)
    assert text.count("Fable Bakery") == 1


@styles
@pytest.mark.parametrize(
    ("subject", "kind", "value", "words"),
    [
        (report(age=None), "age", "51", "51-year-old"),
        (report("510", "", age=None), "age", "51", "51-year-old"),
        (report("210", "", weapon="500"), "weapon", "311", "a hammer"),
        (report("230", "0416 2035"), "weapon", "311", "a hammer"),
        (case(THEFT), "weapon", "311", "a hammer"),
        (case(THEFT), "code", "0444", "pushed"),
        (case(THEFT), "code", "2035", "racial slurs"),
        (case(BATTERY), "code", "0417", "kicked"),
        (case(BATTERY), "code", "0361", "a neighbor"),
        (case(BATTERY), "detail", "a cart of groceries", "a cart of groceries"),
        (case(BATTERY), "detail", "A cashier called 911.", ". A cashier called 911"),
    ],
)
def test_a_recorded_fact_reaches_the_draft_once(subject, kind, value, words, style):
    assert told(subject, kind, value, style).count(words) == 1


@styles
@pytest.mark.parametrize(
    ("kind", "value"), [("place", "Fable Bakery"), ("detail", "Fable Bakery"), ("code", "0361")]
)
def test_a_recorded_fact_changes_nothing_that_protection_withholds(kind, value, style):
    assert told(report("626"), kind, value, style) == draft_of(report("626"), style).text


def test_a_recorded_fact_that_is_withheld_is_flagged():
    def kinds(subject):
        fact = ReportedFact("place", "Fable Arms", "A. Source", "2019-06-05")
        return {flag.kind for flag in draft_of(Dossier(subject, reported=(fact,))).flags}

    assert "fact_withheld" in kinds(report(premise="502"))
    assert "fact_withheld" not in kinds(report(premise="210"))


@styles
def test_a_detail_of_one_word_makes_no_sentence(style):
    assert told(case(BATTERY), "detail", "nightclub", style) == draft_of(case(BATTERY), style).text
