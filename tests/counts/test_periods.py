from datetime import date

import pytest

from desk.counts.periods import Period
from desk.errors import DeskError


def period(first, last):
    return Period(date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("days", "previous", "year_before"),
    [
        ("2023-03-01 2023-03-31", "2023-02-01 2023-02-28", "2022-03-01 2022-03-31"),
        ("2021-02-01 2021-02-28", "2021-01-01 2021-01-31", "2020-02-01 2020-02-29"),
        ("2020-02-29 2020-02-29", "2020-02-28 2020-02-28", "2019-02-28 2019-02-28"),
        ("2023-01-01 2023-06-30", "2022-07-01 2022-12-31", "2022-01-01 2022-06-30"),
        ("2023-01-02 2023-01-08", "2022-12-26 2023-01-01", "2022-01-02 2022-01-08"),
    ],
)
def test_months_are_compared_with_months_and_days_with_days(days, previous, year_before):
    asked = period(*days.split())
    assert asked.stepped(-1) == period(*previous.split())
    assert asked.year_before() == period(*year_before.split())


@pytest.mark.parametrize(
    ("days", "said"),
    [
        ("2023-01-01 2023-12-31", "in 2023"),
        ("2023-03-01 2023-03-31", "in March 2023"),
        ("2023-01-01 2023-06-30", "from January through June 2023"),
        ("2023-01-02 2023-01-08", "in the week of Jan. 2, 2023"),
        ("2019-06-14 2019-06-14", "on June 14, 2019"),
        ("2022-12-30 2023-01-03", "from Dec. 30, 2022 to Jan. 3, 2023"),
    ],
)
def test_a_period_is_named_as_a_newspaper_would(days, said):
    assert period(*days.split()).during == said


def test_a_period_that_ends_before_it_starts_is_refused():
    with pytest.raises(DeskError, match="before it starts"):
        Period.asked(date(2023, 3, 2), date(2023, 3, 1))
