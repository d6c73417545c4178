"""Kills real processes at random moments, and checks what is left: `python -m tests.faults.kills`.

Each kind of work first runs to its end, which gives its length and its result. It is then killed
at a random point of that length or, every other time, just after it starts to write. A process
that finished first does not count.
"""

import argparse
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from desk.lapd.exports import open_exports
from desk.lapd.records import version_of
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.records.imports import import_exports
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from desk.newsroom.work.story_desk import stories_in
from desk.topics.sample import sample_documents
from desk.topics.store import TopicStore
from tests.faults.victims import (
    ARCHIVE,
    EDITION,
    OLD_STORE,
    STALE_STORE,
    STORE,
    STORY_TEXT,
    TEXT,
    TOPICS,
    TYPED_IN,
)
from tests.fixtures.make import FOLDER as FIXTURES
from tests.made_up import write_export
from tests.newsroom.archives import burglaries, load_whole
from tests.newsroom.desks import ANA, ED, STYLE, assert_statuses_are_current, load, many

KILLS = {
    "importing": 30,
    "saving": 25,
    "typing": 25,
    "writing_stories": 25,
    "merging": 30,
    "handing_off": 10,
    "exporting": 30,
    "publishing": 30,
    "migrating": 25,
    "rebuilding": 20,
    "restoring": 9,
    "informal_model": 8,
    "structure_model": 8,
}
MOST_SECONDS_LOST = 2
_LEDES = 120
_ALL_OF_FORMAT_1 = [f"SELECT * FROM {table}" for table in ("reports", "old_versions", "events")]


@dataclass
class Tally:
    kills: int = 0
    in_a_write: int = 0  # those that left a journal to roll back
    seconds_lost: float = 0


def prepare(folder):
    """A store with approved ledes, and the files that the work needs."""
    folder.mkdir()
    rows, ids = many(_LEDES), [f"{number:09}" for number in range(2, _LEDES + 1)]
    with Store(folder / STORE, create=True) as store:
        load(store, *rows)
        review.approve_several(store, ED, ids, STYLE)
    with Store(folder / "theirs.ledes", create=True) as theirs:
        load(theirs, *rows)
        load(theirs, *({**row, "Status": "AA"} for row in rows[:20]))
        with theirs.transaction():
            for number in ids:
                writing.autosave(theirs, ANA, number, "Another lede.")
        save_handoff(theirs, folder / "theirs.handoff")
    shutil.copy(folder / "theirs.ledes", folder / "backup.ledes")
    write_export(folder / "more.csv", *({**row, "Vict Age": "45"} for row in many(6000)))
    with Store(shutil.copy(folder / STORE, folder / STALE_STORE)) as stale:
        import_exports(stale, open_exports([folder / "more.csv"]))
        stale.write("UPDATE reports SET score = -1", [()])
        stale.set_setting("derived_from", "another release")
    with Store(folder / ARCHIVE, create=True) as archive:
        load_whole(archive, burglaries())
    _enlarge(shutil.copy(FIXTURES / OLD_STORE, folder), 3000)
    (folder / "out.csv").write_text("Last week's sheet")
    for name in EDITION:
        (folder / name).write_text("An earlier edition")
    with TopicStore(folder / TOPICS, create=True) as topics:
        topics.add_corpus("Invented news", sample_documents(120))
    return folder


def _enlarge(path, count):
    """Gives a format-1 store more reports, so that its migration lasts long enough to be killed."""
    with closing(sqlite3.connect(path)) as old, old:
        (key, first, _, *kept, data) = old.execute(
            "SELECT key, id, version, incident, kind, data FROM reports ORDER BY id"
        ).fetchone()
        for at in range(1000, 1000 + count):
            number = f"{at:09}"
            row = data.replace(first, number).replace("INVENTED", f"MADE UP {at}")
            old.execute(
                "INSERT INTO reports VALUES (?, ?, ?, 0, 1, ?, ?, ?, '', '', '', 0)",
                [key + at, number, version_of([row.split("\t")]), row, *kept],
            )


def kill_during(work, kills, template, chance):
    """Raises AssertionError at the first kill that loses or spoils anything."""
    folder, tally = template.with_name(work), Tally()
    before = _state(work, _fresh(template, folder))
    started, child = _start(work, _fresh(template, folder))
    output = child.communicate()[0]
    length = time.monotonic() - started
    assert "done" in output.splitlines(), f"{work} fails even when it is left alone"
    after = _state(work, folder)
    assert before != after
    for _ in range(kills * 20):
        _, child = _start(work, _fresh(template, folder))
        if tally.kills % 2:
            _wait_for_a_write(child, folder)
        time.sleep(
            chance.uniform(0, length * (0.1 * chance.random() ** 3 if tally.kills % 2 else 1))
        )
        child.kill()
        killed = time.time()
        said = [line.split() for line in child.communicate()[0].splitlines() if line]
        if ["done"] in said:
            continue
        tally.kills += 1
        tally.in_a_write += _is_writing(folder)
        state = _state(work, folder)
        if work in ("saving", "typing"):
            assert state[0][0] == before[0][0]
            tally.seconds_lost = max(tally.seconds_lost, _typing_lost(folder, said, killed))
        elif work == "exporting":  # the record is made just before the file appears
            assert state in (before, after, (after[0], before[1]))
        elif work == "writing_stories":
            _check_stories(state, said)
        elif work == "publishing":
            _check_edition(state, before, after)
        else:
            assert state in (before, after)
        if tally.kills == kills:
            return tally
    raise AssertionError(f"{work} keeps finishing before it can be killed")


