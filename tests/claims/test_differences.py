import pytest

from desk.claims.differences import facts_that_differ

DRAFT = "The suspect punched the 44-year-old female victim at a gym."


def differences(lede, draft=DRAFT):
    found = facts_that_differ(draft, lede)
    return [(each.kind, draft[slice(*each.left)], lede[slice(*each.right)]) for each in found]


def test_the_same_facts_in_another_voice_and_order_differ_in_nothing():
    assert differences("At a gym, a woman, 44, was punched by someone, police said.") == []


@pytest.mark.parametrize(
    ("lede", "expected"),
    [
        ("A woman, 45, was punched at a gym.", ("changed", "44-year-old", "45")),
        ("A woman, 44, was stabbed at a gym.", ("changed", "punched", "stabbed")),
        ("A woman, 44, was punched.", ("dropped", "gym", "")),
        ("A woman, 44, was punched and robbed at a gym.", ("added", "", "robbed")),
        ("A woman, 44, was attacked at a gym.", ("dropped", "punched", "")),
        ("A zorbing woman, 44, was punched at a gym.", ("added", "", "zorbing")),
    ],
)
def test_only_the_words_of_a_fact_are_marked(lede, expected):
    assert differences(lede) == [expected]


def test_an_attempt_is_not_the_deed():
    (found,) = differences("Someone stole a bicycle.", "Someone tried to steal a bicycle.")
    assert found[0] == "changed"


def test_swapped_roles_are_a_difference_of_fact():
    assert differences("A woman hit a man.", "A man hit a woman.")
