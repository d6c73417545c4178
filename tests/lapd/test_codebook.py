"""The labels here are invented, in the LAPD's manner, unless a test reads the shared ones."""

import csv
from dataclasses import replace

import pytest

from desk.lapd.codebook import (
    CRIME_TABLES,
    DEATH,
    GUNFIRE,
    INJURY,
    INJURY_OR_DEATH,
    NO_LEDE,
    UNKNOWN,
    Codebook,
    Entry,
    shipped_codebook,
    victim_type,
)
from desk.records.report import Offense

BOOK = shipped_codebook()
CRIMES = [entry for table in CRIME_TABLES for entry in BOOK.tables[table].values()]


def crime(text, book=BOOK):
    code = text[-3:] if text[-6:-3] == " - " else ""
    return book.crime(Offense(code, text.upper(), nibrs=True))


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("187(A) - PC - F - Mrdr - 09B", "killed {victim}"),
        ("187(A) - PC - F - Att Murder - 09A", "tried to kill {victim}"),
        ("487(D)(1) - PC - F - Theft Of Auto - 26A", "stole a vehicle"),
        ("10852 - VC - M - Tampr Veh - 240", "tampered with a vehicle"),
        ("247(B) - PC - F - Shoot Empty Dwlg - 290", "fired shots at an unoccupied building"),
        ("417(A)(1) - PC - M - Exhbt Ddly Wpn - 13A", "brandished {weapon} in front of"),
        ("220(A)(1) - PC - F - Asslt W/Int Rape - 11A", "assaulted {victim} with intent"),
        ("664/215(A) - PC - F - Carjacking - 120", "tried to carjack {victim}"),
        ("166(B)(1) - PC - M - Cntmpt W/Pr Stalking - 13C", "committed contempt of court"),
        ("210C - Robbery", "robbed {victim}"),
    ],
)
def test_a_charge_is_told_by_its_statute_and_not_by_its_code(text, phrase):
    assert crime(text).phrase.startswith(phrase)


@pytest.mark.parametrize(
    "text",
    [
        "3056 - PC - F - Parole Hold - 90Z",
        "9999 - PC - M - Viol Prob - 90Z",
        "29999 - VC - I - No Horn - 90Z",
        "601(B) - WI - S - Habitual Truant - 90Z",
        "510B - Vehicle - Recovered",
    ],
)
def test_supervision_traffic_and_status_matters_get_no_lede(text):
    assert crime(text).cluster == NO_LEDE


@pytest.mark.parametrize(
    ("text", "harm"),
    [
        ("9999 - PC - F - Fly Kite - 09A", ""),
        ("9999 - PC - F - Fly Kite Caus Dth - 90Z", DEATH),
        ("9999 - PC - F - Fly Kite - Inj/Dth - 90Z", INJURY_OR_DEATH),
        ("9999 - PC - F - Fly Kite W/O Inj - 90Z", ""),
        ("9999 - PC - F - Fly Kite - Shoot At Bird - 90Z", GUNFIRE),
        ("211 - PC - F - Robbery Caus GBI - 120", INJURY),
        ("211 - PC - F - Consp To Cmt Robbery - 120", ""),
        ("211 - PC - F - Robbery/Attempt Robbery - 120", ""),
        ("210C - Fly Kite", ""),
    ],
)
def test_a_label_that_says_what_no_charge_does_keeps_its_own_words(text, harm):
    found = crime(text)
    assert (found.unlisted, found.cluster, found.phrase, found.harm) == (True, UNKNOWN, "", harm)


def test_an_unlisted_label_is_named_in_its_expanded_words():
    found = crime("9999 - PC - M - Poss Kite W/O Lic - 23H")
    assert found.noun == "an offense listed as “possess kite without license”"


@pytest.mark.parametrize(
    "text", ["4321", f"9999 - PC - M - {'Kite ' * 99}- 90Z"], ids=["bare", "long"]
)
def test_a_label_with_no_words_to_print_is_not_guessed(text):
    assert crime(text).noun == "an unspecified offense"


def test_a_phrase_tells_the_harm_that_its_crime_has():
    words = {
        DEATH: ("kill", "death", "fatal"),
        INJURY: ("injur", "maim", "tortur"),
        INJURY_OR_DEATH: ("or killed", "or death"),
        GUNFIRE: ("fire",),
    }
    silent = [e.code for e in CRIMES if e.harm and not any(w in e.phrase for w in words[e.harm])]
    assert silent == []


def test_no_charge_shares_a_code_with_an_offense_and_each_broader_code_exists():
    charges = BOOK.tables["charges"]
    assert not charges.keys() & BOOK.tables["offenses"].keys()
    assert all(BOOK.charge(e.broader).cluster != UNKNOWN for e in charges.values() if e.broader)


def test_a_newsrooms_rewording_of_a_code_reaches_its_narrower_charges():
    book = Codebook([replace(BOOK.charge("23H"), phrase="made off with {goods}")])
    copper = crime("487J - PC - F - Theft Of Copper - 23H", book)
    assert (copper.phrase, copper.thing) == ("made off with {goods}", "copper")


def test_a_rewording_never_hides_a_narrower_charges_harm():
    book = Codebook([replace(BOOK.charge("child-abuse"), phrase="mistreated a child")])
    assert "injured" in crime("273D(A) - PC - F - Inj Chld - 13A", book).phrase


def test_a_newsroom_can_word_an_unlisted_statute():
    text = "9999(A) - PC - M - Fly Kite - 90Z"
    own = Entry("charges", crime(text).code, "public_order", "Kite flying", "flew a kite")
    assert crime(text, Codebook([own])) == own


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Government", ("organization", "government")),
        ("Health Facility", ("organization", "health")),
        ("Law Enforcement Officer", ("officer", "")),
        ("Something new", ("person", "")),
    ],
)
def test_a_victims_type_is_kept_and_a_strange_one_is_a_person(text, kind):
    assert victim_type(text) == kind


def test_every_real_label_with_words_is_listed(shared):
    with (shared / "nibrs" / "charges.csv").open(encoding="utf-8") as file:
        labels = [row["NIBR Description"] for row in csv.DictReader(file)]
    assert [label for label in labels if crime(label).unlisted] == []
