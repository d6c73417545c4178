from datetime import date

import pytest
from hypothesis import given, settings

from desk.drafting.draft import draft_lede
from desk.drafting.style import SHIPPED_STYLES, shipped_style
from desk.lapd.codebook import CRIME_TABLES, NO_LEDE
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import Dossier, ReportedFact, dossiers
from desk.records.report import Victim
from desk.style.overlap import mean_overlap, overlap
from tests.drafting import rules
from tests.made_up import case, draft_of, report

styles = pytest.mark.parametrize("style", SHIPPED_STYLES)
HATE = "0444 0421 2035 0903 1516"
ADW = "245(A)(1) - PC - F - ADW w/Deadly Weapon - 13A"
VANDALISM = "594(B)(1) - PC - F - Vandalism ($400 Or More) - 290"


def flags(subject):
    return {flag.kind for flag in draft_of(subject).flags}


def test_a_hate_crime_in_the_crosstown_style():
    draft = draft_of(report(mo="0416 0421 2035 0903 1518", descent="U"))
    assert draft.text == (
        "The suspect hit and threatened to kill the 44-year-old Native Hawaiian female victim "
        "in a parking lot while using racial slurs. The crime was logged as a hate crime with an "
        "“Anti-Native Hawaiian or Other Pacific Islander” bias."
    )
    assert draft.card == (
        "Westlake",
        "700 block of South Example Street",
        "7:30 p.m. June 3, 2019",
        "Battery",
        "Bodily force",
    )


def test_the_ap_style_stands_alone_and_names_its_source():
    assert draft_of(report()._replace(time="0930"), "ap").text == (
        "A 44-year-old woman was hit by an assailant in a parking lot in the 700 block of South "
        "Example Street in Westlake on the morning of June 3, 2019, LAPD records show."
    )


def test_ap_gives_the_year_only_when_it_is_not_this_one():
    today = date.today()
    assert str(today.year) not in draft_of(report(occurred=today, reported=today), "ap").text


def test_each_phrase_is_tied_to_its_column_or_code():
    draft = draft_of(report(mo=HATE))
    phrases = {source: draft.text[start:end] for start, end, source in draft.spans}
    assert phrases["mo:0444"] == "pushed"
    assert phrases["age"] == "44-year-old"
    assert phrases["premise"] == "in a parking lot"
    assert phrases["mo:1516"] == "Anti-Hispanic or Latino"


@styles
def test_every_crime_has_a_template_written_for_its_kind(style):
    templates = shipped_style(style).templates
    kinds = {entry.cluster for table in CRIME_TABLES for entry in rules.BOOK[table].values()}
    assert kinds - {NO_LEDE} <= templates.keys()
    assert len(kinds) > 31


