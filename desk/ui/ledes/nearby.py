"""Where a report is, and what else has been reported on its block."""

from importlib import import_module

from PySide6.QtWidgets import QWidget

from desk.charts.plain import Locator, Ranking
from desk.drafting.style import Style
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.store import Store
from desk.ui.charts import ChartView
from desk.ui.lookup import Lookup
from desk.ui.session import Session
from desk.ui.widgets import column, label

_NO_CONTEXT = "There is no count of similar reports on this block that is safe to publish."
_NO_MAP = (
    "There is no map. It needs a report that has a neighborhood, and a file of boundaries: see "
    "File > Choose Neighborhood Boundaries."
)


class Nearby(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._lookup = session, Lookup(session)
        self.sentence, self._advice = label("", wrap=True), label("", "muted", wrap=True)
        self.map = ChartView(Ranking("Map", []))
        self.map.setMaximumHeight(340)
        layout = column(self.sentence, self.map, self._advice, None, margin=8)
        layout.setStretch(1, 10)
        self.setLayout(layout)

    def show_lede(self, lede: Lede, style: Style) -> None:
        self._show("Looking…", None)
        self._advice.clear()
        self._lookup.start(lambda store: _find(store, lede, style), lambda got: self._show(*got))

    def _show(self, sentence: str, locator: Locator | None) -> None:
        self.sentence.setText(sentence)
        self._advice.setText("" if locator else _NO_MAP)
        self.map.setVisible(bool(locator))
        if locator:
            self.map.show_chart(locator)


def _find(store: Store, lede: Lede, style: Style) -> tuple[str, Locator | None]:
    # Deferred, and off the window's thread: counting loads NumPy, and drawing Matplotlib.
    from desk.counts.sentences import context_sentence
    from desk.newsroom.counting.archive import context_for, locator_for

    context, locator = context_for(store, lede), locator_for(store, lede)
    if locator:
        import_module("desk.charts.render")
    return context_sentence(context, style) if context else _NO_CONTEXT, locator
