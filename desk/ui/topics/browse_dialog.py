"""Reading through a corpus, and ticking the documents and repeated lines to drop."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from desk.formats.text import counted
from desk.topics import trimming
from desk.topics.care import may_show, notice_for
from desk.topics.corpus import Corpus, Document
from desk.topics.store import TopicStore
from desk.ui.messages import confirm, errors_shown
from desk.ui.tasks import run_with_progress
from desk.ui.topics.background import Latest
from desk.ui.topics.care import CoveredPane
from desk.ui.topics.reading import document_html, named, shortened
from desk.ui.widgets import button, column, label, panel, row

MOST_LISTED = 3000
_KEY = Qt.ItemDataRole.UserRole


class TickList(QTreeWidget):
    """Remembers what is ticked, also while a search hides it."""

    def __init__(self, name: str, widths: dict[str, int]) -> None:
        super().__init__()
        self.ticked: set[int] = set()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(widths))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for at, width in enumerate(widths.values()):
            self.setColumnWidth(at, width)
        self.itemChanged.connect(self._note_tick)

    def fill(self, rows: Iterable[tuple[int, list[str]]]) -> None:
        self.clear()
        items = []
        for key, cells in rows:
            items.append(item := QTreeWidgetItem(cells))
            item.setData(0, _KEY, key)
            item.setCheckState(0, _state(key in self.ticked))
        self.addTopLevelItems(items)
        if items:
            self.setCurrentItem(items[0])

    def tick_all(self, ticked: bool) -> None:
        for at in range(self.topLevelItemCount()):
            if item := self.topLevelItem(at):
                item.setCheckState(0, _state(ticked))

    def current_key(self) -> int | None:
        item = self.currentItem()
        return item.data(0, _KEY) if item else None

    def _note_tick(self, item: QTreeWidgetItem) -> None:
        if item.checkState(0) == Qt.CheckState.Checked:
            self.ticked.add(item.data(0, _KEY))
        else:
            self.ticked.discard(item.data(0, _KEY))


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


class BrowseDialog(QDialog):
    def __init__(self, parent: QWidget, store: TopicStore, corpus: Corpus) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Browse “{corpus.name}”")
        self.resize(1100, 620)
        self.trimmed: Corpus | None = None
        self._store, self._corpus = store, corpus
        self._repeated: list[trimming.Repeated] = []

        self.search = named(QLineEdit(placeholderText="A word, an outlet or a section"), "Search")
        self.documents = TickList("Documents", {"Title": 0, "Date": 96, "Outlet": 130, "Words": 64})
        self.lines = TickList("Repeated lines", {"Line": 0, "Times": 64, "Documents": 96})
        self.found = label("Reading…", "muted")
        self.found_lines = label("Reading…", "muted")
        self.tabs = named(QTabWidget(), "What to look through")
        self.tabs.addTab(_page(self.documents, self.found, self.search), "&Documents")
        self.tabs.addTab(_page(self.lines, self.found_lines), "&Repeated lines")
        self.text = CoveredPane("The chosen text")
        self.status = label(wrap=True)
        self.save = button("&Save as a new corpus", self._save, "primary")
        body = row(self.tabs, self.text, spacing=14)
        body.setStretch(0, 4)
        body.setStretch(1, 3)
        foot = row(self.status, button("Close", self.reject), self.save)
        foot.setStretch(0, 1)
        layout = column(body, foot, margin=16)
        layout.setStretch(0, 1)
        if notice := notice_for(corpus):
            layout.insertWidget(0, label(notice, wrap=True, tone="warn"))
        self.setLayout(layout)

        self._searches = Latest(self, self.found.setText)
        self._counting = Latest(self, self.found_lines.setText)
        typing = QTimer(self, singleShot=True, interval=250)
        typing.timeout.connect(self._search)
        self.search.textChanged.connect(lambda: typing.start())
        self.tabs.currentChanged.connect(self._show_text)
        for each in (self.documents, self.lines):
            each.currentItemChanged.connect(self._show_text)
            each.itemChanged.connect(self._count_ticks)
        self._count_ticks()
        self._search()
        self._counting.ask(partial(trimming.repeated_lines, store.path, corpus), self._list_lines)
        self.search.setFocus()

    def reject(self) -> None:
        ticked = self.documents.ticked or self.lines.ticked
        if not ticked or confirm(self, "Close without dropping what you ticked?", "Close"):
            super().reject()

    def _search(self) -> None:
        asked = self._store.path, self._corpus, self.search.text(), MOST_LISTED + 1
        self._searches.ask(partial(trimming.list_documents, *asked), self._list_documents)

    def _list_documents(self, found: list[trimming.ListedDocument]) -> None:
        self.documents.fill(
            (each.number, [each.title, str(each.date or ""), each.outlet, f"{each.words:,}"])
            for each in found[:MOST_LISTED]
        )
        count = counted(len(found), "document")
        cut = len(found) > MOST_LISTED
        self.found.setText(f"The first {MOST_LISTED:,}. Search to see others." if cut else count)

    def _list_lines(self, found: list[trimming.Repeated]) -> None:
        self._repeated = found[:MOST_LISTED]
        self.lines.fill(
            (
                at,
                [
                    shortened(line.text, 200) if line.may_show else f"Line {at + 1:,}",
                    f"{line.times:,}",
                    f"{line.documents:,}",
                ],
            )
            for at, line in enumerate(self._repeated)
        )
        count = counted(len(found), "line")
        self.found_lines.setText(f"{count} in {trimming.FEWEST_REPEATS} or more documents")

    def _show_text(self) -> None:
        on_lines = self.tabs.currentIndex() == 1
        key = (self.lines if on_lines else self.documents).current_key()
        if key is None:
            self.text.say("")
            return
        if on_lines:
            document = Document("", self._repeated[key].text)
        else:
            document = self._store.document(self._corpus.id, key)
        covered = not may_show(self._corpus, document)
        self.text.display(partial(document_html, document), covered=covered)

    def _count_ticks(self) -> None:
        documents, lines = len(self.documents.ticked), len(self.lines.ticked)
        self.save.setEnabled(bool(documents or lines))
        self.status.setText(
            f"Dropping {counted(documents, 'document')} and {counted(lines, 'repeated line')}. "
            "This corpus and its runs stay as they are."
            if documents or lines
            else "Tick the documents and lines to drop. Space ticks the chosen one."
        )

    def _save(self) -> None:
        lines = [self._repeated[at].text for at in self.lines.ticked]
        asked = self._store.path, self._corpus, set(self.documents.ticked), lines, ""
        with errors_shown(self):
            self.trimmed = run_with_progress(self, "Saving", partial(trimming.trim, *asked))
            self.accept()


def _page(ticks: TickList, count: QWidget, *above: QWidget) -> QWidget:
    tick = button("Tick all listed", partial(ticks.tick_all, True))
    untick = button("Untick all listed", partial(ticks.tick_all, False))
    return panel(column(*above, ticks, row(count, None, tick, untick), margin=8), "")
