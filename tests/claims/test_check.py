from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk.claims import check_lede
from desk.claims.diff import diff
from desk.drafting.style import shipped_style
from desk.records.dossier import Dossier, ReportedFact
from tests.claims.planting import plantings
from tests.made_up import case, report

HATE = report(mo="0416 0421 2035 0903 1516")
BATTERY = "242 - PC - M - Battery On Person - Simple - 13B"


def check(lede, subject=HATE, style="crosstown"):
    return check_lede(
        lede, subject if isinstance(subject, Dossier) else Dossier(subject), shipped_style(style)
    )


def found(lede, subject=HATE):
    return [
        (f.level, f.kind, lede[f.start : f.end]) for f in check(lede, subject) if f.level != "style"
    ]


@pytest.mark.parametrize(
    "lede",
    [
        "The suspect hit the 44-year-old Hispanic female victim in a parking lot.",
        "A 44-year-old Latina woman was punched by an assailant who yelled racist slurs at her.",
        "A forty-four-year-old woman was struck on Monday, June 3, at about 7 p.m.",
        "The victim, 44, was beaten in the 700 block of S. Example St. in Westlake on 6/3/2019.",
        "The suspect slapped a woman in her 40s and made death threats, an anti-Latino hate crime.",
        "The suspect hit the woman, and no gun was used.",
        "The suspect hit the victim and threatened to kill her that evening.",
        "The suspect hit a woman and hurled racial slurs.",
        "It was reported on June 4, police said.",
        "Racial slurs and a death threat were aimed at the woman.",
    ],
)
def test_ordinary_phrasing_of_true_things_passes(lede):
    assert found(lede) == []


@pytest.mark.parametrize(
    ("lede", "kind", "words", "fix"),
    [
        ("The suspect hit the 45-year-old victim.", "age", "45-year-old", "44-year-old"),
        ("A woman, 54, was hit.", "age", "54", "44"),
        ("The victim was forty-five years old.", "age", "forty-five years old", None),
        ("Someone hit a 44-year-old man.", "sex", "man", "woman"),
        ("The suspect hit the victim and threatened to kill him.", "sex", "him", "her"),
        ("The suspect hit the Black female victim.", "descent", "Black", "Hispanic"),
        ("A churchgoer, 62, was hit.", "age", "62", "44"),
        ("A teenager was hit.", "age", "teenager", None),
        ("A 44-year-old Korean American woman was hit.", "descent", "Korean American", "Hispanic"),
        ("The victim was hit with a chair.", "weapon", "chair", None),
        ("It was driven by hatred of Muslims.", "bias", "hatred of Muslims", None),
        ("The suspect stabbed the victim.", "act", "stabbed", None),
        ("The victim was shot.", "act", "shot", None),
        ("The suspect robbed the victim.", "act", "robbed", None),
        ("The suspect hit the victim with a bat.", "weapon", "bat", None),
        ("The suspect hit the victim with a weapon.", "weapon", "weapon", None),
        ("It had an “Anti-Asian” bias.", "bias", "Anti-Asian", "Anti-Hispanic or Latino"),
        ("Police called it a hate incident.", "hate", "hate incident", "hate crime"),
        ("It happened on June 13.", "date", "June 13", "June 3"),
        ("It happened on June 3, 2018.", "date", "June 3, 2018", "June 3, 2019"),
        ("It happened on Tuesday.", "date", "Tuesday", "Monday"),  # the day that it was reported
        ("It happened on Saturday.", "date", "Saturday", "Monday"),
        ("It happened at 7:30 a.m. there.", "time", "7:30 a.m.", "7:30 p.m."),
        ("It happened in the morning.", "time", "morning", None),
        (
            "It was in the 900 block of Example Street",
            "address",
            "900 block",
            "700 block",
        ),
    ],
)
def test_a_contradiction_points_at_the_words_and_offers_the_fix(lede, kind, words, fix):
    got = [
        (f.kind, lede[f.start : f.end], f.fix) for f in check(lede) if f.level == "contradiction"
    ]
    assert got == ([(kind, words, fix)] if kind else [])


