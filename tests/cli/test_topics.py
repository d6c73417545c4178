import json

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.topics.sample import sample_documents


@pytest.fixture
def topics(tmp_path):
    def run(*arguments):
        store = ["--store", str(tmp_path / "topics.sqlite")]
        return CliRunner().invoke(desk, ["topics", *map(str, arguments), *store])

    return run


@pytest.fixture
def source(tmp_path):
    rows = [{"id": d.id, "text": d.text, "date": str(d.date)} for d in sample_documents(30)]
    rows.append({"id": 31, "text": "Fire.\n\n* * *"})
    path = tmp_path / "news.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)) + "\nbroken\n")
    return path


def test_import_reports_what_it_kept_and_why_it_skipped_the_rest(topics, source):
    result = topics("import", source, "--weekdays", "--since", "Jan. 3, 2024")
    assert result.stdout.startswith("Imported “news”: 20 documents")
    assert "not a whole JSON object (news.jsonl, line 32)" in result.stderr
    assert "8: published on another day of the week" in result.stderr


def test_a_preview_imports_nothing(topics, source, tmp_path):
    assert topics("import", source, "--preview").stdout.startswith("sample-1\t2024-01-02")
    assert not (tmp_path / "topics.sqlite").exists()


@pytest.mark.parametrize("preset", ["paper", "default"])
def test_structure_gives_the_public_keys_and_a_seed_repeats_them(topics, source, preset):
    topics("import", source)
    options = f"--preset {preset} --topics 5 --types 4 --iterations 9 --format json".split()
    first, again, other = (
        json.loads(topics("structure", *options, "--seed", seed).stdout) for seed in (0, 0, 1)
    )
    assert first["documents"] == again["documents"] != other["documents"]
    assert (first["documents"][-1]["id"], first["documents"][-1]["types"][1]) == ("31", None)
    assert {t for each in first["documents"][:-1] for t in each["types"]} <= {0, 1, 2, 3}
    assert first["iterations"] == 9
    assert first["tokens"] > 2000
    assert first["sampling_seconds"] > 0
    assert json.loads(topics("structure", "--run", 1, "--format", "json").stdout) == first


def test_a_saved_run_tags_new_articles(topics, source, tmp_path):
    topics("import", source)
    assert "1. Lede" in topics("structure").stdout
    (tmp_path / "new.txt").write_text("A bus struck a cyclist in Millrace on Monday, police said.")
    assert topics("tag", tmp_path / "new.txt").stdout.startswith("new.txt\t1. Lede\tA bus")
    assert "Run 1: Default, 10 types" in topics("list").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["structure"], "There is no topics file"),
        (["structure", "--types", "1"], "Set types between 2 and 40"),
        (["structure", "--gamma", "nan"], "Set gamma between"),
        (["import", ".", "--since", "spring"], "not a whole date"),
    ],
)
def test_a_failure_is_one_clear_message(topics, arguments, message):
    result = topics(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
