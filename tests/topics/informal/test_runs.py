import csv
import re
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from gensim.models import Word2Vec

from desk.errors import DeskError
from desk.topics.explore.edits import edit
from desk.topics.informal import jobs, saved
from desk.topics.informal.exports import (
    categories_table,
    counterparts_table,
    methods_table,
    write_tables,
)
from desk.topics.informal.label_sets import CRIME_COVERAGE, RISK_FACTORS
from desk.topics.informal.report import write_report
from desk.topics.informal.settings import EXTRAS
from desk.topics.runner import Job
from desk.topics.store import TopicStore
from tests.topics.informal.forum import HOBBIES, QUICK, THEMES, fitted, make_run, posts, topic_with


@pytest.fixture
def store(tmp_path):
    make_run(tmp_path / "topics.sqlite")
    with TopicStore(tmp_path / "topics.sqlite") as opened:
        yield opened


def labels_of(store, run_id, word):
    results = saved.load_results(store, run_id, HOBBIES)
    return results.labels_text(topic_with(results.topics, word))


def decide(store, run_id, word, key, applies):
    results = saved.load_results(store, run_id, HOBBIES)
    saved.decide(store, results, topic_with(results.topics, word).id, key, applies)


def test_a_run_opens_again_as_it_was_without_its_extras(store):
    results = saved.load_results(store, 1)
    assert np.array_equal(results.space.vectors, fitted().space_.vectors)
    assert [t.words for t in results.topics] == [t.words for t in fitted().topics_]
    assert (results.stability, results.curve, results.points) == (None, None, None)
    assert "gensim" in results.run.versions


def test_another_k_needs_no_training_and_keeps_the_extras(store, monkeypatch):
    jobs.add_extras(store.path, 1, EXTRAS)
    monkeypatch.delattr(Word2Vec, "train")
    results = saved.load_results(store, jobs.recluster(store.path, 1, 9))
    assert len(results.topics) == len(results.stability) == len(results.points) == 9
    assert results.curve == saved.load_results(store, 1).curve
    assert np.array_equal(results.space.vectors, fitted().space_.vectors)
    assert len(saved.load_results(store, 1).topics) == 6


def test_names_and_decisions_carry_over_to_a_rerun_and_suggestions_stay_suggestions(store):
    decide(store, 1, "guitar", "strings", True)
    decide(store, 1, "pizza", "cooking", False)
    first = saved.load_results(store, 1)
    edit(store, 1, lambda e: e.renaming(topic_with(first.topics, "rain").id, " The  sky "))
    rerun = jobs.train(store.path, 1, replace(QUICK, seed=7))
    assert labels_of(store, rerun, "guitar") == "Carried over: Strings; Suggested: Singing"
    assert labels_of(store, rerun, "pizza") == ""
    second = saved.load_results(store, rerun)
    assert second.edits.names == {topic_with(second.topics, "rain").id: "The sky"}


def test_a_label_skips_a_run_where_its_cluster_is_gone_and_returns_with_it(store):
    for word in ("gun", "heroin", "jury", "pizza", "rain", "guitar"):
        decide(store, 1, word, "sailing", True)
    coarse = saved.load_results(store, jobs.recluster(store.path, 1, 2), HOBBIES)
    assert "Sailing" not in coarse.labels_text(coarse.topics[0])
    assert labels_of(store, jobs.recluster(store.path, 2, 6), "gun") == "Carried over: Sailing"


def test_a_persons_own_decision_outranks_an_inherited_one(store):
    decide(store, 1, "gun", "sailing", True)
    jobs.recluster(store.path, 1, 6)
    decide(store, 1, "gun", "sailing", False)
    assert labels_of(store, jobs.recluster(store.path, 1, 6), "gun") == ""


def test_excerpts_come_from_the_right_posts_even_after_an_empty_one(tmp_path):
    make_run(path := tmp_path / "t.sqlite", ["[deleted]", "?", *posts()])
    with TopicStore(path) as store:
        results = saved.load_results(store, 1)
        found = saved.excerpts(store, results, results.space.row("banjo"))
    assert [each.match for each in found] == ["banjo"] * 10
    assert results.run.figures["Texts"] == 600


def test_a_corpus_about_suicide_needs_care_under_any_label_set(tmp_path, store):
    plain = saved.load_results(store, 1)
    assert (plain.corpus.needs_care, plain.labeling.label_set.key) == (False, CRIME_COVERAGE)
    make_run(path := tmp_path / "t.sqlite", [*posts(), *["suicidal"] * 20])
    with TopicStore(path) as other:
        assert saved.load_results(other, 1).labeling.label_set.key == RISK_FACTORS
        assert saved.load_results(other, 1, HOBBIES).corpus.needs_care


