from datetime import date

import pytest

from desk.drafting.draft import draft_lede
from desk.drafting.sandbox import YES_OR_NO
from desk.drafting.slots import FUNCTIONS, SLOTS
from desk.records.dossier import Dossier, ReportedFact, dossiers
from desk.records.report import Offense, Victim
from desk.style.changes import CodeChange, StyleChanges, restyled
from tests.drafting import rules
from tests.made_up import case, draft_of, report

BATTERY = "242 - PC - M - Battery On Person - Simple - 13B"
SEXUAL = (
    "121 122 235 237 627 760 762 805 806 810 812 815 820 821 822 830 850 860 865 870 922 932 954"
)
AGELESS = Victim(None, "F", "", "person")
PROTECTED = [
    *(report(crime) for crime in f"{SEXUAL} 236 626 763 900 901 902 921".split()),
    *(
        report(mo=f"0416 {code}")
        for code in [
            "1217",
            "1257",
            "1258",
            "1259",
            "0500",
            "0531",
            "0563",
            "2000",
            "1241",
            "1813",
            "1814",
            "1819",
            "1821",
            "2038",
        ]
    ),
    report(age=17),
    report("440", age=1),
    report(age=None, premise="721"),
    report("624 998 860"),
    report(mo="0416 0903 1536", premise="501"),
    report("740", "0329 0903 1510", premise="502"),
    report("251", "1100 2000", premise="501"),
    report("110", age=9),
    report(offenses=(Offense("777", "RAPE OF A NEW KIND"),)),
    report(lacks=frozenset(["age"]), age=None),
    case(BATTERY, victims=[]),
    case(BATTERY, victims=[Victim(40, "F", "", "person"), AGELESS]),
    case(BATTERY, lacks=frozenset(["victims"])),
    case(BATTERY, marks=["domestic"]),
    case(BATTERY, lacks=frozenset(["offenses"])),
    report("956", "1903"),
    case("211 - PC - F - Robbery - 120", victims=[]),
    case("243(E)(1) - PC - M - Battery - Spouse/Ex Spouse/Date/Etc - Simple - 13B"),
    case("273D(A) - PC - M - Child Abuse - Simple - 13B"),
    case("646.9(A) - PC - F - Stalking - 13C"),
    case("273.6(A) - PC - M - Violation Court Order Domestic Violence - 90Z"),
    case("314.1 - PC - M - Indecent Exposure - 90Z"),
    case("261(A)(2) - PC - F - By Force/Fear - 11A"),
    case("236.1(A) - PC - F - Forced Labor - 64B"),
]


@pytest.mark.parametrize("style", ["crosstown", "ap"])
@pytest.mark.parametrize("subject", PROTECTED)
def test_a_protected_draft_gives_only_the_week_and_the_neighborhood(subject, style):
    draft = draft_of(subject, style)
    assert draft.protected
    assert "Westlake" in draft.text
    assert "reported in the week of June 3, 2019" in draft.text
    assert draft.card[:3] == ("Westlake", "Withheld", "Reported in the week of June 3, 2019")
    assert (
        rules.leaks(subject, " ".join([draft.text, *draft.card, *(f.message for f in draft.flags)]))
        == []
    )


@pytest.mark.parametrize(
    "subject",
    [
        report(age=18),
        *(report(mo=f"0416 {code}") for code in ("0509", "0513", "0522", "0552", "0562")),
        report(mo="0416 0903 1536"),
        report(mo="0416 0903 1514", premise="501"),
        report("740", "0329", age=None, sex="", premise="721"),
        report("110", "0430 2000 1814"),
        report("956", "1906", offenses=(Offense("956", "LETTERS, LEWD - TELEPHONE CALLS, LEWD"),)),
        case(BATTERY),
        case("459 - PC - F - Burglary - 220", victims=[]),
        case("187(A) - PC - F - Murder - 09A", marks=["domestic"]),
    ],
)
def test_other_reports_are_not_protected(subject):
    assert not draft_of(subject).protected


def test_one_report_protects_its_whole_incident_and_no_other():
    reports = [
        report("110"),
        report(age=9, id="2"),
        report(id="3", time="1931"),
        report(id="4", occurred=date(2019, 6, 2)),
    ]
    assert [draft_of(each).protected for each in dossiers(reports)] == [True, True, False, False]


def test_an_orientation_bias_is_withheld_wherever_the_incident_has_a_minor():
    adult, child = (report(mo="0416 0903 1536 2054", age=age, id=str(age)) for age in (44, 15))
    for dossier in dossiers([adult, child]):
        text = draft_of(dossier).text
        assert "hate crime" in text
        assert "Gay" not in text
        assert "orientation" not in text


def test_a_lift_covers_the_grounds_that_it_named_and_one_report():
    lifted = frozenset(["minor"])
    assert "15-year-old" in draft_of(Dossier(report(age=15), lifted=lifted)).text
    assert draft_of(Dossier(report(age=15, mo="0416 2000"), lifted=lifted)).protected
    other = report(age=9, id="2")
    assert draft_of(Dossier(report(age=15), (other,), (other,), lifted)).protected


def test_a_reported_fact_can_add_protection_and_cannot_remove_it():
    def with_age(subject, age):
        return Dossier(subject, reported=(ReportedFact("age", age, "A. Source", "2019-06-05"),))

    assert draft_of(with_age(report(age=None), "12")).protected
    assert draft_of(with_age(case(BATTERY, victims=[AGELESS]), "40")).protected


def test_no_template_or_phrase_can_leak_what_it_never_gets():
    printable = [name for name in SLOTS if name not in (*FUNCTIONS, *YES_OR_NO, "place_kind")]
    everything = (
        " ".join(f"{{{{ {name} }}}}" for name in printable)
        + '{% if has("0361", "1218") %}neighbor{% endif %}'
    )
    codes = {("mo", "1251"): CodeChange("force", "followed {victim} from school", 90)}
    style = restyled(StyleChanges("ap", {"battery": everything}, codes=codes))
    subject = report(age=15, mo="0416 0361 1218 1251 0903 1516", premise="721")
    assert rules.leaks(subject, draft_lede(Dossier(subject), style).text) == []
