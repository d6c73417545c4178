"""Approving 500 clear ledes at once: `python -m tests.benchmarks.approvals`."""

import tempfile
import time
from pathlib import Path

from desk.newsroom import inbox, review, writing
from desk.newsroom.ledes import load_ledes
from desk.newsroom.store import Store
from tests.newsroom.desks import ANA, ED, STYLE, load, many

COUNT = 500
CRIMES = [("624", "0416"), ("740", "0329"), ("210", "0344"), ("330", "0344"), ("230", "0411")]


def untouched(store, ids):
    """Nobody has written anything, so each draft is approved as it is."""


def submitted_drafts(store, ids):
    for each in ids:
        review.submit(store, ANA, each, STYLE)


def submitted_in_own_words(store, ids):
    """Words that are not the draft's, so that the fact check has to read each one."""
    for lede in load_ledes(store, ids):
        text = lede.draft(STYLE).text.removesuffix(".")
        writing.autosave(store, ANA, lede.id, f"{text}, police said.")
    submitted_drafts(store, ids)


def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, f"{time.perf_counter() - wall:.3f} s ({time.process_time() - cpu:.3f} s of CPU)"


def measure(prepare, store):
    rows = many(COUNT)
    for number, row in enumerate(rows):
        crime, code = CRIMES[number % len(CRIMES)]
        row |= {"Crm Cd": crime, "Mocodes": code, "Vict Age": str(20 + number % 60)}
    load(store, *rows)
    ids = [f"{number:09}" for number in range(1, COUNT + 1)]
    with store.transaction():
        prepare(store, ids)
    waiting, listing = timed(lambda: inbox.inbox_of(store, ED, STYLE))
    left, approving = timed(lambda: review.approve_several(store, ED, ids, STYLE))
    print(f"{prepare.__name__}: {COUNT - len(left)} approved in {approving}")
    print(f"    the editor's inbox of {len(waiting)} before that: {listing}")


def main():
    for prepare in (untouched, submitted_drafts, submitted_in_own_words):
        with tempfile.TemporaryDirectory() as name, Store(Path(name, "a"), create=True) as store:
            measure(prepare, store)


if __name__ == "__main__":
    main()