def _check_stories(stories, said):
    """Each story is whole, and holds all that was said to be saved or approved."""
    for deed, story in said:
        text, status = stories[story]
        assert text == STORY_TEXT and (deed == "saved" or status == "Approved")


def _check_edition(state, before, after):
    """Each file is the old one or the whole new one, and none is new before all are recorded."""
    (exports, files), (_, old), (all_exports, new) = state, before, after
    assert all(file in either for file, *either in zip(files, old, new, strict=True))
    assert exports == all_exports or (exports, files) == before


def _fresh(template, folder):
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(template, folder)


def _start(work, folder):
    (folder / "temp").mkdir()
    own = {"DESK_HOME": str(folder / "home"), "TMPDIR": str(folder / "temp")}
    child = subprocess.Popen(
        [sys.executable, "-m", "tests.faults.victims", work, folder],
        cwd=Path(__file__).parents[2],
        env={**os.environ, **own, "QT_QPA_PLATFORM": "offscreen"},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    # Past the buffer, which would keep later lines from `communicate`.
    assert child.stdout.buffer.raw.readline().strip() == b"ready", f"{work} did not start"
    return time.monotonic(), child


def _is_writing(folder):
    return any([*folder.glob("*-journal"), *folder.glob(".saving-*/*-journal")])


def _wait_for_a_write(child, folder):
    while child.poll() is None:
        with suppress(OSError):  # a scratch folder can go while it is being listed
            if _is_writing(folder):
                return


def _state(work, folder):
    """What the store and the work's file hold, once the store has opened and proved whole."""
    if work.endswith("_model"):
        with TopicStore(folder / TOPICS) as topics:
            corpus = topics.corpus()
        return corpus, _read(folder / TOPICS, "SELECT run, name FROM parts ORDER BY 1, 2")
    if work == "writing_stories":
        _contents(folder / ARCHIVE)
        with Store(folder / ARCHIVE) as store:
            stories = stories_in(store)
            assert all("80 burglaries" in story.draft(STYLE).text for story in stories)
            return {story.id: (story.text(), story.status) for story in stories}
    if work == "migrating":
        path = folder / OLD_STORE
        (version,) = _read(path, "PRAGMA user_version")
        upgraded = _contents(path)  # which finishes whatever the kill left undone
        return version, upgraded, _read(folder / f"{OLD_STORE}.format-1.backup", *_ALL_OF_FORMAT_1)
    if work == "publishing":
        exports = [event for event in _contents(folder / STORE)[0] if event[1] == "export"]
        return exports, [(folder / name).read_bytes() for name in EDITION]
    if work == "rebuilding":
        path = folder / STALE_STORE
        left = _read(path, "SELECT id, score FROM reports ORDER BY 1")
        return left, _contents(path)  # which does again whatever the kill left undone
    if work == "handing_off":
        with Store(folder / "check.ledes", create=True) as check:
            open_handoff(check, folder / "theirs.handoff")
        return _contents(folder / STORE), _contents(check.path)
    return _contents(folder / STORE), (folder / "out.csv").read_bytes()


def _contents(path):
    with Store(path) as store:
        assert_statuses_are_current(store)
    return _read(
        path,
        "SELECT subject, kind, body FROM events ORDER BY 1, 2, 3",
        "SELECT id, incident, score FROM reports ORDER BY 1",
        "SELECT * FROM report_rows ORDER BY id, version",
        "SELECT id, as_of FROM loads ORDER BY 1",
        "SELECT * FROM working_copies",
    )


def _read(path, *queries):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [connection.execute(query).fetchall() for query in queries]


def _typing_lost(folder, said, killed):
    """Seconds from the first key that was lost to the kill."""
    from desk.ui.session import Session

    session = Session(folder / STORE, ANA)  # past the lock that the dead window left
    text = load_lede(session.store, TYPED_IN).text()
    session.close()
    shown_as_saved = max((int(line[1]) for line in said if line[0] == "saved"), default=0)
    assert TEXT.startswith(text) and len(text) >= shown_as_saved
    lost = [float(line[2]) for line in said if line[0] == "typed" and int(line[1]) > len(text)]
    seconds = killed - min(lost, default=killed)
    assert seconds <= MOST_SECONDS_LOST
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", default=list(KILLS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| Work | Kills | Of them, inside a write | Most typing lost |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        template = prepare(Path(folder, "template"))
        for work in options.work:
            tally = kill_during(work, KILLS[work], template, random.Random(options.seed))
            lost = f"{tally.seconds_lost:.2f} s" if work == "typing" else ""
            print(f"| {work} | {tally.kills} | {tally.in_a_write} | {lost} |", flush=True)


if __name__ == "__main__":
    main()
