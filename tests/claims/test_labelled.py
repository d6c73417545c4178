"""The check on whole sets of ledes written in a natural voice."""

import csv
from pathlib import Path

import pytest

from desk.claims import check_lede
from desk.drafting.style import shipped_style
from tests.benchmarks.fact_check import outcomes, reports_of, scores

# The least or the most share of ledes that each measure allows.
LEAST = {
    "false: a contradiction on the right words": 0.9,
    "true: clear": 0.65,
    "invented: marked": 0.95,
    "leak: privacy on its words": 0.9,
}
MOST = {
    "false: clear": 0.02,
    "true: any contradiction": 0.03,
    "leak: clear": 0,
    "safe: blocked": 0.04,
}


def out_of_bounds(path):
    return {
        name: (count, total)
        for name, count, total, _ in scores(list(outcomes(path)))
        if not LEAST.get(name, 0) <= count / total <= MOST.get(name, 1)
    }


def test_ledes_on_invented_reports_are_judged_rightly():
    assert out_of_bounds(Path(__file__).parent / "labelled" / "ledes.jsonl") == {}


def test_ledes_on_real_reports_are_judged_rightly(shared):
    assert out_of_bounds(shared / "ledes" / "labelled.jsonl") == {}


# What a row's last column says, and what must then hold of the levels found.
RIGHT = {
    "contradiction": lambda levels: "contradiction" in levels,
    "no contradiction": lambda levels: "contradiction" not in levels,
    "no finding": lambda levels: not levels,
    "no privacy": lambda levels: "privacy" not in levels,
    "unsupported or": lambda levels: levels and set(levels) <= {"unsupported", "unchecked"},
    "checked against": lambda levels: "unchecked" in levels,
    "unchecked": lambda levels: "unchecked" in levels,
    "not approved": lambda levels: "unchecked" in levels or "privacy" in levels,
    "names an": lambda levels: "identity" in levels,
    "privacy, four": lambda levels: levels.count("privacy") == 4,
    "privacy, three": lambda levels: levels.count("privacy") == 3,
    "privacy": lambda levels: "privacy" in levels,
    "the lede itself": lambda levels: "privacy" in levels,
}


def test_each_known_fault_comes_out_right(shared):
    folder = shared.parent / "faults" / "ledes"
    if not folder.is_dir():
        pytest.skip("the known faults are not here")
    with (folder / "ledes.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            findings = check_lede(
                row["lede"], reports_of("reports", folder)[row["id"]], shipped_style()
            )
            is_right = next(test for words, test in RIGHT.items() if row["right"].startswith(words))
            assert is_right([each.level for each in findings]), row
            assert "no fix" not in row["right"] or all(each.fix is None for each in findings), row