@pytest.mark.parametrize(
    ("subject", "said", "unsaid"),
    [
        (report("740", "0329", premise="708"), "vandalized", "$"),
        (report("740", "0329 2202", premise="203"), "vandalized", "$"),
        (report("740", "0329"), "at least $400", "399"),
        (report("745", "0329"), "up to $399|$399 or less", "400"),
        (report("341", "0344"), "stole", "$"),  # a stolen gun is grand theft at any price
        (report("435", ""), "from police custody", "lynch"),
        (report("220", "0344 0390"), "tried to rob|attempted robbery", "snatched"),
        (report("320", "0344", premise="501"), "tried to burglarize", "took"),
        (report("110", "0430"), "killed", "murder"),
        (report(mo="0416 2030 2029"), "hit", "slur"),
        (report(mo="0416 2036 1514"), "hate-related language", "Black"),
        (report(mo="0416 0921 1514"), "hate incident", "hate crime"),
        (report(mo="0416 0921 0903 1514"), "hate crime and a hate incident", "None"),
        (report(mo="0416 0903 1514 2056"), "Black", "gender"),
        (report(mo="0416 0903 1510"), "ransgender", "male"),
        (report(mo="0416 1239"), "44-year-old", "man"),
        (report(mo="0416 1218 2004 1206 1222"), "hit", "homeless"),
        (report(mo="0416", premise="517"), "hit", "shelter"),
        (report(mo="0416 1822 0361"), "hit", "neighbor"),
        (report("230", "", weapon="500"), "assaulted", "with"),
        (report("230", "0445", weapon="400"), "assaulted", "weapon"),
        (report("230", "0302", weapon="112"), "a toy gun", "armed"),
        (report("740", "0329 0416", age=None, sex="M"), "vandalized", "male"),
        (report("354", "", premise="501"), "identity", "Example"),
        (report("354", "", premise="501"), "identity", "Westlake"),
        (report("437", "0416"), "resisted arrest", "44"),
        (report(status="AO"), "hit", "arrest"),
        (report(age=8 * 10 + 1), "81-year-old", " a 81"),
        (report("920", "0418"), "tried to kidnap|attempted kidnapping", "kidnapped"),
        (
            report("230", "0416", weapon="307"),
            "a vehicle as the weapon|weapon was a vehicle",
            "with a vehicle",
        ),
        (report("230", "0430", weapon="114"), "an air gun", "armed"),
        (report("230", "0302", weapon="102"), "pointed a handgun|handgun pointed", "assaulted"),
        (report("946", "0921"), "hate incident", "crime"),
        (
            case("417(A)(1) - PC - M - Brandishing - Not Firearm - 13A", weapon="102"),
            "a weapon",
            "gun",
        ),
        (case("452(D) - PC - M - Recklessly Causing Fire - 200"), "recklessly", "arson"),
        (case("187 - PC - F - Murder - 09A", "261 - PC - F - Rape - 11A"), "killed", "rape"),
        (case(ADW, marks=["hate"]), "hate crime", "bias"),
        (case(VANDALISM, weapon="102"), "$400", "gun"),
        (
            case("664/187(A) - PC - F - Attempted Murder - 13A"),
            "tried to kill|attempted murder",
            "killed",
        ),
        (case("417(A) - PC - M - Brandishing (Firearm) - 13A"), "brandished", "assaulted"),
        (
            case("664/459 - PC - F - Burglary - 220"),
            "attempted a burglary|attempted burglary",
            "rob",
        ),
        (case(ADW, premise="515"), "apartment building", "laundry"),
        (case(ADW, VANDALISM), "also involved vandalism", "$400"),
    ],
)
@styles
def test_a_draft_says_what_the_report_says_and_no_more(subject, said, unsaid, style):
    text = draft_of(subject, style).text
    found = any(wording in text for wording in said.split("|"))
    assert found or (style == "ap" and said in ("Black", "ransgender") and "anti-" in text)
    assert unsaid not in text


def test_descent_is_given_only_in_a_hate_crime_and_in_ap_only_for_a_racial_bias():
    religious = report(mo="0416 0903 1528")
    assert "Hispanic" not in draft_of(report()).text
    assert "Hispanic" in draft_of(religious).text
    assert "Hispanic" not in draft_of(religious, "ap").text
    assert "Hispanic woman" in draft_of(report(mo=HATE), "ap").text


def test_a_motive_is_given_where_it_agrees_with_the_bias_and_flagged_where_not():
    assert "because of race" in draft_of(report(mo="0416 0903 1514 2055")).text
    assert "disputed" in flags(report(mo="0416 0903 1514 2056"))


def test_an_arrest_is_stated_in_words_that_stay_true():
    assert "An arrest has been made." in draft_of(report(status="AA"), "ap").text


@pytest.mark.parametrize("time", ["1200", "0001", "0000"])
def test_a_time_that_often_means_unknown_is_flagged_and_not_stated(time):
    draft = draft_of(report(time=time), "ap")
    assert draft.card.datetime == "June 3, 2019"
    assert "Westlake on June 3" in draft.text
    assert "unsure_time" in flags(report(time=time))


def test_a_division_is_named_as_one_where_the_neighborhood_is_not_known():
    draft = draft_of(report(district="0101", division="Central"), "ap")
    assert "in the LAPD's Central Division" in draft.text
    assert draft.card.neighborhood == "LAPD Central Division"


