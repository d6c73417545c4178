"""What a copy desk would otherwise have to mend in a draft."""

import pytest

from desk.claims import check_lede
from desk.drafting.draft import draft_follow_up
from desk.drafting.style import shipped_style
from desk.records.dossier import Dossier, ReportedFact
from tests.made_up import case, draft_of, report


def at_the_corner_of(street, cross_street):
    return report(premise="101")._replace(address=street, cross_street=cross_street)


@pytest.mark.parametrize(
    ("street", "cross_street", "printed"),
    [
        ("6TH ST", "MAIN ST", "near Sixth and Main streets in"),
        ("DENKER AV", "MANCHESTER AV", "near Denker and Manchester avenues in"),
        ("48TH ST", "CRENSHAW BL", "near 48th Street and Crenshaw Boulevard in"),
        ("WESTERN AV", "CENTURY", "near the corner of Western and Century in"),
        ("N BROADWAY", "SOLANO AV", "near North Broadway and Solano Avenue in"),
        ("41ST PL", "MAIN", "near the corner of 41st Place and Main in"),
        ("MAIN ST", "E ST", "near Main Street and E Street in"),
        ("MARGO ST", "PICO ST", "near the corner of Margo and Pico in"),
        ("E ST", "MAIN ST", "near E Street and Main Street in"),
    ],
)
def test_a_corner_is_written_in_aps_manner(street, cross_street, printed):
    assert printed in draft_of(at_the_corner_of(street, cross_street), "ap").text


def test_the_check_reads_a_corner_in_aps_manner():
    dossier = Dossier(at_the_corner_of("1ST ST", "SPRING ST"))

    def doubted(corner):
        text = f"A woman was hit at {corner} streets, police said."
        return [text[f.start : f.end] for f in check_lede(text, dossier, shipped_style("ap"))]

    assert doubted("First and Spring") == []
    assert doubted("First and Main") == ["Main"]


@pytest.mark.parametrize(
    ("codes", "weapon", "news", "headline"),
    [
        ("0411 0334 0416", "207", "A 44-year-old woman was wounded with a knife in", "wounded"),
        ("0411", "212", "A 44-year-old woman was cut by an assailant armed with a bottle", "cut"),
        ("0450 0416", "102", "An assailant fired a handgun at a 44-year-old woman in", "Shots"),
        ("0450 0421", "", "An assailant fired shots at a 44-year-old woman and threat", "Shots"),
        ("0302", "102", "An assailant pointed a handgun at a 44-year-old woman", "Handgun pointed"),
        ("0430", "102", "A 44-year-old woman was shot with a handgun", "Woman, 44, shot in"),
        ("0416 0417", "400", "A 44-year-old woman was hit and kicked", "hit and kicked"),
    ],
)
def test_an_attack_is_told_in_words_that_its_codes_bear_out(codes, weapon, news, headline):
    draft = draft_of(report("230", codes, weapon=weapon), "ap")
    assert draft.text.startswith(news)
    assert headline in draft.headline


def test_a_code_for_two_kinds_of_place_names_neither():
    text = draft_of(report(premise="109"), "ap").text
    assert "park" not in text
    assert "playground" not in text


def test_a_carjacking_is_called_one_once():
    text = draft_of(report("210", "0916 0330"), "ap").text
    assert "was carjacked" in text
    assert "vehicle" not in text


def test_a_hate_crime_keeps_its_bias_in_the_headline_before_its_weapon():
    draft = draft_of(report("230", "0416 0903 1536", weapon="312"), "ap")
    assert draft.headline == "Woman, 44, attacked in anti-gay hate crime in Westlake"


@pytest.mark.parametrize(("age", "given"), [(18, False), (35, True)])
def test_an_officers_age_is_given_only_if_it_is_likely(age, given):
    subject = report("623")
    draft = draft_of(subject._replace(victims=(subject.victims[0]._replace(age=age),)), "ap")
    assert (f"{age}-year-old" in draft.text, f", {age}," in draft.headline) == (given, given)