@pytest.mark.parametrize(
    ("lede", "subject"),
    [
        ("Woman, 44, has gun pointed at her", report("761", "0302", weapon="102")),
        ("Knife swung at woman", report("230", "0445", weapon="207")),
        ("Woman, 44, kicked in Mar Vista", report(mo="0417", own_neighborhood="Mar Vista")),
        ("Window broken in parking lot", report("740", "1307", weapon="")),
    ],
)
def test_a_true_headline_is_clear(lede, subject):
    assert found(lede, subject) == []


@pytest.mark.parametrize(
    ("lede", "subject", "fixed"),
    [
        ("A 44-year-old woman was hit.", report(age=81), "An 81-year-old woman was hit."),
        ("Someone hit an Asian woman.", HATE, "Someone hit a Hispanic woman."),
        ("It was an anti-gay crime.", report(mo="0903 1517"), "It was a race-based crime."),
    ],
)
def test_a_fix_brings_its_article_with_it(lede, subject, fixed):
    (finding,) = [each for each in check(lede, subject) if each.level == "contradiction"]
    assert lede[: finding.start] + finding.fix + lede[finding.end :] == fixed


def test_no_fix_finishes_a_swap_of_roles():
    findings = check("A 44-year-old woman hit a man.")
    assert findings[0].kind == "roles"
    assert [each.fix for each in findings] == [None] * len(findings)


def test_a_finding_quotes_the_code():
    (finding,) = check("It had an anti-gay bias.")
    assert "1516 (Anti-Hispanic or Latino)" in finding.message
    assert finding.source == "mo:1516"


@pytest.mark.parametrize(
    ("crime", "words", "level"),
    [
        ("745", "$399 worth of damage or less", None),
        ("745", "less than $400 in damage", None),
        ("745", "under $399 in damage", "style"),
        ("745", "damage of $400 or less", "contradiction"),
        ("745", "$399 or more in damage", "contradiction"),
        ("745", "$2,000 in damage", "contradiction"),
        ("745", "$250 in damage", "unsupported"),
        ("740", "at least four hundred dollars in damage", None),
        ("740", "$400 worth of damage or less", "contradiction"),
        ("740", "$4,000 worth of damage or more", "unsupported"),
    ],
)
def test_an_amount_must_be_the_codes_own_bound(crime, words, level):
    findings = check(f"The suspect vandalized property, causing {words}.", report(crime, "0329"))
    assert [each.level for each in findings] == ([level] if level else [])


def test_the_suspects_age_and_sex_are_not_the_victims():
    for lede in (
        "A 30-year-old man hit a 44-year-old woman.",
        "A 44-year-old woman was hit by a 30-year-old man.",
        "The suspect, a man, 30, hit the victim.",
    ):
        assert {level for level, *_ in found(lede)} == {"unsupported"}


def test_a_threat_is_not_the_act():
    threat = report("930", "0443", weapon="511")
    assert found("The suspect threatened to hurt the victim.", threat) == []
    assert found("The suspect stabbed the victim.", threat) == [("contradiction", "act", "stabbed")]


def test_an_attempt_is_not_the_crime():
    attempt = report("220", "")
    assert found("The suspect tried to rob the victim in an attempted robbery.", attempt) == []
    assert found("The suspect robbed the victim.", attempt) == [("contradiction", "act", "robbed")]


def test_the_victims_words_are_not_the_suspects():
    subject = report(mo="0416 2030")
    assert (
        found("The suspect hit the victim while using racial slurs.", subject)[0][0]
        == "contradiction"
    )
    assert found("The victim used racial slurs.", subject)[0][0] == "identity"


def test_nibrs_can_lack_an_act_or_a_weapon_but_cannot_deny_one():
    assert {
        level
        for level, *_ in found("The suspect kicked the victim and had a knife.", case(BATTERY))
    } == {"unsupported"}


@pytest.mark.parametrize("code", ["1239", "1509", "1510", "2058"])
@pytest.mark.parametrize("noun", ["man", "woman"])
def test_gender_is_never_called_wrong_where_the_report_concerns_gender_identity(code, noun):
    (finding,) = check(f"Someone hit a 44-year-old {noun}.", report(mo=f"0416 0903 {code}"))
    assert (finding.level, finding.fix) == ("identity", "person")


