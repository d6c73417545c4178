import pytest

from tests.lapd.samples import OFFENSE, VICTIM, drafts, numbered, save, without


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


def test_an_export_without_its_counts_is_flagged_by_the_columns_name(tmp_path):
    counts = ("TotalOffenseCount", "TotalVictimCount")
    found = " ".join(flags(tmp_path, [without(OFFENSE, *counts)], [without(VICTIM, *counts)]))
    assert all(f"no {column} column" in found for column in counts)
    assert "rows for this case are missing" not in found


@pytest.mark.parametrize(
    ("marked", "left_out"),
    [
        ({"Transit-related Crime": "No"}, True),
        ({"Transit-related Crime": "Yes"}, False),
        ({}, False),
    ],
)
def test_a_train_on_a_case_marked_as_not_transit_is_flagged_and_left_out(
    tmp_path, marked, left_out
):
    offenses = save(tmp_path / "o.csv", [OFFENSE | {"Premise Desc": "Amtrak Train"} | marked])
    (draft,) = drafts(offenses, save(tmp_path / "v.csv", [VICTIM])).values()
    assert ("train" not in draft.text) == left_out
    assert any(flag.kind == "doubtful_place" for flag in draft.flags) == left_out
