from datetime import date, timedelta

import pytest
from hypothesis import given, settings

from desk.drafting.draft import draft_lede
from desk.drafting.style import shipped_style
from desk.errors import DeskError
from desk.records.dossier import Dossier
from desk.style.changes import StyleChanges, restyled
from desk.style.evaluation import evaluate
from desk.style.learn.corrections import suggest_corrections
from desk.style.learn.fit import applied, learn
from desk.style.parts import Code
from tests.drafting import rules
from tests.made_up import draft_of, report


def reports(count, **fields):
    days = [date(2019, 6, 3) + timedelta(n) for n in range(count)]
    return [
        Dossier(report(**{"age": 20 + n, "id": str(n), "occurred": day, "reported": day, **fields}))
        for n, day in enumerate(days)
    ]


def taught(lede, count=8, **fields):
    pairs = [
        (each, lede.format(age=each.report.victims[0].age)) for each in reports(count, **fields)
    ]
    learned = learn(pairs, [StyleChanges("crosstown")])
    return learned, restyled(learned.changes())


def test_a_newsrooms_verbs_clauses_and_sentences_are_learned_with_their_evidence():
    lede = (
        "Someone walloped a {age}-year-old Hispanic woman while yelling racial slurs, "
        "officials say. Detectives filed it as a hate crime, citing anti-Hispanic bias."
    )
    learned, style = taught(lede, mo="0416 2035 0903 1516")
    unseen = Dossier(report(mo="0416 0319 0903 1514", age=81, sex="M", descent="B"))
    assert draft_lede(unseen, style).text == (
        "Someone walloped an 81-year-old Black man while yelling profanities, officials "
        "say. Detectives filed it as a hate crime, citing anti-Black bias."
    )
    assert all(
        "8 of 8 ledes" in " ".join(each.evidence.values())
        for each in learned.suggestions
        if isinstance(each.part, Code)
    )
    assert learned.cross_validated > 0.9 > learned.before


def test_a_missing_field_falls_back_on_the_span_that_the_ledes_share():
    _, style = taught("Someone hit a {age}-year-old woman.")
    assert draft_lede(Dossier(report(age=None, sex="")), style).text == "Someone hit a person."


def test_a_type_with_no_ledes_borrows_from_its_family_and_other_families_stay_shipped():
    _, style = taught(
        "The suspect hit the {age}-year-old female victim, the department said in its "
        "weekly release of records to the public."
    )
    assert "weekly release" in draft_lede(Dossier(report("230")), style).text
    assert style.templates["burglary"] == shipped_style().templates["burglary"]


@pytest.mark.parametrize(
    ("habit", "word", "mo"),
    [
        (" outside Sample Bakery", "Sample", "0416"),
        (". She was targeted because of her gender", "gender", "0416 0903 1514 2056"),
        (". The suspect was homeless", "homeless", "0416 2004"),
        (" with a knife", "knife", "0416"),
        (". No arrests were made", "arrest", "0416"),
        (" on 12 occasions", "12", "0416"),
    ],
)
def test_a_name_a_fact_or_a_false_habit_is_never_learned(habit, word, mo):
    learned, _ = taught(f"The suspect hit the {{age}}-year-old female victim{habit}.", mo=mo)
    assert word not in " ".join(each.text for each in learned.suggestions)


def test_protected_ledes_are_skipped():
    with pytest.raises(DeskError, match="there are 0"):
        taught("The suspect walloped the victim.", mo="0416 2000")


def test_a_correction_that_editors_keep_making_is_suggested():
    approved = [
        (
            each,
            draft_of(each).text.replace("hit", "struck").replace("while using", "while shouting"),
        )
        for each in reports(3, mo="0416 2035")
    ]
    assert suggest_corrections(approved[:2], shipped_style()) == []
    style = restyled(
        applied(StyleChanges("crosstown"), suggest_corrections(approved, shipped_style()))
    )
    assert [draft_lede(dossier, style).text for dossier, _ in approved] == [
        lede for _, lede in approved
    ]


def test_differences_are_sorted_into_grammar_phrasing_and_fact():
    lede = "A suspect punched the 45-year-old female victim in a parking lot."
    result = evaluate([(Dossier(report()), lede), (Dossier(report(age=9)), lede)], shipped_style())
    assert (result.count, result.left_out) == (1, 1)
    assert {sort: list(found) for sort, found in result.differences.items()} == {
        "grammar": [("The", "A")],
        "phrasing": [("hit", "punched")],
        "fact": [("44", "45")],
    }


@pytest.fixture(scope="module")
def from_the_cards(cards):
    return learn(cards)


def test_the_real_cards_teach_their_stock_phrases_and_not_their_gender_motive(from_the_cards):
    style = restyled(from_the_cards.changes())
    assert from_the_cards.cross_validated > from_the_cards.before + 0.04
    assert "gender" not in draft_lede(Dossier(report(mo="0416 0903 1514 2056")), style).text


def test_a_learned_style_calls_no_incident_a_crime_and_no_bias_an_identity(from_the_cards):
    style = restyled(from_the_cards.changes())
    text = draft_lede(Dossier(report(mo="0416 0921 1538 2054")), style).text
    assert "crime" not in text
    assert "because of sexual orientation" in text


@settings(max_examples=400)
@given(subject=rules.reports)
def test_a_learned_style_passes_the_same_rules_as_a_shipped_one(from_the_cards, subject):
    style = restyled(from_the_cards.changes(), check=False)
    assert rules.faults(Dossier(subject), style) == [], draft_lede(Dossier(subject), style).text


def test_learning_from_ap_drafts_gives_an_ap_like_style_from_either_start(crosstown):
    ap = shipped_style("ap")
    drafts = [(each, draft_lede(each, ap).text) for each in list(crosstown.values())[:70]]
    assert learn(drafts).start.base == "ap"
    from_crosstown = learn(drafts, [StyleChanges("crosstown")])
    assert from_crosstown.before < 0.3
    assert from_crosstown.cross_validated > 0.6  # it keeps the suspect as the subject
