from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings

from desk.cards.files import read_ledes
from desk.drafting.draft import draft_lede
from desk.drafting.style import shipped_style
from desk.errors import DeskError
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.newsroom import sample
from desk.records.dossier import Dossier, dossiers
from desk.style.changes import StyleChanges, restyled
from desk.style.evaluation import evaluate
from desk.style.folder import read_style
from desk.style.learn.corrections import suggest_corrections
from desk.style.learn.fit import learn
from desk.style.learn.suggestions import applied, in_other_words, words_of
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
    assert [each.evidence for each in learned.suggestions if "0416" in each.title] == [
        "8 of 8 ledes."
    ]
    assert learned.cross_validated.f1 > 0.9 > learned.before.f1


def test_each_suggestion_is_a_sentence_before_and_after_and_can_be_taken_alone():
    learned, _ = taught("Someone shoved a {age}-year-old woman, officials say.", mo="0444")
    known, unknown = Dossier(report(mo="0444")), Dossier(report(age=None, sex=""))
    assert len(learned.suggestions) > 3
    for each in learned.suggestions:
        first = unknown if "nothing is known" in each.title else known
        assert each.before != each.after
        assert not set("{}%") & set(each.title + each.evidence + each.before + each.after)
        assert (
            draft_lede(first, restyled(applied(learned.start, [each]))).text != draft_of(first).text
        )


def test_ledes_that_open_with_the_victim_teach_that_voice_and_keep_the_slurs_the_suspects():
    _, style = taught("A {age}-year-old woman was shoved in a parking lot.", mo="0444")
    assert draft_lede(Dossier(report(mo="0444 2035", age=50, sex="M")), style).text == (
        "A 50-year-old man was shoved in a parking lot. The suspect used racial slurs."
    )


def test_an_editor_may_alter_a_suggestions_words_and_not_its_slots():
    learned, _ = taught("The suspect shoved the {age}-year-old female victim.", mo="0444")
    (verb,) = [each for each in learned.suggestions if words_of(each) == "shoved [victim]"]
    style = restyled(applied(learned.start, [in_other_words(verb, "jostled [victim]")]))
    assert "jostled the" in draft_lede(Dossier(report(mo="0444")), style).text
    with pytest.raises(DeskError, match=r"Keep \[victim\]"):
        in_other_words(verb, "jostled her")


def test_learning_builds_on_a_style_that_the_released_version_saved():
    saved = read_style(Path(rules.__file__).parent / "released" / "crosstown")
    lede = "The suspect hit the {age}-year-old female victim, officials say."
    pairs = [(d, lede.format(age=d.report.victims[0].age)) for d in reports(8, crime="230")]
    changes = learn(pairs, [saved]).changes()
    assert "officials say." in draft_lede(pairs[0][0], restyled(changes)).text
    assert changes.templates["burglary"] == saved.templates["burglary"]


def test_a_missing_field_falls_back_on_the_span_that_the_ledes_share():
    _, style = taught("Someone hit a {age}-year-old woman.")
    assert draft_lede(Dossier(report(age=None, sex="")), style).text == "Someone hit a person."


def test_a_particular_verb_of_a_few_ledes_is_not_made_the_word_for_all():
    lede = "The suspect {} the {}-year-old female victim in a parking lot."
    verbs = ["slapped"] * 3 + ["struck", "beat", "punched", "pummeled", "smacked"]
    pairs = [
        (d, lede.format(v, d.report.victims[0].age)) for d, v in zip(reports(8), verbs, strict=True)
    ]
    (offered,) = learn(pairs).suggestions
    assert ("slapped" in offered.after, offered.ticked) == (True, False)


def test_one_of_a_codes_two_meanings_is_not_learned_for_both():
    lede = "The suspect hit the {age}-year-old female victim at a synagogue."
    learned, style = taught(lede, premise="730")
    assert "house of worship" in draft_lede(Dossier(report(premise="730")), style).text
    assert any("does not say which" in each.doubt for each in learned.suggestions)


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
        (". It was a separate hate crime with anti-Black bias", "separate", "0416 0903 1514"),
        (". Police now call it a hate crime with anti-Black bias", "now call", "0416 0903 1514"),
        (", police said afterward", "afterward", "0416"),
        (" on 12 occasions", "12", "0416"),
        (". Prosecutors saw a hate crime with anti-Hispanic bias", "Prosecutors", "0416 0903 1516"),
        (". It was another hate crime with anti-Hispanic bias", "another", "0416 0903 1516"),
        (". The victim was hospitalized", "hospital", "0416"),
        (". Police said the suspect remains unidentified", "remains", "0416"),
    ],
)
def test_a_name_a_fact_or_a_false_habit_is_never_learned(habit, word, mo):
    learned, _ = taught(f"The suspect hit the {{age}}-year-old female victim{habit}.", mo=mo)
    assert word not in str(learned.changes())


@pytest.mark.parametrize(
    ("lede", "word"),
    [
        ("The suspect biffed the {age}-year-old female victim in a parking lot.", "biffed"),
        ("The suspect hit the {age}-year-old female victim in a zorbing parking lot.", "zorbing"),
        ("The suspect hit the {age}-year-old female victim in a new parking lot.", "new"),
        ("An unknown suspect hit the {age}-year-old female victim in a parking lot.", "unknown"),
    ],
)
def test_words_that_may_be_a_fact_are_offered_unticked(lede, word):
    learned, _ = taught(lede)
    (offered,) = [each for each in learned.suggestions if word in each.after]
    assert f"“{word}”" in offered.doubt
    assert word not in str(learned.changes())


