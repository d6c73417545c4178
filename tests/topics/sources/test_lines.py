import pytest

from tests.topics.sources.invented import BODIES

LINES = BODIES[0]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "input"])
@pytest.mark.parametrize("gap", ["\t", " "])
def test_mallets_lines_are_documents_with_their_label_as_section(read, name, gap):
    data = "".join(f"doc{n}{gap}harbor{gap}{line}\r\n" for n, line in enumerate(LINES))
    assert [(d.id, d.section, d.text) for d in read(name, data)[0]] == [
        (f"doc{n}", "harbor", line) for n, line in enumerate(LINES)
    ]


def test_bare_lines_are_paragraphs_unless_each_is_said_to_be_a_document(read):
    assert [d.paragraphs for d in read("a.txt", "\n".join(LINES))[0]] == [LINES]
    assert [d.text for d in read("a.txt", one_per_line=True)[0]] == LINES


@pytest.mark.parametrize("start", ["{}.\tThe ", "{}) The ", "\tThe "])
def test_a_numbered_list_or_indented_prose_is_one_document(read, start):
    data = "\n".join(start.format(n) + line for n, line in enumerate(LINES, 1))
    assert len(read("a.txt", data)[0]) == 1


def test_a_table_that_excel_saved_as_text_is_a_table(read):
    documents, _ = read("a.txt", f"id\ttext\n1\t{LINES[0]}\n2\t{LINES[1]}\n".encode("utf-16"))
    assert [each.text for each in documents] == LINES[:2]


def test_a_title_among_mallets_lines_is_skipped_and_spoils_nothing(read):
    rows = "".join(f"doc{n}\tharbor\t{line}\t\r" for n, line in enumerate(LINES))
    documents, skipped = read("a.txt", f"Harbor stories\r\r{rows}")
    assert ([each.text for each in documents], sum(skipped.values())) == (LINES, 1)


def test_a_table_with_its_text_last_is_not_taken_for_mallets_lines(read):
    rows = "".join(f"{n}\tCrier\t{line}\n" for n, line in enumerate(LINES))
    assert {
        each.outlet for each in read("a.tsv", f"n\toutlet\twords\n{rows}", text="words")[0]
    } == {"Crier"}


@pytest.mark.parametrize("gap", [",", ";", "\t"])
@pytest.mark.parametrize(
    "cells",
    [["{}"], ['"{}"'], ["2026-01-05", "{}"], ['"{}"', "17", ""]],
    ids=["bare", "quoted", "column before", "columns after"],
)
def test_mallets_lines_may_have_other_separators_and_more_columns(read, gap, cells):
    texts = [f"On Monday, 1,200 people came; {line}" for line in LINES]
    row = gap.join(["doc{}", "harbor", *cells])
    documents, _ = read("a.txt", "\n".join(row.format(*each) for each in enumerate(texts)))
    assert [(d.id, d.section, d.text.strip('"')) for d in documents] == [
        (f"doc{n}", "harbor", text) for n, text in enumerate(texts)
    ]


def test_paragraphs_that_open_with_a_year_and_a_comma_are_one_document(read):
    data = "\n".join(f"{2001 + n}, year {n}, began so. {line}" for n, line in enumerate(LINES))
    assert len(read("a.txt", data)[0]) == 1


def test_a_space_may_follow_each_comma_of_mallets_lines(read):
    data = "\n".join(f"doc{n}, label{n}, {line}" for n, line in enumerate(LINES))
    assert [each.text for each in read("a.txt", data)[0]] == LINES


def test_the_quotation_marks_that_a_spreadsheet_puts_around_mallets_cells_are_dropped(read):
    data = "".join(f'"doc{n}"\t"harbor"\t"{line} ""Yes."""\n' for n, line in enumerate(LINES))
    assert [(d.id, d.section, d.text) for d in read("a.txt", data)[0]] == [
        (f"doc{n}", "harbor", f'{line} "Yes."') for n, line in enumerate(LINES)
    ]
