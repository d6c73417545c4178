import gzip
import json
import re
import zipfile
from datetime import date, time

import openpyxl
import pytest

from desk.errors import DeskError
from desk.formats import packed
from desk.formats.tables import column_key, open_table, open_tables, separated, workbook
from tests.lapd.samples import save_workbook

KNOWN = ["Report ID", "lede"]


def table_of(tmp_path, text):
    (tmp_path / "table.csv").write_bytes(text.encode())
    return open_table(tmp_path / "table.csv", KNOWN)


def rows_of(table):
    return [pair for b in table.batches() for pair in zip(b.lines, b.rows, strict=True)]


def test_names_are_compared_without_case_spaces_or_punctuation():
    assert column_key(" Gang-related_Crime ") == column_key("GANG RELATED CRIME")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_header_is_found_under_a_title_with_another_separator(tmp_path, line_end):
    table = table_of(tmp_path, line_end.join(["Ledes, week 1", "", "report_id;Lede", "1;a, b"]))
    assert (table.column("missing", "lede"), table.column("missing")) == (1, None)
    assert rows_of(table) == rows_of(table) == [(4, ["1", "a, b"])]


def test_a_cell_with_line_breaks_is_whole_wherever_a_batch_ends(tmp_path):
    table = table_of(tmp_path, "report id,lede\n" + '1,"a\nb\nc"\n' * 2500)
    assert rows_of(table) == [(2 + 3 * at, ["1", "a\nb\nc"]) for at in range(2500)]


def test_short_rows_are_padded_and_long_ones_are_reported(tmp_path):
    (batch,) = table_of(tmp_path, "report id,lede,note\n1,a\n2,b,c,d\n \n3,e,f,,\n").batches()
    assert batch.rows == [["1", "a", ""], ["3", "e", "f"]]
    assert (batch.short, [line for line, _ in batch.broken]) == ({2: 2}, [3])


def test_a_line_past_the_limit_is_refused(tmp_path):
    table = table_of(tmp_path, "report id,lede\n1," + "x" * 3 * separated.MAX_LINE)
    with pytest.raises(DeskError, match="longer than the limit"):
        rows_of(table)


def test_a_workbooks_cells_become_text_and_its_best_sheet_comes_first(tmp_path):
    rows = [["Report ID", "lede", "day", "time"], [7.0, 1.5, date(2019, 6, 3), time(19, 30)]]
    path = save_workbook(tmp_path / "book.xlsx", Notes=[["none"]], Empty=[], Ledes=rows)
    best, other = open_tables(path, KNOWN)
    assert (best.name, other.name) == ("book.xlsx (Ledes)", "book.xlsx (Notes)")
    assert rows_of(best) == [(2, ["7", "1.5", "2019-06-03", "19:30:00"])]


def test_a_workbook_with_a_stray_cell_far_away_is_refused_before_it_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["AZ500000"] = "lede", "stray"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(DeskError, match="limit for a workbook"):
        open_table(tmp_path / "book.xlsx", KNOWN)


@pytest.mark.parametrize("limit", ["MAX_WORKBOOK_BYTES", "MAX_UNPACKED_BYTES"])
def test_a_workbook_past_a_limit_of_size_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(workbook, limit, 1000)
    with pytest.raises(DeskError, match="larger than the limit"):
        open_table(save_workbook(tmp_path / "book.xlsx", Ledes=[KNOWN]), KNOWN)


def test_a_workbook_that_hides_how_far_it_reaches_is_refused_too(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["YY90000"] = "lede", "stray"
    book.save(tmp_path / "honest.xlsx")
    for dimension in (b"", b'<dimension ref="A1:B2"/>'):
        with zipfile.ZipFile(tmp_path / "honest.xlsx") as old:
            parts = {
                n: re.sub(rb"<dimension[^>]*>", dimension, old.read(n)) for n in old.namelist()
            }
        with pytest.raises(DeskError, match="limit for a workbook"):
            open_table(zipped(tmp_path / "book.xlsx", parts), KNOWN)


def test_an_empty_cell_that_is_only_colored_does_not_count_against_the_limit(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(KNOWN)
    book.active["YY90000"].font = openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "book.xlsx")
    assert open_table(tmp_path / "book.xlsx", KNOWN).header == KNOWN


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def test_a_cut_workbook_is_refused(tmp_path):
    cut = save_workbook(tmp_path / "book.xlsx", Ledes=[KNOWN])
    cut.write_bytes(cut.read_bytes()[:2000])
    with pytest.raises(DeskError, match="damaged or cut short"):
        open_table(cut, KNOWN)


def test_each_table_of_a_zip_is_read_and_a_macs_extra_files_are_not(tmp_path):
    book = save_workbook(tmp_path / "book.xlsx", Ledes=[KNOWN, ["3", "c"]]).read_bytes()
    files = {
        "week/a": "report id,lede\n1,a\n",
        "b.csv.gz": gzip.compress(b"report id;lede\n2;b\n"),
        "c.xlsx": book,
        "__MACOSX/._b.csv": b"\0\5\x16\7\x81",
        "guide.pdf": b"%PDF\x81\0",
    }
    found = open_tables(zipped(tmp_path / "all.zip", files), KNOWN)
    assert {table.name: rows_of(table) for table in found} == {
        "all.zip (week/a)": [(2, ["1", "a"])],
        "all.zip (b.csv.gz)": [(2, ["2", "b"])],
        "all.zip (c.xlsx)": [(2, ["3", "c"])],
    }


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "FREE_BYTES", 1_500_000)
    monkeypatch.setattr(packed, "MAX_GROWTH", 100)
    data = b"report id,lede\n" + (b"1," + b"a" * 1000 + b"\n") * 4000
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(data))
    for path in (tmp_path / "a.csv.gz", zipped(tmp_path / "a.zip", {"a.csv": data})):
        with pytest.raises(DeskError, match="unpacks to more than the limit"):
            rows_of(open_table(path, KNOWN))


OBJECTS = [{"report_id": 1}, {"report_id": "2", "lede": "b"}]
PORTAL_COLUMNS = {"view": {"columns": [{"name": "report_id"}, {"name": "lede"}]}}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=2),
        "\n".join(map(json.dumps, OBJECTS)),
        json.dumps({"errors": [{"code": 1}] * 3, "response": {"results": OBJECTS}}, indent=1),
        json.dumps({"meta": PORTAL_COLUMNS, "data": [[1.0, None], ["2", "b"]]}),
        json.dumps({"features": [{"type": "Feature", "properties": each} for each in OBJECTS]}),
    ],
)
def test_json_is_a_table_in_each_shape_that_an_api_gives(tmp_path, text):
    table = table_of(tmp_path, text)
    assert table.header == ["report_id", "lede"]
    assert rows_of(table) == [(1, ["1", ""]), (2, ["2", "b"])]


def test_a_column_that_first_appears_in_the_last_line_of_json_is_kept(tmp_path):
    table = table_of(tmp_path, '{"report_id": 1}\n' * 3000 + '{"lede": "late"}\n')
    assert rows_of(table)[-1] == (3001, ["", "late"])


def test_json_that_is_cut_short_is_refused(tmp_path):
    with pytest.raises(DeskError, match="cut short"):
        table_of(tmp_path, json.dumps(OBJECTS)[:-9])
