import zipfile
from datetime import date, time

import openpyxl
import pytest

from desk.errors import DeskError
from desk.formats import tables
from desk.formats.tables import column_key, open_table, open_tables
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
    table = table_of(tmp_path, "report id,lede\n1," + "x" * 3 * tables.MAX_LINE)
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
    monkeypatch.setattr(tables, limit, 1000)
    with pytest.raises(DeskError, match="larger than the limit"):
        open_table(save_workbook(tmp_path / "book.xlsx", Ledes=[KNOWN]), KNOWN)


def test_another_kind_of_archive_and_a_cut_workbook_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "week.zip", "w") as archive:
        archive.writestr("week.csv", "lede")
    cut = save_workbook(tmp_path / "book.xlsx", Ledes=[KNOWN])
    cut.write_bytes(cut.read_bytes()[:2000])
    for path in (tmp_path / "week.zip", cut):
        with pytest.raises(DeskError, match="not a workbook that can be read"):
            open_table(path, KNOWN)
