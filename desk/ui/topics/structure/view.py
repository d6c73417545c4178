"""A saved run, one page for each question that a reader has."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from desk.topics.runs import Run
from desk.topics.structure.results import Results
from desk.ui.topics.plugin import Host
from desk.ui.topics.structure import pages
from desk.ui.topics.structure.articles import ArticlesPage
from desk.ui.topics.structure.seeded import SeededPage
from desk.ui.topics.structure.topics import export_button, topics_page
from desk.ui.topics.structure.types import TypesPage

# A view is rebuilt after each job, and comes back on the page where it was left.
_last_page: WeakKeyDictionary[Host, int] = WeakKeyDictionary()


class StructureView(QTabWidget):
    """A page is built when it is first shown, and again once a type has a new name."""

    def __init__(self, host: Host, run: Run) -> None:
        super().__init__()
        self.setAccessibleName("Results")
        self.tabBar().setAccessibleName("Pages of results")
        self._host, self.results = host, Results(host.store.path, run)
        self._pages: dict[str, Callable[[Results], QWidget]] = {
            "Paragraph types": TypesPage,
            "Articles": ArticlesPage,
            "Order": pages.order_page,
            "Topics": partial(topics_page, host),
            "Two kinds of word": pages.words_page,
            "The run": pages.run_page,
            "Seeded types": lambda _: SeededPage(host.store, run.corpus_id),
        }
        self.setCornerWidget(export_button(self, host.store.path, self.results))
        self._holders = [QScrollArea(widgetResizable=True) for _ in self._pages]
        self._built_with: dict[int, list[str]] = {}
        for holder, title in zip(self._holders, self._pages, strict=True):
            holder.setViewportMargins(0, 8, 0, 0)
            holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.addTab(holder, title)
        self.setCurrentIndex(_last_page.get(host, 0))
        self.currentChanged.connect(self._build)
        self._build(self.currentIndex())

    def page(self) -> QWidget | None:
        return self._holders[self.currentIndex()].widget()

    def _build(self, number: int) -> None:
        _last_page[self._host] = number
        names = self.results.names()
        if self._built_with.get(number) != names:
            self._built_with[number] = names
            self._holders[number].setWidget(list(self._pages.values())[number](self.results))
