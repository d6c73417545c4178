"""Westlake had 100 burglaries in February 2023, 150 in March, and 160 in March 2022."""

import json
from datetime import date
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk.counts import stories
from desk.counts.checking.check import check_numbers
from desk.counts.crimes import crime_named
from desk.counts.figures import Question
from desk.counts.known import ArchiveFigures, Figures
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.story_slots import question_of, snapshot_of
from desk.drafting.style import shipped_style
from tests.benchmarks.numbers import score
from tests.counts.memory import MemoryArchive, spread, whole

STYLE, WESTLAKE = shipped_style(), Place("neighborhood", "Westlake")
MARCH = Period.month_of(date(2023, 3, 1))
SUBJECT = Question(crime_named("burglary"), MARCH, WESTLAKE)
# From January 2022 through March 2023.
MONTHS = [70, 80, 160, 90, 90, 155, 90, 90, 90, 90, 95, 60, 80, 100, 150]


@cache
def counted():
    reports = []
    for back, total in enumerate(reversed(MONTHS)):
        month = MARCH.stepped(-back)
        reports += spread(total, month.first, month.last)
    days, february = (MARCH.first, MARCH.last), MARCH.stepped(-1)
    reports += spread(200, *days, division="Central", neighborhood="Downtown")
    reports += spread(50, *days, division="Pacific", neighborhood="Venice")
    reports += spread(50, *days, division="Olympic", neighborhood="Koreatown")
    reports += spread(12, *days, tags="robbery violent")
    reports += spread(10, february.first, february.last, tags="robbery violent")
    reports += spread(3, *days, tags="sexual_assault violent")
    return ArchiveFigures(MemoryArchive(reports, whole(date(2022, 1, 1), MARCH.last)))


def check(text, subject=SUBJECT):
    return check_numbers(text, subject, Figures(counted(), {}), STYLE)


@pytest.mark.parametrize(
    "text",
    [
        "Burglaries in Westlake rose 50% in March, to 150, from 100 in February.",
        "Police recorded 150 burglaries, up from 100 in February but down 6% from a year earlier.",
        "That is 50 more than in February and 10 fewer than in March 2022.",
        "There were 100 in February and 150 in March.",
        "In February there were 100; by March, the number had climbed to 150.",
        "Burglaries rose by half from February to March.",
        "March's total of 150 topped February's 100.",
        "The count was up 50 percent from February, when there were 100.",
        "Westlake had 150, compared with 50 in Venice.",
        "It was the most since June 2022, when police logged 155.",
        "It was the highest monthly total in nine months.",
        "March was the worst month of 2023 so far.",
        "It was the third straight monthly increase.",
        "Burglaries have risen for three months in a row.",
        "Westlake ranked second among the city's 114 neighborhoods, behind Downtown's 200.",
        "Downtown led the city with 200, followed by Westlake with 150.",
        "Venice tied for third.",
        "Only one neighborhood had more.",
        "Downtown was the only neighborhood with more.",
        "Venice had 50, and Downtown's 200 was quadruple its total.",
        "Westlake has passed 300 burglaries this year.",
        "March was the neighborhood's busiest month since June 2022.",
        "The last time a month was worse was June 2022, with 155 in June.",
        "That works out to about 142 burglaries per 100,000 residents.",
        "That is nearly five a day.",
        "Westlake accounted for a third of the city's burglaries.",
        "Westlake had three times as many as Venice.",
        "So far this year there have been 330, up 6.5% from 310 in the same period of 2022.",
        "The first quarter brought 330 burglaries.",
        "Citywide, there were 450 burglaries last month.",
        "Burglaries fell 6.3% year over year.",
        "Burglaries were up from 100 in February and 80 in January.",
        "Robberies rose by two, to 12.",
        "Police recorded fewer than five sexual assaults in March.",
        "Burglaries Up 50% in Westlake",
        "Not since June 2022 has Westlake seen so many burglaries.",
        "The last time the count was higher was June 2022, with 155.",
        "Only Downtown, with 200, had more burglaries.",
        "Venice and Koreatown tied for third with 50 each.",
        "Westlake's share of the citywide total was 33%.",
    ],
)
def test_a_true_sentence_is_clear(text):
    assert [each.message for each in check(text) if each.level != "style"] == []


