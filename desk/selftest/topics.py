"""Corpus readers and both models. The sample corpus is written to a plan, which they must find."""

import time
from collections import Counter
from functools import partial
from pathlib import Path

from desk.selftest import made_up
from desk.selftest.trial import Check, Trial, expect, expect_equal, expect_words
from desk.topics.care import is_distressing
from desk.topics.corpus import Document
from desk.topics.informal import jobs
from desk.topics.informal.settings import EXTRAS, Settings
from desk.topics.runner import Job, Work
from desk.topics.sample import NAME, sample_documents
from desk.topics.seeded.outline import Outliner
from desk.topics.store import TopicStore
from desk.topics.structure.settings import preset
from desk.topics.structure.speech import part_of_speech
from desk.topics.structure.training import train

_ARTICLES = 240
_PATIENCE_SECONDS = 900


def corpus_store(trial: Trial) -> Path:
    """The checks' one topic store, so that the window can show the runs made here."""
    path = trial.common / "topics.sqlite"
    if not path.exists():
        with TopicStore(path, create=True) as store:
            store.add_corpus(NAME, sample_documents(_ARTICLES))
    return path


def _in_child(work: Work) -> int:
    job, updates, deadline = Job(work), 0, time.monotonic() + _PATIENCE_SECONDS
    while not job.finished and time.monotonic() < deadline:
        updates += len(job.poll(1))
    job.cancel()
    run_id = int(job.result())
    expect(updates, "The child process reported no progress.")
    return run_id


def _readers(trial: Trial) -> None:
    path = trial.folder / "corpora.sqlite"
    for source in made_up.dated_sources(trial.folder / "dated"):
        trial.desk("topics", "import", source, "--store", path)
        with TopicStore(path) as store:
            found = [(d.title, d.date, d.paragraphs) for d in store.documents(store.corpus().id)]
        expect_equal(source.name, found, [(made_up.TITLE, made_up.DAY, made_up.PARAGRAPHS)])
    trial.desk("topics", "import", made_up.prose_folder(trial.folder / "prose"), "--store", path)
    with TopicStore(path) as store:
        stories = [each.paragraphs for each in store.documents(store.corpus().id)]
    expect_equal("A folder of text and Word files", stories, [made_up.PARAGRAPHS] * 2)
    trial.desk("topics", "trim", "--drop", 1, "--drop-line", made_up.PARAGRAPHS[1], "--store", path)
    with TopicStore(path) as store:
        left = [each.text for each in store.documents(store.corpus().id)]
    expect_equal("What a trim leaves", left, made_up.PARAGRAPHS[:1])


def _structure(trial: Trial) -> None:
    path = corpus_store(trial)
    run_id = _in_child(partial(train, path, 1, preset("default", iterations=60), 1))
    saved = ("--store", path, "--run", run_id, "--format", "json")
    (run,) = trial.records("topics", "structure", *saved)
    articles = [each["types"] for each in run["documents"]]
    expect_equal("The articles typed", len(articles), _ARTICLES)
    lede, first = Counter(types[0] for types in articles).most_common(1)[0]
    later = sum(types[1:].count(lede) for types in articles)
    expect(
        first > 0.8 * _ARTICLES and later < 0.5 * _ARTICLES,
        f"Ledes got no type of their own: the nearest opens {first} articles, and recurs {later}.",
    )
    unseen = trial.folder / "unseen.txt"
    unseen.write_text(list(sample_documents(_ARTICLES + 1))[-1].text, "utf-8")
    (tagged,) = trial.records("topics", "tag", unseen, *saved)
    expect_equal("The type of a new article's lede", tagged["types"][0], lede)
    expect_equal("The part of speech of “said”", part_of_speech("said"), "Verb")


def _informal(trial: Trial) -> None:
    path, report = corpus_store(trial), trial.folder / "report.html"
    run_id = _in_child(partial(jobs.train, path, 1, Settings(clusters=20), EXTRAS))
    saved = ("--store", path, "--run", run_id, "--format", "json")
    (run,) = trial.records("topics", "informal", *saved, "--nearest", "monday", "--report", report)
    expect_equal("The number of clusters", len(run["topics"]), 20)
    nearest = " ".join(each["word"] for each in run["nearest"]["monday"])
    expect_words("What is nearest to “monday”", nearest, "tuesday", "wednesday")
    cluster_of = {word: topic["id"] for topic in run["topics"] for word in topic["words"]}
    expect(cluster_of["teachers"] != cluster_of["blaze"], "Schools and fires share a cluster.")
    expect(all(topic["map"] for topic in run["topics"]), "A cluster has no place on the map.")
    expect(run["curve"][0]["error"] > run["curve"][-1]["error"], "The error does not fall with k.")
    expect(run["peers"]["LDA"]["coherence"] > 0, "LDA's topics are no better than chance.")
    expect_words("The report", report.read_text("utf-8"), NAME, "teachers")


def _documents(trial: Trial) -> None:
    path, table, report = trial.folder / "t.sqlite", trial.folder / "t.csv", trial.folder / "r.html"
    with TopicStore(path, create=True) as store:
        store.add_corpus(NAME, sample_documents(_ARTICLES))
    run_id = train(path, 1, preset("default", iterations=40, gamma=0.5, learn_gamma=False), 1)
    show = ("topics", "show", "--store", path, "--run", run_id, "--format", "json")
    trial.desk("topics", "edit", "--store", path, "--merge", "1,2", "--rename", 1, "Merged")
    (run,) = trial.records(*show, "--topic", 2, "--documents", table, "--report", report)
    expect_equal("The merged topic's articles", len(run["topics"][0]["articles"]), 10)
    week = run["topics"][0]["shares"]["estimates"][1]
    expect(week["low"] <= week["share"] < week["high"], "A share lies outside its interval.")
    expect_words("The table of documents", table.read_text("utf-8"), "1. Merged", "sample-240")
    expect_words("The report", report.read_text("utf-8"), "A typical document", "Merged")
    trial.desk("topics", "mark", "distressing", "--store", path)
    (run,) = trial.records(*show, "--topic", 1)
    expect_equal("A distressing corpus's articles", run["topics"][0]["articles"], [])
    expect(is_distressing(Document("", "I want to die.")), "A distressing post went unnoticed.")


def _seeded(trial: Trial) -> None:
    path, table = trial.folder / "t.sqlite", trial.folder / "t.csv"
    with TopicStore(path, create=True) as store:
        store.add_corpus(NAME, articles := list(sample_documents(_ARTICLES)))
    trial.desk("topics", "seed", "The weather", "--words", "rain wind", "--store", path)
    trial.desk("topics", "move", "sample-1", 1, "weather", "--store", path)
    trial.desk("topics", "types", "--csv", table, "--store", path)
    expect_words("The typed paragraphs", table.read_text("utf-8"), "sample-1,1,The weather")
    outliner = Outliner(path)
    outline, model = outliner.outline(articles[0].text)
    expect(outline.steps, f"A robbery got no outline. {outline.why_none}")
    expect(not outliner.outline("zzz qqq")[0].steps, "Nonsense got an outline.")
    tagged = model.names_for(["He pleaded not guilty to two felony counts."])
    expect_equal("The type of a paragraph about a plea", tagged, ["The charges"])


CHECKS = [
    Check("corpora", "Every corpus reader", _readers),
    Check("structure", "Story structure, in a child process", _structure),
    Check("seeded", "Seeded types, and a story's outline", _seeded),
    Check("informal", "Informal topics, in a child process", _informal),
    Check("topic-documents", "From a topic to its documents, and the safeguards", _documents),
]
