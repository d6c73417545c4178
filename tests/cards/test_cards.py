import contextlib
from datetime import date

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from desk.cards.files import read_ledes, read_pasted
from desk.cards.matching import match_ledes
from desk.cards.written import WrittenLede
from desk.errors import DeskError
from tests.made_up import report

LEDE = "The suspect hit the 44-year-old female victim."
WRITE_UP = f"""Invented cards for a test
---Template---
Date:
Location:

Week 1
✅7- 000000001
Date: 7:30 p.m. June 3, 2019
Crime Type: Battery
Location: 700 block of South Example St., Los Angeles
Description:
BATTERY - SIMPLE ASSAULT
0416 0903

{LEDE}
*A note for the desk, which is not part of the lede.

8-000000002
Date:
Description:

#9 Date: midnight June 4
Location: Sample Bakery, 251 Fable Ln.
The suspect vandalized a store,
causing some damage.
"""


def card(lede=LEDE, **fields):
    usual = {
        "date": "7:30 p.m. June 3",
        "location": "700 block of S. Example St.",
        "crime": "Battery",
    }
    return WrittenLede(1, lede, usual | fields)


def ids(ledes, reports):
    return [match.report and match.report.id for match in match_ledes(ledes, reports)]


def test_a_write_up_gives_its_ledes_without_headings_notes_or_pasted_codes(tmp_path):
    (tmp_path / "a.txt").write_text(WRITE_UP, "utf-8")
    document = docx.Document()
    for line in WRITE_UP.splitlines():
        document.add_paragraph(line)
    document.save(tmp_path / "a.docx")
    for ledes in (
        read_ledes(tmp_path / "a.txt"),
        read_ledes(tmp_path / "a.docx"),
        read_pasted(WRITE_UP),
    ):
        assert [(each.card, each.report_id, each.lede) for each in ledes] == [
            (7, "000000001", LEDE),
            (9, "", "The suspect vandalized a store, causing some damage."),
        ]


def test_without_headings_a_blank_label_or_a_short_lede_shifts_nothing():
    ledes = read_pasted("Date:\nProperty was vandalized.\n\nDate: June 3\nDescription: Graffiti.\n")
    assert [(each.fields["date"], each.lede) for each in ledes] == [
        ("", "Property was vandalized."),
        ("June 3", "Graffiti."),
    ]


def test_a_card_sheet_reads_the_same_as_csv_as_xlsx_and_pasted(tmp_path):
    rows = [["Number", "Datetime", "Description"], [7, "7:30 p.m. June 3", LEDE]]
    book = openpyxl.Workbook()
    for row in [["Our cards"], [], *rows]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.csv").write_text("\n".join(";".join(map(str, row)) for row in rows))
    pasted = read_pasted("\n".join("\t".join(map(str, row)) for row in rows))
    for (each,) in (read_ledes(tmp_path / "a.xlsx"), read_ledes(tmp_path / "a.csv"), pasted):
        assert (each.card, each.fields["date"], each.lede) == (7, "7:30 p.m. June 3", LEDE)


def test_an_id_may_repeat_and_may_have_lost_its_zeros(tmp_path):
    (tmp_path / "a.csv").write_text(f"id,lede\n1,{LEDE}\n1.0,Another lede here.\n77,{LEDE}\n")
    assert ids(read_ledes(tmp_path / "a.csv"), [report()]) == ["000000001", "000000001", None]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("a,b\n1,2\n", "no column of ledes"),
        ("", "empty"),
        ("id,lede\n", "no ledes"),
        (f"id,lede\n1,{'x' * 10_001}", "at most 10,000"),
    ],
)
def test_a_file_without_ledes_is_refused_with_the_cause(tmp_path, content, says):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(DeskError, match=says):
        read_ledes(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"date": "07:30 PM, Jun. 3rd, 2019"},
        {"date": "2019-06-03T19:30:00"},
        {"date": "6/3/2019 7:30:00 PM"},
        {"date": "3-Jun-19", "time": "1930"},
        {"date": "JUNE 3, 7:30PM"},
        {"date": "june 3rd at 7.30 p.m."},
        {"crime": "Physical attack"},
        {"date": "7:30 a.m. June 3"},
        {"location": "Sample Bakery, 742 Exampel Street"},
        {"location": "Union Station", "neighborhood": "Westlake"},
        {"date": "7:30 p.m. June 4"},
    ],
)
def test_a_card_is_matched_however_it_was_typed(fields):
    assert ids([card(**fields)], [report(time="0900", id="2", age=30), report()]) == ["000000001"]


