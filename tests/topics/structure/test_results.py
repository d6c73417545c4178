import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score as ami

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.sample import sample_documents
from desk.topics.store import TopicStore
from desk.topics.structure.encoding import encode
from desk.topics.structure.model import StructureModel
from desk.topics.structure.results import Results
from desk.topics.structure.settings import preset
from desk.topics.structure.summary import order_of
from desk.topics.structure.training import train
from tests.benchmarks.structure_quality import labeled_articles
from tests.topics.stores import trained_store

LEDE = "A fire destroyed a garage Monday night in Millrace, fire officials said."


@pytest.fixture
def path(tmp_path):
    return trained_store(tmp_path)


def opened(path, run_id=1):
    with TopicStore(path) as store:
        return Results(path, store.run(run_id))


def run_on(path, texts, settings):
    with TopicStore(path, create=True) as store:
        corpus = store.add_corpus("Odd", [Document(str(n), t) for n, t in enumerate(texts)])
    return opened(path, train(path, corpus.id, settings, seed=1))


def test_the_samples_types_get_the_names_of_what_they_are(path):
    results = opened(path)
    names = results.names()
    assert names[0] == "Lede"
    assert {"Quote", "History", "What may come next"} <= set(names)
    assert all("“" in text for text, _ in results.examples(names.index("Quote")))


def test_a_run_records_what_made_it(path):
    results = opened(path)
    assert results.run.settings["iterations"] == len(results.summary["likelihoods"]) == 80
    assert {"numba", "numpy", "sklearn"} <= set(results.run.versions)
    assert "the" in results.part("stop_words")


def test_a_name_is_kept_until_it_is_cleared(path):
    opened(path).rename(0, " Top  line ")
    assert opened(path).labels()[0] == "1. Top line"
    opened(path).rename(0, "")
    assert opened(path).names()[0] == "Lede"


def test_tagging_an_article_again_mostly_gives_its_fitted_types(path):
    results = opened(path)
    tagged = [t for each in sample_documents(60) for t in results.fitted.tag(each).types]
    assert np.mean(tagged == results.types[: len(tagged)]) > 0.93


def test_a_new_article_is_typed_and_its_subject_words_are_its_own(path):
    results = opened(path)
    text = f"{LEDE}\n\n***\n\n“We lost everything to the flames,” Ruiz said."
    tagging = results.fitted.tag(Document("new", text))
    assert [t if t is None else results.names()[t] for t in tagging.types] == [
        "Lede",
        None,
        "Quote",
    ]
    marks = {
        text.split("\n\n")[w.paragraph][w.start : w.end]: w.of_paragraph for w in tagging.words
    }
    assert (marks["said"], marks["flames"]) == (True, False)


@pytest.mark.parametrize("text", ["", "???", "zzz qqq", "火事だ。"])
def test_text_with_no_known_word_can_still_be_tagged(path, text):
    assert len(opened(path).fitted.tag(Document("new", text)).types) == 1


def test_article_kinds_tell_apart_articles_built_in_different_ways():
    quote, plan = (
        "“We are tired of all of this,” she said.",
        "The council will vote on it next week.",
    )
    documents = [Document(str(n), "\n\n".join([(quote, plan)[n % 2]] * 8)) for n in range(40)]
    model = StructureModel(
        preset("default", topics=2, types=2, kinds=2, position=False, transitions=False)
    )
    assert ami([n % 2 for n in range(40)], model.fit(documents).kinds_) == 1


def test_transitions_and_entropy_do_not_cross_articles():
    documents = [Document("a", "aa\n\nbb"), Document("b", "!"), Document("c", "cc\n\ndd")]
    order = order_of(np.array([0, 1, 1, 1]), encode(documents, (), preset("paper")), 2)
    assert order == {
        "transitions": [[0, 1], [0, 1]],
        "stays": 0.5,
        "first": [0.5, 0.5],
        "entropy": 1,
    }


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["One thing.\n\nAnother."], "too small for 10 types"),
        (["aa bb"] * 30, "too small for 25 topics"),
        (["* * *"], "no words left"),
    ],
)
def test_a_corpus_too_small_for_the_settings_is_refused_clearly(tmp_path, texts, message):
    with pytest.raises(DeskError, match=message):
        run_on(tmp_path / "t.sqlite", texts, preset("default"))


@pytest.mark.parametrize("name", ["paper", "default"])
def test_identical_and_wordless_paragraphs_give_a_result(tmp_path, name):
    texts = ["—", *["gun jury judge\n\n…\n\ngun jury judge"] * 12, "—"]
    results = run_on(tmp_path / "t.sqlite", texts, preset(name, topics=2, iterations=1))
    assert results.types_of(0) == results.types_of(13) == [None]
    assert [t is None for t in results.types_of(1)] == [False, True, False]


def test_the_default_agrees_with_peoples_labels_on_real_articles(shared):
    documents, labels, _ = labeled_articles(shared)
    types = StructureModel(preset("default")).fit(documents).paragraph_types()
    assert ami(labels, types) > 0.25
    assert np.mean(types >= 0) > 0.98
