"""Each fault gets a message that names it, and changes nothing."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from subprocess import PIPE

import pytest

from desk.errors import DeskError
from desk.formats import database
from desk.newsroom.sharing import handoff
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import writing
from desk.topics.store import TopicStore
from tests.made_up import write_export
from tests.newsroom.desks import ANA, DISCREET, ONE, approve, hand, load, many


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def files_in(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def another_programs(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def a_topics_store(path):
    path.unlink()
    TopicStore(path, create=True).close()


HARMS = [
    (lambda path: os.truncate(path, 60), "damaged"),
    (lambda path: os.truncate(path, 8192), "damaged"),
    (lambda path: os.truncate(path, path.stat().st_size - 1), "damaged"),
    (lambda path: os.truncate(path, path.stat().st_size // 512 * 512 - 512), "damaged"),
    (lambda path: path.write_text("DR_NO,Date Rptd\n" * 64), "not a Lede Desk file"),
    (another_programs, "not a Lede Desk newsroom file"),
    (a_topics_store, "not a Lede Desk newsroom file"),
    (lambda path: sql(path, "PRAGMA user_version = 999"), "newer release"),
]


@pytest.fixture
def folder():
    """A store with work in it, and someone else's hand-off, where any user can reach them."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (
            Store(folder / "week.ledes", create=True) as store,
            Store(folder / "theirs.ledes", create=True) as theirs,
        ):
            load(store, {})
            approve(store)
            load(theirs, *many(40))
            approve(theirs, DISCREET, "000000040")
            save_handoff(theirs, folder / "theirs.handoff")
        write_export(folder / "more.csv", *many(300))
        (folder / "out").write_text("Last week")
        yield folder
        folder.chmod(0o700)


@pytest.mark.parametrize("create", [False, True])
@pytest.mark.parametrize(("harm", "message"), HARMS)
def test_a_store_that_is_cut_short_not_ours_or_newer_is_refused(folder, harm, message, create):
    harm(folder / "week.ledes")
    before = files_in(folder)
    with pytest.raises(DeskError, match=rf"week\.ledes .*{message}.*Nothing was changed"):
        Store(folder / "week.ledes", create=create)
    assert files_in(folder) == before


def refusal(folder):
    before = files_in(folder)
    with Store(folder / "week.ledes") as store, pytest.raises(DeskError) as refused:
        open_handoff(store, folder / "theirs.handoff")
    assert files_in(folder) == before
    assert "theirs.handoff" in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize(
    ("harm", "message"),
    [*HARMS, (lambda path: path.write_bytes(b""), "not a Lede Desk"), (Path.unlink, "not read")],
)
def test_so_is_such_a_handoff(folder, harm, message):
    harm(folder / "theirs.handoff")
    assert message in refusal(folder)


def test_a_handoff_with_any_one_bit_changed_is_refused(folder):
    path, chance = folder / "theirs.handoff", random.Random(1)
    whole = path.read_bytes()
    for place in [whole.index(b"suspect"), *chance.sample(range(28, len(whole) - 36), 60)]:
        spoiled = bytearray(whole)
        spoiled[place] ^= 1 << chance.randrange(8)
        path.write_bytes(spoiled)
        assert "damaged" in refusal(folder)


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM reports",
        "DROP TABLE events",
        "ALTER TABLE events ADD COLUMN more",
        "CREATE VIEW extra AS SELECT 1",
        "UPDATE report_rows SET age = 'old'",
        "UPDATE report_rows SET loads = 'unheard-of'",
        "UPDATE loads SET as_of = 'never'",
        "UPDATE events SET body = '{'",
        "UPDATE events SET body = '[]'",
        "UPDATE events SET kind = 'unheard_of'",
        "UPDATE events SET at = 'yesterday'",
        "UPDATE events SET parents = json_array(id)",
        "UPDATE events SET parents = json_array('missing')",
        "UPDATE events SET body = json_set(body, '$.text', 5)",
        "UPDATE events SET body = json_set(body, '$.card', json('{}'))",
        "INSERT INTO working_copies VALUES ('000000040', 'Text', '{', 'Ana', 'student', 'text')",
        "INSERT INTO working_copies VALUES ('000000040', 'Text', '[\"no\"]', 'Ana', '', 'text')",
    ],
)
def test_a_handoff_that_was_edited_out_of_shape_is_refused(folder, script):
    sql(folder / "theirs.handoff", script)
    assert "damaged" in refusal(folder)


def test_a_handoff_cannot_rewrite_history_that_is_already_here(folder):
    with Store(folder / "week.ledes") as store, Store(folder / "theirs.ledes") as theirs:
        hand(theirs, store)
    sql(folder / "theirs.handoff", "UPDATE events SET author = 'Someone else'")
    assert "damaged" in refusal(folder)


def test_a_handoff_past_the_limit_is_neither_opened_nor_saved(folder, monkeypatch):
    monkeypatch.setattr(handoff, "MAX_BYTES", 1000)
    assert "larger than the limit" in refusal(folder)
    with Store(folder / "week.ledes") as store, pytest.raises(DeskError, match="limit"):
        save_handoff(store, folder / "new.handoff")
    assert not (folder / "new.handoff").exists()


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_store_says_so_and_works_again_once_it_is_free(folder, lock, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0.05)
    path, before = folder / "week.ledes", files_in(folder)
    holder = (
        "import sqlite3, sys; held = sqlite3.connect(sys.argv[1]); "
        f"held.execute('BEGIN {lock}'); print(); input()"
    )
    with (
        Store(path) as store,
        subprocess.Popen([sys.executable, "-uc", holder, path], stdin=PIPE, stdout=PIPE) as other,
    ):
        other.stdout.readline()
        with pytest.raises(DeskError, match="in use by another window or program"):
            writing.autosave(store, ANA, ONE, DISCREET)
        other.communicate(b"\n")
        assert files_in(folder) == before
        writing.autosave(store, ANA, ONE, DISCREET)


def test_a_store_cannot_be_open_in_two_windows(folder):
    from desk.ui.session import Session

    second = (
        "import sys, pathlib; from desk.ui.session import Session; "
        "Session(pathlib.Path(sys.argv[1]), None)"
    )
    with closing(Session(folder / "week.ledes", ANA)):
        before = files_in(folder)
        result = subprocess.run(
            [sys.executable, "-c", second, folder / "week.ledes"], capture_output=True, text=True
        )
        assert "week.ledes is open in another window" in result.stderr
        assert files_in(folder) == before


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")
@pytest.mark.parametrize(
    ("fault", "messages"),
    [
        ("full_disk", ("disk", "too large")),
        ("full_store", ("the disk is full",)),
        ("read_only", ("read-only", "Permission denied", "can be written to")),
    ],
)
def test_a_disk_that_refuses_writes_changes_nothing(folder, fault, messages):
    shutil.copy(folder / "theirs.ledes", folder / "backup.ledes")
    sql(folder / "week.ledes", "VACUUM")  # or its free pages would have room
    before = files_in(folder)
    result = subprocess.run(
        [sys.executable, "-m", "tests.faults.bad_disk", fault, folder],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert len(result.stdout.splitlines()) >= 2
    for line in result.stdout.splitlines():
        assert any(message in line for message in messages), line
    assert files_in(folder) == before
