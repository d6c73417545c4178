"""Real exports and LAPD's own code lists, which are not part of the project."""

import csv
import re

import pytest

from desk.errors import DeskError
from desk.formats.tables import column_key
from desk.lapd.boundaries import Boundaries
from desk.lapd.codebook import premise_names, shipped_codebook
from desk.records.places import neighborhood_of
from tests.lapd.samples import drafts, read, read_with_problems


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        separator = ";" if "semicolons" in path.name else ","
        rows = list(csv.DictReader(file, delimiter=separator))
    return [{column_key(name): cell for name, cell in row.items()} for row in rows]


def cell(row, *names):
    return next(row[name] for name in names if name in row)


@pytest.mark.parametrize(
    "name",
    [
        "crosstown/reports.csv",
        "lapd/api.csv",
        "lapd/portal-2017-layout.csv",
        "lapd/portal-central-2024.csv",
        "lapd/portal-citywide.csv",
        "lapd/resaved-excel.csv",
        "lapd/resaved-semicolons-edited.csv",
        "lapd/resaved-zeros-lost.csv",
    ],
)
def test_every_real_row_is_loaded_with_its_codes_age_and_time(shared, name):
    reports, problems = read_with_problems(shared / name)
    rows = {cell(row, "drno", "drnumber").zfill(9): row for row in rows_of(shared / name)}
    assert (problems, {each.id for each in reports}) == ([], set(rows))
    for report in reports:
        row = rows[report.id]
        age = int(cell(row, "victage", "victimage") or 0)
        crimes = {v for k, v in row.items() if v and re.fullmatch(r"(crmcd|crimecode)\d?", k)}
        assert report.victims[0].age == (age if 0 < age < 120 else None)
        assert set(map(int, report.mo)) == set(map(int, row["mocodes"].split()))
        assert {float(offense.code) for offense in report.offenses} == set(map(float, crimes))
        assert int(report.time) == int(cell(row, "timeocc", "timeoccurred"))
        assert not report.lacks


def test_every_real_nibrs_row_is_in_its_case(shared):
    paths = shared / "lapd/nibrs-offenses.csv", shared / "lapd/nibrs-victims.csv"
    reports, problems = read_with_problems(*paths)
    cases = {each.id: each for each in reports}
    assert (problems, sum(len(each.victims) for each in reports)) == ([], 59)
    for row in rows_of(paths[0]):
        assert row["nibrcode"] in [offense.code for offense in cases[row["caseno"]].offenses]
        assert ("domestic" in cases[row["caseno"]].marks) == (row["domesticviolencecrime"] == "Yes")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("resaved-excel.csv", "resaved-excel.xlsx"),
        ("api.csv", "portal-citywide.csv"),
        ("resaved-zeros-lost.csv", "portal-citywide.csv"),
        ("resaved-semicolons-edited.csv", "portal-citywide.csv"),
    ],
)
def test_a_real_resaved_file_gives_the_drafts_of_its_clean_form(shared, one, other):
    ones, others = drafts(shared / "lapd" / one), drafts(shared / "lapd" / other)
    # The semicolon file's owner made up second rows under these numbers.
    common = ones.keys() & others.keys() - {"200320465", "200806565", "200811637"}
    assert len(common) > 15
    assert [n for n in common if ones[n].text != others[n].text] == []
    assert [n for n in common if ones[n].card != others[n].card] == []


def test_the_real_file_without_numbers_is_refused(shared):
    with pytest.raises(DeskError, match="no column for the report number"):
        read(shared / "lapd/five-columns-no-id.csv")


def test_real_boundaries_agree_with_the_districts_nearly_always(shared):
    boundaries = Boundaries.read(shared / "geo/neighborhoods.geojson")
    reports = read(shared / "lapd/portal-citywide.csv", boundaries=boundaries)
    pairs = [
        (neighborhood_of(r.own_neighborhood, ""), neighborhood_of("", r.district)) for r in reports
    ]
    agree = [by_point == by_district for by_point, by_district in pairs if by_point and by_district]
    assert len(agree) > 600
    assert sum(agree) / len(agree) > 0.9


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("crimes", "crimes"),
        ("ucr-groups", "crimes"),
        ("mo", "mo"),
        ("premises", "premises"),
        ("weapons", "weapons"),
        ("nibrs-offenses", "offenses"),
    ],
)
def test_the_codebook_has_every_code_of_lapds(shared, name, table):
    codes = {cell(row, "code", "crmcd") for row in rows_of(shared / f"codes/{name}.csv")}
    assert codes - shipped_codebook().tables[table].keys() <= {""}


def test_the_codebook_has_every_nibrs_place_descent_and_status(shared):
    book = shipped_codebook().tables
    places = {
        column_key(row["premisedesc"]) for row in rows_of(shared / "codes/nibrs-premises.csv")
    }
    assert {place for place in places if place and not place[:3].isdigit()} <= set(premise_names())
    assert set(premise_names().values()) <= book["premises"].keys()
    notes = (shared / "codes/portal-columns.md").read_text("utf-8")
    assert set(re.findall(r"([A-Z]) - ", notes.split("Descent Code")[1].split("|")[0])) <= set(
        book["descents"]
    )
    reports = read(*(shared / "lapd").glob("[nap]*.csv"))
    assert {each.status for each in reports} <= book["statuses"].keys()
