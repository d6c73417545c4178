from datetime import date

import pytest

from desk.claims.calendar import holiday_in


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("king", date(2020, 1, 20)),
        ("presidents", date(2020, 2, 17)),
        ("leap", date(2020, 2, 29)),
        ("good_friday", date(2020, 4, 10)),
        ("easter", date(2020, 4, 12)),
        ("mothers", date(2020, 5, 10)),
        ("memorial", date(2020, 5, 25)),
        ("fathers", date(2020, 6, 21)),
        ("independence", date(2020, 7, 4)),
        ("labor", date(2020, 9, 7)),
        ("columbus", date(2020, 10, 12)),
        ("election", date(2020, 11, 3)),
        ("thanksgiving", date(2020, 11, 26)),
        ("black_friday", date(2020, 11, 27)),
    ],
)
def test_a_holiday_falls_on_its_day(name, day):
    assert holiday_in(name, 2020) == day


def test_a_holiday_of_unknown_date_is_not_guessed():
    assert holiday_in("other", 2020) is None
