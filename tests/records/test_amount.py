import pytest

from desk.records.amount import Amount, Bound


@pytest.mark.parametrize(
    ("bound", "words", "allowed"),
    [
        (Bound.AT_LEAST, "$1,000 or more", [1000, 1001]),
        (Bound.MORE_THAN, "more than $1,000", [1001]),
        (Bound.AT_MOST, "$1,000 or less", [999, 1000]),
        (Bound.LESS_THAN, "less than $1,000", [999]),
    ],
)
def test_a_bound_allows_the_sums_that_its_words_do(bound, words, allowed):
    amount = Amount(bound, 1000)
    assert str(amount) == words
    assert list(filter(amount.allows, (999, 1000, 1001))) == allowed
