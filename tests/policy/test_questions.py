import pytest

from desk.lapd.codebook import shipped_codebook
from desk.policy.questions import questions_of
from desk.records.dossier import Dossier, ReportedFact
from desk.records.report import Victim
from tests.made_up import case, report

BATTERY = "242 - PC - M - Battery - 13B"
GUN_ASSAULT = "245(A)(2) - PC - F - ADW w/Firearm On Person - 13A"


def asked(subject, *facts):
    reported = tuple(ReportedFact(*fact, "A. Source", "2019-06-05") for fact in facts)
    questions = questions_of(Dossier(subject, reported=reported), shipped_codebook())
    return " ".join(each.text for each in questions)


@pytest.mark.parametrize(
    ("lacking", "having", "question"),
    [
        (case(BATTERY, marks=["hate"]), report(mo="0903 1514"), "Which bias"),
        (report("230", weapon="500"), report("230", weapon="311"), "What weapon"),
        (report("440", "0344"), report("440", "0394"), "What was taken"),
        (report("310", ""), report("310", "1607"), "get in"),
        (report(age=None), report(), "How old"),
        (report(time="1200"), report(), "what time"),
        (report(), report(mo="0416 1822"), "know each other"),
        (report(), report(status="AA"), "been arrested"),
        (report("753", "1100"), report("753", "0430"), "anyone hit"),
        (report("946", ""), report(), "What exactly"),
        (
            case(GUN_ASSAULT, victims=[Victim(30, "M", "", "person", True)]),
            case(GUN_ASSAULT),
            "condition",
        ),
    ],
)
def test_a_question_is_asked_only_of_a_report_that_lacks_its_answer(lacking, having, question):
    assert question in asked(lacking)
    assert question not in asked(having)


def test_a_recorded_fact_answers_its_question():
    assert "Which bias" not in asked(case(BATTERY, marks=["hate"]), ("code", "1528"))
    assert "How old" not in asked(report(age=None), ("age", "51"))


def test_nothing_is_asked_of_a_protected_report_that_its_lede_could_not_say():
    questions = asked(report("626", age=None, time="1200", premise="", address=""))
    assert "hurt" in questions
    assert not any(words in questions for words in ("How old", "what time", "place", "block"))


def test_a_report_with_no_lede_has_no_questions():
    assert asked(report("970", "")) == ""
