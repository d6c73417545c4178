"""A job in a child process, as the window shows it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from desk.charts.plain import Curve
from desk.errors import DeskError
from desk.topics.runner import Job, Work, time_left
from desk.ui.charts import ChartView
from desk.ui.messages import show_error
from desk.ui.widgets import button, column, label, row


class JobPanel(QFrame):
    """Progress, time left, a live curve and Cancel. Hidden while nothing runs."""

    running_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._job: Job | None = None
        self._done: Callable[[Any], None] = lambda result: None
        self._title, self._step, self._left = label("", "heading"), label(), label("", "muted")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress of the run")
        self.values: list[float] = []
        self._curve_name = ""
        self.curve = ChartView(Curve("Live curve", "Sweep", ""))
        # Drawing takes longer than a poll, so the curve follows at its own pace.
        self._redraw = QTimer(self, interval=500, singleShot=True)
        self._redraw.timeout.connect(self._show_curve)
        self.curve.setFixedHeight(130)
        self.cancel_button = button("Cancel", self.cancel)
        self.cancel_button.setAccessibleName("Cancel the run")
        status = column(
            row(self._title, None, self.cancel_button), self.bar, row(self._step, None, self._left)
        )
        layout = row(column(None, status, None, spacing=0), self.curve, spacing=20, margin=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, interval=80)
        self._timer.timeout.connect(self._poll)
        self.hide()

    def is_running(self) -> bool:
        return self._job is not None

    def start(self, title: str, work: Work, done: Callable[[Any], None], curve: str = "") -> None:
        if self._job:
            raise DeskError("Another run is under way. Wait for it to finish, or cancel it.")
        self._job, self._done = Job(work), done
        self._title.setText(title)
        self._step.setText("Starting…")
        self._left.clear()
        self.bar.setValue(0)
        self.values, self._curve_name = [], curve
        self._show_curve()
        self.curve.setVisible(bool(curve))
        self.show()
        self._timer.start()
        self.running_changed.emit()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._stop()

    def _stop(self) -> None:
        self._job = None
        self._timer.stop()
        self.hide()
        self.running_changed.emit()

    def _show_curve(self) -> None:
        points = list(enumerate(self.values, 1))
        self.curve.show_chart(Curve("Live curve", "Sweep", self._curve_name, points))

    def _poll(self) -> None:
        if not (job := self._job):
            return
        if updates := job.poll():
            self.values += [each.value for each in updates if each.value is not None]
            if not self._redraw.isActive():
                self._redraw.start()
            self.bar.setValue(int(updates[-1].share * 100))
            self._step.setText(updates[-1].step)
            self._left.setText(time_left(updates[-1].seconds_left))
        if job.finished:
            self._stop()
            try:
                self._done(job.result())
            except DeskError as error:
                show_error(self.parentWidget(), error)
