"""What a call confirmed is never passed off as the LAPD's data. The sources are invented."""

import pytest

from desk.claims import check_lede
from desk.drafting.sources import is_police
from desk.drafting.style import shipped_style
from desk.records.dossier import Dossier, ReportedFact
from tests.made_up import draft_of, report

AP, OFFICER = shipped_style("ap"), "Officer Pat Example, an LAPD spokesperson"


def with_a_call(source, *facts, **fields):
    told = tuple(ReportedFact(kind, value, source, "2019-06-05") for kind, value in facts)
    return Dossier(report(**fields), reported=told)


@pytest.mark.parametrize(
    ("source", "speaks_for_the_lapd"),
    [
        (OFFICER, True),
        ("LAPD", True),
        ("Det. Example of the LAPD's Rampart Division", True),
        ("lapd media relations", True),
        ("Detective Pat Example", True),
        ("Capt. Pat Example", False),
        ("A neighbor who called the LAPD", False),
        ("A retired LAPD detective", False),
        ("The victim's brother, an LAPD officer", False),
        ("Watch the LAPD Coalition", False),
        ("", False),
    ],
)
def test_only_a_source_that_plainly_speaks_for_the_lapd_is_the_police(source, speaks_for_the_lapd):
    assert is_police(source) == speaks_for_the_lapd


@pytest.mark.parametrize(
    ("source", "detail", "ending"),
    [
        (OFFICER, "She was treated at a hospital.", "She was treated at a hospital, police said."),
        (OFFICER, "The store closed at 3 p.m.", "The store closed at 3 p.m., police said."),
        (OFFICER, "Police said she drove home.", "show. Police said she drove home."),
        (OFFICER, "“It was over fast.”", "fast.” Some details came directly from police."),
        ("Sam Example, her son", "the store was closed", "closed, according to our reporting."),
    ],
)
def test_a_confirmed_detail_is_attributed_without_a_name(source, detail, ending):
    dossier = with_a_call(source, ("detail", detail))
    text = draft_of(dossier, "ap").text
    assert text.endswith(ending) and "Example," not in text
    assert check_lede(text, dossier, AP) == []


def test_a_fact_that_joins_the_first_sentence_is_not_credited_to_the_data():
    text = draft_of(with_a_call(OFFICER, ("age", "51"), age=None), "ap").text
    assert "51-year-old" in text and text.endswith("Some details came directly from police.")
    assert "Some details" not in draft_of(with_a_call(OFFICER, ("age", "51"), age=None)).text


def test_a_student_is_told_to_credit_what_only_her_call_bears_out():
    dossier = with_a_call(OFFICER, ("detail", "She was carrying groceries."))
    lede = "A woman was hit in Westlake, according to LAPD data. She was carrying groceries"
    [finding] = check_lede(f"{lede}.", dossier, AP)
    assert (finding.level, finding.kind) == ("style", "source") and OFFICER in finding.message
    assert check_lede(f"{lede}, police said.", dossier, AP) == []


def test_a_recorded_source_can_be_named():
    dossier = with_a_call("Detective Pat Example", ("detail", "She was carrying groceries."))
    lede = "A woman was hit, police said. She was carrying groceries, Detective {} said."
    assert check_lede(lede.format("Pat Example"), dossier, AP) == []
    assert check_lede(lede.format("Lee Sample"), dossier, AP)


def test_naming_a_source_who_is_not_the_police_is_never_clear():
    dossier = with_a_call("Sam Example, her son", ("detail", "She was carrying groceries."))
    lede = "A woman was hit, police said. She was carrying groceries, Sam Example said."
    assert {each.level for each in check_lede(lede, dossier, AP)} - {"style"}
