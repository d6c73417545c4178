import io

import pytest
from pypdf import PdfWriter

from desk.errors import DeskError
from desk.topics.sources import pdf
from tests.topics.sources.invented import BODIES, as_pdf

LONG = [*BODIES[0], *BODIES[1]]


def test_paragraphs_run_across_pages_without_heads_or_page_numbers(read):
    (document,), _ = read("a.pdf", as_pdf(LONG, lines_on_a_page=5))
    assert document.paragraphs == LONG


def test_a_scan_a_locked_file_and_a_cut_one_are_refused_with_the_cause(read):
    def written(password):
        writer = PdfWriter()
        writer.add_blank_page(100, 100)
        if password:
            writer.encrypt(password, algorithm="RC4-128")
        writer.write(file := io.BytesIO())
        return file.getvalue()

    cases = {"no text": written(""), "password": written("x"), "not a PDF": as_pdf(LONG)[:300]}
    for cause, data in cases.items():
        with pytest.raises(DeskError, match=cause):
            read("a.pdf", data)


def test_a_font_that_gives_no_letters_is_refused_and_not_garbled(read):
    with pytest.raises(DeskError, match="cannot be decoded"):
        read("a.pdf", as_pdf(["\1\2\3\4\5\6 \7\x0e\x0f\x10" * 20]))


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_PAGES", "MAX_PAGE_BYTES", "MAX_DRAWING_BYTES"])
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(pdf, limit, 2)
    with pytest.raises(DeskError, match="than the limit"):
        read("a.pdf", as_pdf(LONG, lines_on_a_page=5))


def test_a_headline_in_large_type_stays_whole_over_two_lines(read):
    headline = "FERRY RETURNS TO GULL POINT AFTER ELEVEN WEEKS. ISLANDERS CHEER. CAFE REOPENS."
    paragraphs = [headline, *LONG]
    assert (
        read("a.pdf", as_pdf(paragraphs, lines_on_a_page=40, head=""))[0][0].paragraphs[0]
        == headline
    )
