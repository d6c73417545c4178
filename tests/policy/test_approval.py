import pytest

from desk.policy.approval import approval_needed, satisfies


@pytest.mark.parametrize(
    ("levels", "in_the_open", "protected"),
    [
        ([], "clear", "clear"),
        (["style"], "clear", "clear"),
        (["disputed"], "confirm", "confirm"),
        (["style", "unsupported"], "confirm", "confirm"),
        (["unchecked"], "confirm", "reason"),
        (["unsupported", "identity"], "reason", "reason"),
        (["contradiction"], "reason", "reason"),
        (["contradiction", "privacy", "style"], "blocked", "blocked"),
        (["a level from elsewhere"], "reason", "reason"),
    ],
)
def test_the_gravest_finding_decides_what_an_approval_needs(levels, in_the_open, protected):
    assert approval_needed(levels, protected=False) == in_the_open
    assert approval_needed(levels, protected=True) == protected


def test_a_reason_does_for_a_confirmation_and_nothing_does_for_a_blocked_text():
    assert satisfies("reason", "confirm")
    assert not satisfies("confirm", "reason")
    assert not satisfies("clear", "confirm")
    assert not satisfies("reason", "blocked")
    assert not satisfies("blocked", "blocked")
