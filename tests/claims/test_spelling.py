import pytest

from desk.claims import check_text
from desk.claims.spelling import misspellings, word_count
from desk.drafting.style import shipped_style
from desk.english.read import read


def fixes(text, own_words=""):
    return {text[f.start : f.end]: f.fix for f in misspellings(read(text), own_words)}


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("A woman was atacked.", "atacked", "attacked"),
        ("The theif ran.", "theif", "thief"),
        ("It occured at noon.", "occured", "occurred"),
        ("Poilce took a report.", "Poilce", "Police"),
        ("A man was hit on Figeroa Street.", "Figeroa", "Figueroa"),
        ("A man was hit in Westlak.", "Westlak", "Westlake"),
        ("A man was hit on Febuary 3.", "Febuary", "February"),
    ],
)
def test_a_misspelled_word_comes_with_its_fix(text, wrong, right):
    assert fixes(text) == {wrong: right}


@pytest.mark.parametrize(
    "text",
    [
        "A man was hit on Sepulveda Boulevard in Pacoima.",
        "The neighbor didn't see the gray smartphone.",
        "Detective Jaymes Okonko took the report.",
        "Call 800-555-0100 or see thehotline.org.",
    ],
)
def test_streets_names_and_american_spellings_are_left_alone(text):
    assert fixes(text) == {}


def test_the_reports_own_street_is_spelled_right():
    assert fixes("A man was hit on Figuerola Street.", "700 S FIGUEROLA ST") == {}


def test_the_check_gives_a_misspelling_as_style_and_still_leaves_the_word_unchecked():
    findings = check_text("Someone was atacked.", shipped_style())
    assert [(f.level, f.fix) for f in findings] == [("unchecked", None), ("style", "attacked")]


def test_words_are_counted_as_a_word_processor_counts_them():
    assert word_count("A 44-year-old woman — a nurse—lost $1,200.\n") == 7
