from datetime import date

import pytest

from desk.topics.corpus import Document
from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.cues import CUES
from desk.topics.structure.encoding import encode
from desk.topics.structure.settings import preset
from desk.topics.structure.speech import part_of_speech

VALUES = [value for cue in CUES for value in cue.values]


def traits(text):
    encoded = encode([Document("a", text, date=date(2024, 5, 1))], (), preset("default"))
    return [{VALUES[row] for row in rows} for rows in encoded.cues]


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        ("“We are tired of this,” she said.", {"direct quote", "I, we or you"}),
        ('"We are tired of this," she said.', {"direct quote"}),
        ("''We are tired of this,'' she said.", {"direct quote"}),
        ("The man fled on Tuesday, police said.", {"attributed", "past tense", "names a day"}),
        ("The bridge opened in 1998.", {"looks years back"}),
        ("The bridge opened in 2024.", {"past tense"}),
        ("It closed three years ago.", {"looks years back"}),
        ("The council will vote.", {"looks ahead", "will or plans"}),
        ("The port handles 1,200 ships and 3.5 tons.", {"several numbers", "present tense"}),
        ("Photo by Staff", {"not a full sentence", "very short"}),
    ],
)
def test_cues_are_read_from_a_paragraphs_form(paragraph, expected):
    assert expected <= traits(paragraph)[0]


def test_a_byline_does_not_push_the_lede_down():
    _, lede, second = traits("By A. Writer\n\nA bakery burned.\n\nThe bakery was empty.")
    assert "1st" in lede
    assert {"2nd", "echoes the lede"} <= second


def test_an_open_quote_does_not_run_into_the_next_paragraph():
    assert "no source named" in traits("“It goes on.\n\nThe fire spread.")[1]


def test_with_function_words_only_the_added_stop_words_are_dropped():
    documents = [Document("a", "The mayor’s Gazette\n\nof the\n\n* * *")]
    stop_words = standard_stop_words() | {"gazette"}
    paper = encode(documents, stop_words, preset("paper"))
    kept = encode(documents, stop_words, preset("default", function_words=True))
    assert (paper.vocabulary, paper.typed.tolist()) == (["mayor"], [True, False, False])
    assert kept.vocabulary == ["the", "mayor", "of"]
    assert kept.typed.tolist() == [True, True, False]


def test_words_get_their_commonest_part_of_speech():
    found = map(part_of_speech, ["large", "pistol", "fled", "quickly", "40", "chicago", "of"])
    assert list(found) == ["Adjective", "Noun", "Verb", "Adverb", "Number", "Name", "Other"]
