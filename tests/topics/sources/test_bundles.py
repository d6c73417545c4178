import pytest

from desk.errors import DeskError
from desk.formats import packed
from tests.topics.sources.invented import BODIES, TEXTS, as_page, as_pdf, as_word, as_zip

FILES = {
    "ferry.html": as_page(),
    "ferry_files/advert.html": as_page(body=["Buy our boats, the best boats in the world."]),
    "more/a.pdf": as_pdf(BODIES[0], lines_on_a_page=7),
    "more/b.csv": "text\nHello\n",
    "more/c.zip": as_zip({"../../d.docx": b"", "d.docx": as_word(BODIES[1])}),
    "more/cut.docx": as_word(BODIES[1])[:900],
    "more/photo.jpg": b"\xff\xd8",
    "__MACOSX/._ferry.html": b"\0\5",
}


@pytest.mark.parametrize("source", ["folder", "all.zip"])
def test_a_mixed_folder_or_zip_gives_all_that_can_be_read(read, tmp_path, source):
    (tmp_path / "all.zip").write_bytes(as_zip(FILES))
    for name, data in FILES.items():
        (path := tmp_path / "folder" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    documents, skipped = read(source)
    assert {each.id: each.text for each in documents} == {
        "ferry.html": TEXTS[0],
        "more/a.pdf": TEXTS[0],
        "more/b.csv#2": "Hello",
        "more/c.zip/d.docx": TEXTS[1],
    }
    assert skipped == {
        "the file is damaged or cut short. Download or copy it again": 1,
        "not a kind of file that holds articles": 1,
    }


def test_a_zip_that_would_fill_the_disk_is_refused_unopened(read):
    with pytest.raises(DeskError, match="unpacks to more than the limit"):
        read("a.zip", as_zip({"a.txt": b"a" * 51_000_000}))


def test_zips_within_zips_are_followed_only_so_far(read):
    data = b"Hello"
    for name in ("a.txt", "b.zip", "c.zip"):
        data = as_zip({name: data})
    documents, skipped = read("d.zip", data)
    assert not documents
    assert "too many archives" in next(iter(skipped))


def test_zips_within_a_zip_share_one_limit(read, monkeypatch):
    monkeypatch.setattr(packed, "FREE_BYTES", 2_000_000)
    inner = as_zip({"a.txt": b"a" * 1_500_000})
    with pytest.raises(DeskError, match=r"all\.zip unpacks to more than the limit"):
        read("all.zip", as_zip({f"{number}.zip": inner for number in range(4)}))
