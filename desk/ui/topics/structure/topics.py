"""A structure run's topics and exports, from the parts that both models share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from desk.topics.explore.charts import ChartTable, topics_table, weights_table
from desk.topics.explore.edits import Edits, load_edits
from desk.topics.explore.fit import Fit, Profile
from desk.topics.store import TopicStore
from desk.topics.structure.results import Results
from desk.topics.structure.topics import fit_of, measure
from desk.ui.topics.explore.browser import TopicBrowser
from desk.ui.topics.explore.exports import ExportMenu
from desk.ui.topics.plugin import Host
from desk.ui.widgets import menu_button

_JOBS = {"stability": "Measuring stability", "documents": "Finding the documents"}


def topics_page(host: Host, results: Results) -> QWidget:
    def compute(extra: str) -> None:
        work = partial(measure, host.store.path, results.run.id, extra == "stability")
        host.start(_JOBS[extra], work, host.show_run)

    page = TopicBrowser(host.store, fit_of(results), compute)
    page.fill()
    return page


def export_button(owner: QWidget, store_path: Path, results: Results) -> QPushButton:
    fit = fit_of(results)

    def edits() -> Edits:
        with TopicStore(store_path) as store:
            return load_edits(store, results.run.id)

    def report(path: Path) -> None:
        from desk.topics.structure.report import write_report  # Jinja loads off the window's thread

        write_report(results, edits(), path)

    def table(make: Callable[[Fit, list[Profile]], ChartTable]) -> ChartTable:
        return make(fit, fit.profiles(edits()))

    menu = ExportMenu(owner, store_path, fit, report)
    menu.offer_table("topics", partial(table, topics_table))
    menu.offer_table("weights", partial(table, weights_table))
    return menu_button("Export", menu)
