"""The window as its users meet it. Run under a display, or with QT_QPA_PLATFORM=offscreen.

A "pause" is the longest time that the window did not answer, seen by a 5 ms timer. Beside it is
the CPU time of the window's own thread: where that is far less, the thread was waiting, for the
disk, for another thread or for another program. Each size has a process of its own, so each pays
for loading what it uses.
"""

import argparse
import gc
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from desk.newsroom.history import EDITOR, Person
from desk.paths import data_folder, topics_store
from desk.ui import preferences
from desk.ui.app import make_application
from desk.ui.session import Session
from desk.ui.window import MainWindow
from tests.benchmarks.made_up_exports import write_portal
from tests.benchmarks.window_actions import LAST_DAY, PARTS
from tests.benchmarks.window_watch import Watch, wait

PERSON = Person("Benchmark", EDITOR)
USUAL_WEEK = 5000
_PICKING_A_FILE_MS = 1500
_QUIT_WHEN_PAINTED = """
import os
from PySide6.QtWidgets import QMainWindow
QMainWindow.paintEvent = lambda *_: os._exit(0)
from desk.cli.main import main
main()
"""


def seconds_to_window(store):
    """With compiled modules, as the executable has. The first start compiles them."""
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(data_folder() / "pyc")}
    times, command = [], [sys.executable, "-c", _QUIT_WHEN_PAINTED, "open", store]
    for _ in range(6):
        Path(f"{store}.lock").unlink(missing_ok=True)
        started = time.perf_counter()
        subprocess.run(command, check=True, env=os.environ | compiled)
        times.append(time.perf_counter() - started)
    Path(f"{store}.lock").unlink()
    return statistics.median(times[1:])


def train_topics(path):
    from desk.topics.informal import jobs
    from desk.topics.informal.settings import EXTRAS, Settings
    from desk.topics.sample import NAME, sample_documents
    from desk.topics.store import TopicStore
    from desk.topics.structure.settings import preset
    from desk.topics.structure.training import train

    with TopicStore(path, create=True) as store:
        store.add_corpus(NAME, sample_documents())
    train(path, 1, preset("default", iterations=60), 1)
    jobs.train(path, 1, Settings(clusters=20), EXTRAS)


def actions(window, export, count, parts):
    yield f"Open an export of {count:,}", partial(window.open_files, [export])
    for part in parts:
        yield from PARTS[part](window, export.parent)


def measure(title, count, archive, parts, topics):
    with tempfile.TemporaryDirectory() as name:
        os.environ["DESK_HOME"], folder = name, Path(name)
        store = folder / "newsroom.ledes"
        for source, copy in ((archive, store), (topics, topics_store())):
            if source:
                shutil.copyfile(source, copy)
        export = write_portal(folder / "a.csv", count, LAST_DAY, days=7, first_number=900_000_000)
        preferences.remember("person", [PERSON.name, PERSON.role])
        gc.freeze()  # as the launcher does
        make_application()
        window = MainWindow(Session(store, PERSON, create=True))
        window.show()
        wait(_PICKING_A_FILE_MS)
        watch, pauses = Watch(window), {}
        print(f"\n| {title} | ms | Longest pause | Its thread's CPU |\n|---|--:|--:|--:|")
        for step, action in actions(window, export, count, parts):
            timing = watch.timed(action)
            pauses[step] = timing.pause
            print(f"| {step} |", *(f"{each * 1000:,.0f} |" for each in timing), flush=True)
        window.hide()
        window.session.close()
        print(f"| Start, until the window is painted | {seconds_to_window(store) * 1000:.0f} | | |")
    worst, peak = max(pauses, key=pauses.get), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nLongest pause: {pauses[worst] * 1000:.0f} ms ({worst}). Peak: {peak // 1024} MB.")
    for problem in watch.problems:
        print(f"Refused, so not timed whole: {problem}")


def in_own_process(work, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(work, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--big", type=Path, help="a store of millions; a copy of it is worked on")
    parser.add_argument("--weeks", type=int, nargs="*", default=[500, USUAL_WEEK, 50_000])
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    sizes = [(f"A week of {count:,}", count, None) for count in options.weeks]
    sizes += [("The archive", USUAL_WEEK, options.big)] * bool(options.big)
    with tempfile.TemporaryDirectory() as folder:
        topics = Path(folder, "topics.sqlite") if "topics" in options.parts else None
        if topics:
            in_own_process(train_topics, topics)
        parts = options.parts
        for size in sizes:
            in_own_process(measure, *size, parts, topics)
            parts = [each for each in parts if each != "topics"]  # no size of store bears on it


if __name__ == "__main__":
    main()
