import pytest

from tests.lapd.samples import drafts, numbered, save


def flags(tmp_path, *files):
    (draft,) = drafts(
        *(save(tmp_path / f"{at}.csv", rows) for at, rows in enumerate(files))
    ).values()
    return [flag.message for flag in draft.flags]


@pytest.mark.parametrize(("crime", "act"), [("442", "0325"), ("343", "0325"), ("251", "0302")])
def test_an_act_that_the_crime_implies_is_not_flagged(tmp_path, crime, act):
    assert not any(
        act in each for each in flags(tmp_path, numbered({"Crm Cd": crime, "Mocodes": act}))
    )


def test_merchandise_taken_in_an_attempt_is_still_flagged(tmp_path):
    found = flags(tmp_path, numbered({"Crm Cd": "443", "Mocodes": "0325"}))
    assert any("0325" in each for each in found)
