"""Every file here is invented."""

import csv
import gzip
import io
import json
import sqlite3
import tarfile
from contextlib import closing
from datetime import date

import docx
import openpyxl
import pytest
import zstandard

from desk.errors import Cancelled, DeskError
from desk.topics.corpus import Document
from desk.topics.filters import WEEKDAYS, DocumentFilters
from desk.topics.importing import import_records, import_sources, preview_import, read_sources
from desk.topics.sources.source import Columns
from desk.topics.store import TopicStore

STORY = Document("7", "A café burned.\n\nNobody, they said, was hurt.", "Fire", date(2024, 3, 5))
ROW = {"ID": "7", "Headline": "Fire", "Body": STORY.text, "Published": "2024-03-05"}
NITF = b"""<?xml version="1.0"?><!DOCTYPE nitf SYSTEM "missing.dtd"><nitf><head>
<meta name="publication_year" content="2001"/><meta name="publication_month" content="2"/>
<meta name="publication_day_of_month" content="3"/><meta name="print_page_number" content="1"/>
<docdata><doc-id id-string="42"/></docdata></head><body><hedline><hl1>Head</hl1></hedline>
<block class="lead_paragraph"><p>One.</p></block>
<block class="full_text"><p>One.</p><p>Two <b>bold</b>.</p></block></body></nitf>"""


@pytest.fixture
def read(tmp_path):
    """Imports a path, or bytes under a file name. Gives the documents and what was skipped."""

    def run(name, data=None, **options):
        if data is not None:
            (tmp_path / name).write_bytes(data)
        corpus, account = import_sources(tmp_path / "store", [tmp_path / name], **options)
        with TopicStore(tmp_path / "store") as store:
            return list(store.documents(corpus.id)), dict(account.skipped.counts)

    return run


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


