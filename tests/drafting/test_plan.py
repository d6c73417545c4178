"""What leads, in both styles. Every report is invented."""

import re
from datetime import date

import pytest

from desk.drafting.style import SHIPPED_STYLES
from desk.records.report import Offense, Victim
from tests.made_up import case, draft_of, report

styles = pytest.mark.parametrize("style", SHIPPED_STYLES)
MURDER = "187(A) - PC - F - Murder - 09A"
ATTEMPT = "664/187(A) - PC - F - Attempt Murder - 13A"
GUN_ASSAULT = "245(A)(2) - PC - F - ADW w/Firearm On Person - 13A"
ROBBERY = "211 - PC - F - Robbery - 120"
COPPER = "487J - PC - F - Grand Theft - Stolen Copper - 23H"
BURGLARY = "459 - PC - F - Burglary - 220"
VANDALISM = "594(B)(1) - PC - F - Vandalism ($400 Or More) - 290"


def person(age, sex, *charges, shot=False):
    return Victim(age, sex, "", "person", shot, ", ".join(charges).upper())


def organization(kind):
    return Victim(kind="organization", organization=kind)


def first_sentence(subject, style):
    return re.split(r"(?<=[a-z])\. (?=[A-Z])", draft_of(subject, style).text)[0]


@pytest.mark.parametrize(
    ("subject", "opening"),
    [
        (report(mo="0444 0421"), "A 44-year-old woman was pushed and threatened with death"),
        (report("110", "0430", weapon="102"), "A 44-year-old woman was shot and killed in"),
        (report("250", "0430"), "A 44-year-old woman was shot when someone fired at a moving"),
        (report("230", "0430 0309"), "A 44-year-old woman was shot in a drive-by shooting"),
        (report("230", "1100"), "Shots were fired in an assault on a 44-year-old woman"),
        (report("210", "0302", weapon="102"), "A 44-year-old woman was robbed at gunpoint"),
        (report("220", "0444"), "A 44-year-old woman was pushed in an attempted robbery"),
        (report(mo="0444 1253"), "A 44-year-old bus driver was pushed"),
        (report("623", "0417", age=None), "A police officer was kicked"),
        (report("626", "0444"), "A woman was pushed by a current or former partner"),
        (report("440", "0394", premise="515"), "A delivered package was stolen from an apartment"),
        (report("331", "0344"), "Property worth more than $950 was stolen from a vehicle"),
        (report("330", "0344"), "Property was stolen in a vehicle burglary"),
        (report("354", "", sex=""), "A 44-year-old person had their identity stolen"),
        (report("946", "0903 1514"), "Police recorded an anti-Black hate crime"),
        (case(ATTEMPT, weapon="207"), "An assailant armed with a knife tried to kill"),
        (report("310", "0316", premise="210"), "Money was stolen in a burglary at a restaurant"),
        (report("740", "0329 1307", premise="210"), "A window was broken at a restaurant"),
        (case(COPPER, victims=[organization("government")]), "Copper was stolen from a government"),
        (
            case(ROBBERY, victims=[organization("business")], premise="202"),
            "A liquor store was rob",
        ),
        (case(BURGLARY, victims=[organization("business")], premise=""), "A business was burglar"),
        (
            case(VANDALISM, victims=[organization("government")]),
            "Property belonging to a government agency was vandalized",
        ),
        (
            case(ATTEMPT, victims=[person(30, "M", shot=True)]),
            "A 30-year-old man was shot in an attempted murder",
        ),
    ],
)
def test_an_ap_lede_opens_with_whoever_or_whatever_suffered_the_worst(subject, opening):
    assert draft_of(subject, "ap").text.startswith(opening)


@styles
@pytest.mark.parametrize(
    ("subject", "told"),
    [
        (report("210", "0430 0416 0417 0444 0448 0302"), "shot"),
        (report("210", "1100 0416 0417 0444 0448"), "shots"),
        (report("251", "0430", premise="501"), "shot"),
        (report("930", "0421 0450"), "fired"),
        (report("740", "0329 0430"), "shot"),
        (report("740 753", "0329"), "fired"),
        (report("121", "0430"), "shot"),
        (report("626", "0416 1100"), "shots"),
        (report("946", "0430"), "shot"),
        (report("210 110", ""), "killed"),
        (report("626", "0309"), "shots"),
        (case(ROBBERY, MURDER), "killed"),
        (case("273AB - PC - F - Assault On Child Causing Death - 09A", marks=["shot"]), "killed"),
        (case(ROBBERY, victims=[person(30, "M", shot=True)]), "shot"),
        (case(GUN_ASSAULT, victims=[], marks=["shot"]), "shot"),
        (case(VANDALISM, victims=[], marks=["shot"]), "shot"),
        (case("999 - PC - F - Unheard Of - 90Z", victims=[person(30, "M", shot=True)]), "shot"),
    ],
)
def test_a_death_or_a_shooting_is_in_the_first_sentence_and_the_headline(subject, told, style):
    assert told in first_sentence(subject, style).lower()
    assert told in draft_of(subject, style).headline.lower()


