import pytest

from desk.drafting.draft import draft_lede
from desk.drafting.headline import HEADLINE_TEMPLATE, MAX_HEADLINE
from desk.records.dossier import Dossier, ReportedFact
from desk.style.changes import StyleChanges, restyled
from tests.made_up import draft_of, report


def headline_by(template, subject):
    style = restyled(StyleChanges("ap", {HEADLINE_TEMPLATE: template}))
    return draft_lede(Dossier(subject), style).headline


@pytest.mark.parametrize(
    ("subject", "headline"),
    [
        (report("110", "0430"), "Woman, 44, shot and killed in parking lot in Westlake"),
        (report("510", "", premise="101"), "Vehicle stolen in Westlake"),
        (report("888", "", premise="738"), "Trespassing reported at library in Westlake"),
        (report(mo="0444 0903 1528"), "Woman, 44, pushed in anti-Jewish hate crime in Westlake"),
        (report("354", "", sex=""), "Person, 44, has their identity stolen"),
        (report(mo="0444", age=15), "Minor pushed in Westlake"),
    ],
)
def test_a_headline_gives_the_news_and_the_neighborhood(subject, headline):
    assert draft_of(subject, "ap").headline == headline


def test_a_report_with_no_lede_has_no_headline():
    assert draft_of(report("970", "")).headline is None


def test_an_editors_first_wording_that_fits_is_used():
    template = "{{ offense }} {{ street }} {{ area }} {{ when }} | Police log {{ offense }}"
    assert headline_by(template, report()) == "Police log battery"


def test_a_wording_that_is_too_long_is_cut_between_words():
    headline = headline_by("{{ news }} {{ place }} {{ street }} {{ area }}", report())
    assert len(headline) <= MAX_HEADLINE
    assert headline.split()[-1] in ("700", "block", "of", "in", "lot")


def test_an_editors_headline_cannot_say_what_protection_withholds():
    template = "{{ victim }} {{ street }} {{ day }} {{ place }} {{ area }}"
    assert headline_by(template, report("626")) == "Woman in Westlake"


def test_a_bar_in_a_recorded_place_does_not_part_the_wordings():
    fact = ReportedFact("place", "Eat | Drink", "A. Source", "2019-06-05")
    draft = draft_of(Dossier(report(mo="0444", premise="210"), reported=(fact,)))
    assert draft.headline == "Woman, 44, pushed at Eat / Drink in Westlake"


def test_a_headline_keeps_the_gun_that_an_assailant_showed():
    draft = draft_of(report("230", "0416 0334", weapon="106", premise="101"), "ap")
    assert draft.headline == "Woman, 44, attacked by assailant armed with gun in Westlake"


def test_a_headline_shortens_downtown_los_angeles():
    draft = draft_of(report("510", "", premise="101", division="Central", district="0153"), "ap")
    assert draft.headline == "Vehicle stolen in downtown LA"
    assert "in downtown Los Angeles" in draft.text
