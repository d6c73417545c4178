import pytest

from desk.claims import check_lede, check_text, grounds_shown
from desk.drafting.style import shipped_style
from desk.records.dossier import Dossier, ReportedFact
from tests.made_up import report

PARTNER = report("626", "0416 2000 1813", premise="502")


def levels(lede, subject):
    dossier = subject if isinstance(subject, Dossier) else Dossier(subject)
    return {f.level for f in check_lede(lede, dossier, shipped_style())} - {"style"}


@pytest.mark.parametrize(
    "words",
    [
        "by someone she had befriended",
        "by someone she once dated",
        "at a haberdashery",
        "by her godfather",
        "in Little Tokyo",
        "on Presidents Day",
        "before sunrise",
    ],
)
def test_a_hint_at_what_is_withheld_blocks_a_protected_lede(words):
    assert "privacy" in levels(f"A woman was hit {words}.", PARTNER)


@pytest.mark.parametrize(
    "words",
    ["by someone close to her", "eventually", "inside", "and her purse was taken"],
)
def test_whatever_the_facts_do_not_hold_needs_a_reason(words):
    assert "unchecked" in levels(f"A woman was hit {words}.", PARTNER)


def test_a_hotline_gives_nothing_away_and_a_private_number_does():
    lede = "A woman was hit. The National Domestic Violence Hotline is 800-799-7233."
    assert levels(lede, PARTNER) == set()
    assert "privacy" in levels("A woman was hit. Call 213-555-0142.", PARTNER)


@pytest.mark.parametrize(
    ("lede", "subject", "grounds"),
    [
        ("A 9-year-old girl was hit.", report(age=None), {"minor"}),
        ("A 9-year-old girl was hit.", report(age=44), set()),
        ("A 15-year-old hit a woman.", report(age=None), set()),
        ("A woman was hit by her husband.", report(), {"domestic"}),
        ("A woman was hit by her husband.", report(mo="0416 1822"), set()),
        ("A woman was killed by her husband.", report("110", ""), set()),
        ("A woman was hit. Call the National Domestic Violence Hotline.", report(), set()),
    ],
)
def test_a_lede_shows_a_ground_unless_the_report_rules_it_out(lede, subject, grounds):
    assert grounds_shown(lede, Dossier(subject)) == grounds


def test_a_reported_fact_shows_a_ground_and_settles_no_leak():
    fact = ReportedFact("detail", "She was hit by her boyfriend", "A. Source", "2019-06-05")
    dossier = Dossier(report(), reported=(fact,))
    assert grounds_shown("A woman was hit.", dossier) == {"domestic"}
    assert "privacy" in levels("A woman was hit by her boyfriend.", dossier)


def test_at_a_home_the_street_and_the_victim_do_not_go_together():
    home = report(premise="501")
    assert levels("A 44-year-old woman was hit at a house on Example Street.", home) == {"identity"}
    assert levels("A 44-year-old woman was hit at a house in Westlake.", home) == set()
    assert levels("Someone was hit at a house on Example Street.", home) == set()


def test_a_text_with_no_report_has_no_fact_borne_out():
    findings = check_text("Pat Sample robbed a bank.", shipped_style())
    assert [each.level for each in findings] == ["identity", "unchecked", "unchecked"]


@pytest.mark.parametrize(
    "words",
    [
        "in a place where people go to get well",
        "a stone's throw from the reservoir",
        "as the week began",
        "at the start of the week",
        "by the person she came with",
        "by her man",
        "by someone with a key",
        "after she left the suspect",
        "in Westlake. The two had a thing",
        "in Westlake. She had been with the suspect",
        "in Westlake. The victim is in her prime",
    ],
)
def test_an_oblique_phrase_that_places_times_ages_or_relates_blocks(words):
    assert "privacy" in levels(f"A woman was hit {words}.", PARTNER)


@pytest.mark.parametrize(
    "lede",
    [
        "A woman was hit in a horrific case of domestic violence.",
        "A woman was hit. Detectives have another puzzle on their desks.",
        "A woman was hit. Our policy is to be tight-lipped in such matters.",
    ],
)
def test_an_unknown_word_about_the_case_needs_a_reason_and_does_not_block(lede):
    assert levels(lede, PARTNER) == {"unchecked"}


def test_a_harmless_word_that_no_protected_lede_needs_is_unchecked():
    assert levels("A woman was eventually hit.", PARTNER) == {"unchecked"}
    assert levels("A woman was eventually hit.", report()) == set()
