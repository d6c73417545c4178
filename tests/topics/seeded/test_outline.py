"""An outline comes from the nearest articles, or says why there is none."""

import csv
import sqlite3
import subprocess
import sys

import pytest
from click.testing import CliRunner

from desk.cli.topics import topics
from desk.topics.seeded.outline import NO_CORPUS, Outliner
from desk.topics.store import TopicStore
from tests.topics.seeded.stories import APPEAL, CHARGES, ROBBERY, SUSPECT, TRIAL, story_store


@pytest.fixture
def path(tmp_path):
    return story_store(tmp_path)


def desk(path, *arguments):
    return CliRunner().invoke(topics, [*map(str, arguments), "--store", str(path)])


def steps(outliner, lede):
    return [step.name for step in outliner.outline(lede)[0].steps]


def test_different_reports_get_the_outlines_of_their_own_nearest_articles(path):
    outliner = Outliner(path)
    assert steps(outliner, "Two women robbed a store.") == ["The suspect", "The appeal for tips"]
    assert steps(outliner, "A clerk embezzled pension funds.") == ["The charges"]


@pytest.mark.parametrize("text", ["zzz qqq", "", "Beat eggs with sugar, then store the cake."])
def test_with_no_near_articles_it_says_so(path, text):
    outline, _ = Outliner(path).outline(text)
    assert (list(outline.steps), outline.why_none.startswith("Too few articles")) == ([], True)


def test_it_names_what_a_story_lacks_and_copies_no_example(path):
    outline, model = Outliner(path).outline(ROBBERY)
    (lacking,) = outline.lacking(model.names_for(["The gunman grabbed the cash and fled."]))
    assert (lacking.name, lacking.articles, lacking.examples[0].text) == (
        "The appeal for tips",
        5,
        APPEAL,
    )
    assert outline.as_text() == "1. [Lede]\n2. [The suspect]\n3. [The appeal for tips]"


def test_a_distressing_article_gives_no_example(path):
    with sqlite3.connect(path) as db:
        db.execute("UPDATE documents SET title = 'I want to die' WHERE number = 0")
    outline, _ = Outliner(path).outline(ROBBERY)
    assert {each.title for step in outline.steps for each in step.examples} == {
        "Story 2",
        "Story 4",
    }


def test_with_no_corpus_a_story_is_still_tagged(tmp_path):
    outline, model = Outliner(tmp_path / "none.sqlite").outline(ROBBERY)
    assert (outline.why_none, model.names_for([CHARGES])) == (NO_CORPUS, ["The charges"])
    assert not (tmp_path / "none.sqlite").exists()


def test_an_outline_loads_no_model_library(path):
    script = (
        "import sys, pathlib; from desk.topics.seeded.outline import Outliner;"
        f"assert Outliner(pathlib.Path({str(path)!r})).outline({ROBBERY!r})[0].steps;"
        "print({'numba', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_type_is_seeded_and_corrected_on_the_command_line(path, tmp_path):
    assert desk(path, "seed", "The getaway", "--words", "van sped").exit_code == 0
    assert desk(path, "move", "d0", 3, "getaway").exit_code == 0
    assert "The getaway" in desk(path, "types", "--csv", tmp_path / "all.csv").output
    rows = csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines())
    assert {row["Type"] for row in rows if row["Text"] == SUSPECT} == {"The getaway"}
    assert "2. The getaway, in 5 of them. Yours lacks it." in desk(path, "outline", ROBBERY).output
    assert "getaway" not in desk(path, "seed", "--reset").output
    assert "lacks" not in desk(path, "outline", TRIAL, CHARGES).output


def test_a_guarded_corpus_gives_no_paragraph_to_keep_or_export(path, tmp_path):
    with TopicStore(path) as store:
        store.mark_corpus(1, True)
    assert "distressing" in str(desk(path, "move", "d0", 3, "victim").exception)
    assert desk(path, "types", "--csv", tmp_path / "all.csv").exit_code != 0
    assert not (tmp_path / "all.csv").exists()
