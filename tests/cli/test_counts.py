import csv
import json
import shutil
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.newsroom import sample

SEPTEMBER = ["--from", "2026-09-01", "--to", "2026-09-30"]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counts")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DESK_HOME", str(folder))
        return shutil.copy(sample.sample_store(), folder / "copy.ledes")


def run(store, command, *arguments):
    return CliRunner().invoke(desk, [command, "--store", str(store), *map(str, arguments)])


def counted(store, *arguments):
    return json.loads(run(store, "count", *arguments, "--format", "json").stdout)


def test_a_count_has_the_public_keys_and_lists_its_reports(store):
    found = counted(store, *SEPTEMBER, "--crime", "Car break-ins", "--reports", "--style", "ap")
    assert found["complete"] and found["count"] == len(set(found["reports"])) > 0
    assert "Los Angeles Police Department data" in found["lede"]
    assert "by the date of the crime" in found["method"]
    previous, year_before = found["comparisons"][:2]
    assert [previous[key] for key in ("kind", "from", "to", "refused")] == [
        *("previous", "2026-08-01", "2026-08-31", None)
    ]
    last_year = ["--from", year_before["from"], "--to", year_before["to"]]
    assert (
        year_before["count"] == counted(store, *last_year, "--crime", "vehicle_burglary")["count"]
    )


def test_an_incomplete_count_has_no_lede_and_names_the_file_to_load(store):
    found = counted(store, "--from", "2026-10-01", "--to", "2026-10-31", "--hate-crimes")
    assert (found["complete"], found["lede"]) == (False, None)
    assert found["count"] > 0 and "NIBRS offenses file" in found["refused"]
    assert all(each["refused"] and each["count"] is None for each in found["comparisons"])


def test_the_table_and_the_chart_hold_back_a_small_protected_count(store, tmp_path):
    asked = [*SEPTEMBER, "--crime", "stalking", "--division", "West LA"]
    result = run(store, "count", *asked, "--format", "csv", "--chart", tmp_path / "chart.svg")
    assert {row["count"] for row in csv.DictReader(result.stdout.splitlines())} == {
        "fewer than five"
    }
    assert "fewer than five" in ElementTree.parse(tmp_path / "chart.svg").getroot().get(
        "aria-label"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--crime", "burglery"], "Did you mean"),
        (["--crime", "arson", "--hate-crimes"], "not both"),
        (["--division", "Central", "--neighborhood", "Venice"], "not both"),
        (["--neighborhood", "Atlantis"], "no neighborhood"),
        (["--to", "2026-08-01"], "before it starts"),
        (["--to", "September"], "date"),
        (["--chart", "chart.jpg"], ".png"),
    ],
)
def test_a_bad_question_gets_one_clear_message(store, arguments, message):
    result = run(store, "count", *SEPTEMBER, *arguments)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert message in result.stderr


def test_leads_have_the_public_keys_and_a_week_that_is_not_loaded_has_none(store):
    lines = run(store, "leads", "--week", "2026-10-01", "--format", "jsonl").stdout.splitlines()
    leads = list(map(json.loads, lines))
    assert leads and all(lead["count"] == len(lead["reports"]) > lead["expected"] for lead in leads)
    assert leads[0].keys() >= {"kind", "crime", "place", "lede"}
    late = run(store, "leads", "--week", "2027-03-01", "--format", "jsonl")
    assert (late.stdout, "Load" in late.stderr) == ("", True)


def test_a_text_is_checked_against_the_count_and_the_right_figure_is_offered(store):
    asked = [*SEPTEMBER, "--crime", "burglary"]
    found = counted(store, *asked, "--check", "Police recorded 912 burglaries.")
    [finding] = found["findings"]
    assert (finding["level"], finding["fix"]) == ("contradiction", str(found["count"]))
    assert (finding["start"], finding["end"], found["approval"]) == (16, 19, "reason")
    assert counted(store, *asked, "--check", found["lede"])["findings"] == []
    assert "Write “" in run(store, "count", *asked, "--check", "There were 912.").stdout