def test_a_block_a_corner_and_a_kind_of_place_each_have_their_own_frame():
    subjects = report(premise="101"), at_the_corner_of("6TH ST", "MAIN ST"), report(premise="210")
    assert len({draft_of(each, "ap").text.rpartition(", ")[2] for each in subjects}) == 3


@pytest.mark.parametrize(
    ("detail", "ending"),
    [
        ("the store was closed", " The store was closed."),
        ("a red truck", " The case involved a red truck."),
        ("A red truck", " The case involved a red truck."),
        ("The two did not know each other", " The two did not know each other."),
        ("A cashier called 911", " A cashier called 911."),
        ("A truck with tinted windows", " Also confirmed: a truck with tinted windows."),
        ("carrying groceries", " Also confirmed: carrying groceries."),
    ],
)
def test_a_recorded_detail_is_given_no_subject_that_it_lacks(detail, ending):
    fact = ReportedFact("detail", detail, "A. Source", "2019-06-05")
    assert draft_of(Dossier(report(), reported=(fact,))).text.endswith(ending)


@pytest.mark.parametrize("name", ["ap", "crosstown"])
def test_a_follow_up_leads_with_the_arrest_and_tells_it_once(name):
    dossier, style = Dossier(report("230", "0430", status="AA")), shipped_style(name)
    draft = draft_follow_up(dossier, style)
    assert draft.text.startswith("An arrest has been made in a case of aggravated assault. ")
    assert draft.text.count("arrest") == 1
    assert draft.headline == "Arrest made in case of aggravated assault"
    assert check_lede(draft.text, dossier, style) == []
    assert "rrest" not in draft_follow_up(Dossier(report("230", "0430")), style).text


def test_a_headline_does_not_make_a_home_the_victims_own():
    assert " at a home " in draft_of(report(premise="507"), "ap").headline


def test_a_lede_for_several_reports_leads_with_the_one_who_was_shot():
    missed, hit = report("230", "0302 0450"), report("230", "0302 0430")
    hit = hit._replace(id="000000002", victims=(hit.victims[0]._replace(age=26),))
    dossier = Dossier(missed, (hit,), (hit,))
    text = draft_of(dossier, "ap").text
    assert text.startswith("A 26-year-old woman was shot ")
    assert "one other victim" in text
    assert check_lede(text, dossier, shipped_style("ap")) == []


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (report("330", "", premise="101"), "A vehicle was burglarized in the 700 block"),
        (report("341", "0344 0377", premise="503"), "stolen at a hotel"),
        (report("230", "0302 0443", weapon="102"), "An assailant pointed a handgun at a 44"),
    ],
)
def test_a_first_sentence_neither_stumbles_nor_misleads(subject, words):
    assert words in draft_of(subject, "ap").text


def test_a_drug_charge_is_not_set_beside_a_victim():
    battery = "242 - PC - M - Battery - 13B"
    drugs = "11377(A) - HS - M - Possess Controlled Substance - 35A"
    assert "drug" in draft_of(case(drugs), "ap").headline.lower()
    assert "drug" not in draft_of(case(battery, drugs), "ap").text


def test_a_lede_for_several_reports_tells_a_stabbing_of_its_own_victim():
    pushed, cut = report("230", "0444"), report("230", "0411", weapon="207")
    cut = cut._replace(id="000000002", victims=(cut.victims[0]._replace(age=26),))
    text = draft_of(Dossier(pushed, (cut,), (cut,)), "ap").text
    assert text.startswith("A 26-year-old woman was wounded with a knife ")
    assert "one other victim" in text


def test_a_gun_that_the_charge_rules_out_is_flagged():
    charge = "245(A)(1) - PC - F - ADW Not Firearm - 13A"
    draft = draft_of(case(charge, weapon="102"), "ap")
    assert "handgun" not in draft.text
    assert "disputed" in [flag.kind for flag in draft.flags]


def test_an_attack_from_behind_is_told_before_its_blows():
    draft = draft_of(report("230", "0305 0411", weapon="200"), "ap")
    assert "was attacked from behind and wounded with a knife" in draft.text
    assert "wounded" in draft.headline


