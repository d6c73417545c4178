from datetime import date

from desk.counts import asking, stories
from desk.counts.checking.check import check_numbers
from desk.counts.crimes import crime_named
from desk.counts.figures import Question
from desk.counts.known import ArchiveFigures, Figures
from desk.counts.leads import leads_of
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.story_slots import question_of, snapshot_of
from desk.drafting.style import shipped_style
from tests.counts.memory import MemoryArchive, spread, whole

STYLE, WEEK = shipped_style(), Period.week_of(date(2023, 5, 15))
DOWNTOWN = {"division": "Central", "neighborhood": "Downtown"}


def archive(this_week, **fields):
    """Only Central is loaded, and Downtown reaches into other divisions."""
    weeks = [WEEK.stepped(-back) for back in range(1, 14)]
    reports = [each for week in weeks for each in spread(3, week.first, week.last, **fields)]
    reports += spread(this_week, WEEK.first, WEEK.last, **fields)
    return MemoryArchive(reports, whole(weeks[-1].first, WEEK.last, ["Central"]))


def test_a_story_from_a_lead_names_the_part_of_a_place_that_is_loaded():
    loaded = archive(25, **DOWNTOWN)
    subject = stories.from_lead(leads_of(loaded, WEEK.first).leads[0])
    text = stories.story_text(subject, snapshot_of(ArchiveFigures(loaded), subject), STYLE)
    assert "25 burglaries in the part of downtown Los Angeles in the LAPD's Central Div" in text

    def levels(words):
        found = check_numbers(
            words, question_of(subject), Figures(ArchiveFigures(loaded), {}), STYLE
        )
        return [each.level for each in found]

    assert levels("There were 25 burglaries, up from three the week before.") == []
    assert levels("There were 26 burglaries.") == ["contradiction"]
    assert levels("There were 25 burglaries in Downtown.") == ["unsupported"]


def test_a_story_from_a_lead_is_counted_again_from_the_reports_as_they_stand():
    subject = stories.from_lead(leads_of(archive(25, **DOWNTOWN), WEEK.first).leads[0])
    told = snapshot_of(ArchiveFigures(archive(21, **DOWNTOWN)), subject)
    assert "21 burglaries" in stories.story_text(subject, told, STYLE)
    assert told.charts[0].marks[-1].value == 21


def test_no_week_of_a_protected_lead_shows_a_count_under_five():
    loaded = archive(25, tags="sexual_assault", **DOWNTOWN)
    subject = stories.from_lead(leads_of(loaded, WEEK.first).leads[0])
    told = snapshot_of(ArchiveFigures(loaded), subject)
    [chart] = stories.exhibits_of(told, {}, STYLE).charts
    assert {count for _, count in chart.table()[1]} == {"fewer than five", 25}
    assert "average over the previous 13 weeks was fewer than five" in stories.story_text(
        subject, told, STYLE
    )


def test_a_refused_count_points_to_a_division_whose_story_says_where_that_is():
    loaded, central = archive(25, **DOWNTOWN), Place("division", "Central")
    for place in (Place("neighborhood", "Downtown"), CITY):
        instead = asking.nearest_whole(loaded, Question(crime_named("burglary"), WEEK, place))
        assert (instead.place, instead.period) == (central, WEEK)
    venice = Question(instead.crime, WEEK, Place("neighborhood", "Venice"))
    assert asking.nearest_whole(loaded, venice) is None

    subject, figures = stories.trend(instead), ArchiveFigures(loaded)
    text = stories.story_text(subject, snapshot_of(figures, subject), STYLE)
    assert "includes all or part of downtown Los Angeles, " in text
    assert check_numbers(f"{text} ", instead, Figures(figures, {}), STYLE, f"{text} More.") == []
