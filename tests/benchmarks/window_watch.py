"""Timing what the window does, and answering its questions as a user would."""

import sys
import time
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QPlainTextEdit

from desk.ui.charts import ChartView
from desk.ui.forms import Form
from desk.ui.lookup import Lookup
from desk.ui.tasks import ProgressDialog

TICK_MS = 5


class Timing(NamedTuple):
    seconds: float  # until the result is painted
    pause: float  # the longest time that the event loop did not answer
    busy: float  # the most CPU time that the window's own thread spent without answering


def wait(milliseconds):
    """Unlike QTest.qWait, it lets other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(ready):
    while not ready():
        wait(2)


class Watch:
    def __init__(self, window):
        self.window, self.problems = window, []
        self._ticks, self._answered = [], set()
        self._timer = QTimer(interval=TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        sys.excepthook = lambda _, error, __: self.problems.append(repr(error))

    def timed(self, action):
        """An action may return a test of whether its result is on screen yet."""
        self._ticks = []
        self._tick()
        is_shown = action()
        wait(0)
        wait_until(is_shown if callable(is_shown) else self.is_idle)
        wait(0)
        seconds = time.perf_counter() - self._ticks[0][0]
        wait_until(self.is_idle)  # what goes on afterwards can pause the window too
        wait(2 * TICK_MS)
        self._tick()
        gaps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(self._ticks)]
        return Timing(seconds, *map(max, zip(*gaps, strict=True)))

    def is_idle(self):
        reading = any(each.pending for each in self.window.session.findChildren(Lookup))
        charts = self.window.findChildren(ChartView)
        return not reading and all(
            each.is_drawn for each in charts if not each.visibleRegion().isEmpty()
        )

    def _tick(self):
        self._ticks.append((time.perf_counter(), time.thread_time()))
        dialog = QApplication.activeModalWidget()
        if dialog and not isinstance(dialog, ProgressDialog) and dialog not in self._answered:
            self._answered.add(dialog)
            QTimer.singleShot(4 * TICK_MS, dialog, lambda: self._answer(dialog))

    def _answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            dialog.buttons()[0].click()
        elif isinstance(dialog, Form):
            for field in dialog.findChildren(QPlainTextEdit):
                if not field.isReadOnly():
                    field.setPlainText("Please check this with the police.")
            dialog.confirm.click()
            if dialog.isVisible():
                self.problems.append(f"{dialog.windowTitle()}: {dialog.problem.text()}")
                dialog.reject()
        else:
            dialog.reject()
