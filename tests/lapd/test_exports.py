"""Exports that were joined, cut down, spoiled by a formula or downloaded by mistake."""

import gzip
import json
import zipfile

import pytest

from desk.errors import DeskError
from desk.lapd.exports import open_exports, require_hate_column
from desk.loads.files import read_reports
from tests.lapd.samples import (
    OFFENSE,
    SECOND_OFFENSE,
    VICTIM,
    cells,
    numbered,
    read,
    read_with_problems,
    save,
    save_workbook,
    without,
)


def notices(*paths):
    exports = open_exports(paths)
    read_reports(exports)
    return [notice for export in exports for notice in export.notices]


@pytest.mark.parametrize("error", ["#N/A", "#VALUE!", "#REF!", "#WERT!", "Err:502", "#####"])
@pytest.mark.parametrize("column", ["Mocodes", "Vict Age", "Premis Cd", "Vict Sex", "LOCATION"])
def test_a_spreadsheets_error_sets_its_row_aside(tmp_path, column, error):
    reports, aside = read_with_problems(save(tmp_path / "a.csv", numbered({}, {column: error})))
    assert len(reports) == 1
    assert [(row.line, row.reason) for row in aside] == [(3, f"{column} “{error}” cannot be read")]


def test_a_workbooks_error_cell_is_not_read_as_blank(tmp_path):
    rows = cells(numbered({}, {"Vict Age": "#VALUE!"}))
    reports, aside = read_with_problems(save_workbook(tmp_path / "a.xlsx", week=rows))
    assert len(reports) == 1
    assert "#VALUE!" in aside[0].reason


def test_a_neighborhood_that_a_lookup_did_not_find_is_unknown(tmp_path):
    (report,) = read(save(tmp_path / "a.csv", numbered({"Neighborhood": "#N/A"})))
    assert report.own_neighborhood == ""


def shooting():
    """Two offenses and two victims, of whom one was shot, and a case with no victim's row."""
    case = {"TotalOffenseCount": "2", "TotalVictimCount": "2", "Victim Shot": "Yes"}
    alone = OFFENSE | {"CaseNo": "C269000002", "UniqueNIBRNo": "C269000002_13B_0"}
    hurt = VICTIM | {"TotalVictimCount": "2", "Victim Shot": "Yes"}
    unhurt = hurt | {"UniqueVictimNo": "C269000001_1", "Vict Age": "", "Victim Shot": "No"}
    return [OFFENSE | case, OFFENSE | case | SECOND_OFFENSE, alone], [hurt, unhurt]


def joined(left, right, suffixes):
    """A left join. With no suffixes, only the left copy of a shared column is kept."""
    shared = left[0].keys() & right[0].keys() - {"CaseNo"}

    def named(row, side):
        return {k + suffixes[side] if suffixes and k in shared else k: v for k, v in row.items()}

    rows = []
    for one in left:
        matches = [other for other in right if other["CaseNo"] == one["CaseNo"]]
        for other in matches or [dict.fromkeys(right[0], "")]:
            rows.append(named(one, 0) | named(other, 1) | named(one, 0))
    return rows


@pytest.mark.parametrize("suffixes", [("_x", "_y"), (".x", ".y"), ("", ".1"), ("", "_victim")])
def test_offenses_joined_to_victims_are_the_same_as_the_two_files(tmp_path, suffixes):
    offenses, victims = shooting()
    apart = read(save(tmp_path / "o.csv", offenses), save(tmp_path / "v.csv", victims))
    both = save(tmp_path / "both.csv", joined(offenses, victims, suffixes))
    assert read_with_problems(both) == (apart, [])


def test_victims_joined_to_offenses_are_the_same_as_the_two_files(tmp_path):
    offenses, victims = shooting()
    apart = read(save(tmp_path / "o.csv", offenses[:2]), save(tmp_path / "v.csv", victims))
    assert read(save(tmp_path / "both.csv", joined(victims, offenses, ()))) == apart


def test_a_join_that_kept_only_the_cases_victim_shot_says_it_of_no_one_victim(tmp_path):
    case, _ = read(save(tmp_path / "both.csv", joined(*shooting(), ())))
    assert "shot" in case.marks
    assert [victim.shot for victim in case.victims] == [False, False]


def test_a_bad_row_of_a_joined_file_is_listed_once(tmp_path):
    rows = joined(*shooting(), ())
    rows[0]["Date OCC"] = "soon"
    assert [row.line for row in read_with_problems(save(tmp_path / "both.csv", rows))[1]] == [2]


def test_looking_for_hate_crimes_without_their_column_is_refused(tmp_path):
    offenses = save(tmp_path / "o.csv", [without(OFFENSE, "Hate Crime")])
    victims = save(tmp_path / "v.csv", [VICTIM])
    for paths in ([offenses, victims], [victims]):
        with pytest.raises(DeskError, match="Hate Crime column"):
            require_hate_column(open_exports(paths))
    assert notices(offenses) == ["o.csv is missing the Hate Crime column, which marks hate crimes."]
    require_hate_column(open_exports([save(tmp_path / "whole.csv", [OFFENSE])]))


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("rpt_id,arst_date,area,age,chrg_desc", "arrests"),
        ("Incident_Number,Area_Occ,Rpt_Dist,Dispatch_Date,Call_Type_Text", "calls for service"),
    ],
)
def test_another_of_the_citys_files_is_named_with_the_two_that_are_wanted(tmp_path, header, kind):
    (tmp_path / "a.csv").write_text(f"{header}\n1,2,3,4,5\n")
    with pytest.raises(DeskError, match=f"This is the {kind} file.*Offenses and .*Victims"):
        read(tmp_path / "a.csv")


def test_a_childs_age_on_stolen_cars_with_no_victim_is_called_a_placeholder_once(tmp_path):
    car = {"Crm Cd": "510", "Vict Age": "16", "Vict Sex": "", "Vict Descent": ""}
    path = save(tmp_path / "a.csv", numbered(car, car, car))
    (notice,) = notices(path)
    assert "16" in notice
    assert "3 reports" in notice
    assert "placeholder" in notice
    assert all(report.victims[0].is_minor for report in read(path))


def test_a_real_child_is_not_called_a_placeholder(tmp_path):
    children = {"Crm Cd": "510", "Vict Age": "17"}, {"Vict Age": "9", "Vict Sex": "X"}
    assert notices(save(tmp_path / "a.csv", numbered(*children))) == []


def as_the_api_gives(row):
    return {name.lower().replace(" ", "_"): value for name, value in row.items() if value}


@pytest.mark.parametrize("rows", [[OFFENSE], numbered({"Crm Cd 1": "624", "Crm Cd 2": ""})])
def test_json_geojson_gz_and_zip_give_the_same_reports_as_the_csv(tmp_path, rows):
    plain = save(tmp_path / "a.csv", rows)
    objects = list(map(as_the_api_gives, rows))
    features = [{"type": "Feature", "geometry": None, "properties": each} for each in objects]
    (tmp_path / "a.json").write_text(json.dumps(objects))
    (tmp_path / "a.geojson").write_text(json.dumps({"features": features}))
    (tmp_path / "a.gz").write_bytes(gzip.compress(plain.read_bytes()))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(plain, "download")
        archive.writestr("README.txt", "Made up for a test.")
    for name in ("a.json", "a.geojson", "a.gz", "a.zip"):
        assert read(tmp_path / name) == read(plain)
