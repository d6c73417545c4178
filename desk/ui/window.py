"""The main window: its tabs, and the way files get in."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMenu,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from desk import APP_NAME
from desk.errors import Cancelled, DeskError
from desk.export.gate import approved_texts
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.sharing import handoff
from desk.newsroom.store import SUFFIX, Store, WrongStore, is_database
from desk.paths import topics_store
from desk.ui import files, forms, preferences
from desk.ui.ledes.tab import LedesTab
from desk.ui.ledes.welcome import welcome
from desk.ui.menus import fill_menus
from desk.ui.messages import confirm, tell
from desk.ui.session import Session
from desk.ui.stores import Stores
from desk.ui.tabs import LATER_TABS, LEDES, TITLES, TOPICS
from desk.ui.tasks import run_with_progress
from desk.ui.theme import apply_theme
from desk.ui.toast import Toast
from desk.ui.widgets import action_button, button, column, label, menu_button, panel, row

if TYPE_CHECKING:
    from desk.ui.topics.outline import OutlinePanel
    from desk.ui.topics.tab import TopicsTab

_USUAL_SIZE = QSize(1280, 720)
_FRAME = QSize(0, 40)  # room for a title bar


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._opening = False
        self.setAcceptDrops(True)
        self.stores = Stores(self, session, self._show_store)
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Parts of Lede Desk")
        for name in TITLES:
            self.tabs.addTab(name)
        self.topics: TopicsTab | None = None
        self._pages = QStackedWidget()
        self._built: dict[str, QWidget] = {}  # the tabs of the open store
        self.news = Toast(self)
        self._sample_note = label("Invented sample", "status", tone="warn")
        self._tools = panel(row(), "")
        self._who = button("", self.change_person, "quiet")
        bar = row(self.tabs, None, self._sample_note, self._tools, self._who, spacing=10)
        bar.setAlignment(self._sample_note, Qt.AlignmentFlag.AlignVCenter)
        bar.setContentsMargins(12, 4, 12, 4)
        self._bar = bar
        self.setCentralWidget(panel(column(panel(bar, "bar"), self._pages, spacing=0), ""))
        self.tabs.currentChanged.connect(self._show_tab)
        self._show_store(session)
        room = self.screen().availableSize()
        self.resize(_USUAL_SIZE.boundedTo(room - _FRAME))
        if not self.restoreGeometry(_bytes("geometry")) and self.height() < _USUAL_SIZE.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def session(self) -> Session:
        return self.stores.session

    def open_files(self, paths: Sequence[Path]) -> None:
        """Stores, hand-offs, exports and students' ledes, in whatever mix they were given."""
        self._opening = True
        try:
            self._open_each_kind(paths)
        finally:
            self._opening = False

    def _open_each_kind(self, paths: Sequence[Path]) -> None:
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
        self.show_tab(LEDES)
        if exports:
            self._in_the_right_store(partial(self._load_exports, exports))
        for path in handoffs:
            self._in_the_right_store(partial(self._merge_handoff, path))
        if ledes:
            self.offer_learning(files.load_written_ledes(self, self.session, ledes))
        for path in paths:
            preferences.add_recent(path)

    def pick_and_open(self, title: str, kinds: str) -> None:
        self.open_files(forms.pick_files(self, title, kinds))

    def pick_ledes(self) -> None:
        if paths := forms.pick_files(self, "Bring in students' ledes", files.LEDES):
            self.offer_learning(files.load_written_ledes(self, self.session, paths))

    def offer_learning(self, ledes_were_added: bool) -> None:
        question = (
            "Lede Desk can learn your newsroom's wording from these ledes. Nothing changes "
            "until an editor accepts it."
        )
        if ledes_were_added and confirm(self, question, "Learn the wording…"):
            self.edit_wording(learn=True)

    def edit_wording(self, learn: bool = False) -> None:
        dialog = self._load("wording.dialog").WordingDialog(self, self.session, learn)
        if isinstance(lede := self.ledes.workbench.piece, Lede):
            dialog.templates.show_template_of(lede.dossier)
        dialog.exec()
        dialog.deleteLater()

    def change_person(self) -> None:
        form = forms.PersonForm(self, self.session.person)
        if form.ask():
            self.session.set_person(form.person())
            self._show_person()

    def focus(self, widget: QWidget) -> None:
        self.show_tab(LEDES)
        self.ledes.focus(widget)

    def show_tab(self, title: str) -> QWidget:
        self.tabs.setCurrentIndex(TITLES.index(title))
        return self._page(title)

    def open_piece(self, piece_id: str) -> None:
        self.show_tab(LEDES)
        self.ledes.open_piece(piece_id)
        self.ledes.workbench.texts.editor.setFocus()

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
        self.session.about_to_act.emit()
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

    def _load_exports(self, paths: Sequence[Path]) -> None:
        files.load_exports(self, self.session, paths, self.ledes.queue.filters)

    def _merge_handoff(self, path: Path) -> None:
        files.merge_handoff(self, self.session, path)

    def _show_store(self, session: Session) -> None:
        for old in self._built.values():
            self._pages.removeWidget(old)
            old.deleteLater()
        open_exports = partial(self.pick_and_open, "Open LAPD files", files.EXPORTS)
        open_handoff = partial(self.pick_and_open, "Open a hand-off", files.HANDOFFS)
        handing = QMenu(self)
        handing.addAction("Save my work to send…", lambda: files.save_handoff(self, session))
        handing.addAction("Open one that I was sent…", open_handoff)
        nothing_yet = welcome(open_exports, self.stores.open_sample, open_handoff)
        self.ledes = LedesTab(session, nothing_yet, self._outline_panel)
        self.ledes.splitter.restoreState(_bytes("splitter"))
        self._built = {LEDES: self.ledes}
        self._pages.addWidget(self.ledes)
        tools = panel(
            row(
                self.ledes.way_back,
                action_button(self.ledes.show_glance),
                button("Open LAPD files…", open_exports),
                menu_button("Hand off", handing),
                button("Export…", self.ledes.export),
            ),
            "",
        )
        self._bar.replaceWidget(self._tools, tools)
        self._tools.deleteLater()
        self._tools = tools
        self.ledes.currentChanged.connect(lambda: self._show_tab(self.tabs.currentIndex()))
        session.announced.connect(self.news.announce)
        session.offered.connect(self.news.announce)
        session.piece_wanted.connect(self.open_piece)
        self.setWindowTitle(f"{session.store.path.stem} – {APP_NAME}")
        preferences.remember("store", str(session.store.path.resolve()))
        fill_menus(self)
        self._show_person()
        self._show_tab(self.tabs.currentIndex())
        self.ledes.focus_list()
        if preferences.recall(files.BOUNDARIES_DUE, False):
            # After any files that the program was started with: a hand-off may bring boundaries.
            QTimer.singleShot(200, self, self._offer_boundaries)
            session.reports_loaded.connect(lambda: self._offer_boundaries())

    def _offer_boundaries(self) -> None:
        if QApplication.activeModalWidget() or self.session.busy or self._opening:
            QTimer.singleShot(500, self, self._offer_boundaries)
        else:
            files.offer_boundaries(self, self.session)

    def _show_person(self) -> None:
        person = self.session.person
        self._who.setText(f"{person.name[:16]}, {person.role}".replace("&", "&&"))

    def _show_tab(self, number: int) -> None:
        title = TITLES[number]
        self._pages.setCurrentWidget(self._page(title))
        self._tools.setVisible(title == LEDES and self.ledes.has_reports)
        if self.news.at_foot != (title == LEDES):
            self.news.hide()
            self.news.at_foot = title == LEDES
        self._sample_note.setVisible(title != TOPICS and self.session.store.is_sample)

    def _page(self, title: str) -> QWidget:
        if title == TOPICS:
            if self.topics is None:
                self.topics = self._load("topics.tab").TopicsTab(topics_store(), self._own_ledes)
                self._pages.addWidget(self.topics)
            return self.topics
        if title not in self._built:
            tab = next(each for each in LATER_TABS if each.title == title)
            self._built[title] = getattr(self._load(tab.module), tab.widget)(self.session)
            self._pages.addWidget(self._built[title])
        return self._built[title]

    def _load(self, module: str) -> ModuleType:
        """A part of the window, loaded when first used and off this thread, since it is slow."""
        return run_with_progress(self, "Opening", lambda _: import_module(f"desk.ui.{module}"))

    def _outline_panel(self) -> "OutlinePanel":
        outline: OutlinePanel = self._load("topics.outline").OutlinePanel(topics_store())
        return outline

    def _own_ledes(self) -> list[tuple[str, str]]:
        with Store(self.session.store.path) as store:  # its own connection: any thread may ask
            return approved_texts(store)


def _bytes(preference: str) -> QByteArray:
    return QByteArray.fromHex(preferences.recall(preference, "").encode())
