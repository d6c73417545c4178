"""Ledes in a writer's own voice, on a woman of 44 hit by a stranger on Monday, June 3, 2019."""

from datetime import date

import pytest

from desk.claims import check_lede
from desk.drafting.draft import draft_lede
from desk.drafting.style import SHIPPED_STYLES, shipped_style
from desk.english.read import read
from desk.records.dossier import Dossier
from tests.made_up import report

HIT = report(mo="0416 1822")


def levels(lede, subject=HIT, style=None):
    findings = check_lede(lede, Dossier(subject), style or shipped_style())
    return {each.level for each in findings} - {"style"}


@pytest.mark.parametrize(
    ("lede", "subject"),
    [
        ("She'd never met the person who hit her.", HIT),
        ("Police didn't hear about it until Tuesday: A woman was hit on Monday.", HIT),
        ("A woman told police Tuesday that a stranger had hit her the day before.", HIT),
        ("The blow came at 7:30 p.m. A woman six years shy of 50 was struck.", HIT),
        ("A fortysomething woman was hit.", HIT),
        ("A thief didn't leave empty-handed.", report("440", "0344", weapon="")),
        ("At 44, she was hit in the evening hours.", HIT),
        ("A woman of 44 was the only person hit.", HIT),
        ("Someone tried, and failed, to steal a vehicle.", report("520", "", weapon="")),
        ("A woman was hit at Sunset and Example.", report(cross_street="SUNSET BL", time="0900")),
        ("In mid-2019, a woman took a hit from a stranger.", HIT),
        ("A woman was hit on St. Patrick's Day.", report(occurred=date(2019, 3, 17))),
        ("A woman was hit on Good Friday.", report(occurred=date(2019, 4, 19))),
        ("A woman was hit on the eve of Memorial Day.", report(occurred=date(2019, 5, 26))),
        ("A vandal struck. The damage didn't reach $400.", report("745", "0329", weapon="")),
    ],
)
def test_a_true_lede_is_clear(lede, subject):
    assert levels(lede, subject) == set()


@pytest.mark.parametrize(
    "lede",
    [
        "A woman didn't get hit.",
        "The suspect didn't hit the 44-year-old woman.",
        "A woman was hit on Good Friday.",
        "A woman was hit on the eve of Memorial Day.",
        "A woman was hit in early 2019.",
        "A woman was hit, and reported it before the day was out.",
        "A woman a year shy of 50 was hit.",
        "A woman was hit on a midweek evening.",
        "A woman was hit, and went straight to police.",
        "A woman survived an attempt on her life.",
        "People were hit in a parking lot.",
        "A pair of women were hit.",
    ],
)
def test_a_false_lede_is_contradicted(lede):
    assert "contradiction" in levels(lede)


@pytest.mark.parametrize(
    "lede",
    [
        "A woman was hit on the heels of Memorial Day.",
        "A woman was hit, which killed the mood.",
        "A woman was hit where people mingle.",
        "A woman was hit over a pair of shoes.",
    ],
)
def test_words_that_may_be_misread_are_doubted_and_not_contradicted(lede):
    assert levels(lede) and "contradiction" not in levels(lede)


@pytest.mark.parametrize(
    "more", ["She started it.", "The suspect has a record.", "Police got the suspect."]
)
def test_harmless_words_that_together_say_something_are_unchecked(more):
    assert levels(f"A woman was hit. {more}") == {"unchecked"}


@pytest.mark.parametrize("name", SHIPPED_STYLES)
def test_a_drafts_words_vouch_for_no_false_use_of_them(name):
    style = shipped_style(name)
    draft = draft_lede(Dossier(HIT), style).text
    denied = draft.replace("was hit", "was not hit").replace("suspect hit", "suspect never hit")
    swapped = "The 44-year-old female victim hit the suspect."
    assert levels(draft, HIT, style) == set()
    assert "contradiction" in levels(denied, HIT, style)
    assert "contradiction" in levels(f"{draft} {swapped}", HIT, style)
    assert "contradiction" in levels(draft, report(mo="0416 1822", age=61), style)


def test_a_sentence_reads_the_same_wherever_it_stands():
    sentence = "A thief tried to knock a woman down on Monday."
    alone, twice = read(sentence), read(f"{sentence} {sentence}")
    assert [each.words for each in twice.claims] == [each.words for each in alone.claims] * 2


def test_verbs_that_share_an_object_share_their_doer():
    acts = read("A stranger shoved and threatened to kill a 45-year-old woman.").of("act")
    assert [(each.by.role, each.to.role) for each in acts] == [("suspect", "victim")] * 2
