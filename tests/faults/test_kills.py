"""A seeded share of the kill runs. `python -m tests.faults.kills` does them all."""

import random

import pytest

from tests.faults.kills import KILLS, kill_during, prepare


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    return prepare(tmp_path_factory.mktemp("kills") / "template")


@pytest.mark.parametrize("work", [each for each in KILLS if each != "structure_model"])
def test_a_kill_leaves_the_store_whole_with_all_that_was_saved(template, work):
    kills = 1 if work in ("typing", "informal_model") else 2
    assert kill_during(work, kills, template, random.Random(7)).kills == kills
