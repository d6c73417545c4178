import pytest

from desk.drafting.style import SHIPPED_STYLES
from desk.policy.homes import guards_a_home
from desk.records.dossier import Dossier, ReportedFact
from desk.records.report import Victim
from tests.made_up import case, draft_of, report

styles = pytest.mark.parametrize("style", SHIPPED_STYLES)
MURDER = "187(A) - PC - F - Murder - 09A"
ADW = "245(A)(2) - PC - F - ADW w/Firearm - 13A"


def all_of(subject, style):
    draft = draft_of(subject, style)
    return " ".join([draft.text, draft.headline, *draft.card])


@styles
@pytest.mark.parametrize("premise", ["501", "502", "104", "503", "", "no such place"])
@pytest.mark.parametrize("crime", ["624", "210", "930"])
def test_violence_at_what_may_be_a_home_keeps_the_victim_and_loses_the_street(
    crime, premise, style
):
    told = all_of(report(crime, premise=premise), style)
    assert "44-year-old" in told
    assert "Westlake" in told
    assert "Example" not in told


@styles
@pytest.mark.parametrize("crime", ["740", "310", "440", "662"])
def test_a_property_crime_at_a_home_keeps_the_block_and_describes_no_one(crime, style):
    told = all_of(report(crime, "0903 1516 2055 1253", premise="501"), style)
    assert "700 block of South Example Street" in told
    assert not any(word in told for word in ("44", "woman", "female", "driver"))


@styles
def test_a_homicide_at_a_home_gives_both(style):
    told = all_of(report("110", "0430", premise="501"), style)
    assert "44-year-old" in told
    assert "700 block" in told


def test_an_attempt_filed_under_the_code_for_murder_is_no_homicide():
    assert guards_a_home(
        Dossier(case("664/187(A) - PC - F - Attempted Murder - 09A", premise="501"))
    )


def test_a_home_is_guarded_where_someone_survived_a_homicide():
    killed = Victim(35, "M", "", "person", True, MURDER.upper())
    survivor = Victim(22, "F", "", "person", True, ADW.upper())
    assert guards_a_home(Dossier(case(MURDER, ADW, victims=[killed, survivor], premise="501")))


def test_a_homicide_that_would_out_someone_is_protected():
    assert draft_of(report("110", "0430 0903 1536", premise="501")).protected
    assert not draft_of(report("110", "0430 2000", premise="501")).protected


@styles
@pytest.mark.parametrize("kind", ["place", "detail"])
def test_a_recorded_fact_does_not_point_at_the_door_either(kind, style):
    fact = ReportedFact(kind, "Fable Arms", "A. Source", "2019-06-05")
    assert "Fable" not in all_of(Dossier(report(premise="502"), reported=(fact,)), style)
