"""A run's results: its pages, the choice of label set, and the exports."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget, QWidget

from desk.topics.informal import saved
from desk.topics.informal.exports import TABLES
from desk.topics.informal.label_sets import LabelSet
from desk.topics.informal.results import Results
from desk.ui.messages import confirm
from desk.ui.topics.explore.exports import ExportMenu
from desk.ui.topics.informal.clusters_page import ClustersPage
from desk.ui.topics.informal.findings_page import FindingsPage
from desk.ui.topics.informal.k_page import KPage
from desk.ui.topics.informal.label_set_editor import LabelSetEditor
from desk.ui.topics.informal.map_page import map_page
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.topics.informal.table_pages import categories_page, peers_page
from desk.ui.topics.informal.words_page import WordsPage
from desk.ui.topics.plugin import Host
from desk.ui.widgets import choice, column, label, menu_button, panel, row

_PAGES: dict[str, Callable[[OpenRun], QWidget]] = {
    "Clusters": ClustersPage,
    "Findings": FindingsPage,
    "Categories": categories_page,
    "Map": map_page,
    "Nearest words": WordsPage,
    "Number of clusters": KPage,
    "LDA and LSI": peers_page,
}
# A view is rebuilt after each job, and comes back on the page where it was left.
_last_page: WeakKeyDictionary[Host, str] = WeakKeyDictionary()


class ResultsView(QWidget):
    def __init__(self, host: Host, results: Results) -> None:
        super().__init__()
        self._store, self._results = host.store, results
        self.run = OpenRun(host, results, self)
        self._pages: dict[str, QWidget] = {}
        self._holders = {name: column() for name in _PAGES}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Views of the topics")
        for name in _PAGES:
            self._holders[name].setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(panel(self._holders[name], ""), name)
        sets = saved.all_label_sets(host.store)
        self.label_sets = choice("Label set", [(each.name, each.key) for each in sets])
        self.label_sets.setMinimumContentsLength(18)
        self.label_sets.setCurrentIndex(self.label_sets.findData(results.labeling.label_set.key))
        self.label_sets.activated.connect(lambda: self._use(self.label_sets.currentData()))
        figures = results.run.figures
        size = f"{figures['Texts']:,} texts · {len(results.space.terms):,} words and phrases"
        heading = row(
            label("Informal topics", "title"),
            label(size + " · a small corpus" * results.is_small, "muted"),
            None,
            self.label_sets,
            self._label_set_menu(),
            self._export_menu(),
        )
        layout = column(heading, self.tabs, spacing=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.run.wanted.connect(self._show_topic)
        self.run.changed.connect(self._forget_pages)
        self.page(_last_page.get(host, "Clusters"))
        self.tabs.currentChanged.connect(lambda place: self.page(list(_PAGES)[place]))

    def page(self, name: str) -> QWidget:
        """Turns to a page, and builds it the first time."""
        if name not in self._pages:
            self._pages[name] = _PAGES[name](self.run)
            self._holders[name].addWidget(self._pages[name])
        self.tabs.setCurrentIndex(list(_PAGES).index(name))
        _last_page[self.run.host] = name
        return self._pages[name]

    def _forget_pages(self) -> None:
        """These show names and labels, and are built again when they are next turned to."""
        for name in ("Findings", "Categories", "Map", "LDA and LSI"):
            if page := self._pages.pop(name, None):
                page.hide()
                page.deleteLater()
        self.page(list(_PAGES)[self.tabs.currentIndex()])

    def _show_topic(self, topic_id: int, word_row: int) -> None:
        page = self.page("Clusters")
        assert isinstance(page, ClustersPage)
        page.show_word(topic_id, word_row)
        page.list.setFocus()

    def _use(self, key: str) -> None:
        # Later, because it replaces this view while a menu or list of ours is still closing.
        QTimer.singleShot(0, self, partial(self.run.use_label_set, key))

    def _label_set_menu(self) -> QPushButton:
        current = self._results.labeling.label_set
        menu = QMenu(self)
        menu.addAction("New label set…", partial(self._edit, None, False))
        menu.addAction("Edit a copy of this one…", partial(self._edit, current, True))
        if current in saved.own_label_sets(self._store):
            menu.addAction("Edit this one…", partial(self._edit, current, False))
            menu.addAction("Delete this one…", partial(self._delete, current))
        return menu_button("Label sets", menu)

    def _edit(self, label_set: LabelSet | None, as_copy: bool) -> None:
        # The window is its parent: a job that ends meanwhile replaces this view.
        store, host, run = self._store, self.run.host, self._results.run
        editor = LabelSetEditor(
            self.window(), label_set, as_copy, partial(saved.save_label_set, store)
        )
        if editor.exec():
            if label_set and as_copy:
                saved.copy_labels(store, run.corpus_id, label_set.key, editor.key)
            saved.choose_label_set(store, run.corpus_id, editor.key)
            QTimer.singleShot(0, partial(host.show_run, run.id))
        editor.deleteLater()

    def _delete(self, label_set: LabelSet) -> None:
        question = f"Delete “{label_set.name}”? The labels given under it will be lost."
        if confirm(self.window(), question, "Delete"):
            saved.delete_label_set(self._store, label_set.key)
            QTimer.singleShot(0, partial(self.run.host.show_run, self._results.run.id))

    def _export_menu(self) -> QPushButton:
        results = self._results
        menu = ExportMenu(self, self._store.path, results.fit, partial(_write_report, results))
        for name, table in TABLES.items():
            menu.offer_table(name, partial(table, results))
        vectors = {"word2vec text format": ".txt"}
        menu.offer("Word vectors…", "vectors", vectors, results.space.write_word2vec)
        return menu_button("Export", menu)


def _write_report(results: Results, path: Path) -> None:
    from desk.topics.informal.report import write_report  # Jinja loads off the window's thread

    write_report(results, path)
