"""The paper's Table 2, and the comparison with LDA and LSI that it left for later."""

from PySide6.QtWidgets import QWidget

from desk.topics.informal.exports import categories_table, counterparts_table, methods_table
from desk.ui.topics.exports import TablePanel
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, column, empty_state, label, panel

_CATEGORIES = (
    "As in the paper’s Table 2: each category with its number of clusters, and the commonest words "
    "of up to five. Unstable clusters and stop words are left out."
)
_METHODS = (
    "Coherence says how often a topic’s ten heaviest words share a text: 0 is chance, and 1 is "
    "always. LDA and LSI aim at that, while clusters gather words that are used alike. "
    "A word is in one cluster only, so clusters never repeat one."
)


def categories_page(run: OpenRun) -> QWidget:
    header, rows = categories_table(run.results)
    table = TablePanel("Categories and their clusters", header)
    table.list.setUniformRowHeights(False)
    table.list.setAlternatingRowColors(True)
    table.set_rows(rows)
    caveat = "" if run.results.stability else " Stability is not measured, so any may be chance."
    return panel(column(table, label(_CATEGORIES + caveat, "muted", wrap=True)), "")


def peers_page(run: OpenRun) -> QWidget:
    if not run.results.peers:
        advice = "Two older topic models are trained on the same words, with as many topics."
        start = button("Train LDA and LSI", lambda: run.compute("peers"), "primary")
        return empty_state("How would LDA and LSI see this corpus?", advice, start)
    header, rows = methods_table(run.results)
    methods = TablePanel("Three methods", header, {3: ".0%"})
    methods.set_rows(rows)
    methods.setFixedHeight(156)
    header, rows = counterparts_table(run.results)
    counterparts = TablePanel("Each cluster’s counterparts", header)
    counterparts.set_rows(rows)
    return panel(column(methods, label(_METHODS, "muted", wrap=True), counterparts), "")
