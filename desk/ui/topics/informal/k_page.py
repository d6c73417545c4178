"""Choosing the number of clusters on the error curve."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from desk.charts.plain import Curve
from desk.topics.informal.charts import error_chart, knee_remark
from desk.topics.informal.clusters import most_clusters
from desk.ui.charts import ChartView, chart_panel
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, column, empty_state, label, number_field, row

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class CurveView(ChartView):
    """The marker is the only sign of the choice: a click, a drag or an arrow key moves it."""

    def __init__(self, curve: Curve) -> None:
        super().__init__(curve, clickable=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step and isinstance(self.chart, Curve) and (marker := self.chart.marker):
            ahead = [n for n, (x, _) in enumerate(self.chart.points) if (x - marker) * step > 0]
            if ahead:
                self.picked.emit(ahead[0] if step > 0 else ahead[-1])
        else:
            super().keyPressEvent(event)


class KPage(QWidget):
    def __init__(self, run: OpenRun) -> None:
        super().__init__()
        results = self._results = run.results
        self._now = results.count
        self._knee = results.knee
        self.k = number_field(
            "Number of clusters",
            QSpinBox(minimum=2, maximum=most_clusters(len(results.space.terms))),
        )
        self.k.setMinimumWidth(84)
        self.make = button("Make clusters", lambda: run.recluster(self.k.value()), "primary")
        self.chart = CurveView(error_chart(results))
        controls = row(label("Clusters"), self.k, self.make)
        if results.random_curve:
            self.chart.picked.connect(self._choose)
            if self._knee:
                controls.addWidget(button("Back to the knee", self._to_knee, "quiet"))
            top = chart_panel(
                self.chart,
                f"More clusters always fit better. {knee_remark(results)} "
                f"This run has {self._now}. Click the curve, or use the arrow keys, to choose.",
            )
        else:
            draw = button("Draw the error curve", lambda: run.compute("curve"))
            advice = "The curve tries 5 to 400 clusters, on these words and on random vectors."
            top = empty_state(f"This run has {self._now} clusters", advice, draw)
        note = "Saved as a new run, without training again. Labels follow the clusters that match."
        controls.addWidget(label(note, "muted", wrap=True), 1)
        layout = column(top, controls)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.k.valueChanged.connect(self._mark)
        self._to_knee()
        self._mark()

    def _to_knee(self) -> None:
        self.k.setValue(self._knee or self._now)

    def _mark(self) -> None:
        k = self.k.value()
        self.make.setEnabled(k != self._now)
        self.chart.show_chart(error_chart(self._results, k))

    def _choose(self, point: int) -> None:
        if curve := self._results.curve:
            self.k.setValue(curve[point][0])
