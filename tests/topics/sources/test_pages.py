import plistlib
import quopri
import socket

import pytest

from desk.topics.corpus import Document
from desk.topics.sources.source import UNDECODABLE
from tests.topics.sources.invented import BODIES, DAY, TEXTS, TITLES, as_page

CHROME = (
    b'From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
    b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n%s\r\n--b--\r\n"
)
SAFARI = {"WebMainResource": {"WebResourceData": as_page().encode()}}
SAVED = {
    "a.html": as_page().encode(),
    "old.htm": as_page("iso-8859-1").encode("cp1252"),
    "no suffix": as_page("iso-8859-1").encode(),
    "a.mhtml": CHROME % quopri.encodestring(as_page().encode()),
    "a.webarchive": plistlib.dumps(SAFARI, fmt=plistlib.FMT_BINARY),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_page_gives_its_article_and_opens_no_connection(read, monkeypatch, name):
    tried = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *asked: tried.append(asked) or [])
    source = ("Gull Point Crier", "Harbor", "https://example.com/ferry")
    expected = Document(name, TEXTS[0], TITLES[0], DAY, None, *source)
    assert read(name, SAVED[name]) == ([expected], {})
    assert not tried


def test_a_page_is_read_in_the_encoding_that_it_declares(read):
    body = ["Паром снова ходит на остров, и жители очень этому рады." * 3]
    assert read("a.html", as_page("windows-1251", body).encode("cp1251"))[0][0].paragraphs == body


def test_a_damaged_byte_loses_the_page_only_if_it_is_in_the_article(read):
    page = as_page().encode()
    assert read("a.html", page.replace(b"Sports", b"Sp\xffrts"))[0][0].paragraphs == BODIES[0]
    assert read("a.html", page.replace(b"Riders", b"R\xffders")) == ([], {UNDECODABLE: 1})


def test_a_page_that_a_script_fills_in_is_skipped_with_the_cause(read):
    documents, skipped = read("a.html", "<html><body><div id=app></div><script>go()</script>")
    assert not documents
    assert "no article" in next(iter(skipped))


def test_a_line_end_in_the_pages_source_ends_no_paragraph(read):
    page = as_page(body=[each.replace(", ", ",\n") for each in BODIES[0]])
    assert read("a.html", page.replace("p>", "div>"))[0][0].paragraphs == BODIES[0]


def test_a_news_brief_keeps_its_paragraphs_and_loses_its_menu(read):
    brief = ["The pier is shut.", "It opens on Friday."]
    page = f"<html><body><nav>Home</nav><article><p>{'</p><p>'.join(brief)}</p></article></body>"
    assert read("a.html", page)[0][0].paragraphs == brief
