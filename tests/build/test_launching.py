"""The ways that a desktop or a script starts the program."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from build import stamps
from build.run import ROOT
from desk.cli.main import desk
from desk.newsroom import sample, store
from desk.newsroom.sharing import handoff

SUFFIXES = (store.SUFFIX, handoff.SUFFIX)
LINUX = ROOT / "build" / "linux"


@pytest.mark.parametrize("name", ["Week 1.ledes", "Zoë.HANDOFF", "export.csv"])
def test_a_double_clicked_file_opens_in_the_window(name, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("desk.ui.app.launch", lambda files, **_: opened.extend(files) or 0)
    (tmp_path / name).touch()
    assert CliRunner().invoke(desk, [str(tmp_path / name)]).exit_code == 0
    assert opened == [tmp_path / name]


@pytest.mark.parametrize(
    ("word", "message"), [("drfat", "No such command"), ("gone.ledes", "does not exist")]
)
def test_a_mistyped_command_and_a_missing_file_are_told_apart(word, message):
    assert message in CliRunner().invoke(desk, [word]).output


@pytest.mark.parametrize("export", sample.EXPORTS[:2], ids=["long", "short"])
def test_a_closed_pipe_ends_the_command_quietly(export):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "desk", "draft", export]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 1
    assert b"Error" not in done.stderr


def test_a_program_with_no_console_still_does_its_work(tmp_path):
    script = "import sys, desk.cli.main as m; sys.stdout = sys.stderr = None; m.main()"
    arguments = ["import", sample.EXPORTS[0], "--store", tmp_path / "a.ledes"]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    assert (tmp_path / "a.ledes").is_file()


def test_qt_is_given_the_whole_command_so_that_a_mac_opens_no_word_of_it_as_a_file():
    script = "from desk.ui.app import make_application as m; print(ascii(m().arguments()[1:]))"
    words = ["open", "--sample", "Week 1.ledes"]
    not_utf_8 = [os.fsdecode(b"Zo\xeb.csv")] if sys.platform == "linux" else []
    command = [sys.executable, "-c", script, *words, *not_utf_8]
    assert subprocess.check_output(command, text=True).startswith(ascii(words)[:-1])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_system_is_told_of_each_file_type(suffix):
    declared = stamps.macos_properties()["UTExportedTypeDeclarations"]
    assert {"public.filename-extension": [suffix[1:]]} in [
        each["UTTypeTagSpecification"] for each in declared
    ]
    assert f"AddType {suffix[1:]} " in (ROOT / "build" / "windows" / "installer.nsi").read_text()
    assert f'pattern="*{suffix}"' in (LINUX / "lede-desk.xml").read_text()


@pytest.mark.skipif(
    not (shutil.which("gio") and shutil.which("update-mime-database")), reason="no Linux desktop"
)
def test_the_menu_entry_starts_the_program_from_an_awkward_folder(tmp_path):
    folder, data, file = (
        tmp_path / 'Zoë\'s "new" $HOME & co',
        tmp_path / "data",
        tmp_path / "a b.ledes",
    )
    shutil.copytree(LINUX, folder / "menu")
    shutil.copy(ROOT / "resources" / "ui" / "icon.svg", folder / "menu" / "lede-desk.svg")
    script = shutil.copy(LINUX / "add-to-menu.sh", folder)
    (folder / "desk").write_text('#!/bin/sh\necho "$1" > "$2.part" && mv "$2.part" "$2.opened"\n')
    (folder / "desk").chmod(0o755)
    file.write_bytes(b"SQLite format 3\0")

    def run(*command):
        environment = {"PATH": os.environ["PATH"], "XDG_DATA_HOME": str(data), "LANG": "C.UTF-8"}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    run(script)
    assert b"application/x-lede-desk-store" in run("gio", "info", file)
    assert b"lede-desk.desktop" in run("gio", "mime", "application/x-lede-desk-store")
    run("gio", "launch", data / "applications" / "lede-desk.desktop", file)
    opened, deadline = tmp_path / "a b.ledes.opened", time.monotonic() + 20
    while not opened.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert opened.read_text() == "open\n"
    run(script, "--remove")
    assert not list(data.rglob("lede-desk.*"))