@pytest.mark.parametrize(("name", "fact"), [("pregnant", "pregnant"), ("vandal", "kosher bakery")])
def test_a_fact_of_two_reports_reaches_no_other(shared, name, fact):
    folder = shared.parent / "faults" / "ledes" / "learned-facts"
    old, new = (
        list(dossiers(read_reports(open_exports([folder / f"{name}-{part}.csv"]))))
        for part in ("reports", "new")
    )
    by_id = {each.report.id: each for each in old}
    pairs = [(by_id[w.report_id], w.lede) for w in read_ledes(folder / f"{name}-ledes.csv")]
    style = restyled(learn(pairs).changes())
    assert new
    assert not any(word in draft_lede(each, style).text for each in new for word in fact.split())


SPOUSE = {"crime": "110", "mo": "1821"}
PLAIN_LEDE = "The suspect hit the {age}-year-old female victim."


@pytest.mark.parametrize(
    ("lede", "fields", "news"),
    [
        (PLAIN_LEDE, {"premise": "731"}, "mosque"),
        (
            "The suspect hit the {age}-year-old female victim at a building.",
            {"premise": "731"},
            "mosque",
        ),
        ("The suspect killed the {age}-year-old female victim.", SPOUSE, "spouse"),
        (
            "The suspect attacked the {age}-year-old female victim.",
            {"crime": "110", "mo": ""},
            "killed",
        ),
        (PLAIN_LEDE, {"crime": "230", "mo": "0430"}, "shot"),
    ],
)
def test_a_suggestion_that_drops_news_is_unticked(lede, fields, news):
    learned, style = taught(lede, **fields)
    assert news in draft_lede(Dossier(report(**fields)), style).text
    assert any(news in each.doubt and news not in each.after for each in learned.suggestions)


def test_what_ledes_of_lesser_crimes_leave_out_is_still_told_where_it_is_news():
    _, style = taught(PLAIN_LEDE, mo="0416 0361")
    assert draft_lede(Dossier(report(mo="0416 0361")), style).text == PLAIN_LEDE.format(age=44)
    assert "mosque" in draft_lede(Dossier(report(premise="731")), style).text
    assert "spouse" in draft_lede(Dossier(report(**SPOUSE)), style).text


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
    lede = "A suspect struck the 45-year-old female victim in a parking lot."
    result = evaluate([(Dossier(report()), lede), (Dossier(report(age=9)), lede)], shipped_style())
    assert (result.count, result.left_out) == (1, 1)
    assert {sort: list(found) for sort, found in result.differences.items()} == {
        "grammar": [("The", "A")],
        "phrasing": [("hit", "struck")],
        "fact": [("44", "45")],
    }


@pytest.fixture(scope="module")
def from_the_cards(cards):
    return learn(cards)


@pytest.fixture(scope="module")
def style(from_the_cards):
    return restyled(from_the_cards.changes())


def test_the_real_cards_teach_their_stock_phrases_and_not_their_gender_motive(from_the_cards):
    style = restyled(from_the_cards.changes())
    assert from_the_cards.cross_validated.f1 > from_the_cards.before.f1 + 0.04
    assert "gender" not in draft_lede(Dossier(report(mo="0416 0903 1514 2056")), style).text


def test_a_learned_style_calls_no_incident_a_crime_and_no_bias_an_identity(from_the_cards):
    style = restyled(from_the_cards.changes())
    text = draft_lede(Dossier(report(mo="0416 0921 1538 2054")), style).text
    assert "crime" not in text
    assert "her sexual orientation" not in text


@settings(max_examples=200)
@given(subject=rules.reports)
def test_a_learned_style_passes_the_same_rules_as_a_shipped_one(style, subject):
    assert rules.faults(Dossier(subject), style) == [], draft_lede(Dossier(subject), style).text


def test_learning_from_ap_drafts_gives_an_ap_like_style_from_either_start(crosstown):
    ap = shipped_style("ap")
    drafts = [(each, draft_lede(each, ap).text) for each in list(crosstown.values())[:70]]
    assert learn(drafts).start.base == "ap"
    from_crosstown = learn(drafts, [StyleChanges("crosstown")])
    assert from_crosstown.before.f1 < 0.3
    # AP has three orders for a place and a time, and a learned template has one.
    assert from_crosstown.cross_validated.f1 > 0.75


@pytest.fixture(scope="module", params=[("crosstown", "ap"), ("ap", "crosstown")])
def turned(request):
    """One shipped style, taught the other's voice from drafts of invented reports."""
    ours, theirs = request.param
    invented = dossiers(read_reports(open_exports(sample.EXPORTS)))
    drafts = [(each, draft_lede(each, shipped_style(theirs)).text or "") for each in invented]
    return restyled(learn(drafts, [StyleChanges(ours)]).changes())


@settings(max_examples=100)
@given(subject=rules.reports)
def test_a_style_that_changed_its_voice_passes_the_same_rules(turned, subject):
    assert rules.faults(Dossier(subject), turned) == [], draft_lede(Dossier(subject), turned).text
