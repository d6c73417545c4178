from collections import Counter
from itertools import product

import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score as ami

from desk.topics.corpus import Document
from desk.topics.sample import sample_documents
from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.encoding import encode
from desk.topics.structure.model import StructureModel
from desk.topics.structure.sampler import Sampler
from desk.topics.structure.settings import preset
from desk.topics.structure.type_step import type_step
from tests.topics.structure.exact import log_joint

TINY = [Document("a", "gun gun.\n\njury 5\n\nx gun"), Document("b", "“Jury.”")]


def views(switches, topics, types, kinds):
    """Parts of a state that do not depend on how topics, types and kinds are numbered."""
    same_type, same_topic = (tuple(x == each[0] for x in each) for each in (types, topics))
    return (
        ("types", same_type, kinds[0] == kinds[-1]),
        ("switches", tuple(switches)),
        ("topics", same_topic),
        ("together", same_type[-1], same_topic[-1], switches[0], switches[-1]),
    )


def exact_posterior(text, settings):
    tokens, paragraphs, documents = len(text.words), len(text.cues), len(text.paragraph_counts)
    ranges = [(2, tokens), (settings.topics, tokens), (settings.types, paragraphs)]
    spaces = [
        product(range(n), repeat=times) for n, times in [*ranges, (settings.kinds, documents)]
    ]
    posterior, total = Counter(), 0
    for state in product(*spaces):
        if state[1][0] == state[2][0] == state[3][0] == 0:  # the rest are these, renumbered
            total += (weight := np.exp(log_joint(text, settings, *state)))
            posterior.update(dict.fromkeys(views(*state), weight))
    return {view: weight / total for view, weight in posterior.items()}


def long_run(text, settings, sweeps):
    seen = Counter()
    with Sampler(text, settings, seed=1) as sampler:
        state = sampler.state
        for _ in range(sweeps):
            sampler.sweep()
            parts = (state.draw & 1, state.draw >> 1, state.type_of, state.kind_of)
            seen.update(views(*(part.tolist() for part in parts)))
    return {view: times / sweeps for view, times in seen.items()}


@pytest.mark.parametrize(
    "settings",
    [
        preset("paper", topics=2, types=2),
        preset("default", topics=2, types=2),
        preset("default", topics=2, types=2, kinds=2, cues=False, type_prior=0.2, word_prior=0.3),
    ],
    ids=["paper", "default", "kinds"],
)
def test_long_run_frequencies_match_the_exact_posterior(settings):
    text = encode(TINY, (), settings)
    exact, seen = exact_posterior(text, settings), long_run(text, settings, 50_000)
    assert max(abs(seen.get(view, 0) - chance) for view, chance in exact.items()) < 0.012


def test_topics_past_the_first_vector_are_drawn_as_exactly():
    settings = preset("paper", topics=19, types=2, word_prior=0.1, document_prior=0.02)
    text = encode([Document("a", "gun gun\n\njury")], (), settings)
    exact, seen = exact_posterior(text, settings), long_run(text, settings, 30_000)
    assert max(abs(seen.get(view, 0) - chance) for view, chance in exact.items()) < 0.012


@pytest.mark.parametrize("types", [3, 18])
def test_a_paragraph_too_long_for_plain_products_gets_its_exact_chances(types):
    settings = preset("default", topics=2, types=types, type_topic_prior=40.0)
    text = encode([Document("a", "gun jury " * 900 + "\n\nthe jury.\n\ngun.")], (), settings)
    with Sampler(text, settings, seed=1) as sampler:
        state = sampler.state
        words = (state.draw & 1).tolist(), (state.draw >> 1).tolist()
        others = state.type_of[1:].tolist()
        logs = np.array(
            [log_joint(text, settings, *words, [t, *others], [0]) for t in range(types)]
        )
        type_step(sampler.layout, state, sampler.shared, sampler.priors, 0, True)
    chances = np.exp(logs - logs.max())
    assert state.votes[0] == pytest.approx(chances / chances.sum(), abs=1e-3)