def test_own_label_sets_are_kept_in_the_store_under_distinct_names(store):
    saved.save_label_set(store, HOBBIES)
    saved.choose_label_set(store, 1, HOBBIES.key)
    assert saved.load_results(store, 1).labeling.label_set == HOBBIES
    with pytest.raises(DeskError, match="already a label set"):
        saved.save_label_set(store, replace(HOBBIES, key="other", name="crime COVERAGE"))
    saved.delete_label_set(store, HOBBIES.key)
    assert saved.load_results(store, 1).labeling.label_set.key == CRIME_COVERAGE


def test_exports_hold_findings_and_method_but_no_post_and_no_markup(store, tmp_path):
    jobs.add_extras(store.path, 1, EXTRAS)
    edit(store, 1, lambda edits: edits.renaming(1, "=1+1 <b>bold</b>"))
    results = saved.load_results(store, 1, HOBBIES)
    write_tables(results, out := tmp_path / "out")
    write_report(results, out / "report.html")
    page = (out / "report.html").read_text("utf-8")
    assert "The clusters match 3 of 4 categories (3 by suggestion only)" in page
    assert "24 dimensions" in page and "Corpus hash" in page and page.count("<svg") == 2
    assert "&lt;b&gt;bold" in page
    assert not re.search(r"<script|<link|src=|https?:(?!//www.w3.org/)", page)
    with (out / "clusters.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert rows[0]["name"].startswith("'=")
    assert "Suggested: Cooking" in [row["labels"] for row in rows]
    assert len((out / "words.csv").read_text("utf-8").splitlines()) == 61
    everything = "".join(path.read_text("utf-8") for path in out.iterdir())
    assert "expert" not in everything.lower()
    assert "post-" not in everything
    assert not any(" ".join(post.split()[:4]) in everything for post in posts())


def test_merged_clusters_are_one_and_a_hidden_one_is_in_no_finding(store):
    decide(store, 1, "jury", "sailing", True)
    topics = saved.load_results(store, 1).topics
    gun, jury, pizza = (topic_with(topics, word).id for word in ("gun", "jury", "pizza"))
    edit(store, 1, lambda edits: edits.merging([gun, jury]).hiding([pizza]))
    results = saved.load_results(store, 1, HOBBIES)
    both = topic_with(results.topics, "gun")
    assert (len(results.topics), len(both.words), results.labels_text(both)) == (4, 20, "Sailing")
    assert both.share == pytest.approx(1 / 3)
    assert [group.name for group in results.findings().missing] == ["Cooking"]


def test_an_unstable_cluster_gets_no_suggestion(store):
    store.put_parts(1, {"stability": [0.1] * 6})
    assert labels_of(store, 1, "pizza") == ""


def test_the_papers_table_has_a_row_for_each_category_with_its_commonest_words(store):
    results = saved.load_results(store, 1, HOBBIES)
    _, rows = categories_table(results)
    assert [row[0] for row in rows] == ["Cooking (1)", "Strings (1)", "Singing (1)", "Sailing (0)"]
    counts = Counter(" ".join(posts()).replace(".", "").split())
    commonest = max(THEMES["food"], key=counts.get)
    assert rows[0][1].splitlines()[1] == f"{commonest} ({counts[commonest]})"


def test_lda_and_lsi_are_scored_beside_the_clusters_and_matched_to_them(store):
    results = saved.load_results(store, jobs.add_extras(store.path, 1, ["peers"]))
    _, methods = methods_table(results)
    assert [row[:2] for row in methods] == [["Word2Vec and k-means", 6], ["LDA", 6], ["LSI", 6]]
    assert methods[0][2] > 0.8  # each theme's words nearly always share a post
    music = topic_with(results.topics, "banjo")
    row = counterparts_table(results)[1][music.id - 1]
    assert all(len(set(cell.split(", ")) & set(THEMES["music"])) > 1 for cell in row[2:])


def test_a_canceled_child_process_leaves_no_run(store):
    job = Job(partial(jobs.train, store.path, 1, replace(QUICK, epochs=1000), ()))
    while not any(update.step.startswith("Learning") for update in job.poll(0.05)):
        assert not job.finished
    job.cancel()
    assert [run.id for run in store.runs()] == [1]
