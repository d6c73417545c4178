from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desk.lapd.exports import open_exports
from desk.newsroom.imports import import_exports
from desk.newsroom.queue import Filters, queue_rows
from desk.newsroom.store import Store
from tests.lapd.samples import OFFENSE, numbered, save

PLAIN = {"Mocodes": "", "Weapon Used Cd": "", "Premis Cd": "102"}
ROWS = numbered(
    PLAIN | {"LOCATION": "2000 W 5TH ST", "Crm Cd": "310", "Rpt Dist No": "0182"},
    PLAIN | {"LOCATION": "O'MALLEY", "Cross Street": "CAÑADA BL", "Mocodes": "0903 1528"},
    PLAIN | {"LOCATION": "100 SAMPLE AV", "Weapon Used Cd": "215", "AREA NAME": "Topanga"},
    PLAIN | {"LOCATION": "100 FORMER AV", "DR_NO": "190000004"},
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    revised = [ROWS[3] | {"LOCATION": "100 LATTER PL"}]
    with Store(folder / "desk.ledes", create=True) as opened:
        for rows in (ROWS, [OFFENSE], revised):
            import_exports(opened, open_exports([save(folder / "week.csv", rows)]))
        yield opened


def found(store, text, **filters):
    return sorted(row.id.lstrip("0") for row in queue_rows(store, Filters(text=text, **filters)))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("2000 block of West Fifth Street", ["1"]),
        ("5th st", ["1"]),
        ("BURGL", ["1"]),
        ("downtown burglary", ["1"]),
        ("westlake burglary", []),
        ("O’Malley", ["2"]),
        ("cañada boulevard", ["2"]),
        ("canada", ["2"]),
        ("anti-Jewish", ["2"]),
        ("hate crime", ["2"]),
        ("0903", ["2"]),
        ("machete", ["3"]),
        ("topanga", ["3"]),
        ("sample avenue", ["3"]),
        ("example sidewalk battery", ["C269000001"]),
        ("domestic violence", []),  # its MO code is 2000, as is a block
        ("latter", ["190000004"]),
        ("former", []),
    ],
)
def test_search_finds_streets_places_crimes_and_codes_by_their_words(store, text, numbers):
    assert found(store, text) == numbers


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("190000004", "190000004"),
        (" 190000", "190000004"),
        ("00000001", "1"),
        ("c269000001", "C269000001"),
    ],
)
def test_a_number_is_found_whatever_week_is_shown(store, text, number):
    assert number in found(store, text, week=date(2001, 1, 1))


@given(st.text(max_size=20) | st.sampled_from(['"', "a OR", "NEAR(", "_hate", "*", "'; --", "^x:"]))
def test_what_is_typed_is_never_read_as_a_query(store, text):
    assert set(found(store, text)) <= set(found(store, ""))