@pytest.mark.parametrize(
    ("text", "words", "fix"),
    [
        ("Burglaries rose 85%, to 150.", "85%", "50%"),
        ("Burglaries rose 50%, to 912.", "912", "150"),
        ("Burglaries fell from February.", "fell", "rose"),
        ("There was a 33 percent jump from February.", "33 percent", "50 percent"),
        ("There were 150 burglaries in March 2022.", "150", "160"),
        ("There were 150 burglaries in March 2024.", "150", None),
        ("Venice had 150 burglaries.", "150", "50"),
        ("There were 150 robberies.", "150", "12"),
        ("That is 40 more than in February.", "40", "50"),
        ("Burglaries more than doubled from February.", "more than doubled", None),
        ("Police recorded more than 200 burglaries.", "more than 200", "150"),
        ("Westlake had the third-most burglaries of any neighborhood.", "third", "second"),
        ("Westlake had more burglaries than any other neighborhood.", "more", None),
        ("Westlake was tied for second.", "tied", None),
        ("It was the most since March 2022.", "March 2022", "June 2022"),
        ("It was the most since November 2022.", "November 2022", "June 2022"),
        ("It was the highest count in more than a year.", "highest", None),
        ("It was a record high.", "a record high", None),
        ("It was the fifth consecutive month of increases.", "fifth", "third"),
        ("The rate was 14 per 100,000 residents.", "14", "142"),
        ("The last time it was higher was March 2022.", "March 2022", "June 2022"),
        ("Venice trailed only Downtown.", "only", None),
        ("Westlake has passed 400 burglaries this year.", "passed 400", "330"),
        ("March was the neighborhood's busiest month since March 2022.", "March 2022", "June 2022"),
        ("Burglaries held steady from February.", "steady", None),
    ],
)
def test_a_wrong_figure_is_contradicted_and_the_right_one_is_offered(text, words, fix):
    [found] = [each for each in check(text) if each.level == "contradiction"]
    assert (text[found.start : found.end], found.fix) == (words, fix)


@pytest.mark.parametrize(
    "text",
    [
        "Carjackings rose 20% in March.",
        "Burglaries in Chicago rose 20%.",
        "Police made 40 arrests.",
        "Forty of them happened at night.",
        "Burglaries did not rise.",
        "Burglaries and robberies rose 47%.",
        "It was the biggest jump since June 2022.",
        "Residents are frightened.",
        "Burglaries fell.",
        "There were 12 in December 2021.",
        "Robberies rose 20% from February.",
        "Robberies surged from February.",
        "Venice ranked third.",
    ],
)
def test_what_cannot_be_settled_is_neither_passed_nor_contradicted(text):
    assert {each.level for each in check(text)} - {"style"} in ({"unchecked"}, {"unsupported"})


@pytest.mark.parametrize(
    "text",
    [
        "There were three sexual assaults.",
        "There were nine sexual assaults.",
        "There were no sexual assaults in February.",
        "There were at least two sexual assaults.",
        "Sexual assaults rose by three.",
        "Sexual assaults rose from February.",
    ],
)
def test_a_small_protected_count_is_blocked_and_never_offered(text):
    [found] = [each for each in check(text) if each.level == "privacy"]
    assert found.fix in (None, "fewer than five")
    assert not {"3", "three"} & set(found.message.partition(":")[2].split())


def test_a_fall_across_the_change_of_systems_is_contradicted():
    june = Question(SUBJECT.crime, Period.month_of(date(2024, 6, 1)), WESTLAKE)
    [found] = check("Burglaries fell from June 2023.", june)
    assert (found.level, "records system" in found.message) == ("contradiction", True)