@pytest.mark.parametrize(
    "words",
    [
        "homeless suspect hit the victim",
        "suspect hit the gay victim",
        "suspect hit the drunk victim",
        "suspect hit the undocumented victim",
    ],
)
def test_telling_of_an_identity_is_flagged(words):
    assert [level for level, *_ in found(f"The {words}.")] == ["identity"]


def test_a_motive_that_the_codes_disagree_on_is_disputed():
    subject = report(mo="0416 0903 1514 2056")
    assert found("The woman was targeted because of her gender.", subject) == [
        ("disputed", "bias", "because of her gender")
    ]


@pytest.mark.parametrize(
    "words",
    [
        "a 15-year-old",
        "the girl, 15,",
        "a girl of fifteen",
        "a ninth-grader",
        "a Hispanic girl",
        "a girl on June 3",
        "a girl on Monday",
        "a girl at 7:30 p.m.",
        "a girl that evening",
        "a girl on Example Street",
        "a girl on example",
        "a girl in the 700 block",
        "a girl at school",
        "a girl at Sample Academy",
        "his daughter",
        "a girl (report 000000001)",
        "a girl at 34.0522",
        "a girl in an anti-lesbian attack",
        "a gay teen",
    ],
)
def test_giving_away_what_protection_withholds_is_a_privacy_finding(words):
    subject = report(age=15, mo="0416 0903 1538", premise="721")
    assert check(f"The suspect hit {words}.", subject)[0].level == "privacy"
    lifted = Dossier(subject, lifted=frozenset(["minor"]))
    assert "privacy" not in {each.level for each in check(f"The suspect hit {words}.", lifted)}


def test_a_protected_lede_may_give_the_week_the_neighborhood_and_its_source():
    lede = (
        "A minor was hit in Westlake, Detective Sample said. It was reported in the week of June 3."
    )
    assert found(lede, report(age=15)) == [("unsupported", "name", "Sample")]


@pytest.mark.parametrize(
    ("lede", "subject"),
    [
        ("The suspect hit the 51-year-old victim.", report(age=None)),
        ("The suspect hit the victim outside Example Works.", report()),
        ("The suspect kicked the victim.", case(BATTERY)),
        ("No arrests were made.", report()),
    ],
)
def test_recording_who_confirmed_a_detail_clears_its_finding(lede, subject):
    (finding,) = check(lede, subject)
    assert finding.level == "unsupported"
    fact = ReportedFact(*finding.fact, "A. Source", "2019-06-05")
    assert check(lede, Dossier(subject, reported=(fact,))) == []


@pytest.mark.parametrize(
    ("lede", "fixed"),
    [
        ("The suspect allegedly hit the victim.", "The suspect hit the victim."),
        (
            "The suspect hit the forty-four-year-old victim.",
            "The suspect hit the 44-year-old victim.",
        ),
        ("The suspect hit the hispanic victim.", "The suspect hit the Hispanic victim."),
    ],
)
def test_a_style_finding_offers_its_fix(lede, fixed):
    (finding,) = check(lede)
    assert finding.level == "style"
    assert lede[: finding.start] + finding.fix + lede[finding.end :] == fixed


def test_an_ap_lede_must_name_its_source():
    assert [each.kind for each in check("Someone hit a woman.", style="ap")] == ["source"]


def test_a_lede_about_an_unfounded_report_contradicts_it():
    assert found("Someone hit a woman.", case(BATTERY, status="30"))[0][0] == "contradiction"


_WORDS = (
    "the victim suspect 44 -year-old $ 400 or less anti- gay June 31 , . 99:99 p.m. 13/45/0000 "
    "block of 😀 İ ſept ٣ “ he her hit hundred dollars thousand \n"
)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(_WORDS.split(" ")) | st.text(max_size=4), max_size=25),
    st.sampled_from(["", " "]),
)
def test_any_text_can_be_checked_and_compared(words, space):
    lede = space.join(words)
    for subject in (HATE, report(age=15)):
        assert all(0 <= f.start <= f.end <= len(lede) for f in check(lede, subject))
    assert diff(lede, lede) == []


