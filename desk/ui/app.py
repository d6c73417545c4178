"""Starting the program: one instance, a log, and no traceback on screen."""

import json
import logging
import os
import sys
from collections.abc import Callable, Sequence
from hashlib import blake2b
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtNetwork import QLocalServer, QLocalSocket
from PySide6.QtWidgets import QApplication

from desk import APP_NAME, __version__
from desk.errors import Cancelled, DeskError
from desk.newsroom import sample
from desk.newsroom.store import SUFFIX
from desk.paths import data_folder, log_file, shipped
from desk.speed import take_short_turns
from desk.ui import files, preferences
from desk.ui.forms import PersonForm
from desk.ui.messages import show_error
from desk.ui.stores import first_session
from desk.ui.tasks import collect_garbage_on_this_thread
from desk.ui.theme import apply_theme, styled_afterward
from desk.ui.window import MainWindow


def make_application() -> QApplication:
    # macOS sends each word of the command back as a file to open, unless Qt was given it too.
    # Qt crashes on a word that is not UTF-8.
    words = [os.fsencode(word).decode(errors="replace") for word in sys.argv]
    app = QApplication.instance() or QApplication(words)
    assert isinstance(app, QApplication)
    collect_garbage_on_this_thread(app)
    take_short_turns()  # one repaint makes many calls from Qt into Python
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("lede-desk")
    app.setWindowIcon(QIcon(str(shipped("resources", "ui", "icon.svg"))))
    apply_theme(app, preferences.recall("appearance", "system"))
    return app


def launch(paths: Sequence[Path], *, with_sample: bool = False) -> int:
    app = make_application()
    paths = [path.resolve() for path in paths]
    if with_sample:
        paths.insert(0, sample.sample_store())
    if hand_to_first_window(paths):
        return 0
    handler = RotatingFileHandler(
        log_file(), maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True
    )
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")
    sys.excepthook = _show_uncaught
    app.styleHints().colorSchemeChanged.connect(
        lambda: apply_theme(app, preferences.recall("appearance", "system"))
    )
    instance = SingleInstance(app)
    person, store = (
        preferences.person(),
        next((p for p in paths if p.suffix.lower() == SUFFIX), None),
    )
    if person is None:
        welcome = PersonForm(None, None, offer_sample=not paths)
        if not welcome.ask():
            return 0
        person = welcome.person()
        preferences.remember(files.BOUNDARIES_DUE, True)
        store = sample.sample_store() if welcome.wants_sample else store
    try:
        session = first_session(person, store)
        with styled_afterward(app):
            window = MainWindow(session)
    except DeskError as error:
        show_error(None, error)
        return 1
    window.show()
    instance.deliver_to(lambda more: _raise_and_open(window, more), paths)
    return app.exec()


def _door_name() -> str:
    return f"lede-desk-{blake2b(os.fsencode(data_folder()), digest_size=8).hexdigest()}"


def hand_to_first_window(paths: Sequence[Path]) -> bool:
    """Whether a window was already open. This is a local pipe between processes, not a network."""
    pipe = QLocalSocket()
    pipe.connectToServer(_door_name())
    if not pipe.waitForConnected(300):
        return False
    pipe.write(json.dumps([str(path) for path in paths]).encode() + b"\n")
    pipe.waitForBytesWritten(1000)
    pipe.waitForDisconnected(1000)
    return True


class SingleInstance(QObject):
    """Takes files from later launches and from the Finder, and hands them to the window."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._waiting: list[list[Path]] = []
        self._open: Callable[[list[Path]], None] | None = None
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        QLocalServer.removeServer(_door_name())  # left behind by a crash
        self._server.listen(_door_name())
        self._server.newConnection.connect(self._answer)
        if sys.platform == "darwin":
            app.installEventFilter(self)

    def deliver_to(self, open_files: Callable[[list[Path]], None], first: list[Path]) -> None:
        self._open = open_files
        self._arrive(first)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._arrive([Path(event.file())])
        return False

    def _answer(self) -> None:
        pipe = self._server.nextPendingConnection()
        if pipe.canReadLine() or pipe.waitForReadyRead(500):
            self._arrive([Path(each) for each in json.loads(bytes(pipe.readLine().data()))])
        pipe.disconnectFromServer()

    def _arrive(self, paths: list[Path]) -> None:
        self._waiting.append(paths)
        QTimer.singleShot(0, self, self._deliver)

    def _deliver(self) -> None:
        if self._open and self._waiting and QApplication.activeModalWidget():
            QTimer.singleShot(500, self, self._deliver)
        elif self._open and self._waiting:
            paths = [path for each in self._waiting for path in each]
            self._waiting.clear()
            self._open(paths)


def _raise_and_open(window: MainWindow, paths: list[Path]) -> None:
    if window.isMinimized():
        window.showNormal()
    window.raise_()
    window.activateWindow()
    if paths:
        window.open_files(paths)


def _show_uncaught(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    if isinstance(error, KeyboardInterrupt):
        QApplication.closeAllWindows()
    elif not isinstance(error, Cancelled):
        # Later, since this may be in the middle of painting.
        QTimer.singleShot(0, lambda: _show_once(error))


_showing: set[str] = set()


def _show_once(error: BaseException) -> None:
    """A fault that repeats, as one in painting does, must not pile dialog on dialog."""
    if repr(error) not in _showing:
        _showing.add(repr(error))
        show_error(QApplication.activeWindow(), error)
        _showing.discard(repr(error))
