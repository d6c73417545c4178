"""Both models, on invented articles: the Post writes of fires in January, the Ledger of schools."""

import csv
import gzip
import json
import random
import shutil
import sqlite3
from datetime import date

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.topics.corpus import Document
from desk.topics.informal import jobs
from desk.topics.informal.settings import Settings
from desk.topics.store import TopicStore
from desk.topics.structure.settings import preset
from desk.topics.structure.training import train
from tests.fixtures.make_topics import FOLDER

FIRES = "blaze smoke hose ember ladder flame ash siren engine spark soot alarm heat roof crew"
SCHOOLS = "pupil desk chalk exam lesson tutor recess grade book essay quiz class bell gym dean"
both_models = pytest.mark.parametrize("run", [1, 2], ids=["structure", "informal"])


def articles():
    chance = random.Random(1)
    for n in range(160):
        words, outlet = (FIRES, "Post") if n % 2 else (SCHOOLS, "Ledger")
        lines = [" and the ".join(chance.choices(words.split(), k=12)) + "." for _ in range(3)]
        day = date(2024, 1 if n % 2 else 2, 1 + n // 2 % 28)
        yield Document(f"a{n}", "\n\n".join(lines), f"=Story {n}", day, outlet=outlet)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    path = tmp_path_factory.mktemp("explore") / "topics.sqlite"
    with TopicStore(path, create=True) as store:
        store.add_corpus("Invented", articles())
    train(path, 1, preset("default", topics=4, types=2, iterations=40, gamma=0.2), 1)
    jobs.train(path, 1, Settings(clusters=4, dimensions=16, epochs=20, sample=1.0))
    return path


@pytest.fixture
def store(trained, tmp_path):
    return shutil.copy(trained, tmp_path)


def topics(store, *arguments):
    return CliRunner().invoke(desk, ["topics", *map(str, arguments), "--store", str(store)])


def shown(store, run, *options):
    result = topics(store, "show", "--run", run, "--format", "json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["topics"]


def fires(store, run):
    return next(t for t in shown(store, run) if next(iter(t["weights"])) in FIRES.split())["id"]


@both_models
def test_a_topic_leads_to_its_articles_their_outlet_and_their_month(store, run):
    (topic,) = shown(store, run, "--topic", fires(store, run), "--by", "Outlet")
    assert topic["coherence"] > 0.5 and 0.9 < sum(topic["weights"].values()) < 1.001
    assert [each["source"][:13] for each in topic["articles"]] == ["Post, 2024-01"] * 10
    post, ledger = topic["shares"]["estimates"]
    assert (post["label"], post["documents"]) == ("Post", 80) and post["low"] > ledger["high"]
    (topic,) = shown(store, run, "--topic", topic["id"])
    known = [each for each in topic["shares"]["estimates"] if each["share"] is not None]
    assert known[0]["low"] > known[-1]["high"]


@both_models
def test_edits_reach_the_list_and_the_table_of_documents(store, run, tmp_path):
    before = {each["id"]: each["share"] for each in shown(store, run)}
    topics(store, "edit", "--run", run, "--merge", "1,3", "--rename", 3, "Both", "--hide", 2)
    after = {each["id"]: each for each in shown(store, run, "--documents", tmp_path / "d.csv")}
    assert set(after) == {1, 4} and after[1]["share"] == pytest.approx(before[1] + before[3])
    rows = list(csv.DictReader((tmp_path / "d.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 160 and "1. Both" in rows[0] and len(rows[0]) == 7
    assert (rows[1]["title"], rows[1]["outlet"]) == ("'=Story 1", "Post")
    assert "Hidden: 2" in topics(store, "show", "--run", run).stdout
    topics(store, "edit", "--run", run, "--separate", 1, "--unhide", 2)
    assert {each["id"]: each["share"] for each in shown(store, run)} == before


@both_models
def test_a_guarded_corpus_gives_no_article_and_no_table_of_documents(store, run, tmp_path):
    topics(store, "mark", "distressing")
    assert shown(store, run, "--topic", 1)[0]["articles"] == []
    refused = topics(store, "show", "--run", run, "--documents", tmp_path / "d.csv")
    assert refused.exit_code == 1 and "988" in refused.stderr and not (tmp_path / "d.csv").exists()
    shown(store, run, "--report", tmp_path / "r.html")
    assert "988" in (tmp_path / "r.html").read_text("utf-8")


@both_models
def test_a_distressing_document_is_no_top_article_and_has_no_row(store, run, tmp_path):
    topic = fires(store, run)
    first = shown(store, run, "--topic", topic)[0]["articles"][0]
    db = sqlite3.connect(store, isolation_level=None)
    db.execute("UPDATE documents SET title = 'I want to die' WHERE id = ?", [first["id"]])
    db.close()
    (after,) = shown(store, run, "--topic", topic, "--documents", tmp_path / "d.csv")
    assert first["id"] not in [each["id"] for each in after["articles"]]
    assert len((tmp_path / "d.csv").read_text("utf-8").splitlines()) == 160


def test_the_structure_report_tells_types_and_stability_and_quotes_nothing(store, tmp_path):
    topics(store, "edit", "--run", 1, "--rename", 1, "<b>Mine</b>")
    listed = shown(store, 1, "--stability", "--report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert all(0 <= each["stability"] <= 1 for each in listed)
    assert "A typical document here has 3 paragraphs" in page and "Between seeds it is" in page
    assert "&lt;b&gt;Mine" in page and next(articles()).text[:30] not in page


@both_models
def test_a_format_1_run_gains_its_documents(tmp_path, run):
    store = tmp_path / "topics.sqlite"
    store.write_bytes(gzip.decompress((FOLDER / "topics-format-1.gz").read_bytes()))
    db = sqlite3.connect(store, isolation_level=None)
    db.execute("""REPLACE INTO notes VALUES (2, 'names', '[[1, "Named before"]]')""")
    db.close()
    (topic,) = shown(store, run, "--topic", 1)
    assert topic["articles"] and topic["coherence"] is not None
    assert (topic["name"] == "Named before") is (run == 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "--topic", 9], "has no cluster 9"),
        (["show", "--by", "outlet"], "Add --topic"),
        (["show", "--topic", 1, "--by", "author"], "that it has: outlet"),
        (["edit", "--merge", "1"], "two or more"),
        (["edit", "--rename", 1, "Kept?", "--hide", "0"], "has no cluster 0"),
    ],
)
def test_a_slip_gets_one_clear_message_and_changes_nothing(store, arguments, message):
    before, result = shown(store, 2), topics(store, *arguments)
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr
    assert shown(store, 2) == before
