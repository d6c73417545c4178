"""The week at a glance: small bar charts, each bar a filter for the queue."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from desk.charts.plain import Mark, Ranking
from desk.drafting.style import kind_name
from desk.english.grammar import day_text
from desk.formats.text import counted
from desk.lapd.codebook import shipped_codebook
from desk.newsroom.finding import queue
from desk.newsroom.finding.queue import Filters
from desk.newsroom.records.entries import NO_BIAS
from desk.newsroom.store import Store
from desk.ui.charts import ChartView
from desk.ui.session import Session
from desk.ui.widgets import column, label, panel

if TYPE_CHECKING:
    from desk.newsroom.finding.glance import Glance

_MOST_BARS = 10
_CHARTS: dict[str, tuple[str, Callable[[str], str]]] = {
    "status": ("Status", str),
    "kind": ("Crime type", kind_name),
    "neighborhood": ("Neighborhood", str),
    "bias": (
        "Bias in hate crimes",
        lambda code: "No bias given" if code == NO_BIAS else shipped_codebook().mo[code].label,
    ),
}


class GlanceBars(QWidget):
    picked = Signal(str, str)  # a filter's name and value

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._title, self.scope = label("", "title"), label("", "muted", wrap=True)
        self.sentence = label("", wrap=True)
        self.charts = {name: ChartView(Ranking(name, []), clickable=True) for name in _CHARTS}
        self._headings = {name: label(title, "heading") for name, (title, _) in _CHARTS.items()}
        self._values: dict[str, list[str]] = {}
        grid = QGridLayout()
        for number, (name, chart) in enumerate(self.charts.items()):
            chart.setAccessibleName(_CHARTS[name][0])
            chart.picked.connect(partial(self._pick, name))
            grid.addWidget(
                panel(column(self._headings[name], chart, margin=12)), *divmod(number, 2)
            )
        self.setLayout(column(self._title, self.scope, self.sentence, grid))

    def show_week(self, filters: Filters) -> None:
        def count(store: Store) -> tuple["Glance", str | None]:
            # Deferred, and off the window's thread: counting loads NumPy.
            from desk.counts.sentences import count_lede
            from desk.newsroom.finding.glance import glance_of

            glance = glance_of(store, filters)
            return glance, count_lede(glance.count, style) if glance.count else None

        style = self._session.style
        self._show(filters, *self._session.run(self, "Counting", lambda store, _: count(store)))

    def _show(self, filters: Filters, glance: "Glance", lede: str | None) -> None:
        span = queue.dates_loaded(self._session.store, filters)
        self._title.setText(
            f"The week of {day_text(filters.week)}" if filters.week else "The reports listed"
        )
        dated = "that happened" if filters.by_event else "reported"
        dates = f", {dated} from {day_text(span[0])} to {day_text(span[1])}" if span else ""
        self.scope.setText(
            f"{counted(glance.total, 'crime')}{dates}. The bars count only what is loaded and "
            "matches the filters, and are not for publication. Choose one to see its reports."
        )
        refusal = f"No count to publish. {glance.count.refused}" if glance.count else ""
        self.sentence.setText(f"By date of the crime: {lede}" if lede else refusal)
        self.sentence.setVisible(bool(glance.count))
        for name, counts in glance.bars.items():
            (title, naming), top = _CHARTS[name], counts.most_common(_MOST_BARS)
            some = f" (top {len(top)} of {len(counts)})" if len(top) < len(counts) else ""
            self._values[name] = [value for value, _ in top]
            self._headings[name].setText(title + some)
            self.charts[name].show_chart(Ranking(title, [Mark(naming(v), n) for v, n in top]))

    def _pick(self, name: str, bar: int) -> None:
        self.picked.emit(name, self._values[name][bar])
