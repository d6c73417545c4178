import pytest

from desk.english.voice import is_plural, passive


@pytest.mark.parametrize(
    ("phrase", "turned"),
    [
        ("bit {victim}", ("{victim}", "bitten")),
        ("knocked {victim} to the ground", ("{victim}", "knocked to the ground")),
        ("attacked and seriously injured {victim}", ("{victim}", "attacked and seriously injured")),
        ("shot at {victim}", ("{victim}", "shot at")),
        ("took money from a register", ("money", "taken from a register")),
        ("set fire to a shed", ("a shed", "set on fire")),
    ],
)
def test_the_object_of_a_verb_becomes_its_subject(phrase, turned):
    assert passive(phrase) == turned


@pytest.mark.parametrize(
    "phrase",
    [
        "injured {victim} while driving drunk",
        "hit {victim} and fled",
        "hit {victim} and stole a bike",
        "tried to rob {victim}",
        "left the scene of a crash",
        "resisted arrest",
        "took or kept a child",
        "damaged a phone to prevent a call",
        "stole the identity of {victim}",
        "yeeted",
    ],
)
def test_a_phrase_that_would_say_something_else_is_not_turned(phrase):
    assert passive(phrase) is None


@pytest.mark.parametrize(
    ("things", "plural"),
    [
        ("shots", True),
        ("mail and car keys", True),
        ("a purse or other belongings", True),
        ("property worth more than $950", False),
        ("a piece of glass", False),
        ("a bus", False),
        ("two other people", True),
    ],
)
def test_a_verb_agrees_with_its_subject(things, plural):
    assert is_plural(things) is plural