@styles
def test_only_those_who_were_shot_are_said_to_have_been(style):
    victims = [person(30, "M", shot=True), person(52, "F")]
    text = draft_of(case(GUN_ASSAULT, victims=victims), style).text
    assert "30-year-old" in text
    assert "52" not in text
    assert "one other victim" in text


@styles
def test_a_survivor_is_told_beside_the_dead_and_not_described(style):
    victims = [person(35, "M", MURDER, shot=True), person(22, "F", ATTEMPT, shot=True)]
    told = first_sentence(case(MURDER, ATTEMPT, victims=victims), style)
    assert "shot and killed" in told
    assert re.search("another person was shot|shot another victim", told)
    assert "22" not in told


@styles
def test_a_second_crime_is_never_given_as_the_cause_of_the_first(style):
    killing = draft_of(case(MURDER, ROBBERY), style).text
    assert "The case also involved a robbery." in killing
    assert "rob" not in first_sentence(case(MURDER, ROBBERY), style)
    assert "armed with a blunt object" in draft_of(report("230", "0416", weapon="304"), style).text


@styles
def test_a_gun_assault_says_so_where_nibrs_says_that_no_one_was_shot(style):
    assert "No one was reported shot" in draft_of(case(GUN_ASSAULT, weapon="102"), style).text
    assert "No one" not in draft_of(case(GUN_ASSAULT, weapon="102", victims=[]), style).text
    assert "No one" not in draft_of(report("230", "", weapon="102"), style).text


@styles
def test_a_case_marked_gang_related_does_not_cast_that_suspicion_on_its_victim(style):
    assert "gang" not in draft_of(case(GUN_ASSAULT, marks=["gang"]), style).text


@styles
def test_petty_theft_is_named_and_its_legal_limit_is_not(style):
    text = draft_of(report("440", "0344"), style).text
    assert "petty theft" in text
    assert "950" not in text


def test_a_crosstown_card_tells_a_break_in_in_one_sentence():
    text = draft_of(report("330", "1307 0344", age=None)).text
    assert text == (
        "The suspect broke a window and stole property in a vehicle burglary in a parking lot."
    )


@styles
@pytest.mark.parametrize("subject", [report("310", "1601 1606"), report("320", "1601")])
def test_entry_is_not_called_forced_where_a_door_was_open_or_no_one_got_in(subject, style):
    assert "forced" not in draft_of(subject, style).text


@styles
def test_a_burglary_says_that_someone_was_inside(style):
    assert "Someone was inside" in draft_of(report("310", "0314", premise="501"), style).text


def test_a_crime_reported_over_a_year_later_says_when():
    text = draft_of(report(reported=date(2021, 3, 3)), "ap").text
    assert "not reported until the week of March 1, 2021." in text


@styles
def test_property_that_was_damaged_is_not_said_to_be_from_a_place(style):
    damaged = case(VANDALISM, victims=[organization("government")], premise="121")
    assert "in a yard" in draft_of(damaged, style).text


@styles
def test_someone_who_was_shot_was_shot_with_the_gun_among_the_weapons(style):
    shot = case(GUN_ASSAULT, victims=[person(30, "M", shot=True)])
    assert "with a handgun" in draft_of(shot._replace(weapons=("207", "102")), style).text
    assert "knife" not in first_sentence(shot._replace(weapons=("207",)), style)


@styles
def test_a_brandishing_that_the_first_sentence_tells_is_not_listed_again(style):
    subject = report("230", "0334", weapon="102")
    both = subject._replace(offenses=(*subject.offenses, Offense("761")))
    assert draft_of(both, style).text.count("brandish") == 1


def test_a_house_is_not_said_to_be_vandalized_where_a_vehicle_may_have_been():
    subject = report("740", "0329 1300", premise="501", weapon="")
    assert draft_of(subject, "ap").text.startswith("Property was vandalized at a house")


@styles
def test_a_forged_or_stolen_document_is_not_said_to_have_been_used(style):
    assert "used" not in draft_of(report("649", "", weapon=""), style).text


@styles
def test_a_registration_offense_does_not_point_at_the_offenders_home(style):
    draft = draft_of(report("845", "", premise="501", weapon=""), style)
    assert "Example" not in draft.text + draft.card.location


def test_a_pistol_whipping_is_told_once():
    text = draft_of(report("230", "1281 0416 0334", weapon="102"), "ap").text
    assert "was pistol-whipped in a parking lot" in text
    assert "gun" not in text


def test_two_streets_without_their_types_are_called_a_corner():
    text = draft_of(report(address="ALAMEDA", cross_street="LOS ANGELES"), "ap").text
    assert "near the corner of Alameda and Los Angeles" in text
