"""Seeded types follow their words, learn from a corpus, and take correction."""

import pytest

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.seeded.model import fit
from desk.topics.seeded.sets import SeededType, TypeSet, crime_set, read_set
from desk.topics.seeded.terms import weighted_terms

WEATHER = TypeSet((SeededType("Rain", "rain flood"), SeededType("Heat", "heat drought")))


@pytest.mark.parametrize(
    ("paragraph", "name"),
    [
        ("She was rushed to the hospital, where doctors treated her wounds.", "The victim"),
        ("The robber wore a mask, brandished a knife and fled in a van.", "The suspect"),
        ("He will be arraigned Monday on two felony counts.", "The charges"),
        ("“I heard a bang and I was so scared,” a neighbor said.", "A witness"),
        ("Detectives searched the alley for evidence, the LAPD said.", "The police’s response"),
        ("Robberies are up 12 percent compared with last year.", "The numbers"),
        ("The council has debated the issue for years, amid protests.", "Background"),
        ("Anyone with tips can call the hotline anonymously.", "The appeal for tips"),
    ],
)
def test_a_plain_paragraph_of_each_part_gets_that_type(paragraph, name):
    assert fit(crime_set()).names_for([paragraph]) == [name]


def test_a_paragraph_with_no_known_word_has_no_type():
    assert fit(WEATHER).tag(["zzz qqq", "", "…", "_", "It rained."]) == [None] * 4 + [0]
    assert fit(WEATHER).tag([]) == []


def test_a_verbs_voice_is_a_term():
    assert "shot (passive)" in weighted_terms("A man was fatally shot.")
    assert "shot (active)" in weighted_terms("He shot a man.")


def test_a_type_learns_the_words_that_keep_company_with_its_seeds():
    corpus = [Document(str(n), "Rain soaked umbrellas.\n\nHeat wilted crops.") for n in range(20)]
    assert fit(WEATHER).tag(["Umbrellas."]) == [None]
    assert fit(WEATHER, corpus).tag(["Umbrellas.", "Crops wilted."]) == [0, 1]


def test_a_moved_paragraph_keeps_its_new_type_and_takes_those_like_it_along():
    moved, alike = "Rain failed, and wells ran dry.", "Wells ran dry after rain failed again."
    assert fit(WEATHER).tag([moved, alike]) == [0, 0]
    corrected = WEATHER.with_example(moved, 0).with_example(moved, 1)
    assert [each.examples for each in corrected.types] == [(), (moved,)]
    assert fit(corrected).tag([moved]) + fit(corrected).tag([alike]) == [1, 1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("not toml", "could not be read"),
        ('[[types]]\nname = "A"\nwords = 3', "could not be read"),
        ('[[types]]\nname = "A"\nwords = "x"', "between 2 and"),
        ('[[types]]\nname = "A"\nwords = "x"\n[[types]]\nname = "a"\nwords = "y"', "same name"),
        ('[[types]]\nname = "A"\nwords = "x"\n[[types]]\nname = "B"', "some words"),
    ],
)
def test_a_bad_file_of_types_is_refused_with_its_cause(tmp_path, text, why):
    (tmp_path / "types.toml").write_text(text)
    with pytest.raises(DeskError, match=why):
        read_set(tmp_path / "types.toml")
