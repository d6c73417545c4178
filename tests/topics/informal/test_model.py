import threading
from dataclasses import replace

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec

from desk.errors import Cancelled, DeskError, no_progress
from desk.topics.explore.quality import grade
from desk.topics.informal import clusters
from desk.topics.informal.mapping import map_topics
from desk.topics.informal.model import InformalTopics
from desk.topics.informal.settings import PRESETS, Settings, changed
from desk.topics.informal.space import Space, UnknownWord
from desk.topics.informal.tokens import keep_common, read_tokens
from desk.topics.informal.vectors import LONGEST_PIECE, Passes
from tests.topics.informal.forum import QUICK, THEMES, fitted, posts, topic_with


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_recovers_the_themes_of_a_forum(preset):
    model = InformalTopics(changed(PRESETS[preset], clusters=6)).fit(posts())
    found = {frozenset(topic.words) for topic in model.topics_}
    assert found == set(map(frozenset, THEMES.values()))


def test_topics_count_their_words_commonest_first_and_share_the_corpus():
    model, text = fitted(), " ".join(posts()).replace(".", "").split()
    for topic in model.topics_:
        assert topic.counts == sorted(map(text.count, topic.words), reverse=True)
        assert topic.share == pytest.approx(sum(topic.counts) / len(text))
    assert [topic.id for topic in model.topics_] == [1, 2, 3, 4, 5, 6]


def test_stop_words_stay_in_a_topic_but_leave_its_headline_and_its_share():
    space = replace(fitted().space_, stop_words={"Pizza"})
    topic = topic_with(clusters.topics_of(space, fitted().membership_), "pizza")
    pizzas = " ".join(posts()).count("pizza")
    assert topic.share == pytest.approx((2000 - pizzas) / (12_000 - pizzas))
    assert set(topic.headline) == set(THEMES["food"]) - {"pizza"}


def test_the_paper_preset_hands_gensim_the_published_settings(monkeypatch):
    seen = []
    train = Word2Vec.train
    monkeypatch.setattr(Word2Vec, "train", lambda m, *a, **k: seen.append(m) or train(m, *a, **k))
    model = InformalTopics(changed(PRESETS["paper"], clusters=2)).fit(posts(60))
    used, usual, paper = seen[0], Word2Vec(), PRESETS["paper"]
    assert (used.sg, used.hs, used.vector_size, used.window, used.negative) == (1, 1, 300, 5, 20)
    assert (used.alpha, used.ns_exponent) == (usual.alpha, usual.ns_exponent)
    assert (paper.sample, paper.epochs) == (usual.sample, usual.epochs)
    assert (paper.min_count, paper.clusters) == (10, 100)
    assert np.array_equal(model.space_.vectors, used.wv.vectors)


def test_common_words_are_thinned_as_gensim_would_thin_them():
    texts = ["the " * 60 + "of " * 20 + f"w{n % 50}" for n in range(500)]
    theirs = Word2Vec(sample=0.01, min_count=1)
    theirs.build_vocab([text.split() for text in texts])
    passes = Passes(keep_common(read_tokens(texts), 1, 99), 0.01, 4, 1, no_progress)
    kept = [word for piece in passes for word in piece]
    for word in ("the", "of", "w7"):
        chance = theirs.wv.get_vecattr(word, "sample_int") / 2**32
        expected = 4 * chance * theirs.wv.get_vecattr(word, "count")
        assert kept.count(word) == pytest.approx(expected, rel=0.04)


def test_a_long_text_is_not_cut():
    words = [f"w{n}" for n in range(2 * LONGEST_PIECE + 5)]
    pieces = list(Passes(read_tokens([" ".join(words)]), 1.0, 1, 1, no_progress))
    assert [word for piece in pieces for word in piece] == words
    assert max(map(len, pieces)) <= LONGEST_PIECE


def test_a_seed_repeats_a_run_and_another_seed_does_not():
    again = InformalTopics(QUICK).fit(iter(posts()))
    other = InformalTopics(replace(QUICK, seed=2**32 - 1)).fit(posts())
    assert np.array_equal(again.space_.vectors, fitted().space_.vectors)
    assert again.topics_ == fitted().topics_
    assert not np.array_equal(other.space_.vectors, again.space_.vectors)


