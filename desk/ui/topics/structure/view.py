"""A saved run, one page for each question that a reader has."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from desk.topics.runs import Run
from desk.topics.structure.results import Results
from desk.ui.topics.structure import pages
from desk.ui.topics.structure.articles import ArticlesPage
from desk.ui.topics.structure.types import TypesPage

_PAGES: dict[str, Callable[[Results], QWidget]] = {
    "Paragraph types": TypesPage,
    "Articles": ArticlesPage,
    "Order": pages.order_page,
    "Topics": pages.topics_page,
    "Two kinds of word": pages.words_page,
    "The run": pages.run_page,
}


class StructureView(QTabWidget):
    """A page is built when it is first shown, and again once a type has a new name."""

    def __init__(self, store_path: Path, run: Run) -> None:
        super().__init__()
        self.setAccessibleName("Results")
        self.tabBar().setAccessibleName("Pages of results")
        self.results = Results(store_path, run)
        self._holders = [QScrollArea(widgetResizable=True) for _ in _PAGES]
        self._built_with: dict[int, list[str]] = {}
        for holder, title in zip(self._holders, _PAGES, strict=True):
            holder.setViewportMargins(0, 8, 0, 0)
            holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.addTab(holder, title)
        self.currentChanged.connect(self._build)
        self._build(0)

    def page(self) -> QWidget | None:
        return self._holders[self.currentIndex()].widget()

    def _build(self, number: int) -> None:
        names = self.results.names()
        if self._built_with.get(number) != names:
            self._built_with[number] = names
            self._holders[number].setWidget(list(_PAGES.values())[number](self.results))