def test_a_sentence_goes_on_from_the_one_before_it():
    assert check("Robberies totaled 12 in March. That was up from 10.") == []


@pytest.mark.parametrize(
    "subject",
    [
        stories.trend(SUBJECT),
        stories.trend(Question(SUBJECT.crime, MARCH.year_to_date(), CITY)),
        stories.trend(Question(SUBJECT.crime, Period(date(2023, 3, 3), date(2023, 3, 12)))),
        stories.trend(Question(crime_named("sexual assault"), MARCH, WESTLAKE)),
        stories.brief(WESTLAKE, MARCH),
        stories.brief(Place("division", "Rampart"), Period.week_of(date(2023, 3, 8))),
        stories.crime_book(MARCH.first),
        stories.hate_week(date(2023, 3, 8)),
    ],
)
def test_an_edit_elsewhere_leaves_the_drafts_own_sentences_clear(subject):
    draft = stories.story_text(subject, snapshot_of(counted(), subject), STYLE)
    figures, text = Figures(counted(), {}), f"{draft}\n\nResidents are frightened."
    found = check_numbers(text, question_of(subject), figures, STYLE, draft)
    assert [each.message for each in found if each.start < len(draft)] == []


WORDS = "rose fell 50% 0 999999999 third straight since from to in March Feb. 30 2022 Q3 a year \
earlier ago most Venice city per 100,000 times , and of the first nine months 999 years there week"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=14))
def test_any_jumble_of_number_words_gets_findings_within_the_text(words):
    text = " ".join(words)
    assert all(0 <= each.start <= each.end <= len(text) for each in check(text))


def test_sentences_in_other_peoples_words_are_sorted_as_they_are_labelled():
    lines = (
        (Path(__file__).parents[1] / "labelled" / "numbers.jsonl").read_text("utf-8").splitlines()
    )
    totals = score([json.loads(line) for line in lines])
    (true, false_alarms, _), (wrong, caught, passed) = totals["true"], totals["wrong"]
    assert false_alarms <= 0.03 * true
    assert caught >= 0.9 * wrong
    assert passed == 0


@pytest.mark.parametrize(
    ("wording", "true", "wrong"),
    [
        ("Westlake has stayed above {} burglaries in every month of 2023.", 75, 90),
        ("Burglaries have stayed above {} so far this year.", 75, 90),
        ("There were more than {} burglaries each month this year.", 75, 90),
        ("Burglaries topped {} in each of the first three months of 2023.", 75, 90),
        ("Burglaries were above {} throughout the first quarter.", 75, 90),
        ("Burglaries have been above {} all year.", 75, 90),
        ("It was the {} straight month above 90.", "second", "third"),
        ("Westlake has had at least {} burglaries every month since December.", 60, 90),
        ("The rate was about one robbery for every {} residents.", "10,000", "1,000"),
        ("A year ago, in March 2022, burglars struck {} times.", 160, 140),
        ("There were {} burglaries between New Year's Day and March 31.", 330, 303),
        ("Venice tied for third with {}.", "Koreatown", "Downtown"),
        ("Downtown topped the city's list with {} burglaries to Westlake's 150.", 200, 210),
    ],
)
def test_one_wording_is_clear_when_true_and_contradicted_when_wrong(wording, true, wrong):
    assert check(wording.format(true)) == []
    assert "contradiction" in {each.level for each in check(wording.format(wrong))}


def test_a_bound_that_may_be_meant_of_each_month_is_not_cleared_by_their_total():
    assert check("Burglaries were above 90 in January, February and March.")


def test_a_period_whose_two_names_disagree_is_not_clear():
    assert check("Two years earlier, in March 2022, the count was 160.")


def test_a_share_of_two_places_together_is_left_unchecked():
    found = check("About 22% of the city's burglaries were in Venice or Koreatown.")
    assert {each.level for each in found} == {"unchecked"}