@pytest.mark.parametrize(
    ("subject", "flag"),
    [
        (report("970", ""), "no_lede"),
        (report("999", ""), "no_lede"),
        (report(mo="0416 2010"), "held"),
        (case(ADW, status="30"), "no_lede"),
        (case(ADW, status="50"), "no_lede"),
        (case("978.5 - PC - M - Bench Warrant/Failure To Appear - 90Z"), "no_lede"),
        (case("197 - PC - F - Justifiable Homicide - 09C"), "no_lede"),
    ],
)
def test_some_reports_get_no_lede_and_say_why(subject, flag):
    assert draft_of(subject).text is None
    assert flag in flags(subject)


@pytest.mark.parametrize(
    ("subject", "flag"),
    [
        (report("777", ""), "unknown_code"),
        (report(mo="0416 0853"), "unknown_code"),
        (report("740", "0329 0416"), "stray_code"),
        (report(reported=date(2020, 7, 1)), "old_event"),
        (report(occurred=date(1800, 1, 1)), "doubtful_date"),
        (report(mo="0416 1514"), "bias_without_hate"),
        (case(ADW, marks=["hate"]), "ask_lapd"),
        (case(VANDALISM, victims=[]), "incomplete"),
    ],
)
def test_what_a_student_should_know_is_flagged(subject, flag):
    assert draft_of(subject).text
    assert flag in flags(subject)


def test_a_nibrs_lede_describes_only_the_victims_of_its_leading_offense():
    shot = Victim(32, "M", "", "person", True, ADW.upper())
    owner = Victim(70, "F", "", "person", False, VANDALISM.upper())
    text = draft_of(case(VANDALISM, ADW, victims=[owner, shot])).text
    assert text.startswith("The suspect shot the 32-year-old male victim")
    assert "70" not in text


def test_a_joined_lede_tells_only_what_is_true_of_every_report():
    first, second = report(mo="0416 0417"), report(mo="0416 0444", age=19, id="2")
    assert "19" not in draft_of(Dossier(first, (second,))).text
    text = draft_of(Dossier(first, (second,), joined=(second,)), "ap").text
    assert text.startswith("A 44-year-old woman and a 19-year-old woman were hit")


def test_a_reported_fact_fills_its_slot_and_never_overrules_the_report():
    def told(subject, kind, value):
        return draft_of(
            Dossier(subject, reported=(ReportedFact(kind, value, "A. Source", "2019-06-05"),))
        ).text

    assert "51-year-old" in told(report(age=None), "age", "51")
    assert "44-year-old" in told(report(), "age", "51")
    assert "in a parking lot near Example Bakery" in told(report(), "place", "Example Bakery")
    assert "victim at Example Bakery" in told(report(premise="210"), "place", "Example Bakery")
    assert "Anti-Jewish" in told(case(ADW, marks=["hate"]), "code", "1528")


@styles
@settings(max_examples=600)
@given(rules.reports)
def test_every_generated_report_has_a_sound_draft_or_a_reason(style, subject):
    assert rules.faults(Dossier(subject), shipped_style(style)) == [], draft_of(subject, style).text


@styles
def test_every_real_report_has_a_sound_draft_or_a_reason(shared, style):
    files = [path for path in sorted((shared / "lapd").iterdir()) if "no-id" not in path.name]
    reports = read_reports(open_exports([*files, shared / "crosstown" / "reports.csv"]))
    # Reports that differ only in what a draft cannot use would test the same thing twice.
    distinct = {(d.report.offenses, d.report.mo or d.report.premise): d for d in dossiers(reports)}
    found = {
        d.report.id: f for d in distinct.values() if (f := rules.faults(d, shipped_style(style)))
    }
    assert found == {}


def test_drafts_overlap_the_real_cards_by_the_target(cards):
    drafts = [(draft_lede(dossier, shipped_style()), lede) for dossier, lede in cards]
    assert mean_overlap([overlap(d.text, lede) for d, lede in drafts if not d.protected]).f1 >= 0.52


def test_overlap_counts_clipped_bigrams_without_case_or_possessives():
    assert overlap("The victim's car, $400.", "the victim car $400") == (1, 1, 1)
    assert overlap("a b a b", "a b c")[:2] == (1 / 3, 1 / 2)