def drawn_from_the_model(documents=150, types=4, topics=8, vocabulary=200):
    random = np.random.default_rng(0)
    words = random.dirichlet([0.05] * vocabulary, topics)
    by_type = np.eye(topics)[:types] * 0.8 + 0.2 / topics
    texts, truth = [], []
    for number in range(documents):
        own, paragraphs = random.dirichlet([0.3] * topics), []
        for t in random.integers(types, size=6):
            chances = (0.7 * by_type[t] + 0.3 * own) @ words
            paragraphs.append(" ".join(f"w{w}" for w in random.choice(vocabulary, 30, p=chances)))
            truth.append(t)
        texts.append(Document(str(number), "\n\n".join(paragraphs)))
    return texts, truth


@pytest.mark.parametrize("changes", [{}, {"learn_gamma": True, "gamma": 0.5, "transitions": True}])
def test_types_are_recovered_from_text_drawn_from_the_model(changes):
    documents, truth = drawn_from_the_model()
    priors = {"word_prior": 0.05, "document_prior": 0.3, "type_topic_prior": 0.3}  # as drawn
    settings = preset(
        "paper", topics=8, types=4, iterations=1000, average=True, **priors, **changes
    )
    model = StructureModel(settings).fit(documents)
    assert ami(truth, model.types_) > 0.9
    assert model.fitted_.gamma == pytest.approx(0.7, abs=0.08)


def chain(settings, seed, blocks, threads=0, documents=None):
    text = encode(documents or sample_documents(200), standard_stop_words(), settings)
    with Sampler(text, settings, seed, blocks, threads) as sampler:
        likelihoods = [sampler.sweep() for _ in range(settings.iterations)]
    return sampler, likelihoods


def test_a_seed_gives_the_same_draws_on_any_number_of_threads():
    settings = preset("default", iterations=10, kinds=2)
    (one, curve), *others = (chain(settings, 7, 8, threads) for threads in (1, 2, 3, 8))
    for other, other_curve in others:
        assert np.array_equal(one.state.draw, other.state.draw)
        assert np.array_equal(one.state.type_of, other.state.type_of)
        assert other_curve == pytest.approx(curve)
    assert not np.array_equal(one.state.draw, chain(settings, 8, 8)[0].state.draw)


@pytest.mark.parametrize("name", ["paper", "default"])
def test_eight_blocks_end_within_one_percent_of_the_exact_chain(name):
    # Each on text that suits it. The best of five seeds, since some stay in a poorer mode.
    documents, settings = None, preset("default")
    if name == "paper":
        documents = drawn_from_the_model()[0]
        settings = preset("paper", topics=8, types=4, iterations=300)

    def likelihood(blocks):
        chains = [chain(settings, seed, blocks, documents=documents) for seed in range(5)]
        return max(np.mean(curve[-50:]) for _, curve in chains)

    assert likelihood(8) == pytest.approx(likelihood(1), rel=0.01)


def test_merged_counts_agree_with_the_draws():
    sampler, _ = chain(preset("default", iterations=5, kinds=3), 1, blocks=8)
    state, shared, layout = sampler.state, sampler.shared, sampler.layout
    switch, topic = state.draw & 1, state.draw >> 1

    def counted(like, *index, by=1):
        counts = np.zeros_like(like)
        np.add.at(counts, index, by)
        return np.array_equal(counts, like)

    assert counted(state.word_topic, layout.word, topic)
    assert counted(shared.topic, topic)
    assert counted(shared.type_topic, state.type_of[layout.paragraph], topic, by=switch)
    assert counted(state.document_topic, layout.document_of[layout.paragraph], topic, by=1 - switch)
    assert counted(shared.cue_type, layout.cue_rows + layout.cues, state.type_of[:, None])
    assert counted(shared.follows.sum(axis=1), state.kind_of[layout.document_of], state.type_of)
    assert counted(shared.kind, state.kind_of)
