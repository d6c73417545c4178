from datetime import date, datetime
from itertools import permutations

import pytest

from desk.errors import DeskError
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.report import Offense, Victim
from tests.lapd.samples import (
    BATTERY,
    OFFENSE,
    SECOND_OFFENSE,
    VANDALISM,
    VICTIM,
    cells,
    drafts,
    numbered,
    read,
    renamed,
    save,
    save_workbook,
    without,
)
from tests.made_up import ROW, report

LAYOUTS = {
    "portal": ROW,
    "api": {name.lower().replace(" ", "_"): value for name, value in ROW.items()}
    | {"date_rptd": "2019-06-04T00:00:00.000", "date_occ": "2019-06-03T00:00:00.000"},
    "crosstown": renamed(
        ROW, **{"Dr No": "DR_NO", "Mo Codes": "Mocodes", "Prem Is Cd": "Premis Cd"}
    )
    | {"DATE OCC": "2019-06-03T23:00:00.000-07:00", "Status": "IC ", "Location 1": "0101000020E6"},
    "2017": {
        "DR Number": "1",
        "Date Reported": "06/04/2019",
        "Date Occurred": "06/03/2019",
        "Time Occurred": "1930",
        "Area ID": "02",
        "Reporting District": "0245",
        "Crime Code": "624",
        "MO Codes": "0416",
        "Victim Age": "44",
        "Victim Sex": "F",
        "Victim Descent": "H",
        "Premise Code": "108",
        "Weapon Used Code": "400",
        "Status Code": "IC",
        "Crime Code 2": "",
        "Location ": "(34.05, -118.27)",
        "Address": "700 S  EXAMPLE      ST",
    },
    "notebook": {"": "0"}
    | ROW
    | {"DR_NO": "1.0", "Rpt Dist No": "245", "Crm Cd": "624.0", "Mocodes": "416.0"}
    | {"Vict Age": "44.0", "Crm Cd 2": "NaN", "Cross Street": "nan", "TIME OCC": "19:30:00"},
    "zeros kept as text": ROW | {"DR_NO": '="000000001"', "Mocodes": "'0416"},
    "lower case": {name: value.lower() for name, value in ROW.items()},
    "reordered": dict(reversed(ROW.items())),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_old_layout_gives_the_same_report(tmp_path, layout):
    (found,) = read(save(tmp_path / "week.csv", [LAYOUTS[layout]]))
    assert found._replace(latitude="", longitude="") == report()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_and_encoding_give_the_same_report(tmp_path, separator, encoding):
    row = ROW | {"Cross Street": "CAÑADA"}
    path = save(tmp_path / "week.csv", [row], encoding, delimiter=separator)
    assert read(path) == [report(cross_street="CAÑADA")]


def test_a_workbook_with_a_title_numbers_and_real_dates_gives_the_same_report(tmp_path):
    typed = ROW | {"DR_NO": 1, "Mocodes": 416, "TIME OCC": 1930, "DATE OCC": datetime(2019, 6, 3)}
    sheets = {"Notes": [["Ask the desk"]], "Week": [["LAPD week"], [], *cells([typed])]}
    assert read(save_workbook(tmp_path / "week.xlsx", **sheets)) == [report()]


def test_every_sheet_that_holds_an_export_is_read(tmp_path):
    sheets = {"Victims": cells([VICTIM]), "Offenses": cells([OFFENSE]), "Next": [list(OFFENSE)]}
    pair = save(tmp_path / "o.csv", [OFFENSE]), save(tmp_path / "v.csv", [VICTIM])
    assert read(save_workbook(tmp_path / "week.xlsx", **sheets)) == read(*pair)


def test_of_two_columns_with_one_name_the_first_wins(tmp_path):
    assert read(save(tmp_path / "week.csv", [ROW | {"vict age": "9"}])) == [report()]


def test_a_repeated_header_and_empty_rows_are_passed_over(tmp_path):
    first, second = numbered({}, {})
    rows = [first, dict.fromkeys(ROW, ""), dict(zip(ROW, ROW, strict=True)), second]
    exports = open_exports([save(tmp_path / "week.csv", rows)])
    assert [each.id for each in read_reports(exports)] == ["000000001", "000000002"]
    assert exports[0].set_aside == []


def test_all_four_crime_codes_are_read_once_each(tmp_path):
    row = ROW | {"Crm Cd 1": "624", "Crm Cd 2": "998.0", "Crm Cd 3": "0901", "Crm Cd 4": "860"}
    (found,) = read(save(tmp_path / "week.csv", [row]))
    assert [offense.code for offense in found.offenses] == ["624", "998", "901", "860"]


def test_a_nibrs_case_is_its_offenses_and_victims(tmp_path):
    (case,) = read(save(tmp_path / "o.csv", [OFFENSE]), save(tmp_path / "v.csv", [VICTIM]))
    assert (case.id, case.occurred, case.time) == ("C269000001", date(2026, 7, 27), "0930")
    assert (case.division, case.district, case.address) == ("Rampart", "0245", "700 S EXAMPLE ST")
    assert case.offenses == (Offense("13B", BATTERY.upper(), True, True),)
    assert case.victims == (Victim(44, "F", "H", "person", False, BATTERY.upper()),)
    assert (case.premise, case.weapons, case.lacks) == ("102", ("400",), frozenset())


def test_the_nibrs_api_and_older_spellings_give_the_same_case(tmp_path):
    portal = read(save(tmp_path / "portal.csv", [OFFENSE]))
    api = renamed(OFFENSE, premis_desc="Premise Desc", hndrdth_loc_chk="LOCATION")
    api = {name.lower().replace(" ", "_"): value for name, value in api.items()}
    api |= {"date_occ": "2026-07-27T00:00:00.000", "hate_crime": "false"}
    assert read(save(tmp_path / "api.csv", [api])) == portal
    older = renamed(OFFENSE, location="LOCATION", lat="LAT", lon="LON")
    assert read(save(tmp_path / "older.csv", [older])) == portal
    placeless = save(tmp_path / "placeless.csv", [without(OFFENSE, "LOCATION", "LAT", "LON")])
    assert read(placeless) == [portal[0]._replace(address="", latitude="", longitude="")]


@pytest.mark.parametrize("spelling", ["White/Caucasian", "White", "W", "W - White"])
def test_every_spelling_of_a_descent_is_its_code(tmp_path, spelling):
    (case,) = read(save(tmp_path / "v.csv", [VICTIM | {"Vict Descent": spelling}]))
    assert case.victims[0].descent == "W"


@pytest.mark.parametrize(
    ("location", "streets"),
    [("245", ("", "")), ("Rampart", ("", "")), ("A St & B Ave", ("A ST", "B AVE"))],
)
def test_a_nibrs_location_is_an_address_only_if_it_is_one(tmp_path, location, streets):
    (case,) = read(save(tmp_path / "o.csv", [OFFENSE | {"LOCATION": location}]))
    assert (case.address, case.cross_street) == streets


def test_a_cases_rows_need_not_be_adjacent_or_in_order(tmp_path):
    first = OFFENSE | {"TotalOffenseCount": "2"}
    rows = [first, OFFENSE | {"CaseNo": "26000002"}, first | SECOND_OFFENSE]
    found = [sorted(read(save(tmp_path / "o.csv", order))) for order in permutations(rows)]
    assert all(each == found[0] for each in found)
    assert [offense.code for offense in found[0][1].offenses] == ["13B", "290"]


def test_victims_alone_name_their_offenses_despite_the_commas(tmp_path):
    (case,) = read(
        save(tmp_path / "v.csv", [VICTIM | {"VictimOfsList": f"{VANDALISM}, {BATTERY}"}])
    )
    assert [offense.code for offense in case.offenses] == ["290", "13B"]
    assert case.lacks == {"offenses"}


def test_autocorrected_dashes_and_wide_digits_give_the_same_case(tmp_path):
    typed = VICTIM | {"VictimOfsList": BATTERY.replace("-", "–"), "Vict Age": "４４"}
    assert read(save(tmp_path / "a.csv", [typed])) == read(save(tmp_path / "b.csv", [VICTIM]))


def test_a_case_is_unfounded_if_either_half_says_so(tmp_path):
    victims = save(tmp_path / "v.csv", [VICTIM | {"Status": "30", "Status Desc": "Unfounded"}])
    assert drafts(save(tmp_path / "o.csv", [OFFENSE]), victims)["C269000001"].text is None


def test_files_give_the_same_reports_in_any_order(tmp_path):
    later = numbered({"Status": "AA"}, {"Date Rptd": "06/14/2019"})
    paths = [
        save(tmp_path / "a-later.csv", later),
        save(tmp_path / "b-earlier.csv", numbered({})),
        save(tmp_path / "o.csv", [OFFENSE]),
        save(tmp_path / "v.csv", [VICTIM]),
    ]
    found = [read(*order) for order in permutations(paths)]
    assert all(each == found[0] for each in found)
    assert {each.id: each.status for each in found[0]}["000000001"] == "AA"


@pytest.mark.parametrize(
    ("spelled", "days"),
    [
        (("11/06/2019", "13/06/2019"), (11, 13)),
        (("06/11/2019", "06/13/2019"), (11, 13)),
        (("6/11/19 0:00", "6/12/19 0:00"), (11, 12)),
        (("11.06.2019", "23.06.2019"), (11, 23)),
    ],
)
def test_the_files_own_dates_settle_whether_the_day_comes_first(tmp_path, spelled, days):
    rows = numbered(*({"DATE OCC": text, "Date Rptd": text} for text in spelled))
    assert [each.occurred for each in read(save(tmp_path / "week.csv", rows))] == [
        date(2019, 6, day) for day in days
    ]


@pytest.mark.parametrize(
    "spelled",
    [
        ("03/06/2019", "04/06/2019", "05/06/2019"),
        ("03.06.2019",),
        ("06/03/2019", "06/04/2019", "06/05/2019", "13/06/2019"),
    ],
)
def test_dates_whose_order_is_in_doubt_are_refused(tmp_path, spelled):
    rows = numbered(*({"DATE OCC": text, "Date Rptd": text} for text in spelled))
    with pytest.raises(DeskError, match="day or the month first"):
        read(save(tmp_path / "week.csv", rows))


def test_a_year_with_no_day_past_12_is_refused_if_next_day_reports_would_be_a_month_late(tmp_path):
    crimes_and_reports = [("01/01", "02/01"), ("05/06", "06/06"), ("11/12", "12/12")]
    rows = numbered(
        *({"DATE OCC": f"{a}/2019", "Date Rptd": f"{b}/2019"} for a, b in crimes_and_reports)
    )
    with pytest.raises(DeskError, match="day or the month first"):
        read(save(tmp_path / "year.csv", rows))


def test_a_workbook_that_turned_only_some_dates_around_is_refused(tmp_path):
    rows = numbered(
        {"DATE OCC": datetime(2019, 12, 6), "Date Rptd": datetime(2019, 12, 6)},
        {"DATE OCC": "06/13/2019 12:00:00 AM", "Date Rptd": "06/14/2019 12:00:00 AM"},
    )
    with pytest.raises(DeskError, match="swapped the day and the month"):
        read(save_workbook(tmp_path / "week.xlsx", Week=cells(rows)))


@pytest.mark.parametrize(("count", "noticed"), [(999, False), (1000, True)])
def test_a_file_as_long_as_one_page_of_the_api_gets_a_notice(tmp_path, count, noticed):
    exports = open_exports([save(tmp_path / "week.csv", numbered(*[{}] * count))])
    assert len(read_reports(exports)) == count
    assert any("exactly 1,000 rows" in text for text in exports[0].notices) == noticed


def test_a_number_that_comes_twice_with_other_values_gets_a_notice(tmp_path):
    exports = open_exports([save(tmp_path / "week.csv", [ROW, ROW, ROW | {"Status": "AA"}])])
    assert [each.status for each in read_reports(exports)] == ["AA"]
    assert ["000000001" in text for text in exports[0].notices] == [True]
