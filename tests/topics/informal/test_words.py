import random
from collections import Counter

import numpy as np
import pytest
from gensim.models.phrases import Phrases
from hypothesis import given
from hypothesis import strategies as st

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.informal import tokens as tokens_module
from desk.topics.informal.cleaning import as_term, scrubbed, split_words
from desk.topics.informal.context import excerpt
from desk.topics.informal.saved import post_text
from desk.topics.informal.tokens import BREAK, join_phrases, keep_common, read_tokens


def as_lists(tokens):
    pieces = np.split(tokens.stream, np.flatnonzero(tokens.stream == BREAK) + 1)[:-1]
    return [[tokens.terms[number] for number in piece[:-1]] for piece in pieces]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I CAN’T afford it, can't!", "i cant afford it cant"),
        ("self-harm...and snake_case", "self harm and snake case"),
        ("See https://example.org/a?b=c or WWW.example.org.", "see link or link"),
        ("[this page](http://example.org/x) helps", "this page link helps"),
        ("fish &amp;amp; chips&#x200B;", "fish chips"),
        ("Niño cafe\u0301 🙂", "niño café"),
        ("नमस्ते दुनिया", "नमस्ते दुनिया"),
        ("你好", "你 好"),
        ("the menu/options page", "the menu options page"),
    ],
)
def test_cleaning_keeps_words_and_drops_the_rest(text, words):
    assert split_words(scrubbed(text)) == words.split()


@pytest.mark.parametrize(
    "name",
    ["u/blue_heron", "/u/Blue-Heron", "@heron99", "heron.b@example.org", "reddit.com/user/heron"],
)
def test_user_names_reach_neither_the_vocabulary_nor_an_excerpt(name):
    text = f"Thanks {name} for listening"
    assert "heron" not in " ".join(read_tokens([text]).terms)
    assert "heron" not in excerpt(text, "thanks").after.lower()


def test_a_title_is_joined_to_its_body_unless_the_post_was_deleted():
    assert split_words(post_text(Document("1", "the body", "A title"))) == [
        "a",
        "title",
        "the",
        "body",
    ]
    assert post_text(Document("2", "[Deleted]", "A title")) == ""


@given(st.text())
def test_a_term_is_always_one_token_that_word2vec_files_can_hold(typed):
    assert len(as_term(typed).split()) <= 1


@pytest.mark.parametrize("block", [50, 1 << 21])
def test_phrases_are_exactly_those_of_gensim(monkeypatch, block):
    monkeypatch.setattr(tokens_module, "_BLOCK", block)
    chance = random.Random(3)
    pieces = [f"w{n}" for n in range(900)] + ["new york", "new york city hall", "ha ha ha"] * 4
    texts = [" ".join(chance.choices(pieces, k=chance.randrange(30))) for _ in range(900)]
    sentences = [text.split() for text in texts]
    expected = list(Phrases(sentences)[sentences])
    assert {"new_york", "city_hall", "ha_ha"} <= {word for each in expected for word in each}
    assert as_lists(join_phrases(read_tokens(texts))) == expected


def test_rare_words_go_and_the_commonest_come_first():
    tokens = keep_common(read_tokens(["b a a rare", "", "a b"]), 2, 100)
    assert as_lists(tokens) == [["b", "a", "a"], [], ["a", "b"]]
    assert dict(zip(tokens.terms[1:], tokens.counts()[1:], strict=True)) == Counter("aaabb")
    assert tokens.terms[1] == "a"


def test_a_corpus_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tokens_module, "MAX_WORDS", 10)
    with pytest.raises(DeskError, match="more than 10 words"):
        read_tokens(iter(lambda: "without end", None))


def test_an_excerpt_finds_a_term_as_it_was_written():
    assert excerpt("I just CAN’T   afford it", "cant_afford").match == "CAN’T afford"
    assert excerpt("I can't. The scanner can.", "can").before == "I can't. The scanner "
    assert excerpt("nothing here", "thing") is None


def test_an_excerpt_is_a_few_words_and_not_the_post():
    found = excerpt("early " * 100 + "target" + " late" * 100, "target")
    assert found.before.startswith("…early") and found.after.endswith("late…")
    assert len(found.before + found.after) < 250
