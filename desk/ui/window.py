"""The main window: two tabs, and the way files get in."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from desk import APP_NAME
from desk.errors import Cancelled, DeskError
from desk.export.gate import approved_texts
from desk.newsroom import handoff
from desk.newsroom.store import SUFFIX, Store, WrongStore, is_database
from desk.paths import data_folder
from desk.ui import files, forms, preferences
from desk.ui.ledes.tab import LedesTab
from desk.ui.menus import fill_menus
from desk.ui.messages import confirm, tell
from desk.ui.session import Session
from desk.ui.stores import Stores
from desk.ui.tasks import run_with_progress
from desk.ui.theme import apply_theme
from desk.ui.widgets import action_button, button, column, empty_state, label, panel, row, tooltip

if TYPE_CHECKING:
    from desk.ui.topics.tab import TopicsTab

_NEWS_MS = 12_000
_LEAST_ROOM = 760  # for the window's usual height and its title bar


def topics_store() -> Path:
    return data_folder() / "topics.sqlite"


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.stores = Stores(self, session, self._show_store)
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Ledes or Topics")
        for name in ("Ledes", "Topics"):
            self.tabs.addTab(name)
        self.topics: TopicsTab | None = None
        self._pages = QStackedWidget()
        self.news = label("", "muted")
        self.news.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._old_news = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._old_news.timeout.connect(self.news.clear)
        self._sample_note = label("Sample week: all invented", tone="warn")
        self._tools = panel(row(), "")
        self._who = button("", self.change_person, "quiet")
        bar = row(self.tabs, self.news, self._sample_note, self._tools, self._who, spacing=10)
        bar.setContentsMargins(12, 4, 12, 4)
        bar.setStretch(1, 1)
        self._bar = bar
        self.setCentralWidget(panel(column(panel(bar, "bar"), self._pages, spacing=0), ""))
        self.tabs.currentChanged.connect(self._show_tab)
        self._show_store(session)
        self.resize(1280, 720)
        room = self.screen().availableSize()
        if not self.restoreGeometry(_bytes("geometry")) and room.height() < _LEAST_ROOM:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def session(self) -> Session:
        return self.stores.session

    def open_files(self, paths: Sequence[Path]) -> None:
        """Stores, hand-offs, exports and students' ledes, in whatever mix they were given."""
        stores = [path for path in paths if path.suffix.lower() == SUFFIX]
        handoffs = [path for path in paths if path.suffix.lower() == handoff.SUFFIX]
        others = [path for path in paths if path not in (*stores, *handoffs)]
        stores += [path for path in others if is_database(path)]
        others = [path for path in others if path not in stores]
        for path in stores[:1]:
            self.stores.open(path)
        ledes = run_with_progress(
            self, "Opening", lambda _: list(filter(files.holds_ledes, others))
        )
        exports = [path for path in others if path not in ledes]
        self.tabs.setCurrentIndex(0)
        if exports:
            self._in_the_right_store(lambda: files.load_exports(self, self.session, exports))
        for path in handoffs:
            self._in_the_right_store(partial(self._merge_handoff, path))
        if ledes:
            self.offer_learning(files.load_ledes(self, self.session, ledes))
        for path in paths:
            preferences.add_recent(path)

    def pick_and_open(self, title: str, kinds: str) -> None:
        self.open_files(forms.pick_files(self, title, kinds))

    def pick_ledes(self) -> None:
        if paths := forms.pick_files(self, "Bring in students' ledes", files.LEDES):
            self.offer_learning(files.load_ledes(self, self.session, paths))

    def offer_learning(self, ledes_were_added: bool) -> None:
        question = (
            "Lede Desk can learn your newsroom's wording from these ledes. Nothing changes "
            "until an editor accepts it."
        )
        if ledes_were_added and confirm(self, question, "Learn the wording…"):
            self.edit_wording(learn=True)

    def edit_wording(self, learn: bool = False) -> None:
        dialog = self._load("wording.dialog").WordingDialog(self, self.session, learn)
        if lede := self.ledes.workbench.lede:
            dialog.templates.show_template_of(lede.dossier)
        dialog.exec()
        dialog.deleteLater()

    def change_person(self) -> None:
        form = forms.PersonForm(self, self.session.person)
        if form.ask():
            self.session.set_person(form.person())
            self._show_person()

    def focus(self, widget: QWidget) -> None:
        self.tabs.setCurrentIndex(0)
        widget.setFocus()

    def set_appearance(self, name: str) -> None:
        preferences.remember("appearance", name)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, name)
        self.ledes.workbench.refresh()

    def run_selftest(self) -> None:
        from desk.ui.selftest_runner import run_selftest  # deferred, to start quickly

        tell(self, *run_with_progress(self, "Testing every feature on invented data", run_selftest))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # After the drop has ended, or the program that it came from would wait for the import.
        QTimer.singleShot(0, self, lambda: self.open_files(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.busy:
            event.setAccepted(self.isHidden())
            return
        self.ledes.workbench.save()
        unsaved = (
            "Your latest typing could not be saved. Copy it somewhere first, or it will be lost."
        )
        running = "A topic model is still running. Quitting stops it."
        for risk, question in (
            (self.session.unsaved or self.session.out_of_reach, unsaved),
            (self.topics and self.topics.is_running(), running),
        ):
            if risk and not confirm(self, question, "Quit anyway", risky=True):
                event.ignore()
                return
        if self.topics:
            self.topics.shut_down()
        preferences.remember("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        preferences.remember(
            "splitter", bytes(self.ledes.splitter.saveState().toHex().data()).decode()
        )
        # Neither is worth keeping the window open for: the work itself is saved.
        with suppress(DeskError, Cancelled):
            self.ledes.remember_place()
            self.stores.back_up_if_due()
        self.session.close()

    def _in_the_right_store(self, bring_in: Callable[[], object]) -> None:
        try:
            bring_in()
        except WrongStore as wrong:
            (self.stores.open_sample if wrong.invented else self.stores.open_default)()
            bring_in()

    def _merge_handoff(self, path: Path) -> None:
        files.merge_handoff(self, self.session, path)

    def _show_store(self, session: Session) -> None:
        if old := self._pages.widget(0):
            self._pages.removeWidget(old)
            old.deleteLater()
        open_exports = partial(self.pick_and_open, "Open LAPD exports", files.EXPORTS)
        nothing_yet = empty_state(
            "Drop this week's LAPD export here",
            "CSV or Excel, in any of the city's layouts. For NIBRS, drop the offenses file "
            "and the victims file together.",
            button("Try the sample week", self.stores.open_sample),
            button("Open exports…", open_exports, "primary"),
        )
        self.ledes = LedesTab(session, nothing_yet, self._outline_panel)
        self.ledes.splitter.restoreState(_bytes("splitter"))
        self._pages.insertWidget(0, self.ledes)
        tools = panel(
            row(
                action_button(self.ledes.show_glance),
                button("Wording…", self.edit_wording),
                button("Open…", open_exports),
                button("Export…", self.ledes.export),
            ),
            "",
        )
        self._bar.replaceWidget(self._tools, tools)
        self._tools.deleteLater()
        self._tools = tools
        session.announced.connect(self._announce)
        self.setWindowTitle(f"{session.store.path.stem} – {APP_NAME}")
        preferences.remember("store", str(session.store.path.resolve()))
        fill_menus(self)
        self._show_person()
        self._show_tab(self.tabs.currentIndex())
        self.ledes.queue.list.setFocus()
        if preferences.recall(files.BOUNDARIES_DUE, False):
            QTimer.singleShot(0, self, self._offer_boundaries)

    def _offer_boundaries(self) -> None:
        if QApplication.activeModalWidget() or self.session.busy:
            QTimer.singleShot(500, self, self._offer_boundaries)
        else:
            files.offer_boundaries(self, self.session)

    def _show_person(self) -> None:
        person = self.session.person
        self._who.setText(f"{person.name[:24]}, {person.role}".replace("&", "&&"))

    def _announce(self, text: str) -> None:
        self.news.setText(text)
        self.news.setToolTip(tooltip(text))  # a narrow window cuts it short
        self._old_news.start()

    def _show_tab(self, number: int) -> None:
        if number and self.topics is None:
            self.topics = self._load("topics.tab").TopicsTab(topics_store(), self._own_ledes)
            self._pages.addWidget(self.topics)
        self._pages.setCurrentIndex(number)
        self._tools.setVisible(not number)
        self._sample_note.setVisible(not number and self.session.store.is_sample)

    def _load(self, module: str) -> ModuleType:
        """A part of the window, loaded when first used and off this thread, since it is slow."""
        return run_with_progress(self, "Opening", lambda _: import_module(f"desk.ui.{module}"))

    def _outline_panel(self) -> QWidget:
        outline: QWidget = self._load("topics.outline").OutlinePanel(topics_store())
        return outline

    def _own_ledes(self) -> list[tuple[str, str]]:
        with Store(self.session.store.path) as store:  # its own connection: any thread may ask
            return approved_texts(store)


def _bytes(preference: str) -> QByteArray:
    return QByteArray.fromHex(preferences.recall(preference, "").encode())
