"""A question in everyday words: "car break-ins", "Westlake", "March 2023"."""

import re
from dataclasses import replace
from datetime import date

from desk.counts import places
from desk.counts.archive import Archive
from desk.counts.crimes import ALL, crime_named
from desk.counts.figures import Question
from desk.counts.known import ArchiveFigures
from desk.counts.leads import newest_complete_week
from desk.counts.period_words import periods_of
from desk.counts.periods import DAY, Period
from desk.counts.places import CITY, Place
from desk.counts.vocabulary import number_lexicon, places_by_key
from desk.counts.words import word
from desk.english.of_counts.terms import terms_in
from desk.errors import DeskError
from desk.formats.dates import read_date
from desk.records.places import division_names

_LONGEST = 200  # characters


def question_in_words(archive: Archive, crime: str, place: str, period: str) -> Question:
    """An empty crime is all crime, an empty place the city, an empty period the newest month."""
    month, week = newest_periods(archive)
    return Question(
        crime_named(crime.strip()[:_LONGEST] or ALL),
        period_named(period, month, week) if period.strip() else month,
        place_named(place, archive) if place.strip() else CITY,
    )


def newest_periods(archive: Archive) -> tuple[Period, Period]:
    """The last whole month and week; where none is known to be whole, those of the last report."""
    loaded = archive.tally().period
    week = newest_complete_week(archive) or Period.week_of(loaded.last if loaded else date.today())
    return Period.month_of(week.last + DAY).stepped(-1), week


def nearest_whole(archive: Archive, question: Question, periods_before: int = 0) -> Question | None:
    """This count, or the same in a division or a period, that is loaded whole that far back."""
    place, periods = question.place, [question.period, *newest_periods(archive)]
    nearby = [place, *filter(None, [place.main_division])]
    if place == CITY:
        nearby += [Place("division", name) for name in division_names()]
    figures = ArchiveFigures(archive)
    tried = (Question(question.crime, period, each) for period in periods for each in nearby)

    def is_whole(asked: Question) -> bool:
        periods = (asked.period.stepped(-back) for back in range(periods_before + 1))
        return not any(figures.figure(replace(asked, period=each)).refused for each in periods)

    return next(filter(is_whole, tried), None)


def place_named(words: str, archive: Archive) -> Place:
    """A name that is both a neighborhood and a division is the neighborhood, unless it says."""
    words = words[:_LONGEST]
    if re.search(r"(?i)\b(division|lapd)\b", words):
        return places.division(words)
    try:
        return places.neighborhood(words, archive.tally().names["neighborhood"])
    except DeskError:
        terms = [term for term in terms_in(words, number_lexicon()) if not term.has("plain")]
        if len(terms) == 1 and terms[0].has("place"):
            return places_by_key()[terms[0].named("place")[-1]]
        raise


def period_named(words: str, month: Period, week: Period) -> Period:
    """Words such as "last month" are taken from the newest whole month and week."""
    words = words[:_LONGEST].strip()
    days = [read_date(each) for each in re.split(r"\s+(?:to|through|[-–])\s+", words)]
    if len(days) <= 2 and days[0] and days[-1]:
        return Period.asked(days[0], days[-1])
    terms = terms_in(re.sub(r"\bmay\b", "May", words), number_lexicon())
    terms = [term for term in terms if not term.has("plain", "mark.from", "comma")]
    is_open = bool(terms) and terms[0].has("mark.since")
    if len(terms) == 1 + is_open and terms[-1].has("when"):
        when = terms[-1].when
        around = week if when.unit in ("day", "week") or when.start.day else month
        if (when.how, when.unit) == ("last", "year"):
            return Period(date(month.last.year - 1, 1, 1), date(month.last.year - 1, 12, 31))
        for period in periods_of(when, around)[:1]:
            return Period.asked(period.first, week.last) if is_open else period
    raise DeskError(word("refused.period_words", words=words))


def period_suggestions(archive: Archive) -> list[str]:
    month, week = newest_periods(archive)
    months = [month.stepped(-back) for back in range(6)]
    last_year = str(month.last.year - 1)
    weeks = [week.stepped(-back) for back in range(8)]
    found = [month, week, month.year_to_date(), *months, *weeks, last_year]
    return list(dict.fromkeys(map(str, found)))


def place_words(place: Place) -> str:
    """As `place_named` reads it back."""
    return word("story.division", name=place.name) if place.level == "division" else place.name
