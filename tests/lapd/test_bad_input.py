"""What is refused or set aside, and that a victim's protection survives it."""

import pytest

from desk.errors import DeskError
from desk.lapd import exports
from tests.lapd.samples import (
    OFFENSE,
    SECOND_OFFENSE,
    VICTIM,
    drafts,
    numbered,
    read,
    read_with_problems,
    save,
    without,
)
from tests.made_up import ROW

ELSEWHERE = {"LOCATION": "100 OTHER ST"}


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "is empty"),
        (b"\n , ,\n", "is empty"),
        (b"name,score\nAda,3\n", r"report number \(DR_NO\) or the date .* or the crime code"),
        (b"DATE OCC,Crm Cd\n06/03/2019,624\n", r"no column for the report number \(DR_NO\)\."),
        (b"CaseNo,Date OCC,UniqueNIBRNo\n1,06/03/2019,1\n", "NIBR Description"),
        (b"DR_NO,DATE OCC,Crm Cd\n", "header but no reports"),
        (b"DR_NO,DATE OCC,Crm Cd\n1,soon,624\n", "first bad row is week.csv, line 2"),
        (bytes(range(256)) * 4, "not a text file"),
        (b"PK\x03\x04 and no more", "damaged or cut short"),
    ],
)
def test_a_file_that_is_no_export_is_refused_with_the_cause(tmp_path, content, says):
    (tmp_path / "week.csv").write_bytes(content)
    with pytest.raises(DeskError, match=says):
        read(tmp_path / "week.csv")


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(DeskError, match="Could not read"):
        read(tmp_path / "gone.csv")


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("DR_NO", ""),
        ("DR_NO", "1.9E+08"),
        ("DR_NO", "Total"),
        ("DATE OCC", "02/30/2019"),
        ("DATE OCC", "12/31/9999"),
        ("Date Rptd", "last week"),
        ("TIME OCC", "2561"),
        ("TIME OCC", "14:23:00 AM"),
        ("Crm Cd", ""),
        ("Crm Cd 2", "860,901"),
        ("Crm Cd 2", "#REF!"),
        ("Vict Age", "twelve"),
        ("Vict Age", "1900-01-12"),
        ("Vict Age", "0.5"),
        ("Premis Cd", "#VALUE!"),
        ("Mocodes", "#NUM!"),
        ("Mocodes", "4.16200E+10"),
        ("Mocodes", "4162000181309130000"),
        ("Mocodes", "0416 2OOO"),
    ],
)
def test_a_bad_row_is_set_aside_with_its_line_and_reason(tmp_path, column, cell):
    path = save(tmp_path / "week.csv", numbered({}, {column: cell}, {}))
    reports, (problem,) = read_with_problems(path)
    assert [each.id for each in reports] == ["000000001", "000000003"]
    assert (problem.file, problem.line) == ("week.csv", 3)
    assert problem.reason.startswith(column)
    assert cell in problem.reason


def test_lines_are_counted_as_an_editor_shows_them(tmp_path):
    rows = numbered(*[{"Cross Street": "TWO\nLINES"}] * 1500, {"TIME OCC": "late"})
    path = save(tmp_path / "week.csv", rows)
    path.write_text("A title\n\n" + path.read_text())
    reports, (problem,) = read_with_problems(path)
    assert (len(reports), problem.line) == (1500, 3004)


def test_a_row_with_a_cell_too_many_is_set_aside(tmp_path):
    path = save(tmp_path / "week.csv", numbered({}, {"Vict Age": "1@2", "Cross Street": "B ST"}))
    path.write_text(path.read_text().replace("@", ","))
    reports, (problem,) = read_with_problems(path)
    assert (len(reports), problem.line) == (1, 3)


@pytest.mark.parametrize("last_words", ["400,IC", "700 S  EXA"])
def test_the_last_row_of_a_download_that_broke_off_is_set_aside(tmp_path, last_words):
    path = save(tmp_path / "week.csv", numbered({}, {"Crm Cd 2": "901"}))
    path.write_text("".join(path.read_text().rpartition(last_words)[:2]))
    reports, (problem,) = read_with_problems(path)
    assert (len(reports), problem.reason) == (1, "the row is cut short")


def test_rows_that_only_lost_their_empty_last_cells_are_whole(tmp_path):
    path = save(tmp_path / "week.csv", numbered({}, {}))
    whole = read(path)
    path.write_text(path.read_text().replace(",\n", "\n"))
    assert read_with_problems(path) == (whole, [])


