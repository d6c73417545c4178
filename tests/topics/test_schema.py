"""Every release opens the topics stores of every format so far, whole."""

import gzip
import json

import pytest

from desk.topics.corpus import Document
from desk.topics.schema import FORMAT
from desk.topics.store import TopicStore
from tests.fixtures.make_topics import ARTICLES, FOLDER, summary, topics


def unpacked(file, folder):
    (folder / "topics.sqlite").write_bytes(gzip.decompress(file.read_bytes()))
    return folder / "topics.sqlite"


@pytest.mark.parametrize("number", range(1, len(FORMAT.migrations) + 1))
def test_every_run_opens_as_it_was_left(tmp_path, number):
    file = FOLDER / f"topics-format-{number}.gz"
    assert summary(unpacked(file, tmp_path)) == json.loads(file.with_suffix(".json").read_bytes())


def test_a_format_1_store_is_backed_up_keeps_its_dates_and_takes_outlets(tmp_path):
    path = unpacked(FOLDER / "topics-format-1.gz", tmp_path)
    new = Document("a", "Text.", outlet="Alder Post", extras={"Desk": "Night"})
    with TopicStore(path) as store:
        assert sum(map(bool, store.dates(1))) == ARTICLES
        assert store.groups(1) == {}
        assert list(store.documents(store.add_corpus("New", [new]).id)) == [new]
    assert (tmp_path / "topics.sqlite.format-1.backup").is_file()


def test_a_real_format_1_store_gives_the_types_that_it_gave(tmp_path, shared):
    path = unpacked(shared / "format-1" / "topics.sqlite.gz", tmp_path)
    run = json.loads(topics(path, "structure", "--run", 1, "--format", "json"))
    expected = json.loads((shared / "format-1" / "expected.json").read_bytes())["types"]
    assert run["documents"] == expected
