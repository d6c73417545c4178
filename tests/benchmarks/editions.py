"""Times an edition of invented ledes: `python -m tests.benchmarks.editions [PIECES...]`."""

import sys
import tempfile
import time
from datetime import date
from functools import partial
from pathlib import Path

from desk.export.edition import compose, write_to_folder
from desk.newsroom.pieces.editions import EDITION, Beat
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from desk.newsroom.work.arranging import gather
from tests.newsroom.desks import ED, STYLE, load, many

BEAT = Beat(date(2019, 6, 3))
PAGES = ["html", "email", "docx", "markdown", "wordpress"]


def measure(folder, pieces):
    with Store(folder / "week.ledes", create=True) as store:
        load(store, *many(pieces))
        review.approve_several(store, ED, [f"{n:09}" for n in range(1, pieces + 1)], STYLE)
        steps = {
            "Gather": partial(gather, store, ED, [BEAT]),
            "Compose the preview": partial(compose, store, BEAT),
            "Write five formats": partial(write_to_folder, store, ED, [BEAT], PAGES, folder),
            "Write the cards": partial(write_to_folder, store, ED, [BEAT], ["cards"], folder),
            "Autosave the introduction": partial(
                writing.autosave, store, ED, BEAT.id_of(EDITION), "A man was shot on Friday."
            ),
            "Compose, checking it": partial(compose, store, BEAT),
        }
        for name, step in steps.items():
            started = time.process_time()
            step()
            print(f"| {name} | {pieces} | {time.process_time() - started:.3f} s |", flush=True)


if __name__ == "__main__":
    print("| Step | Pieces | CPU |\n|---|--:|--:|")
    for size in map(int, sys.argv[1:] or [30, 300]):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), size)
