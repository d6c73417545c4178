"""The window as its users meet it. Run under a display, or with QT_QPA_PLATFORM=offscreen.

A "pause" is the longest time that the window did not answer, seen by a 5 ms timer.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desk.cards.written import WrittenLede
from desk.errors import DeskError
from desk.newsroom.finding.queue import SORTS, Filters
from desk.newsroom.finding.queue_sheet import save_sheet
from desk.newsroom.history import EDITOR, Person
from desk.newsroom.sharing import handoff
from desk.newsroom.work import review
from desk.newsroom.work.imported_cards import add_ledes
from desk.paths import data_folder
from desk.ui import preferences
from desk.ui.app import make_application
from desk.ui.ledes.export_form import ExportForm
from desk.ui.session import Session
from desk.ui.window import MainWindow
from desk.ui.wording.dialog import WordingDialog
from tests.benchmarks.made_up_exports import write_portal
from tests.newsroom.desks import queue_rows

PERSON = Person("Benchmark", EDITOR)
LEDE = (
    "A stranger shoved and threatened to kill a 45-year-old Latina woman outside a bakery on "
    "Tuesday evening, while yelling racial slurs. Police called it an anti-Hispanic hate crime, "
    "and said that no one had been arrested by the time the data came out."
)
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


def timed(window, work):
    """Seconds until the result is painted, and the longest pause on the way."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    QApplication.processEvents()
    settle(window.window())
    window.repaint()
    ticks.append(time.perf_counter())
    return ticks[-1] - ticks[0], max(b - a for a, b in pairwise(ticks))


def settle(window):
    """Waits, as the event loop does, for the lists that are read on a thread."""
    ledes, loop = window.ledes, QEventLoop()
    lists, charts = (ledes.queue, ledes.inbox, ledes.watching), ledes.glance.charts.values()
    while any(each.pending for each in lists) or not all(c.updatesEnabled() for c in charts):
        QTimer.singleShot(2, loop.quit)
        loop.exec()


def browse(window, results):
    ledes, queue = window.ledes, window.ledes.queue
    sorts, scroll = cycle(SORTS), queue.list.verticalScrollBar()
    texts = cycle(["knife", "shooting", "stabbing in a parking lot", "main street"])
    steps = {
        "Next report": lambda: queue.list.step(1),
        "Scroll to the next page": lambda: scroll.setValue(scroll.maximum()),
        "Sort": lambda: queue.bar.change(sort=next(sorts)),
        "Filter by crime": lambda: queue.bar.change(kind="" if queue.filters.kind else "battery"),
        "Filter by weapon": lambda: queue.bar.change(weapon="" if queue.filters.weapon else "Gun"),
        "Search": lambda: queue.bar.change(text=next(texts)),
        "Table": ledes.show_table.trigger,
        "Select all": lambda: (queue.list.select_row(0), queue.list.selectAll()),
        "Week at a glance": ledes.show_glance.trigger,
    }
    for name, step in steps.items():
        runs = [timed(window, step) for _ in range(4)]
        results[name] = statistics.median(run[0] for run in runs), max(run[1] for run in runs)
        queue.bar.clear()
        settle(window)
        queue.list.select_row(0)
    editor = window.ledes.workbench.texts.editor
    keys = sorted(timed(editor, lambda key=key: QTest.keyClicks(editor, key))[0] for key in LEDE)
    results["A keystroke, with diff and check (median)"] = statistics.median(keys), None
    results["A keystroke (99th percentile)"] = keys[int(len(keys) * 0.99)], None
    results["Autosave"] = timed(window, window.ledes.workbench.save)[0], None


def work_on(window, results, folder):
    session, ids = window.session, [row.id for row in queue_rows(window.session.store, Filters())]
    waiting, ids = ids[1::10][:500], ids[::10]
    ledes = [(number, WrittenLede(1, "The suspect hit the victim.")) for number in ids[::5]]

    def run(work):
        session.run(window, "Working", work)
        session.ledes_changed.emit()

    def submit(store, _):
        with store.transaction():
            for number in waiting:
                with suppress(DeskError):  # a few reports get no lede
                    review.submit(store, PERSON, number, session.style)

    run(submit)
    settle(window)
    steps = {
        "Open the inbox": lambda: window.ledes.go_to(window.ledes.inbox),
        "Approve, and move on": window.ledes.workbench.commands.approve.trigger,
        "Save the list as CSV": lambda: run(
            lambda s, p: save_sheet(s, Filters(), session.style, folder / "a.csv", p)
        ),
        "Approve a tenth": lambda: run(
            lambda s, p: review.approve_several(s, PERSON, ids, session.style, p)
        ),
        "Preview their export": lambda: ExportForm(window, session, None, []),
        "Save a hand-off": lambda: run(
            lambda s, p: handoff.save_handoff(s, folder / "a.handoff", p)
        ),
        "Add students' ledes": lambda: run(lambda s, p: add_ledes(s, PERSON, ledes, p)),
        "Open Wording": lambda: WordingDialog(window, session).show(),
    }
    for name, step in steps.items():
        results[name] = timed(window, step)


def measure(folder, count=0, store=None):
    results = {}
    window = MainWindow(Session(store or folder / f"{count}.ledes", PERSON, create=True))
    window.show()
    QTest.qWait(200)
    if count:
        export = write_portal(folder / "export.csv", count, days=7)
        results["Open an export, until it is on screen"] = timed(
            window, lambda: window.open_files([export])
        )
    else:
        results["Show all dates"] = timed(window, window.ledes.queue.bar.choose_all_dates)
    browse(window, results)
    if count:
        work_on(window, results, folder)
    window.hide()
    window.session.close()
    return {
        "Start, until the window is painted": (seconds_to_window(window.session.store.path), None),
        **results,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--big", type=Path, help="a store of millions, to browse across all weeks")
    parser.add_argument("--weeks", type=int, nargs="*", default=[500, 5000, 50_000])
    options = parser.parse_args()
    big = options.big
    with tempfile.TemporaryDirectory() as name:
        os.environ["DESK_HOME"] = name
        preferences.remember("person", [PERSON.name, PERSON.role])
        make_application()
        columns, peaks = {}, []
        for title, count, store in [(f"A week of {n:,}", n, None) for n in options.weeks] + [
            ("The archive", 0, big)
        ] * bool(big):
            columns[title] = measure(Path(name), count, store)
            peaks.append(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    print(f"| In the window | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for step in dict.fromkeys(name for each in columns.values() for name in each):
        cells = [each.get(step) for each in columns.values()]
        shown = [
            f"{c[0] * 1000:,.0f} ms" + (f" (pause {c[1] * 1000:.0f})" if c[1] else "") if c else ""
            for c in cells
        ]
        print(f"| {step} | {' | '.join(shown)} |")
    print(f"| Peak memory so far | {' | '.join(peaks)} |")


if __name__ == "__main__":
    main()
