import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from tests.topics.informal.forum import THEMES, make_store


@pytest.fixture
def informal(tmp_path):
    make_store(store := tmp_path / "topics.sqlite")
    command = ["topics", "informal", "--store", str(store)]
    return lambda *options: CliRunner().invoke(desk, [*command, *map(str, options)])


def test_json_lists_every_word_of_every_topic_and_no_extras(informal, tmp_path):
    result = informal("--clusters", 6, "--format", "json", "--vectors", tmp_path / "v.txt")
    output = json.loads(result.stdout)
    assert [topic["id"] for topic in output["topics"]] == [1, 2, 3, 4, 5, 6]
    assert sorted(sorted(t["words"]) for t in output["topics"]) == sorted(
        map(sorted, THEMES.values())
    )
    assert output["curve"] is output["topics"][0]["stability"] is output["topics"][0]["map"] is None
    assert list(output["findings"]["found"]) == ["Guns", "Drugs", "Courts"]
    assert (tmp_path / "v.txt").read_text().startswith("60 128\n")


def test_a_saved_run_serves_for_another_k_extras_and_exports(informal, tmp_path):
    informal()
    files = ("--report", tmp_path / "r.html", "--tables", tmp_path / "tables")
    result = informal("--run", 1, "--clusters", 6, "--curve", "--stability", *files)
    assert "Run 2: Default, 6 clusters" in result.stdout
    assert "100% steady" in result.stdout and "knee is at" in result.stdout
    assert (tmp_path / "r.html").exists() and (tmp_path / "tables" / "findings.csv").exists()
    nearest = informal("--run", 2, "--nearest", "jury").stdout
    assert nearest.split()[1] in THEMES["courts"]


def test_the_risk_factors_bring_the_notice_on_standard_error(informal):
    result = informal("--labels", "suicide risk factors", "--format", "json")
    assert "988" in result.stderr
    assert json.loads(result.stdout)["label_set"] == "Suicide risk factors"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--clusters", 0], "from 2 to 1,000"),
        (["--preset", "paper"], "cannot have 100 clusters"),
        (["--labels", "nonsense"], "“Crime coverage”"),
        (["--run", 9], "no run 9"),
        (["--run", 1, "--seed", 4], "--seed is for a new run"),
        (["--vectors", "no/such/folder/v.txt"], "there is no folder"),
        (["--nearest", "gitar"], "Try guitar"),
    ],
)
def test_a_slip_gets_one_clear_message(informal, options, message):
    result = informal(*options)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_an_export_never_replaces_the_store(informal, tmp_path):
    assert "is the store itself" in informal("--report", tmp_path / "topics.sqlite").stderr


def test_the_command_and_the_plug_in_load_no_heavy_library():
    code = (
        "import sys, desk.cli.informal, desk.ui.topics.informal.plugin;"
        "print(*{'scipy', 'gensim', 'sklearn', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
