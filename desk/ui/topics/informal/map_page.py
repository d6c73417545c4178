"""The topics as dots on a map."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from desk.topics.informal.charts import cluster_map, in_map_order
from desk.ui.charts import ChartView, chart_panel
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, empty_state, label


def map_page(run: OpenRun) -> QWidget:
    if not run.results.points:
        draw = button("Draw the map", lambda: run.compute("map"), "primary")
        return empty_state("No map yet", "The map shows which clusters are used alike.", draw)
    view, details = TopicMap(run), label()
    details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    view.held.connect(details.setText)
    page = chart_panel(
        view,
        "Near clusters are used alike; long distances mean nothing. A larger dot holds more of "
        "the corpus, and a filled one has a label. Click a dot, or use the arrows and Enter.",
    )
    if layout := page.layout():
        layout.addWidget(details)
    return page


class TopicMap(ChartView):
    def __init__(self, run: OpenRun) -> None:
        super().__init__(cluster_map(run.results), clickable=True)
        self._run = run
        self.picked.connect(self._open)

    def _open(self, dot: int) -> None:
        self._run.wanted.emit(in_map_order(self._run.results)[dot].id, -1)
