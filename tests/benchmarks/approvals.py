"""Approving 500 clear ledes at once, as the window does: `python -m tests.benchmarks.approvals`.

Give it exports to time real reports. The first case also pays for compiling the templates.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from desk.lapd.exports import open_exports
from desk.newsroom.pieces.lede_loading import load_ledes
from desk.newsroom.records.imports import import_exports
from desk.newsroom.sharing.guarded import GuardedStore, Spare
from desk.newsroom.work import inbox, review, writing
from tests.made_up import write_export
from tests.newsroom.desks import ANA, ED, STYLE, many

COUNT = 500
CRIMES = [("624", "0416"), ("740", "0329"), ("210", "0344"), ("330", "0344"), ("230", "0411")]


def untouched(store, ids):
    """Nobody has written anything, so each draft is approved as it is."""


def in_own_words(store, ids):
    """Words that are not the draft's, so that the fact check has to read each one."""
    for lede in load_ledes(store, ids):
        text = lede.draft(STYLE).text.removesuffix(".")
        writing.autosave(store, ANA, lede.id, f"{text}, police said.")


def submitted_in_own_words(store, ids):
    in_own_words(store, ids)
    for each in ids:
        review.submit(store, ANA, each, STYLE)


def invented_export(path):
    rows = many(COUNT)
    for number, row in enumerate(rows):
        crime, code = CRIMES[number % len(CRIMES)]
        row |= {"Crm Cd": crime, "Mocodes": code, "Vict Age": str(10 + number % 60)}
    return write_export(path, *rows)


def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, f"{time.perf_counter() - wall:.3f} s ({time.process_time() - cpu:.3f} s of CPU)"


def measure(prepare, store, exports):
    import_exports(store, open_exports(exports))
    ids = [row["id"] for row in store.select("reports", "id")][:COUNT]
    with store.transaction():
        prepare(store, ids)
    waiting, listing = timed(lambda: inbox.inbox_of(store, ED, STYLE))
    left, approving = timed(lambda: review.approve_several(store, ED, ids, STYLE))
    print(f"{prepare.__name__}: {len(ids) - len(left)} of {len(ids)} approved in {approving}")
    if waiting:
        print(f"    the editor's inbox of {len(waiting)} before that: {listing}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DESK_HOME"] = folder
        exports = list(map(Path, sys.argv[1:])) or [invented_export(Path(folder, "invented.csv"))]
        cases = (untouched, untouched, submitted_in_own_words, in_own_words)
        for number, prepare in enumerate(cases):
            path = Path(folder, f"{number}.ledes")
            with GuardedStore(path, Spare(path), create=True) as store:
                measure(prepare, store, exports)


if __name__ == "__main__":
    main()
