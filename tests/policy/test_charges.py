"""What a charge protects, and what its draft may then say. The labels are invented."""

import csv
import re

import pytest

from desk.lapd.codebook import NO_LEDE, UNKNOWN, shipped_codebook
from desk.policy.protection import incident_grounds, plainer, rule
from desk.records.dossier import Dossier
from desk.records.lists import read_rows
from desk.records.report import Offense, Victim
from tests.made_up import case, draft_of

BOOK = shipped_codebook()
CHARGES = [each for each in BOOK.tables["charges"].values() if each.cluster != NO_LEDE]


@pytest.mark.parametrize(
    ("text", "ground"),
    [
        ("209(B)(1) - PC - F - Kidnap For Sx - 100", "sexual"),
        ("653.23(A) - PC - M - Aid Prost - 90Z", "sexual"),
        ("289(Z) - PC - F - Xyzzy - 90Z", "sexual"),
        ("9999 - PC - F - Harm Chld - 90Z", "sexual"),
        ("242 - PC - M - Batt On Cohabitant - 13B", "domestic"),
        ("637.7(A) - PC - M - Use Elec Tracker - 90Z", "order"),
        ("9999 - PC - M - Viol Crt Ord - 90Z", "order"),
        ("9999 - PC - M - Xyzzy - 90Z", "unlisted"),
        ("381C(B) - PC - M - Sell Nitrous To Persn Undr 18 - 90Z", "sexual"),
        ("121B - Rape", "sexual"),
    ],
)
def test_a_charge_protects_its_report_whatever_its_code(text, ground):
    assert ground in incident_grounds(Dossier(case(text)))


@pytest.mark.parametrize("style", ["ap", "crosstown"])
def test_an_unlisted_charge_is_drafted_in_its_own_words_and_flagged(style):
    draft = draft_of(case("9999 - PC - M - Poss Kite W/O Lic - 26A"), style)
    assert "possess kite without license" in draft.text
    assert "fraud" not in f"{draft.text} {draft.headline}"
    assert any("own words" in flag.message for flag in draft.flags)


def test_an_unlisted_charge_against_no_person_protects_no_one():
    public = Victim(kind="organization", organization="society")
    assert not incident_grounds(Dossier(case("9999 - PC - M - Xyzzy - 90Z", victims=[public])))


def test_no_charge_names_a_kind_of_place_on_a_protected_report():
    places = r"\b(school|home|inhabited|airport|transit|jail|worship|park|beach|store|bar)\b"
    told = {each.code: plainer(each, BOOK) for each in CHARGES}
    assert [c for c, e in told.items() if re.search(places, f"{e.label} {e.phrase}".lower())] == []


def test_an_unlisted_charge_loses_its_place_and_age_on_a_protected_report():
    text = "9999 - PC - M - FLY KITE ON SCHOOL GROUNDS UNDR 12 YRS - 90Z"
    assert plainer(BOOK.crime(Offense("90Z", text, nibrs=True)), BOOK).label == "Fly kite"


def test_no_charge_says_anything_under_identity():
    words = r"homeless|transient|addict|gang|mental|prostitut|sodom|copulat|penetrat|felon\b"
    assert [e.code for e in CHARGES if re.search(words, f"{e.label} {e.phrase}".lower())] == []


def test_every_charge_that_the_protection_lists_name_exists():
    plain = rule("while_protected.plainer_charges")
    sections = [*rule("grounds").values(), rule("no_place"), rule("accuses_police")]
    named = {*plain, *plain.values(), *(c for each in sections for c in each.get("charges", ()))}
    assert [code for code in named if BOOK.charge(code).cluster == UNKNOWN] == []


def leaks_among(labels, style):
    identity = r"homeless|transient|addict|gang|mental|prostitut|sodom|copulat|penetrat"
    place = r"school|inhabited|\bhome\b|airport|jail|transit|worship|parking lot|example street"
    leaks = []
    for label in labels:
        # A person with no age may be a child, so every one of these is protected.
        draft = draft_of(case(label, victims=[Victim(None, "F", "H", "person")]), style)
        words = f"{draft.text} {draft.headline}".lower()
        if re.search(f"{identity}|{place}", words) or not draft.protected:
            leaks.append((label, words))
    return leaks


@pytest.mark.parametrize("style", ["ap", "crosstown"])
def test_no_listed_statute_gives_a_draft_that_leaks(style):
    labels = [
        f"{statute} - {row['law']} - M - Xyzzy - 90Z"
        for row in read_rows("statutes")
        for statute in row["statutes"].split()[:1]
    ]
    assert len(labels) > 100
    assert leaks_among(labels, style) == []


@pytest.mark.parametrize("style", ["ap", "crosstown"])
def test_no_real_label_gives_a_draft_that_leaks(shared, style):
    with (shared / "nibrs" / "charges.csv").open(encoding="utf-8") as file:
        labels = [row["NIBR Description"] for row in csv.DictReader(file)]
    assert leaks_among(labels, style) == []
