import json

import pytest

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.sources.source import UNDECODABLE
from tests.topics.sources.invented import DAY, TEXTS, as_page


def as_lines(*rows):
    return "\n".join(map(json.dumps, rows))


def test_markup_in_a_cell_is_removed_and_other_angle_brackets_stay(read):
    cells = ["<p>It&#8217;s <b>one</b>.</p><p>Two.</p>", "A<br><br>B", "3 < 4 at R&D <laughs>"]
    documents, _ = read("a.jsonl", as_lines(*({"text": c} for c in [*cells, as_page()])))
    assert [d.text for d in documents] == ["It’s one.\n\nTwo.", "A\n\nB", cells[2], TEXTS[0]]


def test_wordpresss_json_gives_published_posts(read):
    post = {
        "id": 7,
        "date": "2025-11-04T23:00:00",
        "status": "publish",
        "link": "https://example.com/7",
        "title": {"rendered": "Fish &#038; chips"},
        "content": {"rendered": "<p>One.</p>\n<p>Two.</p>", "protected": False},
        "excerpt": {"rendered": "<p>One…</p>"},
    }
    expected = Document("7", "One.\n\nTwo.", "Fish & chips", DAY, url="https://example.com/7")
    found = read("posts.json", json.dumps([post, post | {"status": "draft"}]))
    assert found == ([expected], {"not published": 1})


@pytest.mark.parametrize(
    "header",
    [
        "Category\tText\nd\tstring\nclass\tinclude=True",
        "Category\tText\nd\ts\n\t",
        "cD#Category\tmS#Text",
    ],
)
def test_oranges_rows_of_types_and_roles_are_no_documents(read, header):
    documents, skipped = read("a.tab", f'{header}\nnews\t"Yes," she said.\n')
    assert ([(d.section, d.text) for d in documents], skipped) == (
        [("news", '"Yes," she said.')],
        {},
    )


def test_outlet_and_section_are_found_and_other_columns_are_kept_when_chosen(read):
    data = "Publication,Section,Tone,Byline,Text\nCrier,Harbor,warm,A. Reporter,Hello\n"
    (document,), _ = read("a.csv", data, keep=("tone",))
    assert (document.outlet, document.section) == ("Crier", "Harbor")
    assert document.extras == {"Tone": "warm"}


@pytest.mark.parametrize("column", ["author", "User Name", "screen_name", "by", "author_fullname"])
def test_a_column_of_user_names_cannot_be_kept_in_any_role(read, column):
    for picks in ({"keep": (column,)}, {"id": column}, {"section": column}):
        with pytest.raises(DeskError, match="user names"):
            read("a.jsonl", as_lines({column: "gull_9", "text": "Hello"}), **picks)


def test_a_users_name_does_not_come_in_by_an_address_or_a_profile(read):
    post = {"id": "a", "selftext": "Hello", "subreddit": "u_gull_9", "permalink": "/user/gull_9/a"}
    note = {"id": "b", "text": "Hello", "url": "https://example.com/@gull_9/1"}
    for row, keep in ((post, ("permalink",)), (note, ())):
        assert "gull_9" not in repr(read("a.jsonl", as_lines(row), keep=keep))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Паром снова ходит", "cp1251"),
        ("フェリーが再開した", "shift_jis"),
        ("渡轮恢复运行了", "gbk"),
        ("페리 운항 재개", "euc_kr"),
        ("Το πλοίο επέστρεψε", "cp1253"),
    ],
)
def test_text_in_another_encoding_is_never_garbled(read, tmp_path, text, encoding):
    (tmp_path / "all").mkdir()
    (tmp_path / "all/a.txt").write_bytes(text.encode(encoding))
    (tmp_path / "all/b.csv").write_bytes(f"id,text\n1,{text}\n".encode(encoding))
    documents, skipped = read("all")
    assert (documents, sum(skipped.values())) == ([], 2)


def test_western_accents_are_read_from_an_old_windows_file(read):
    text = "“¿Qué?” dijo Peña… à São João, «ÉTÉ» ½° créée"
    assert read("a.txt", text.encode("cp1252"))[0][0].text == text


def test_a_damaged_byte_loses_only_its_own_row(read):
    documents, skipped = read("a.csv", "id,text\n1,Peña’s café\n".encode() + b"2,caf\xe9\n")
    assert ([d.text for d in documents], skipped) == (["Peña’s café"], {UNDECODABLE: 1})
