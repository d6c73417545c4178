"""Approving, handing off, merging and exporting, for some ledes and for ten times as many.

Each figure is the best of three runs, each in a process of its own on a fresh copy of the store.
Imports of code are done before the clock starts. Peak memory is the whole process's.
"""

import argparse
import multiprocessing
import resource
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from desk.export.formats import FORMATS, rendered
from desk.export.publication import publication_of
from desk.export.send import export_file
from desk.lapd.exports import open_exports
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.records.imports import import_exports
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review
from tests.benchmarks.made_up_exports import write_portal
from tests.newsroom.desks import ED, STYLE

WORK = {
    "approve": "Approve several",
    "save": "Save a hand-off",
    "merge": "Merge a hand-off",
    **{form: f"Export: {each.title}" for form, each in FORMATS.items()},
}


def all_ids(store):
    return [number for (number,) in store.rows("SELECT id FROM reports")]


def prepare(folder, count):
    folder.mkdir()
    with Store(folder / "approved.ledes", create=True) as store:
        import_exports(store, open_exports([write_portal(folder / "export.csv", count)]))
        shutil.copy(store.path, folder / "loaded.ledes")
        review.approve_several(store, ED, all_ids(store), STYLE)
        save_handoff(store, folder / "week.handoff")
        return len(approved_ids(store))


def measure(folder, work):
    start = "loaded.ledes" if work in ("approve", "merge") else "approved.ledes"
    rendered(publication_of([]), work if work in FORMATS else "text")
    with Store(Path(shutil.copy(folder / start, folder / "copy.ledes"))) as store:
        started = time.perf_counter()
        if work == "approve":
            review.approve_several(store, ED, all_ids(store), STYLE)
        elif work == "save":
            save_handoff(store, folder / "out")
        elif work == "merge":
            open_handoff(store, folder / "week.handoff")
        else:
            export_file(store, ED, approved_ids(store), work, folder / "out")
        seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def in_a_child(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", default=list(WORK))
    parser.add_argument("--reports", type=int, default=300, help="the smaller size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folders = {Path(name, str(n)): n for n in (options.reports, options.reports * 10)}
        few, more = (in_a_child(prepare, *each) for each in folders.items())
        print(f"| Work | {few:,} ledes | {more:,} ledes | Ratio | Peak memory |")
        print("|---|--:|--:|--:|--:|")
        for work in options.work:
            (short, _), (long, peak) = (
                min(in_a_child(measure, folder, work) for _ in range(3)) for folder in folders
            )
            cells = f"{short:.2f} s | {long:.2f} s | {long / short:.1f} | {peak:.0f} MB"
            print(f"| {WORK[work]} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
