"""The parsers of dates, times, addresses and code lists: known spellings, then fuzzed."""

import re
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk.formats.dates import parse_date, parse_time
from desk.lapd import cells
from desk.lapd.rows import FIELDS
from desk.records.address import read_address

_PIECES = [*"0123456789/-.,:+ TtEeZ#'\"=()\t\n\0²٣ß", "AM", "pm", "Jan", "ST", "N", "1e999", "2019"]
NOISE = st.lists(st.sampled_from(_PIECES), max_size=14).map("".join) | st.text(max_size=12)
DAYS = st.dates(date(1930, 1, 1), date(2099, 12, 31))
CODES = st.lists(st.integers(100, 9999), min_size=1, max_size=10)


@given(
    DAYS,
    st.sampled_from(
        [
            "%m/%d/%Y 12:00:00 AM",
            "%m/%d/%Y 03:45:59 PM",
            "%Y-%m-%dT23:00:00.000-07:00",
            "%Y-%m-%d 00:00:00",
            "%Y %b %d 12:00:00 AM",
            "%Y%m%d",
            "%d-%b-%Y",
            "%A, %B %d, %Y",
            "%b. %d, %Y at 1:30 p.m.",
        ]
    ),
)
def test_a_date_is_read_back_from_each_spelling(day, spelling):
    assert parse_date(day.strftime(spelling)) == day


def test_a_spreadsheets_day_number_and_a_short_year_are_dates():
    assert {parse_date(text) for text in ("43619", "43619.75", "6/3/19")} == {date(2019, 6, 3)}


@given(st.times(), st.sampled_from(["%H%M", "%H:%M", "%H:%M:%S", "%I:%M %p", "%H%M.0"]))
def test_a_time_is_read_back_from_each_spelling(time, spelling):
    assert parse_time(time.strftime(spelling)) == f"{time:%H%M}"


@pytest.mark.parametrize(
    ("text", "time"),
    [("30", "0030"), ("1", "0001"), ("1,930", "1930"), ("0.8125", "1930"), ("12 a.m.", "0000")],
)
def test_a_time_survives_being_taken_for_a_number(text, time):
    assert parse_time(text) == time


@given(CODES, st.sampled_from([" ", "  ", ", ", ";", "|"]), st.sampled_from(["{:04}", "{}"]))
def test_a_code_list_is_read_back_however_it_is_joined(codes, separator, spelling):
    text = separator.join(map(spelling.format, codes))
    assert cells.cleaned(text, cells.mo_codes).split() == sorted({f"{c:04}" for c in codes})


@given(CODES, st.sampled_from(["{}", "{:,}", "{:.1f}", "{:.5E}", "{:.14E}"]))
def test_a_code_list_taken_for_a_number_is_read_whole_or_not_at_all(codes, spelling):
    number = int("".join(f"{code:04}" for code in codes))
    kept = int(float(f"{number:.14E}"))  # a spreadsheet keeps 15 digits
    with suppress(ValueError):
        found = cells.cleaned(spelling.format(kept), cells.mo_codes)
        assert found.split() == sorted({f"{code:04}" for code in codes})


@pytest.mark.parametrize(
    ("text", "age"),
    [("0", ""), ("-1", ""), ("120", ""), ("Unknown", ""), ("1", "1"), ("17.9", "17")],
)
def test_only_a_possible_age_is_kept(text, age):
    assert cells.age(text) == age


@settings(max_examples=400)
@given(NOISE)
def test_any_cell_is_refused_or_cleaned_to_one_printable_line(cell):
    for part, names in FIELDS.items():
        for name in names:
            cleaner = cells.cleaner_of(part, name, day_first=False)
            try:
                value = cells.cleaned(cell, cleaner)
            except (ValueError, OverflowError):
                continue
            assert value.isprintable()
            if value and name in ("time", "age", "total", "crime"):
                assert re.fullmatch("[0-9]{1,4}", value)
            if name == "mo":
                assert re.fullmatch("([0-9]{4} ?)*", value)


@pytest.mark.parametrize(
    ("address", "cross_street", "written"),
    [
        ("700 S EXAMPLE ST", "", "700 block of South Example Street"),
        ("1234 W 5TH ST", "OTHER AV", "1200 block of West Fifth Street"),
        ("00 EXAMPLE PLZ", "", "Example Plaza"),
        ("EXAMPLE", "MC SAMPLE BL", "Example and McSample Boulevard"),
        ("100 W E ST", "", "100 block of West E Street"),
        ("*1234 EXAMPLE PL*", "", "1200 block of Example Place"),
        ("110 FY", "", "110 Freeway"),
        ("UNKNOWN", "", ""),
    ],
)
def test_an_address_is_written_out_to_its_hundred_block(address, cross_street, written):
    assert str(read_address(address, cross_street)) == written


@settings(max_examples=500)
@given(NOISE, NOISE)
def test_any_address_is_read_without_error(address, cross_street):
    found = read_address(*(cells.trimmed(text).upper() for text in (address, cross_street)))
    assert found.block % 100 == 0
    assert str(found) == " ".join(str(found).split())
