import pytest
from hypothesis import given
from hypothesis import strategies as st

from desk.claims.diff import blend, diff


@pytest.mark.parametrize(
    ("left", "right", "kind"),
    [
        ("hit the 44-year-old victim", "hit the 45-year-old victim", "fact"),
        ("hit the victim", "stabbed the victim", "fact"),
        ("a Hispanic woman", "a Hispanic man", "fact"),
        ("$399 or less", "$399 or more", "fact"),
        ("at a store", "at a store named Example", "fact"),
        ("hit the victim", "struck the victim", "wording"),
        ("a Hispanic female", "a Latina woman", "wording"),
        ("a five-year-old", "a 5-year-old", "wording"),
        ("“Anti-Jewish” bias", '"Anti-Jewish" bias', "punctuation"),
        ("a Black man", "a black man", "punctuation"),
    ],
)
def test_changes_of_fact_are_told_from_wording_and_punctuation(left, right, kind):
    assert {change.kind for change in diff(left, right)} == {kind}


def test_one_phrase_can_be_taken_and_the_others_stay():
    left, right = "The suspect hit the victim, police said.", "A man hit the victim."
    first, second = diff(left, right)
    assert blend(left, right, [first]) == "The suspect hit the victim."
    assert blend(left, right, [second]) == "A man hit the victim, police said."


texts = st.lists(
    st.sampled_from(["hit", "the", "man,", "44", "$400", "victim.", "😀"]), max_size=9
).map(" ".join)


@given(texts, texts)
def test_taking_every_phrase_gives_the_other_sides_words(left, right):
    assert blend(left, right, diff(left, right)).replace(" ", "") == left.replace(" ", "")