TABLE = [list(ROW), list(ROW.values())]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", as_csv(TABLE).encode()),
        ("a.csv", as_csv([["My stories"], [], *TABLE, []], delimiter=";").encode("cp1252")),
        ("a.tsv", as_csv(TABLE, delimiter="\t").encode("utf-16")),
        ("a.csv.gz", gzip.compress(as_csv(TABLE).encode("utf-8-sig"), mtime=0)),
        ("a.jsonl", as_lines(ROW)),
        ("a.jsonl", as_lines({**ROW, "ID": 7, "Body": STORY.text.replace("\n\n", "\r\n")})),
        ("a.jsonl.gz", gzip.compress(as_lines({**ROW, "Body": STORY.paragraphs}), mtime=0)),
        ("a.json", json.dumps([ROW], indent=2).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_table_reads_the_same_however_it_was_saved(read, name, data):
    assert read(name, data) == ([STORY], {})


def test_a_workbook_is_a_table_too(read, tmp_path):
    book = openpyxl.Workbook()
    for cells in (list(ROW), [7, "Fire", STORY.text, STORY.date]):
        book.active.append(cells)
    book.save(tmp_path / "a.xlsx")
    assert read("a.xlsx") == ([STORY], {})


def test_an_article_of_hundreds_of_paragraphs_stays_in_one_cell(read):
    text = "\n\n".join(["Then, this."] * 1500)
    documents, _ = read("a.csv", as_csv([["id", "text"], [1, text], [2, text]]).encode())
    assert [each.text for each in documents] == [text, text]


def test_a_stray_quote_spoils_only_its_own_row(read):
    documents, skipped = read("a.csv", b'id,text\n1,"Never closed\n2,Fine\n3,"Also, fine"\n4,a,b\n')
    assert [each.id for each in documents] == ["2", "3"]
    assert sum(skipped.values()) == 2


def test_broken_json_lines_are_skipped_and_counted(read):
    data = as_lines(ROW, [1], {"Body": None}) + b'{"Body": "cut\n\n{"Body": "a\\ud800\\u0000b"}'
    documents, skipped = read("a.jsonl", data)
    assert [each.text for each in documents] == [STORY.text, "a?b"]
    assert skipped == {"not a whole JSON object": 2, "no text": 1}


def test_a_text_column_with_an_unknown_name_has_to_be_picked(read):
    with pytest.raises(DeskError, match=r"Pick the column.*ref, words"):
        read("a.csv", b"ref,words\nx,Hello\n")
    assert read("a.csv", columns=Columns(text="Words", id="ref"))[0] == [Document("x", "Hello")]


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_any_sqlite_file_is_read_and_never_changed(read, tmp_path, journal):
    folder = tmp_path / "my #1 folder"
    folder.mkdir()
    with closing(sqlite3.connect(folder / "a.db")) as db:
        db.executescript(
            f"""PRAGMA journal_mode = {journal}; CREATE TABLE notes (body);
            CREATE TABLE "odd ""name" (id, text);
            INSERT INTO "odd ""name" VALUES (1, 'Hi'), (2, NULL)"""
        )
    before = (folder / "a.db").read_bytes()
    with pytest.raises(DeskError, match="Pick the table"):
        read(folder / "a.db")
    found = read(folder / "a.db", columns=Columns('odd "name'))
    assert found == ([Document("1", "Hi")], {"no text": 1})
    assert [each.read_bytes() for each in folder.iterdir()] == [before]


def test_a_folder_gives_a_document_for_each_text_markdown_and_word_file(read, tmp_path):
    (folder := tmp_path / "stories" / "old").mkdir(parents=True)
    (folder / "a.TXT").write_bytes(b"One\r\nwrapped.\r\n\r\nTwo.")
    (folder / "b.md").write_text("---\ndate: 2024-03-05\n---\n# Head\n\n**One** [two](x).\nThree.")
    word = docx.Document()
    word.add_heading("Head", 0)
    for text in ("One.", "", "Two."):
        word.add_paragraph(text)
    word.save(folder / "c.docx")
    for name in ("d.docx", "e.jpg", "~$c.docx", ".DS_Store"):
        (folder / name).write_bytes(b"\0junk")
    documents, skipped = read("stories")
    assert documents == [
        Document("old/a.TXT", "One wrapped.\n\nTwo.", "a"),
        Document("old/b.md", "One two.\n\nThree.", "Head", date(2024, 3, 5)),
        Document("old/c.docx", "One.\n\nTwo.", "Head"),
    ]
    assert sum(skipped.values()) == 2


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_wordpress_gives_published_posts_as_prose(read, scheme):
    def item(body, kind="post", status="publish"):
        return f"""<item><title>A &amp;amp; B</title><content:encoded><![CDATA[{body}]]>
        </content:encoded><excerpt:encoded>Not this</excerpt:encoded><wp:post_id>1</wp:post_id>
        <wp:post_date>2024-03-05 10:00:00</wp:post_date><wp:status>{status}</wp:status>
        <wp:post_type>{kind}</wp:post_type></item>"""

    blocks = "<!-- wp:p --><p>One\x0b <b>two</b>.</p><script>x()</script><p>It&#8217;s</p>"
    bare = 'One two.\n\n[caption id="1"]<img src="x"> Photo[/caption]\n\nIt’s'
    export = f"""\n<?xml version="1.0"?><rss xmlns:wp="{scheme}://wordpress.org/export/1.2/"
    xmlns:excerpt="{scheme}://wordpress.org/export/1.2/excerpt/"
    xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>{item(blocks)}{item(bare)}
    {item("x", status="draft")}{item("x", kind="page")}</channel></rss>"""
    documents, skipped = read("site.xml", export.encode())
    assert documents == [Document("1", "One two.\n\nIt’s", "A & B", date(2024, 3, 5))] * 2
    assert sum(skipped.values()) == 2


def test_nitf_gives_its_full_text_once_alone_or_in_an_archive(read, tmp_path):
    expected = [Document("42", "One.\n\nTwo bold.", "Head", date(2001, 2, 3), 1)]
    assert read("a.xml", NITF) == (expected, {})
    (tmp_path / "b.xml").write_bytes(NITF[:-20])
    with tarfile.open(tmp_path / "a.tgz", "w:gz") as archive:
        for name in ("b.xml", "a.xml"):
            archive.add(tmp_path / name, f"01/{name}")
    assert read("a.tgz") == (expected, {"not well-formed XML": 1})


def test_reddit_drops_deleted_posts_and_user_names(read):
    posts = [
        {"id": "a", "title": "T", "selftext": "Ask u/kit &amp; co", "created_utc": 1709640000},
        {"id": "b", "title": "Only a title", "selftext": "", "created_utc": "1709640000"},
        {"id": "c", "title": "T", "selftext": "[removed]"},
    ]
    window = zstandard.ZstdCompressionParameters(window_log=31, compression_level=1)
    packer = zstandard.ZstdCompressor(compression_params=window).compressobj()
    frames = packer.compress(as_lines(*posts[:1])) + packer.flush()
    documents, skipped = read("RS.zst", frames + zstandard.compress(as_lines(*posts[1:])))
    assert documents == [
        Document("a", "Ask someone & co", "T", date(2024, 3, 5)),
        Document("b", "Only a title", "", date(2024, 3, 5)),
    ]
    assert skipped == {"deleted or removed": 1}


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_a_file_cut_short_fails_and_leaves_nothing_behind(read, tmp_path, pack):
    data = pack(as_lines(*({"text": f"Story {n * 7919}"} for n in range(12_000))))
    with pytest.raises(DeskError, match="cut short"):
        read("a.jsonl.packed", data[:-200])
    assert not (tmp_path / "store").exists()


def test_a_canceled_import_leaves_the_store_as_it_was(tmp_path):
    import_records(tmp_path / "store", "first", [STORY])
    before = (tmp_path / "store").read_bytes()

    def records():
        yield STORY
        raise Cancelled

    with pytest.raises(Cancelled):
        import_records(tmp_path / "store", "second", records())
    assert (tmp_path / "store").read_bytes() == before


def test_one_plain_day_first_date_settles_the_whole_column(read):
    documents, _ = read("a.csv", b"text,date\na,05/03/2024\nb,25/03/2024\n")
    assert [each.date for each in documents] == [date(2024, 3, 5), date(2024, 3, 25)]


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        (DocumentFilters(), "abc"),
        (DocumentFilters(word="CRIME"), "a"),
        (DocumentFilters(days=WEEKDAYS), "a"),
        (DocumentFilters(since=date(2024, 3, 9)), "b"),
        (DocumentFilters(until=date(2024, 3, 8)), "a"),
        (DocumentFilters(page=1), "b"),
        (DocumentFilters(min_words=2, max_words=2), "b"),
    ],
)
def test_filters_keep_what_was_asked_for_and_count_the_rest(filters, kept):
    records = [
        Document("a", "A “Crime” wave", date=date(2024, 3, 8), page=2),
        Document("b", "Crimea cybercrime", date=date(2024, 3, 9), page=1),
        Document("c", "Undated"),
    ]
    seen = preview_import(records, filters)
    assert "".join(each.id for each in seen.documents) == kept
    assert seen.account.skipped.counts.total() == 3 - len(kept)


def test_an_import_that_keeps_nothing_says_why(read):
    with pytest.raises(DeskError, match="1: lacks “flood”"):
        read("a.jsonl", as_lines(ROW), filters=DocumentFilters(word="flood"))


def test_real_nitf_and_wordpress_files_are_read(shared):
    seen = preview_import(read_sources([shared / "corpora" / "formats"]), most=100)
    front = seen.documents[0]
    assert (front.page, front.date.strftime("%A")) == (1, "Sunday")
    assert len(set(front.paragraphs)) == len(front.paragraphs)
    assert seen.account.skipped.counts["not published"] == 2
