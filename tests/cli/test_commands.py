import json
import re
import zipfile

import click
import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.drafting.style import shipped_style
from desk.newsroom import sample
from desk.newsroom.history import EDITOR, Person
from desk.newsroom.store import Store
from desk.newsroom.work import review
from desk.paths import shipped

REPORTS = ["--reports", sample.EXPORTS[0]]


def run(*arguments):
    return CliRunner().invoke(desk, list(map(str, arguments)))


def lines(*arguments):
    result = run(*arguments, "--format", "jsonl")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_draft_gives_a_line_a_report_with_the_public_keys():
    drafts = {each["id"]: each for each in lines("draft", *sample.EXPORTS, "--style", "ap")}
    assert len(drafts) == 40
    assert list(drafts["S00000101"]["card"]) == [
        "neighborhood",
        "location",
        "datetime",
        "crime",
        "weapon",
    ]
    assert "hate crime" in drafts["S00000101"]["lede"]
    assert drafts["000000008"]["protected"] is True
    assert (drafts["S00000107"]["lede"], drafts["S00000107"]["flags"][0]["kind"]) == (
        None,
        "no_lede",
    )
    assert len(lines("draft", *sample.EXPORTS, "--hate-crimes")) == 21


def test_import_then_export_writes_only_what_is_approved(tmp_path):
    store, out = tmp_path / "a.ledes", tmp_path / "out.json"
    assert (
        run("import", *sample.EXPORTS, "--store", store).stdout
        == "40 new, 0 unchanged, 0 revised, 0 set aside\n"
    )
    refused = run("export", "--store", store, "--format", "json", "--out", out)
    assert (refused.exit_code, out.exists()) == (1, False)
    with Store(store) as opened:
        review.approve(opened, Person("Sample Editor", EDITOR), "000000001", shipped_style())
    run("export", "--store", store, "--format", "json", "--out", out)
    assert [each["id"] for each in json.loads(out.read_text("utf-8"))] == ["000000001"]


def test_an_export_takes_its_format_from_its_name_and_says_when_nothing_is_new(tmp_path):
    store, out = tmp_path / "a.ledes", tmp_path / "week.DOCX"
    run("import", *sample.EXPORTS, "--store", store)
    with Store(store) as opened:
        review.approve(opened, Person("Sample Editor", EDITOR), "000000001", shipped_style())
    run("export", "--store", store, "--out", out)
    assert zipfile.is_zipfile(out)
    assert "nothing new" in run("export", "--store", store, "--out", out, "--new").stderr


def test_check_gives_a_line_a_lede_in_file_order():
    checked = lines("check", sample.CARDS, *REPORTS)
    assert [each["card"] for each in checked] == list(range(1, 17))
    assert set(checked[0]["overlap"]) == {"precision", "recall", "f1"}
    wrong = [
        (e["id"], f["kind"])
        for e in checked
        for f in e["findings"]
        if f["level"] == "contradiction"
    ]
    assert wrong == [("000000002", "amount"), ("000000013", "age")]


def test_a_learned_folder_works_as_a_style(tmp_path):
    def f1(style):
        result = run("evaluate", sample.CARDS, *REPORTS, "--style", style, "--format", "json")
        return json.loads(result.stdout)["overlap"]["all"]["f1"]

    assert (
        "cross-validated" in run("learn", sample.CARDS, *REPORTS, "--out", tmp_path / "ours").stdout
    )
    assert f1(tmp_path / "ours") > f1("crosstown") + 0.2
    assert (
        "Detectives filed"
        in lines("draft", sample.EXPORTS[0], "--style", tmp_path / "ours")[0]["lede"]
    )


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["draft", sample.CARDS], "no column for"),
        (["draft", sample.EXPORTS[0], "--style", "nope"], "no style"),
        (["check", sample.EXPORTS[0], *REPORTS], "no column of ledes"),
    ],
)
def test_a_failure_is_one_message_and_a_non_zero_exit(arguments, says):
    result = run(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert says in result.stderr


def commands(group, prefix="desk"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")
        elif not command.hidden:
            yield f"{prefix} {name}", command


def test_every_command_and_option_is_documented():
    page = shipped("docs", "command-line.md").read_text("utf-8")
    for name, command in commands(desk):
        section = re.search(rf"^#+ `{name}`\n(.*?)(?=^#|\Z)", page, re.DOTALL | re.MULTILINE)
        assert section, name
        options = [
            p.opts[0] for p in command.params if isinstance(p, click.Option) and not p.hidden
        ]
        assert [option for option in options if option not in section[1]] == [], name
