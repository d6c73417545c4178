"""The processes that get killed: `python -m tests.faults.victims WORK FOLDER`.

Each says "ready" once it has loaded, then does real work on the files in the folder.
"""

import os
import sys
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from desk.cli.main import desk
from desk.newsroom.history import STUDENT, Person
from desk.newsroom.sharing import backups
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing

STORE, OLD_STORE, TOPICS = "week.ledes", "format-1.ledes", "topics.sqlite"
STALE_STORE, ARCHIVE = "stale.ledes", "archive.ledes"
STORY_TEXT = "Police recorded 80 burglaries."
EDITION = [f"los-angeles-2019-06-03.{suffix}" for suffix in ("html", "txt", "json")]
TYPIST, TYPED_IN = Person("Ana", STUDENT), "000000001"
TEXT = "The suspect hit the 44-year-old victim, and then ran away. " * 160


def say(*words):
    os.write(1, f"{' '.join(map(str, words))}\n".encode())  # one write, so no kill cuts a line


def command(*arguments):
    say("ready")
    desk(list(map(str, arguments)), standalone_mode=False)


def importing(folder):
    command("import", folder / "more.csv", "--store", folder / STORE)


def exporting(folder):
    command("export", "--store", folder / STORE, "--format", "cards", "--out", folder / "out.csv")


def publishing(folder):
    """An edition in three formats, over the files of an earlier one."""
    formats = ["--format", "html", "--format", "text", "--format", "json"]
    command("edition", "--store", folder / STORE, "--week", "2019-06-03", *formats, "--out", folder)


def merging(folder):
    with Store(folder / STORE) as store:
        say("ready")
        open_handoff(store, folder / "theirs.handoff")


def handing_off(folder):
    with Store(folder / STORE) as store:
        say("ready")
        save_handoff(store, folder / "theirs.handoff")


def restoring(folder):
    say("ready")
    backups.restore(folder / STORE, folder / "backup.ledes")


def migrating(folder):
    say("ready")
    Store(folder / OLD_STORE).close()


def rebuilding(folder):
    say("ready")
    Store(folder / STALE_STORE).close()


def informal_model(folder):
    command("topics", "informal", "--store", folder / TOPICS, "--clusters", 10)


def structure_model(folder):
    command("topics", "structure", "--store", folder / TOPICS, "--iterations", 30)


def saving(folder):
    with closing(Store(folder / STORE)) as store:
        say("ready")
        for length in range(1, 400):
            writing.autosave(store, TYPIST, TYPED_IN, TEXT[:length])
            say("saved", length)


def writing_stories(folder):
    from desk.counts.stories import trend
    from desk.newsroom.work.story_desk import start_story
    from tests.newsroom.archives import question
    from tests.newsroom.desks import ED, STYLE

    with closing(Store(folder / ARCHIVE)) as store:
        say("ready")
        for _ in range(8):
            story = start_story(store, TYPIST, trend(question()))
            writing.autosave(store, TYPIST, story, STORY_TEXT)
            say("saved", story)
            review.approve(store, ED, story, STYLE)
            say("approved", story)
        save_handoff(store, folder / "stories.handoff")


def typing(folder):
    """The real window, with a key pressed every 40 ms for four seconds."""
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from desk.ui.session import Session
    from desk.ui.window import MainWindow

    app = QApplication([])
    window = MainWindow(Session(folder / STORE, TYPIST))
    window.show()
    app.processEvents()
    bench, lengths = window.ledes.workbench, count(1)
    bench.show_piece(TYPED_IN)

    def press():
        length = next(lengths)
        if bench.saved.text() == "Saved":
            say("saved", length - 1)
        if length > 100:
            return app.exit()
        say("typed", length, time.time())
        return QTest.keyClicks(bench.texts.editor, TEXT[length - 1])

    keys = QTimer(interval=40)
    keys.timeout.connect(press)
    keys.start()
    say("ready")
    app.exec()
    bench.save()


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
    say("done")
