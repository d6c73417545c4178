"""Short work that follows the user's typing, kept off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from desk.errors import DeskError

T = TypeVar("T")


class Latest(QObject):
    """Runs one piece of work at a time, and answers only the newest request.

    Its thread is Python's, not Qt's, so the widget that owns it may be deleted at any time.
    """

    def __init__(self, parent: QObject, failed: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._failed = failed
        self._pool = ThreadPoolExecutor(1)
        self._waiting: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._deliver)

    def ask(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        if self._waiting:
            self._waiting[0].cancel()
        self._waiting = self._pool.submit(work), done
        self._timer.start()

    def stop(self) -> None:
        """Waits for work under way, and answers nothing more."""
        self._timer.stop()
        self._pool.shutdown(cancel_futures=True)

    def _deliver(self) -> None:
        if self._waiting and self._waiting[0].done():
            (future, done), self._waiting = self._waiting, None
            self._timer.stop()
            try:
                done(future.result())
            except DeskError as error:
                self._failed(str(error))
