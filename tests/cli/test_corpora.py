import json

import pytest
from click.testing import CliRunner

from desk.cli.main import desk

STORY = "The ferry number {} is back in the harbor.\n\nAdvertisement"
POST = "I want to kill myself and I have told nobody, says invented post {}.\n\nI want to die."


@pytest.fixture
def topics(tmp_path):
    def run(*arguments, text=STORY):
        rows = [{"text": text.format(n), "publication": "Crier", "tone": "dry"} for n in range(4)]
        (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, rows)))
        source = [str(tmp_path / "news.jsonl")] if arguments[0] == "import" else []
        store = ["--store", str(tmp_path / "topics.sqlite")]
        return CliRunner().invoke(desk, ["topics", *arguments, *source, *store])

    return run


def test_a_corpus_can_be_browsed_and_trimmed(topics):
    topics("import", "--keep-column", "tone")
    assert topics("browse", "--repeated").stdout == "4\t4\tAdvertisement\n"
    listed = json.loads(topics("browse", "--word", "2", "--format", "json").stdout)
    assert (listed["number"], listed["outlet"]) == (3, "Crier")
    trimmed = topics("trim", "--drop", "1,3", "--drop-repeated", "4")
    assert "Dropped 2 documents, and 6 paragraphs in all" in trimmed.stdout
    last = json.loads(topics("browse", "--show", "2", "--format", "json").stdout)
    assert last["text"] == "The ferry number 3 is back in the harbor."
    assert last["extras"] == {"tone": "dry"}


def test_distressing_posts_are_never_printed(topics):
    topics("import", text=POST)
    for arguments in (
        ["import", "--preview"],
        ["import", "--preview", "--format", "json"],
        ["browse"],
        ["browse", "--repeated"],
        ["browse", "--show", "1"],
    ):
        result = topics(*arguments, text=POST)
        assert "I want" not in result.output
        assert "988" in result.stderr
