from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desk.lapd.exports import open_exports
from desk.newsroom.finding.queue import Filters, search_in
from desk.newsroom.finding.search_dates import period_text
from desk.newsroom.finding.search_words import SearchContext, read_search
from desk.newsroom.records.imports import import_exports
from desk.newsroom.store import Store
from tests.lapd.samples import OFFENSE, numbered, save
from tests.newsroom.desks import queue_rows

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


EVERYDAY = numbered(
    PLAIN | {"Crm Cd": "230", "Mocodes": "0430", "Weapon Used Cd": "102", "Vict Age": "16"},
    PLAIN | {"Crm Cd": "230", "Mocodes": "0411", "Weapon Used Cd": "200", "Status": "AA"},
    PLAIN | {"Crm Cd": "330", "DATE OCC": "03/14/2019", "LOCATION": "100 PARK AV"},
    PLAIN | {"Crm Cd": "230", "Mocodes": "0334", "Weapon Used Cd": "200", "Premis Cd": "109"},
    PLAIN | {"Crm Cd": "310", "DATE OCC": "05/20/2018", "LOCATION": "2019 JUNE ST"},
)


@pytest.fixture(scope="module")
def everyday(tmp_path_factory):
    folder = tmp_path_factory.mktemp("everyday")
    with Store(folder / "desk.ledes", create=True) as opened:
        import_exports(opened, open_exports([save(folder / "week.csv", EVERYDAY)]))
        yield opened


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("shooting", "1"),
        ("Stabbings", "2"),  # a knife that was only shown is no stabbing
        ("knife", "24"),
        ("car break-ins", "3"),
        ("teen shot", "1"),
        ("arrested", "2"),
        ("assault in a park", "4"),
        ("Park Avenue", "3"),
        ("park", "34"),
        ("March 2019", "3"),
        ("march", "3"),
        ("3/14/2019", "3"),
        ("14 March", "3"),
        ("2018", "5"),
        ("May 2018 to March 2019", "35"),
        ("2019 block of June Street", "5"),
        ("shootings in March 2019", ""),
    ],
)
def test_search_takes_everyday_words_and_dates(everyday, text, numbers):
    assert found(everyday, text) == list(numbers)


def test_a_searched_date_stands_in_place_of_the_chosen_week(everyday):
    assert found(everyday, "March 2019", week=date(2001, 1, 1)) == ["3"]


def test_a_search_says_how_it_was_read(everyday):
    assert str(search_in(everyday, Filters(text="gunfire near Westlake in March 2019 qqq"))) == (
        "Read “gunfire” as shootings; “westlake” as the neighborhood Westlake; the date of the "
        "crime as March 2019; “qqq” as part of an address or of a code’s name."
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("last week", "March 4 to March 10, 2024"),
        ("yesterday", "March 12, 2024"),
        ("last month", "February 2024"),
        ("last year", "2023"),
        ("december", "December 2023"),
        ("2024-02", "February 2024"),
        ("the week of Feb. 7, 2024", "Feb. 5 to Feb. 11, 2024"),
        ("Feb 5-11 2023", "Feb. 5 to Feb. 11, 2023"),
        ("Feb. 5–11", "Feb. 5 to Feb. 11, 2024"),
        ("February 5 to 11, 2023", "Feb. 5 to Feb. 11, 2023"),
    ],
)
def test_a_date_is_read_from_today_or_from_the_newest_report(text, told):
    search = read_search(text, SearchContext(date(2024, 3, 13), date(2024, 3, 1)))
    assert period_text(search.days) == told


@pytest.mark.parametrize("text", ["13/45/2019", "2019-13", "feb 30", "june 0000", "0/0", "1-2-3-4"])
def test_a_date_that_cannot_be_finds_nothing(everyday, text):
    assert found(everyday, text) == []


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("robberies in Chinatown last week", "robberies in Chinatown"),
        ("from Feb. 5, 2024 to 3/1/2024 on June Street", "on June Street"),
        ("2020 block of Main", "2020 block of Main"),
    ],
)
def test_a_search_can_lose_its_dates_and_keep_the_rest(text, left):
    search = read_search(text, SearchContext(date(2024, 3, 13), date(2024, 3, 1)))
    assert search.without_days(text) == left
