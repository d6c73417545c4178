"""Every text here is invented."""

import gzip
import json
import sqlite3

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.errors import DeskError, no_progress
from desk.topics.care import WITHHELD, assess, is_distressing, notice_for
from desk.topics.corpus import Assessment, Corpus, Document
from desk.topics.sample import sample_documents
from desk.topics.seeded.outline import Outliner
from desk.topics.store import TopicStore
from desk.topics.structure.results import Results
from tests.fixtures.make_topics import FOLDER
from tests.topics.stores import trained_store

POST = "I can’t sleep and I want to die.\n\nNobody at my school would notice, I think."
NEWS = list(sample_documents(300))


def posts(text, count):
    return [Document(f"post-{n}", text) for n in range(count)]


def marked_store(folder):
    path = trained_store(folder)
    with TopicStore(path) as store:
        store.mark_corpus(1, True)
    return path


def results_of(path):
    with TopicStore(path) as store:
        return Results(path, store.run(1))


@pytest.mark.parametrize(
    ("text", "distressing"),
    [
        (POST, True),
        ("I’ve been so DEPRESSED lately", True),
        ("Ya no puedo más, quiero morir.", True),
        ("Is suicide ever the answer?", True),
        ("A suicide bomber struck the market, the army said.", False),
        ("The fire was 12 kms from the town.", False),
        ("A man was killed Monday in a shooting, police said.", False),
    ],
)
def test_a_document_is_judged_by_its_own_words(text, distressing):
    assert is_distressing(Document("1", text)) is distressing


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        (NEWS, Assessment.ORDINARY),
        (NEWS + posts(POST, 1), Assessment.ORDINARY),
        (NEWS + posts(POST, 3), Assessment.DISTRESSING),
        (posts("I went to the park with my dog.", 30) + posts(POST, 1), Assessment.DISTRESSING),
        (posts("I went to the park with my dog.", 30), Assessment.ORDINARY),
        (posts(POST, 1), Assessment.DISTRESSING),
        (posts("Der Stadtrat hat am Montag einen Haushalt beschlossen.", 9), Assessment.UNREADABLE),
    ],
)
def test_a_corpus_is_judged_as_a_whole(documents, expected):
    assert assess(documents) is expected


@pytest.mark.parametrize(
    ("assessment", "marked", "needs_care"),
    [
        (Assessment.NOT_YET, None, True),
        (Assessment.NOT_YET, False, True),
        (Assessment.UNREADABLE, None, True),
        (Assessment.UNREADABLE, False, False),
        (Assessment.DISTRESSING, False, True),
        (Assessment.ORDINARY, True, True),
        (Assessment.ORDINARY, None, False),
    ],
)
def test_only_text_that_was_read_or_vouched_for_goes_unguarded(assessment, marked, needs_care):
    corpus = Corpus(1, "Any", 1, 1, 1, "", assessment, marked)
    assert corpus.needs_care is needs_care
    assert ("988" in notice_for(corpus)) is needs_care


def test_a_trimmed_copy_of_a_distressing_corpus_keeps_its_safeguards(tmp_path):
    with TopicStore(tmp_path / "topics.sqlite", create=True) as store:
        whole = store.add_corpus("Forum", NEWS[:5] + posts(POST, 5))
        assert store.add_corpus("Trimmed", NEWS[:5], like=whole).needs_care


@pytest.mark.parametrize(
    ("chosen", "needs_care"), [("crime-coverage", False), ("suicide-risk-factors", True)]
)
def test_a_format_1_corpus_is_guarded_until_read_and_keeps_what_was_asked_for(
    tmp_path, chosen, needs_care
):
    path = tmp_path / "topics.sqlite"
    path.write_bytes(gzip.decompress((FOLDER / "topics-format-1.gz").read_bytes()))
    old = sqlite3.connect(path, isolation_level=None)
    choice = ("informal label set of corpus 1", json.dumps(chosen))
    old.execute("REPLACE INTO preferences VALUES (?, ?)", choice)
    old.close()
    with pytest.raises(DeskError, match="not exported"):
        next(results_of(path).paragraph_rows(no_progress))
    with TopicStore(path) as store:
        assert store.assessed(1).needs_care is needs_care


def test_story_structure_lists_no_title_and_offers_no_example_from_a_guarded_corpus(tmp_path):
    path = marked_store(tmp_path)
    assert results_of(path).find("", 2) == [(0, "Document 1"), (1, "Document 2")]
    outline, _ = Outliner(path).outline("Two masked men robbed a store and took cash.")
    assert "not used as a model" in outline.why_none
    assert not outline.steps


def test_one_distressing_document_is_withheld_from_an_ordinary_corpus(tmp_path):
    path = trained_store(tmp_path)
    with sqlite3.connect(path) as db:
        db.execute("UPDATE documents SET title = 'I want to die' WHERE number = 0")
    db.close()
    rows = list(results_of(path).paragraph_rows(no_progress))
    assert {(row[1], row[-1]) for row in rows if row[0] == "sample-1"} == {("", WITHHELD)}
    assert rows[-1][-1] == NEWS[239].paragraphs[-1]


def test_the_commands_give_the_notice_and_print_no_post(tmp_path):
    path = trained_store(tmp_path)
    (post := tmp_path / "post.txt").write_text(POST, "utf-8")
    tagged = CliRunner().invoke(desk, ["topics", "tag", str(post), "--store", str(path)])
    assert "988" in tagged.stderr and tagged.stdout.count(WITHHELD) == 2
    command = ["topics", "structure", "--run", "1", "--store", str(marked_store(tmp_path))]
    assert "988" in CliRunner().invoke(desk, command).stderr
