import pytest

from tests.topics.sources.invented import (
    BODIES,
    DAY,
    TEXTS,
    TITLES,
    as_pdf,
    as_rtf,
    as_text,
    as_word,
    as_zip,
)

FORMS = {"a.txt": as_text, "a.docx": as_word, "a.rtf": as_rtf, "a.DOC": as_rtf, "a.pdf": as_pdf}


def nexis_uni():
    yield from ("User Name: Student", "Date and Time: Friday, January 9, 2026", "Documents (2)")
    for number, title in enumerate(TITLES, 1):
        yield from (f"{number}. {title}", "Client/Matter: -None-", "Search Terms: ferry")
    for title, body in zip(TITLES, BODIES, strict=True):
        yield from (title, "Gull Point Crier", "November 4, 2025 Tuesday", "Final Edition")
        yield from (
            "Copyright 2025 Crier Press",
            "Section:\xa0HARBOR; Pg. B3",
            "Length:\xa070 words",
        )
        yield from ("Byline:\xa0A. Reporter", "Body", *body, "Graphic", "The ramp at dawn.")
        yield from ("Classification", "Language:\xa0ENGLISH", "Load-Date:\xa0November 6, 2025")
        yield "End of Document"


def nexis_classic():
    yield from ("Download Request: Tagged Documents: 1-2", "Terms: ferry")
    for number, (title, body) in enumerate(zip(TITLES, BODIES, strict=True), 1):
        yield from (f"{number} of 57 DOCUMENTS", "Gull Point Crier", "November 4, 2025 Tuesday")
        yield from ("Final Edition", title, "BYLINE: A. Reporter", "SECTION: HARBOR; Pg. 3")
        yield from ("LENGTH: 70 words", "DATELINE: GULL POINT", *body)
        yield from (
            "LOAD-DATE: November 6, 2025",
            "LANGUAGE: ENGLISH",
            "Copyright 2025 Crier Press",
        )


def proquest_ruled():
    for title, body in zip(TITLES, BODIES, strict=True):
        yield from ("_" * 60, title, "Author: Reporter, A.", "Abstract: Something happened.")
        yield from (f"Full text: {body[0]}", *body[1:], "Subject: Boats", f"Title: {title}")
        yield from ("Publication title: Gull Point Crier; Gull Point, Calif.", "Pages: B.3")
        yield from ("Publication date: Nov 4, 2025", "Section: HARBOR", "Country of origin: US")
        yield "Database: Newspapers"
    yield from ("_" * 60, "Contact ProQuest")


def proquest_with_headings():
    for title, body in zip(TITLES, BODIES, strict=True):
        yield from (title, "ProQuest document link", "ABSTRACT", "Something.", "FULL TEXT", *body)
        yield from ("DETAILS", "Subject:", "Boats", "Title:", title, "Publication title:")
        yield from ("Gull Point Crier; Gull Point", "First page:", "B.3", "Publication date:")
        yield from ("Nov 4, 2025", "Section:", "HARBOR", "LINKS", "Check for the full text")


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    "layout", [nexis_uni, nexis_classic, proquest_ruled, proquest_with_headings]
)
def test_a_download_gives_each_article_without_its_labels(read, layout, name):
    documents, skipped = read(name, FORMS[name](list(layout())))
    assert [each.text for each in documents] == TEXTS
    assert [each.title for each in documents] == TITLES
    assert {(d.date, d.outlet, d.section, d.page) for d in documents} == {
        (DAY, "Gull Point Crier", "HARBOR", 3)
    }
    assert skipped == {}


def test_a_line_of_a_proquest_text_is_a_paragraph(read):
    text = f"{'_' * 60}\n\nA\n\nFull text: One.\nTwo.\n\nPublication date: Nov 4, 2025\n"
    assert read("a.txt", text)[0][0].text == "One.\n\nTwo."


def test_a_record_with_only_an_abstract_is_skipped_with_that_reason(read):
    abstract = ["_" * 60, "Closed", "Abstract: Little.", "Publication date: Nov 4, 2025"]
    documents, skipped = read("a.txt", as_text([*abstract, *proquest_ruled()]))
    assert len(documents) == 2
    assert skipped == {"the download does not have its full text": 1}


def test_an_article_that_only_mentions_the_labels_stays_whole(read):
    text = "Body\n\nThe memo closed with the words End of Document.\n\nFull text: below."
    assert [each.text for each in read("a.txt", text)[0]] == [text]


def test_the_list_of_headlines_in_a_nexis_zip_is_no_article(read):
    files = {"Files(2).DOCX": as_word(nexis_uni()), "Files(2)_doclist.DOCX": as_word(TITLES)}
    assert [each.text for each in read("Files(2).ZIP", as_zip(files))[0]] == TEXTS
