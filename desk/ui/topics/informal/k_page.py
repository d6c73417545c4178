"""Choosing the number of clusters on the error curve."""

from PySide6.QtWidgets import QSpinBox, QWidget

from desk.topics.informal.clusters import knee, most_clusters
from desk.ui.topics.charts import LineChart, chart_panel
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, column, empty_state, label, row


class KPage(QWidget):
    def __init__(self, run: OpenRun) -> None:
        super().__init__()
        results = run.results
        self._now = len(results.topics)
        self._knee = knee(results.curve) if results.curve else None
        self.k = QSpinBox(minimum=2, maximum=most_clusters(len(results.space.terms)))
        self.k.setAccessibleName("Number of clusters")
        self.k.setMinimumWidth(84)
        self.make = button("Make clusters", lambda: run.recluster(self.k.value()), "primary")
        self.chart = LineChart("Error by number of clusters", "Clusters", "Sum of squared errors")
        controls = row(label("Clusters"), self.k, self.make)
        if results.curve and self._knee:
            self.chart.set_points(results.curve)
            self.chart.picked.connect(lambda k: self.k.setValue(int(k)))
            controls.addWidget(button("Back to the knee", self._to_knee, "quiet"))
            top = chart_panel(
                self.chart,
                f"More clusters always fit better; the gain levels off at the knee, {self._knee}. "
                f"This run has {self._now}. Click the curve, or use the arrow keys, to choose.",
            )
        else:
            draw = button("Draw the error curve", lambda: run.compute("curve"))
            advice = "The curve tries 5 to 400 clusters, and shows where more stop helping much."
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
        if points := self.chart.points:
            on_curve = min(max(k, points[0][0]), points[-1][0])
            self.chart.set_marker(
                on_curve, f"Knee: {k}" if k == self._knee else f"Your choice: {k}"
            )
