from datetime import date

import pytest

from desk.formats.dates import parse_date, read_date, reads_two_ways


@pytest.mark.parametrize(
    "text",
    [
        *("3/5/2024", "March 5, 2024", "5 Mar 2024", "20240305", "2024-03-05T23:00:00Z", "45356"),
        *("Tue, 05 Mar 2024 23:30:00 -0800", "Tue Mar 05 10:00:00 +0000 2024", "20240305T000000"),
        *("March 5th, 2024", "05-Mar-24", "March 5, 2024 Tuesday", "Tue 3/5/24", "05MAR2024"),
    ],
)
def test_both_tabs_read_a_date_as_people_spell_it(text):
    assert parse_date(text) == read_date(text) == date(2024, 3, 5)


@pytest.mark.parametrize("text", ["06/03/70", "June 3, 70", "03-Jun-70"])
def test_a_short_year_is_never_far_in_the_future(text):
    assert parse_date(text) == read_date(text) == date(1970, 6, 3)


@pytest.mark.parametrize(
    "text", ["March 2024", "March 5", "2024", "Tuesday", "soon", "2024-13-45", "13/01/2024"]
)
def test_a_partial_or_impossible_date_is_not_guessed(text):
    assert read_date(text) is None


def test_a_posts_date_may_be_a_unix_time():
    assert read_date("1709640000") == read_date("1709640000000") == date(2024, 3, 5)


def test_only_a_date_that_could_be_two_days_reads_two_ways():
    texts = ["01/02/2024", "02/02/2024", "25/02/2024", "2024-01-02"]
    assert list(filter(reads_two_ways, texts)) == ["01/02/2024"]
