from datetime import date

import pytest

from desk.counts.asking import period_named, place_named
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.errors import DeskError
from tests.counts.memory import MemoryArchive, report

MONTH, WEEK = Period.month_of(date(2023, 3, 1)), Period.week_of(date(2023, 4, 10))


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("march 2022", "2022-03-01", "2022-03-31"),
        ("may", "2022-05-01", "2022-05-31"),
        ("last month", "2023-03-01", "2023-03-31"),
        ("last week", "2023-04-10", "2023-04-16"),
        ("last year", "2022-01-01", "2022-12-31"),
        ("2021", "2021-01-01", "2021-12-31"),
        ("Q4 2022", "2022-10-01", "2022-12-31"),
        ("year to date", "2023-01-01", "2023-03-31"),
        ("the past 30 days", "2023-03-18", "2023-04-16"),
        ("since Feb. 10", "2023-02-10", "2023-04-16"),
        ("2023-03-01 to 2023-03-15", "2023-03-01", "2023-03-15"),
        ("3/1/2023 - 3/15/2023", "2023-03-01", "2023-03-15"),
    ],
)
def test_a_period_is_read_from_everyday_words(words, first, last):
    period = period_named(words, MONTH, WEEK)
    assert (str(period.first), str(period.last)) == (first, last)


@pytest.mark.parametrize("days", [1, 7, 12, 31, 45, 90, 365, 400])
@pytest.mark.parametrize("first", [date(2019, 1, 1), date(2021, 12, 27), date(2022, 11, 1)])
def test_a_periods_own_name_is_read_back_as_that_period(first, days):
    period = Period(first, date.fromordinal(first.toordinal() + days - 1))
    assert period_named(str(period), MONTH, WEEK) == period


@pytest.mark.parametrize("words", ["whenever", "Feb. 30, 2023", "March and then some"])
def test_words_that_name_no_period_are_refused_with_examples(words):
    with pytest.raises(DeskError, match="Try “March 2023”"):
        period_named(words, MONTH, WEEK)


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("hollywood", Place("neighborhood", "Hollywood")),
        ("Hollywood Division", Place("division", "Hollywood")),
        ("rampart", Place("division", "Rampart")),
        ("DTLA", Place("neighborhood", "Downtown")),
        ("the city", CITY),
    ],
)
def test_a_place_is_read_from_everyday_words(words, place):
    assert place_named(words, MemoryArchive([report(MONTH.first)])) == place
