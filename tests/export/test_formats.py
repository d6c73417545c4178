import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from lxml import etree

from desk.drafting.card import Card
from desk.export.formats import FORMATS, rendered
from desk.export.gate import Outgoing
from desk.export.publication import publication_of
from desk.export.send import export_file
from desk.newsroom.pieces.statuses import approved_ids
from tests.export import readers
from tests.export.readers import READERS
from tests.newsroom.desks import DISCREET, ED, MINOR, TRUE, TWO, approve, elsewhere

CARD = Card("Westlake", "700 block of South Example Street", "June 3, 2019", "Battery", "Fists")
SHEETS = {"cards": readers.sheet, "indesign": readers.indesign_sheet}
TYPED = [
    '=HYPERLINK("#A1","a sum") was sprayed on the wall.',
    "+1 victim",
    "- so far",
    "@witness posted it",
    "<b>Bold</b> & <script>alert(1)</script> &amp; &#60; <!-- a note --> ]]>",
    "[gallery ids=1] ![a](b) [text](page) [1]: note {{ name }} {% raw %}",
    "# 5 was *not* _the_ `one` ~~that~~ a|b \\ $400",
    "1. First, 2) second",
    '> He said “no,” and "no", it\'s\ttabbed; so.',
    "===",
    "😀 👩🏽‍🚒 café 中文 שלום",
]


def written(form, *texts, card=CARD):
    ledes = [
        Outgoing(text, card, f"{number:09}", number, datetime(2019, 6, 10, 9, 30))
        for number, text in enumerate(texts, 1)
    ]
    return rendered(publication_of(ledes), form)


def test_every_format_has_an_independent_reader():
    assert READERS.keys() == FORMATS.keys()


@pytest.mark.parametrize("form", sorted(FORMATS.keys() - SHEETS.keys()))
def test_what_people_type_comes_back_as_the_same_text(form):
    ledes = READERS[form](written(form, *TYPED, "\n".join(TYPED)))
    assert [lines[-1] for lines in ledes[:-1]] == TYPED
    assert ledes[-1][-len(TYPED) :] == TYPED


@pytest.mark.parametrize("form", SHEETS)
def test_a_sheet_has_one_line_a_card_and_no_formula(form):
    content = written(form, *TYPED, " \t=1+1", "One.\r\n\r\nTwo.\u2028Three.")
    guard = "\u200b" if form == "indesign" else "'"  # InDesign would print an apostrophe
    expected = [
        *(guard + text for text in TYPED[:4]),
        *(text.replace("\t", " ") for text in TYPED[4:-2]),
        *(f"{guard}===", TYPED[-1], f"{guard}=1+1", "One. Two. Three."),
    ]
    assert [row["Description"] for row in SHEETS[form](content)] == expected


@pytest.mark.parametrize("form", FORMATS)
def test_a_cards_fields_stay_text_too(form):
    label = "=<i>A</i> & [b] *c*"
    (lines,) = READERS[form](written(form, TRUE, card=Card(*[label] * 5)))
    assert "\n".join(lines).count(label) >= 5
    assert form not in SHEETS or not any(cell.startswith("=") for cell in lines)


@pytest.mark.parametrize("form", FORMATS)
def test_control_characters_from_a_paste_break_no_format(form):
    (lines,) = READERS[form](written(form, "One\x00two\x0bthree\ufffefour\ud83dfive."))
    assert lines[-1] == "One two three four five."


@pytest.mark.parametrize("form", FORMATS)
def test_a_protected_report_leaks_nothing(newsroom, tmp_path, form):
    secret = {
        "DR_NO": "190277777",
        "DATE OCC": "06/01/2019",
        "TIME OCC": "2147",
        "Premis Cd": "721",
    }
    store, out = newsroom(MINOR | secret, elsewhere(2)), tmp_path / "out"
    approve(store, DISCREET, "190277777")
    approve(store, TRUE, TWO)
    export_file(store, ED, approved_ids(store), form, out)
    open_lede, protected = READERS[form](out.read_bytes())  # last in its week, though it was first
    assert (open_lede[-1], protected[-1]) == (TRUE, DISCREET)
    assert "week of June 3, 2019" in " ".join(protected)
    assert "15" not in " ".join(protected)
    whole = out.read_bytes().decode("utf-16" if form == "indesign" else "utf-8", "ignore")
    if form == "docx":
        with zipfile.ZipFile(out) as archive:
            whole = (archive.read("word/document.xml") + archive.read("docProps/core.xml")).decode()
    for word in ("190277777", "June 1", "2019-06-01", "9:47 p", "example", "school", "hispanic"):
        assert word.lower() not in whole.lower()


def test_json_names_the_report_and_the_card():
    (item,) = json.loads(written("json", TRUE))
    released = {"id": "000000001", "lede": TRUE, "protected": False, "card": CARD._asdict()}
    added = {"headline": None, "story": [], "kind": "lede", "writers": [], "corrected": False}
    assert item == released | added


def test_the_card_sheet_has_the_columns_of_the_newsrooms_own(shared):
    theirs = readers.sheet(next(shared.rglob("card-sheet.csv")).read_bytes())
    assert list(readers.sheet(written("cards", TRUE))[0]) == list(theirs[0])


def test_wordpress_posts_are_dated_drafts_by_an_author_whom_the_file_lists():
    rss = etree.fromstring(written("wordpress", TRUE, TRUE))

    def values(path):
        return rss.xpath(f"channel/{path}/text()", namespaces=rss.nsmap)

    assert values("wp:wxr_version") == ["1.2"]
    assert values("item/wp:status") == ["draft"] * 2
    assert values("item/wp:post_date") == ["2019-06-10 09:30:00"] * 2
    assert values("item/dc:creator") == values("wp:author/wp:author_login") * 2 != []


@pytest.mark.parametrize("form", sorted(FORMATS.keys() - SHEETS.keys() - {"json"}))
def test_readers_are_not_told_what_the_report_lacks_or_how_the_desk_works(form):
    card = CARD._replace(location="Withheld", weapon="Not given")
    content = written(form, TRUE, card=card)
    (lines,) = READERS[form](content)
    assert lines[0] == "Battery in Westlake"
    assert not any(word in " ".join(lines) for word in ("Withheld", "Not given", "Weapon"))
    assert b"Approved" not in content


def test_a_word_document_is_dated_now_and_is_not_in_compatibility_mode():
    with zipfile.ZipFile(io.BytesIO(written("docx", TRUE))) as archive:
        about, settings = (
            etree.fromstring(archive.read(name))
            for name in ("docProps/core.xml", "word/settings.xml")
        )
    for name in ("created", "modified"):
        dated = datetime.fromisoformat(about.findtext(f"{{*}}{name}"))
        assert abs(datetime.now(UTC) - dated) < timedelta(hours=1)
    modes = settings.xpath(
        "//w:compatSetting[@w:name='compatibilityMode']/@w:val", namespaces=settings.nsmap
    )
    assert modes == ["15"]


def test_the_wordpress_file_uses_only_what_wordpress_itself_writes(shared):
    def shape(content):
        # That copy spells WordPress's own namespaces with https.
        rss = etree.fromstring(content.replace(b"https://wordpress.org", b"http://wordpress.org"))
        return {(each.getparent().tag, each.tag) for each in rss.iterdescendants(etree.Element)}

    theirs = (shared / "corpora/formats/wordpress-export.xml").read_bytes()
    assert shape(written("wordpress", TRUE)) <= shape(theirs)
