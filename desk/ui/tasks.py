"""Long work on a thread, with progress and Cancel."""

import gc
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from PySide6.QtCore import QEventLoop, Qt, QThread, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from desk.errors import Cancelled, Progress
from desk.ui.widgets import button, column, label, row

T = TypeVar("T")
_COLLECT_MS = 250
_SLOW_SEARCH = 0.01  # seconds
_QUIET_MS = 150  # work that ends sooner shows no dialog


def collect_garbage_on_this_thread(app: QApplication) -> None:
    """Python frees cycles on any thread, and a widget that is freed on a worker crashes.

    Searching every object would pause the window, so old ones wait until the user is elsewhere.
    """

    def collect() -> None:
        if gc.get_count()[0] > gc.get_threshold()[0]:
            # Timed, not counted: gc.get_objects() breaks a tuple that another thread is building.
            started = time.perf_counter()
            gc.collect()
            if time.perf_counter() - started > _SLOW_SEARCH:  # word lists and libraries have come
                gc.freeze()

    def collect_unwatched(state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    if gc.isenabled():
        gc.disable()
        timer = QTimer(app, interval=_COLLECT_MS)
        timer.timeout.connect(collect)
        timer.start()
        app.applicationStateChanged.connect(collect_unwatched)


class Task(QThread):
    """Runs `work(progress)`. Work that uses a store opens its own connection to it."""

    progressed = Signal(float, str)

    def __init__(self, work: Callable[[Progress], Any], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._work = work
        self._result: Any = None
        self._error: BaseException | None = None

    def run(self) -> None:
        try:
            self._result = self._work(self._report)
        except BaseException as error:
            self._error = error

    def result(self) -> Any:
        """What the work returned, or the error that it raised, once it has finished."""
        self.wait()
        if self._error:
            raise self._error
        return self._result

    def _report(self, share: float, step: str) -> None:
        if self.isInterruptionRequested():
            raise Cancelled
        self.progressed.emit(share, step)


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str, task: Task) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(420)
        self._task = task
        self._step = label("", "muted")
        self._bar = QProgressBar()
        self._bar.setAccessibleName(title)
        cancel = button("Cancel", self.reject)
        heading = label(title, "heading")
        self.setLayout(column(heading, self._bar, row(self._step, None, cancel), margin=20))
        task.progressed.connect(self._show_progress)

    def reject(self) -> None:
        """Asks the work to stop; the dialog stays until it has."""
        self._task.requestInterruption()
        self._step.setText("Canceling…")

    def _show_progress(self, share: float, step: str) -> None:
        self._bar.setValue(int(share * 100))
        self._step.setText(step)


def run_with_progress(parent: QWidget | None, title: str, work: Callable[[Progress], T]) -> T:
    """Waits for `work` while the window keeps painting. Raises Cancelled if the user stops it."""
    task = Task(work)
    dialog = ProgressDialog(parent, title, task)
    loop = QEventLoop()
    task.finished.connect(loop.quit)
    task.start()
    QTimer.singleShot(_QUIET_MS, loop, loop.quit)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    if not task.isFinished():
        dialog.show()
        while not task.wait(1):
            QTimer.singleShot(50, loop, loop.quit)
            loop.exec()
    dialog.hide()
    dialog.deleteLater()
    return cast(T, task.result())
