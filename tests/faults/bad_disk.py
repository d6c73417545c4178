"""Tries each kind of write on a disk that refuses it, and prints each message.

`python -m tests.faults.bad_disk FAULT FOLDER`. It limits its own process, and nothing else.
"""

import os
import resource
import shutil
import sys
import tempfile
from pathlib import Path

from desk.errors import DeskError
from desk.export.send import export_file
from desk.lapd.exports import open_exports
from desk.newsroom.records.imports import import_exports
from desk.newsroom.sharing import backups
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from tests.newsroom.desks import ANA, ED, ONE

_NOBODY = 65534


def writes(folder, store):
    return {
        "import": lambda: import_exports(store, open_exports([folder / "more.csv"])),
        "save": lambda: writing.autosave(store, ANA, ONE, "More words. " * 6000),
        "merge": lambda: open_handoff(store, folder / "theirs.handoff"),
        "review": lambda: review.comment(store, ED, ONE, "A comment."),
        "export": lambda: export_file(store, ED, [ONE], "cards", folder / "out"),
        "hand-off": lambda: save_handoff(store, folder / "theirs.handoff"),
        "backup": lambda: backups.back_up(store),
        "restore": lambda: backups.restore(store.path, folder / "backup.ledes"),
        "create": lambda: Store(folder / "new.ledes", create=True),
    }


def rehearse(folder):
    """Shows that each write works on a sound disk, and loads all the code that it needs."""
    for name in writes(folder, None):
        with tempfile.TemporaryDirectory() as spare:
            copy = shutil.copytree(folder, Path(spare, "copy"))
            with Store(copy / "week.ledes") as store:
                writes(copy, store)[name]()


def main(fault, folder):
    rehearse(folder)
    store = Store(folder / "week.ledes")
    tried = writes(folder, store)
    if fault == "full_disk":
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))
    elif fault == "full_store":  # SQLite's own error for a full disk
        store.rows("PRAGMA max_page_count = 1")
        tried = {name: tried[name] for name in ("import", "save")}
    else:
        os.environ["DESK_HOME"] = str(folder)
        folder.chmod(0o555)
        if os.getuid() == 0:  # whom permissions do not bind
            os.setuid(_NOBODY)
    for name, write in tried.items():
        try:
            write()
        except DeskError as error:
            print(f"{name}: {error}")
        else:
            sys.exit(f"{name} reported success")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