def test_a_stray_quote_does_not_swallow_the_rows_after_it(tmp_path):
    path = save(tmp_path / "week.csv", numbered({}, {"Vict Sex": "@F"}, {}, {}))
    path.write_text(path.read_text().replace("@", '"'))
    reports, (problem,) = read_with_problems(path)
    assert (len(reports), problem.line) == (3, 3)


def test_rows_between_two_stray_quotes_do_not_vanish_unnoticed(tmp_path):
    rows = numbered({}, {"LOCATION": "@1 A ST"}, {}, {}, {"LOCATION": "2 B ST@"})
    path = save(tmp_path / "week.csv", rows)
    path.write_text(path.read_text().replace("@", '"'))
    assert [problem.line for problem in read_with_problems(path)[1]] == [3]


def test_a_file_of_little_but_bad_rows_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MOST_SET_ASIDE", 5)
    with pytest.raises(DeskError, match="more than 5 rows"):
        read(save(tmp_path / "week.csv", numbered({}, *[{"Crm Cd": ""}] * 6)))


@pytest.mark.parametrize(
    "change",
    [
        {"Vict Age": "12.0"},
        {"Vict Age": " 012"},
        {"Mocodes": "2,000"},
        {"Mocodes": "2000.0"},
        {"Mocodes": "416,2000"},
        {"Mocodes": "4162000"},
        {"Mocodes": "['0416', '2000']"},
        {"Crm Cd 2": "901,00"},
    ],
)
def test_a_respelled_cell_still_protects(tmp_path, change):
    found = drafts(save(tmp_path / "week.csv", numbered(ELSEWHERE, change)))
    assert [each.protected for each in found.values()] == [False, True]


@pytest.mark.parametrize("column", ["Vict Age", "Mocodes", "Crm Cd 2", "Premis Cd"])
def test_a_file_without_a_column_that_could_protect_a_victim_protects_all(tmp_path, column):
    (draft,) = drafts(save(tmp_path / "week.csv", [without(ROW, column)])).values()
    assert draft.protected
    assert "incomplete" in [flag.kind for flag in draft.flags]


@pytest.mark.parametrize("fault", [{"Vict Age": "12 yrs"}, {"TIME OCC": "7ish"}, {"DR_NO": ""}])
def test_a_row_set_aside_protects_the_rest_of_its_incident(tmp_path, fault):
    found = drafts(save(tmp_path / "week.csv", numbered({}, ELSEWHERE, {"Vict Age": "12"} | fault)))
    assert [each.protected for each in found.values()] == [True, False]


@pytest.mark.parametrize(
    ("offenses", "victims"),
    [
        ([OFFENSE | {"Domestic Violence Crime": "TRUE"}], [VICTIM]),
        ([without(OFFENSE, "Domestic Violence Crime")], [VICTIM]),
        ([OFFENSE], [without(VICTIM, "Vict Age")]),
        ([OFFENSE | {"TotalVictimCount": "2"}], [VICTIM, VICTIM | {"Vict Age": "child"}]),
        ([OFFENSE, OFFENSE | {"CaseNo": "26000002", "Hate Crime": "maybe"}], [VICTIM]),
        ([OFFENSE, OFFENSE | SECOND_OFFENSE | {"Domestic Violence Crime": "Yes"}], [VICTIM]),
        ([OFFENSE], [VICTIM, VICTIM | {"UniqueVictimNo": "C269000001_1", "Vict Age": ""}]),
    ],
)
def test_a_nibrs_case_is_protected_by_any_row_or_by_the_lack_of_one(tmp_path, offenses, victims):
    def protected(offense_rows, victim_rows):
        pair = save(tmp_path / "o.csv", offense_rows), save(tmp_path / "v.csv", victim_rows)
        return drafts(*pair)["C269000001"].protected

    assert not protected([OFFENSE], [VICTIM])
    assert protected(offenses, victims)


def test_one_number_in_both_systems_keeps_what_either_says_of_a_child(tmp_path):
    number = {"CaseNo": "240000001"}
    paths = [
        save(tmp_path / "o.csv", [OFFENSE | number]),
        save(tmp_path / "v.csv", [VICTIM | number]),
        save(tmp_path / "old.csv", [ROW | {"DR_NO": "240000001", "Vict Age": "12"}]),
    ]
    assert [each.protected for each in drafts(*paths).values()] == [True]