def test_midnight_is_a_time():
    assert ids([card(date="midnight June 3")], [report(), report(time="0001", id="2")]) == ["2"]


def test_victims_of_one_incident_are_told_apart_and_twins_go_in_file_order():
    reports = [report(id="1"), report(id="2", age=19), report(id="3")]
    assert ids([card(LEDE.replace("44", "19")), card(), card()], reports) == ["2", "1", "3"]


def test_a_card_with_a_wrong_age_gets_the_one_report_of_its_incident_that_is_left():
    reports, slip = [report(id="1"), report(id="2", age=19)], card(LEDE.replace("44", "45"))
    assert ids([slip], reports) == [None]
    assert ids([slip, card(LEDE.replace("44", "19"))], reports) == ["1", "2"]


def test_a_card_whose_report_is_not_loaded_does_not_take_its_neighbors():
    other_victim = card(LEDE.replace("44", "19"))
    assert ids([other_victim, card()], [report()]) == [None, "000000001"]
    assert ids([card("Someone was hit.", date="7:30 p.m. June 3, 2020")], [report()]) == [None]
    assert ids([card()], [report("740", age=None)]) == [None]
    assert ids([card()], [report(occurred=date(2019, 8, 1), time="0900")]) == [None]


def test_an_unsure_card_gets_candidates_with_reasons_and_no_guess():
    (match,) = match_ledes([card("The suspect hit someone.")], [report(), report(id="2", age=19)])
    assert match.report is None
    assert [each.reasons.startswith("same date, same time") for each in match.candidates] == [
        True,
        True,
    ]


@given(st.lists(st.sampled_from(WRITE_UP.splitlines()) | st.text(max_size=12), max_size=15))
def test_any_write_up_gives_ledes_or_a_message(lines):
    with contextlib.suppress(DeskError):
        ledes = read_pasted("\n".join(lines))
        assert len(match_ledes(ledes, [report()])) == len(ledes)


@pytest.mark.parametrize("name", ["card-sheet.csv", "write-ups.txt"])
def test_every_real_card_gets_its_report_or_none(shared, crosstown, pairs, name):
    matches = match_ledes(
        read_ledes(shared / "crosstown" / name), [d.report for d in crosstown.values()]
    )
    wanted = [pair for pair in pairs if pair["file"] == name]
    assert [match.written.card for match in matches] == [int(pair["card"]) for pair in wanted]
    for match, pair in zip(matches, wanted, strict=True):
        assert (match.report.id if match.report else "") in (pair["id"], *pair["also_fits"].split())


def test_a_write_up_with_no_sentence_ends_is_refused_at_its_first_lede(tmp_path):
    (tmp_path / "a.txt").write_text("the suspect then went on and on\n" * 40_000)
    with pytest.raises(DeskError, match="line 1: a lede can have at most"):
        read_ledes(tmp_path / "a.txt")


def word_table(path, rows):
    document = docx.Document()
    document.add_paragraph("Our cards")
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(path)


def rtf_table(path, rows):
    cells = ("".join(rf"\intbl {cell}\cell " for cell in row) for row in rows)
    path.write_text(r"{\rtf1\ansi Our cards\par " + "".join(rf"{c}\row " for c in cells) + "}")


SHEET = [
    ["Number", "Location", "Description"],
    ["7", "700 block of Example St.", LEDE],
    ["8", "100 block of Invented Av.", "A store was vandalized."],
]
FORMS = [pair for row in SHEET[1:] for pair in zip(SHEET[0], row, strict=True)]


@pytest.mark.parametrize("save", [word_table, rtf_table])
@pytest.mark.parametrize("rows", [SHEET, FORMS])
def test_cards_in_a_documents_table_are_read_by_their_labels(tmp_path, save, rows):
    save(tmp_path / "cards", rows)
    found = read_ledes(tmp_path / "cards")
    assert [[str(each.card), each.fields["location"], each.lede] for each in found] == SHEET[1:]


@pytest.mark.parametrize(
    ("name", "start"), [("a.html", "<p>"), ("a.txt", "<!DOCTYPE html>"), ("a.pdf", "%PDF-1.6")]
)
def test_markup_is_never_taken_for_a_write_up(tmp_path, name, start):
    (tmp_path / name).write_text(f"{start}\n#7\n<p>{LEDE}</p>")
    with pytest.raises(DeskError, match=r"Save it as \.docx"):
        read_ledes(tmp_path / name)


@pytest.mark.parametrize("typed", ["122", "#122", "122.0", "1.22E+02"])
def test_a_cards_number_is_read_as_a_spreadsheet_saves_it(typed):
    assert WrittenLede(1, LEDE, {"card": typed}).card == 122