def test_cancel_from_the_progress_callback_stops_training_and_its_threads():
    before, reports = threading.active_count(), []

    def report(share, step, value=None):
        if step.startswith("Learning"):
            reports.append(share)
            raise Cancelled

    with pytest.raises(Cancelled):
        InformalTopics(replace(QUICK, epochs=1000)).fit(posts(), 600, report)
    assert len(reports) == 1
    for thread in threading.enumerate()[before:]:
        thread.join(2)
    assert threading.active_count() <= before


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([], "no words"),
        (["", "?!", "[removed]"], "no words"),
        (["One short post."], "too small"),
        (["again " * 5000], "too small"),
    ],
)
def test_an_empty_or_tiny_corpus_gets_a_clear_message(texts, message):
    with pytest.raises(DeskError, match=message):
        InformalTopics().fit(texts)


def test_too_many_clusters_are_refused_before_training(monkeypatch):
    monkeypatch.delattr(Word2Vec, "train")
    with pytest.raises(DeskError, match="Ask for 2 to 30"):
        InformalTopics(PRESETS["paper"]).fit(posts())


def test_the_default_fits_its_settings_to_a_small_corpus():
    model = InformalTopics().fit(posts(30))
    assert model.settings_.min_count < 10
    assert 2 <= len(model.topics_) < 10


def test_a_corpus_in_another_script_gives_the_same_topics():
    greek = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπжρστθωшχυζ")
    model = InformalTopics(QUICK).fit(post.translate(greek) for post in posts())
    assert set(topic_with(model.topics_, "rain".translate(greek)).words) == {
        word.translate(greek) for word in THEMES["weather"]
    }


def test_settings_out_of_range_are_refused():
    with pytest.raises(DeskError, match="number of clusters must be from 2"):
        Settings(clusters=1)


def test_the_knee_is_where_true_groups_run_out():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(20, 30)).repeat(10, axis=0) + random.normal(0, 0.02, (200, 30))
    curve = clusters.error_curve(vectors.astype(np.float32), 1)
    assert (curve[0][0], curve[-1][0]) == (5, 100)
    assert clusters.true_knee(curve, clusters.random_curve(vectors, 1)) == 20


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_vectors_with_no_groups_have_no_knee(seed):
    noise = np.random.default_rng(seed).standard_normal((200, 16), np.float32)
    curve, by_chance = clusters.error_curve(noise, 1), clusters.random_curve(noise, 1)
    assert clusters.true_knee(curve, by_chance) is None
    assert clusters.CURVE_KS[-1] == 400


def test_real_themes_are_steady_and_clusters_of_noise_are_not():
    model = fitted()
    assert min(clusters.stability(model.space_, model.membership_, model.replicas(), 1)) > 0.9
    noise = np.random.default_rng(0).normal(size=(3, 600, 8)).astype(np.float32)
    space = Space([f"w{n}" for n in range(600)], np.ones(600, int), noise[0], 1)
    overlaps = clusters.stability(space, clusters.cluster(space, 10, 1), noise[1:], 1)
    assert set(map(grade, overlaps)) == {"unstable"}


@pytest.mark.parametrize("k", [2, 3, 30])
def test_the_map_places_every_topic(k):
    space = fitted().space_
    membership = clusters.cluster(space, k, 1)
    points = map_topics(space, membership, 1)
    assert len(points) == k
    assert all(0 <= x <= 1 and 0 <= y <= 1 for x, y in points)


def test_nearest_words_and_analogies_agree_with_gensim_on_the_exported_vectors(tmp_path):
    space = fitted().space_
    space.write_word2vec(tmp_path / "vectors.txt")
    theirs = KeyedVectors.load_word2vec_format(tmp_path / "vectors.txt")
    assert theirs.index_to_key == space.terms
    for query, plus, minus in [
        ("Pizza", ["pizza"], []),
        ("judge - rain+guitar", ["judge", "guitar"], ["rain"]),
    ]:
        expected = dict(theirs.most_similar(plus, minus, topn=60))
        ours = {space.terms[row]: cosine for row, cosine in space.nearest(query, 60)}
        assert ours == pytest.approx(expected, abs=1e-4)


def test_a_hyphen_inside_a_word_is_no_minus():
    space = Space(["self_harm", "cutting", "self"], np.ones(3, int), np.tri(3, dtype="f"), 1)
    assert space.nearest("Self-harm")[0][0] == 1


def test_an_unknown_word_gets_the_reason_and_words_to_try():
    with pytest.raises(UnknownWord, match=r"“gitar” is not known.*fewer than 3 times.*Try guitar"):
        fitted().space_.nearest("piano + gitar")


@pytest.mark.parametrize(("query", "message"), [(" - ", "Type a word"), ("fog - fog", "cancel")])
def test_a_query_that_asks_nothing_says_so(query, message):
    with pytest.raises(DeskError, match=message):
        fitted().space_.nearest(query)