def test_a_drivers_charge_bears_out_that_he_is_suspected_of_drinking_and_not_that_she_was():
    charge = "191.5(A) - PC - F - Gross Vehicular Manslaughter While Intoxicated - 09B"

    def levels(words):
        found = check_lede(f"{words}, police said.", Dossier(case(charge)), shipped_style("ap"))
        return [each.level for each in found]

    assert levels("A driver suspected of being intoxicated killed a woman") == []
    assert levels("A woman was killed by a driver suspected of being intoxicated") == []
    assert "identity" in levels("An intoxicated woman was killed")
    assert "identity" in levels("A woman suspected of being drunk was killed")
    assert "identity" in levels("A driver killed a woman suspected of being drunk")
    assert "identity" in levels("A driver suspected of being drunk was killed")


@pytest.mark.parametrize(("mo", "missed"), [("0450", True), ("0450 0430", False), ("1100", False)])
def test_a_shooting_says_that_it_missed_only_where_the_report_does(mo, missed):
    text = draft_of(report("230", mo, weapon="102"), "ap").text
    assert ("not struck by the gunfire" in text) == missed


def test_a_drunken_driver_is_only_suspected():
    charge = "23153(B) - VC - F - Dui .08 Alcohol - Causing Bodily Injury - 90D"
    draft = draft_of(case(charge), "ap")
    assert draft.text.startswith("At least one person was injured by a driver suspected of being")
    assert draft.headline.startswith("Suspected DUI causes injury in ")


def test_a_division_is_placed_for_a_reader_where_no_neighborhood_is_known():
    dossier = Dossier(report(division="Southeast", district="", own_neighborhood=""))
    draft = draft_of(dossier, "ap")
    assert "in the LAPD's Southeast Division in South Los Angeles" in draft.text
    assert draft.headline.endswith("Southeast Division")
    assert (
        check_lede(draft.text.replace("was hit", "was struck"), dossier, shipped_style("ap")) == []
    )


@pytest.mark.parametrize("age", [19, 18])
def test_a_fix_leaves_the_right_article_before_an_age(age):
    text = f"Police said a {age}-year-old woman was hit."
    [finding] = check_lede(text, Dossier(report(age=18)), shipped_style("ap"))
    fixed = text[: finding.start] + finding.fix + text[finding.end :]
    assert fixed == "Police said an 18-year-old woman was hit."


@pytest.mark.parametrize("style", ["ap", "crosstown"])
@pytest.mark.parametrize(
    ("own", "theirs", "ending"),
    [
        ("0430", "0450", "listed two other victims, who were not reported shot."),
        ("0411", "0416", "listed two other victims, who were not reported hurt in that way."),
    ],
)
def test_an_incidents_other_victims_are_not_taken_for_the_wounded(style, own, theirs, ending):
    others = tuple(report("230", theirs, age=age, id=f"0000000{age}") for age in (20, 30))
    dossier = Dossier(report("230", own), others, others)
    text = draft_of(dossier, style).text
    assert text.endswith(ending)
    assert check_lede(text, dossier, shipped_style(style)) == []


def test_someone_who_was_only_menaced_is_not_said_to_have_been_assaulted():
    draft = draft_of(report("230", "0334 0421", weapon="200"), "ap")
    assert "assaulted" not in draft.text + draft.headline and "brandished a knife" in draft.text
    assert draft.text.endswith("Police listed the case as an aggravated assault.")


def test_a_report_that_its_incident_protects_says_so():
    child = report(age=12, id="000000002")
    [flag] = [f for f in draft_of(Dossier(report(), (child,))).flags if f.kind == "protected"]
    assert flag.message.startswith("Protected: in another report of this incident, a victim is")


def test_another_victim_with_the_same_wound_is_not_said_to_have_been_spared():
    others = tuple(report("230", mo, id=f"00000{mo}") for mo in ("0411", "0416"))
    text = draft_of(Dossier(report("113", "0411"), others, others), "ap").text
    assert "two other victims" in text and "not reported" not in text
