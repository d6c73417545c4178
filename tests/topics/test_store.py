import sqlite3
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from desk.errors import DeskError
from desk.formats.sheets import write_csv
from desk.topics.corpus import Document, tidy
from desk.topics.runs import comparison
from desk.topics.sample import add_sample, sample_documents
from desk.topics.stop_words import standard_stop_words, suggest_stop_words
from desk.topics.store import TopicStore


@pytest.fixture
def store(tmp_path):
    with TopicStore(tmp_path / "topics.sqlite", create=True) as opened:
        yield opened


def add_run(store, corpus, figures=None, **parts):
    return store.add_run(
        corpus,
        "m",
        "Run",
        settings={"k": 2},
        seed=3,
        stop_words=[],
        figures=figures or {},
        parts=parts,
    )


def test_documents_come_back_in_order_across_pages(store):
    documents = [Document(str(n), "one two\n\nthree", "T", date(2024, 1, 2), n) for n in range(600)]
    corpus = store.add_corpus("c", documents)
    assert list(store.documents(corpus.id)) == documents
    assert (corpus.documents, corpus.paragraphs, corpus.words) == (600, 1200, 1800)


def test_a_reader_in_mid_corpus_does_not_block_a_writer(store):
    corpus = store.add_corpus("c", sample_documents(5))
    reading = store.documents(corpus.id)
    next(reading)
    with TopicStore(store.path) as other:
        other.rename_corpus(corpus.id, "renamed")
    assert store.corpus().name == "renamed"


def test_the_hash_follows_the_text(store):
    a, b, c = (store.add_corpus("c", [Document("1", text)]) for text in ("x", "x", "y"))
    assert a.hash == b.hash != c.hash


def test_parts_and_notes_come_back_and_go_with_their_corpus(store):
    corpus = store.add_corpus("c", [Document("1", "x")])
    run = add_run(store, corpus, grid=np.eye(2, dtype=np.float16), words=["a"])
    store.set_note(run.id, "names", {"0": "Lede"})
    assert store.part(run.id, "grid").tolist() == [[1, 0], [0, 1]]
    assert (store.part(run.id, "words"), store.note(run.id, "names")) == (["a"], {"0": "Lede"})
    store.delete_corpus(corpus.id)
    assert (store.runs(), store.part(run.id, "grid"), store.note(run.id, "names")) == (
        [],
        None,
        None,
    )


def test_a_run_that_would_need_pickle_is_not_saved_at_all(store):
    with pytest.raises(ValueError, match="pickle"):
        add_run(store, store.add_corpus("c", [Document("1", "x")]), bad=np.array([{}]))
    assert store.runs() == []


def test_runs_compare_figure_by_figure(store):
    corpus = store.add_corpus("c", [Document("1", "x")])
    rows = comparison([add_run(store, corpus, {"Fit": 0.5}), add_run(store, corpus)])
    assert rows[:2] == [["Fit", "0.5", ""], ["K", "2", "2"]]


def test_another_programs_database_is_refused_as_a_store(tmp_path):
    sqlite3.connect(tmp_path / "other.db").execute("CREATE TABLE t (x)").connection.close()
    with pytest.raises(DeskError, match="not a Lede Desk topics file"):
        TopicStore(tmp_path / "other.db", create=True)


def test_stop_words_belong_to_one_corpus_and_may_be_none(store):
    edited, other = (store.add_corpus("c", [Document("1", "x")]) for _ in range(2))
    store.set_stop_words(edited.id, [])
    assert (store.stop_words(edited.id), store.stop_words(other.id)) == (
        set(),
        standard_stop_words(),
    )


def test_a_publications_own_words_are_suggested():
    documents = [
        Document(str(n), f"Gazette: the {'fire' if n < 9 else ''} {n}" + "\n\nSubscribe" * (n < 5))
        for n in range(100)
    ]
    assert [word for word, _ in suggest_stop_words(documents, {"the"})] == ["gazette", "subscribe"]


def test_the_sample_is_added_once_and_has_no_grammar_left_in_it(store):
    corpus = add_sample(store)
    assert add_sample(store) == corpus
    assert not any(set("{}<>|¶") & set(each.text) for each in store.documents(corpus.id))


@given(st.text("ab \n\r\t"))
def test_tidying_keeps_every_word_and_is_done_once(text):
    assert tidy(text).split() == text.split()
    assert tidy(tidy(text)) == tidy(text)


def test_exported_text_is_never_a_formula(tmp_path):
    write_csv(tmp_path / "t.csv", ["Text", "Number"], [["=1+1", -2]])
    assert (tmp_path / "t.csv").read_text("utf-8-sig").splitlines()[1] == "'=1+1,-2"


def test_dates_and_groups_are_listed_by_document_number(tmp_path):
    documents = [
        Document("a", "One.", date=date(2026, 3, 3), outlet="Alder Post"),
        Document("b", "Two.", extras={"Desk": "Night"}),
    ]
    with TopicStore(tmp_path / "groups", create=True) as store:
        corpus = store.add_corpus("News", documents)
        assert store.dates(corpus.id) == [date(2026, 3, 3), None]
        assert store.groups(corpus.id) == {"outlet": ["Alder Post", ""], "Desk": ["", "Night"]}
