"""Properties of each parser that is our own: what is written comes back, and no jumble crashes."""

import csv
import io
import tempfile
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from desk.cards.files import read_ledes
from desk.cards.written import tidy_line
from desk.counts import asking
from desk.counts.counting import count
from desk.english.figures import figures_in
from desk.english.numerals import number_of
from desk.errors import DeskError
from desk.formats.dates import parse_date, parse_time, read_date
from desk.formats.tables import open_table
from desk.lapd.labels import read_label
from desk.lapd.statutes import charge_of
from desk.newsroom.finding.search_dates import period_searched, period_text
from desk.topics.corpus import Document
from desk.topics.sources.databases import articles_in
from desk.topics.sources.detect import read_source
from desk.topics.sources.source import Columns
from tests.counts.city import city
from tests.topics.sources import invented, test_databases

quick = settings(max_examples=60)
DAYS = st.dates(date(1990, 1, 1), date(2040, 12, 31))
SPELLINGS = [
    *("%Y-%m-%d", "%m/%d/%Y", "%Y%m%d", "%B %d, %Y", "%d %b %Y", "%A, %b %d, %Y", "%Y %b %d"),
    *("%m/%d/%Y 12:00:00 AM", "%Y-%m-%dT00:00:00.000", "%d-%b-%Y"),
]
OF_TIME = (
    "0 00 1 12 13 29 31 99 366 0000 0001 1899 2023 9999 99999999999 ٣ ² ½ 1e9 1.5 -1 / - . , : ' "
    "T Z +25:00 am p.m. noon Feb February Sept. Monday 1st 22nd Q1 Q5 quarter half week weeks "
    "month year years days last past this next first since to through of the today summer"
)
OF_AMOUNTS = "$ % k million grand hundred twenty- -year-old block feet o'clock mid- 40s teens a and"
OF_CHARGES = "187 (A) 245(A)(2) 664/ 273.5 - PC VC LAMC F M I Murder Attempted w/ 09A 13B ( ) /"


def jumbles(words, most=8):
    """With and without spaces between them."""
    pieces = st.lists(st.sampled_from(words.split()) | st.text(max_size=2), max_size=most)
    return st.builds(str.join, st.sampled_from([" ", " ", ""]), pieces)


def damaged(whole):
    """A file with a stretch of it lost, repeated or replaced."""
    cuts = st.integers(0, len(whole))
    return st.builds(
        lambda a, b, new: whole[:a] + new + whole[b:], cuts, cuts, st.binary(max_size=4)
    )


@contextmanager
def saved(name, content):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(content)
        yield path


@quick
@given(DAYS, st.sampled_from(SPELLINGS), st.sampled_from([str, str.upper, str.lower]))
def test_a_date_is_read_back_from_each_spelling(day, spelling, case):
    assert parse_date(case(day.strftime(spelling))) == day


@quick
@given(jumbles(OF_TIME))
def test_any_jumble_is_a_date_or_a_time_or_is_refused(text):
    assert isinstance(read_date(text), date | None)
    with suppress(ValueError):
        assert "0000" <= parse_time(text) <= "2400"


@quick
@given(jumbles(OF_TIME, 5))
def test_a_search_names_a_real_period_or_none(text):
    if period := period_searched(text.lower().split(), date(2026, 1, 5), date(2024, 2, 29)):
        assert period.first <= period.last and period_text(period)


@quick
@given(jumbles(OF_TIME, 5))
def test_any_period_typed_into_count_is_counted_or_refused(text):
    with suppress(DeskError):
        found = count(city(), asking.question_in_words(city(), "homicide", "Venice", text))
        assert found.figure.period.first <= found.figure.period.last


@quick
@given(st.integers(0, 10**9))
def test_a_number_is_read_back_with_or_without_its_commas(number):
    assert number_of(f"{number:,}") == number_of(str(number)) == number


@quick
@given(jumbles(f"{OF_TIME} {OF_AMOUNTS}"), st.booleans())
def test_the_figures_in_any_text_lie_within_it_and_apart(text, headline_case):
    ends = [end for each in figures_in(text, headline_case) for end in (each.start, each.end)]
    assert [0, *ends, len(text)] == sorted([0, *ends, len(text)])


@quick
@given(jumbles(OF_CHARGES, 12))
def test_any_label_of_a_charge_has_a_code_or_none(text):
    assert isinstance(charge_of(read_label(text), "13B"), str)


CELLS = jumbles('a é 7 , ; | " "" \' = #', 5).map(tidy_line) | st.sampled_from(["one\ntwo", "a\tb"])


@quick
@given(
    st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_tables_cells_are_read_back_however_it_was_saved(cells, separator, encoding, quoting):
    rows = [[str(number), *each] for number, each in enumerate(cells)]
    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows([["id", "street", "lede"], *rows])
    with saved("a.csv", text.getvalue().encode(encoding)) as path:
        table = open_table(path, ["id", "street", "lede"])
        assert [row for batch in table.batches() for row in batch.rows] == rows


CARDS = ["#7", "Date: June 3", "Location: 700 block of Example St.", "The suspect hit the victim."]
SHEET = b'Number,Location,Description\r\n7,"Example St., east","The suspect hit the victim."\r\n'
CARD_FILES = {
    "a.csv": SHEET,
    "a.zip": invented.as_zip({"a.csv": SHEET}),
    "a.json": b'[{"id": 7, "lede": "The suspect hit the victim."}]',
    "a.rtf": invented.as_rtf(CARDS).encode(),
    "a.docx": invented.as_word(CARDS),
}
ARTICLE_FILES = CARD_FILES | {
    "a.pdf": invented.as_pdf(invented.BODIES[0]),
    "a.txt": "".join(f"d{n}\tsea\t{each}\n" for n, each in enumerate(invented.BODIES[0])).encode(),
}


def one_damaged(files):
    return st.one_of([st.tuples(st.just(name), damaged(whole)) for name, whole in files.items()])


@quick
@given(one_damaged(CARD_FILES))
def test_a_damaged_file_of_cards_gives_ledes_or_a_message(file):
    with saved(*file) as path, suppress(DeskError):
        assert all(each.lede for each in read_ledes(path))


@quick
@given(one_damaged(ARTICLE_FILES))
def test_a_damaged_file_of_articles_gives_documents_or_a_message(file):
    with saved(*file) as path, suppress(DeskError):
        records = list(read_source(path, Columns(), lambda _: None))
        assert all(isinstance(each.text, str) for each in records if isinstance(each, Document))


LAYOUTS = ("nexis_uni", "nexis_classic", "proquest_ruled", "proquest_with_headings")
LINES = sorted({line for name in LAYOUTS for line in getattr(test_databases, name)()})


@quick
@given(st.lists(st.sampled_from(LINES), max_size=40), st.sampled_from(["\n", "\n\n"]))
def test_a_download_with_its_lines_in_any_order_invents_no_words(lines, gap):
    for each in articles_in(text := gap.join(lines), "a"):
        if isinstance(each, Document):
            assert set(f"{each.title} {each.text}".split()) <= set(text.split())