def test_every_known_error_in_the_real_ledes_is_found(crosstown, pairs):
    for pair in filter(lambda p: p["known_error"], pairs):
        level = (
            "unsupported"
            if pair["known_error"] in ("unsupported age", "descent")
            else "contradiction"
        )
        wanted = (level, pair["known_error"].split()[-1])
        got = [(f.level, f.kind) for f in check(pair["lede"], crosstown[pair["id"]])]
        # An age that makes the victim a child is a matter of privacy first.
        assert wanted in got or ("privacy", wanted[1]) in got


def test_few_other_real_ledes_get_a_contradiction(crosstown, pairs):
    others = [p for p in pairs if p["id"] and not p["known_error"]]
    doubted = [
        p
        for p in others
        if "contradiction" in {f.level for f in check(p["lede"], crosstown[p["id"]])}
    ]
    assert len(doubted) <= 0.1 * len(others)


def test_errors_planted_in_real_ledes_are_caught(crosstown, pairs):
    outcomes = list(plantings(crosstown, pairs))
    assert {kind for kind, *_ in outcomes} == {
        "age",
        "sex",
        "descent",
        "act",
        "weapon",
        "amount",
        "bias",
        "date",
    }
    assert sum(caught for _, caught, _ in outcomes) >= 0.95 * len(outcomes)


@pytest.mark.parametrize(
    ("lede", "subject", "level", "kind"),
    [
        ("It did thousands of dollars in damage.", report("745", ""), "contradiction", "amount"),
        ("It did thousands of dollars in damage.", report("740", ""), "unsupported", "amount"),
        ("Police blamed religious bias.", HATE, "contradiction", "bias"),
        ("It was racially motivated.", report(mo="0903 1528"), "contradiction", "bias"),
        ("Police blamed Islamophobia.", HATE, "contradiction", "bias"),
        ("A woman was Tasered.", HATE, "contradiction", "act"),
        ("It was Anti-White.", HATE._replace(address="1 WHITE OAK AV"), "contradiction", "bias"),
        ("The suspect was unarmed.", report(weapon="200"), "contradiction", "weapon"),
        ("The suspect was unarmed.", report(weapon=""), "unsupported", "weapon"),
        ("She was hit with a chair.", report(weapon="500"), "unsupported", "weapon"),
        ("There were no arrests.", report(status="AA"), "contradiction", "arrest"),
        ("There were no arrests.", HATE, "unsupported", "arrest"),
        ("A woman in her 20s was hit.", HATE, "contradiction", "age"),
        ("A woman was hit.", report(sex=""), "unsupported", "sex"),
        ("A stranger hit the victim.", report(mo="0416 0913"), "contradiction", "relationship"),
        ("She was hit in March.", HATE, "contradiction", "date"),
        ("She was hit in Venice.", HATE, "contradiction", "neighborhood"),
        ("She was hit at 12 p.m.", report(time="1200"), "unsupported", "time"),
        ("A minor was hit on Halloween.", report(age=12), "privacy", "date"),
        ("A minor was hit at dawn.", report(age=12), "privacy", "time"),
        ("It was in the 700 block.", report("354", ""), "identity", "home"),
        ("The suspect murdered her.", report("110", ""), "style", "wording"),
        ("A Hispanic woman was hit.", report(), "style", "descent"),
        ("She was hit on Sept 3.", report(occurred=date(2019, 9, 3)), "style", "date"),
    ],
)
def test_each_rarer_claim_gets_its_finding(lede, subject, level, kind):
    assert (level, kind) in [(f.level, f.kind) for f in check(lede, subject)]


def test_a_racial_motive_passes_where_the_bias_is_racial():
    assert found("Police said it was racially motivated, and cited racial slurs.") == []


def test_cutting_it_is_not_a_stabbing():
    burglary = report(crime="310", mo="0344 0397")
    levels = {level for level, _, _ in found("A burglar saw a lock and cut it.", burglary)}
    assert "contradiction" not in levels


def test_a_gun_that_is_aimed_among_slurs_is_still_checked():
    lede = "Slurs were yelled and a gun was aimed at her."
    assert {"gun", "aimed"} <= {words for _, _, words in found(lede)}


@pytest.mark.parametrize("lede", ["Jane Park was hit.", "The suspect hit Jane Park."])
def test_a_surname_that_is_also_a_place_still_names_someone(lede):
    assert ("identity", "name", "Jane Park") in found(lede)
