"""Reading the store on a thread, with no dialog, while the window goes on working."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer

from desk.errors import Cancelled, Progress
from desk.newsroom.store import Store
from desk.ui.session import Session
from desk.ui.tasks import Task

T = TypeVar("T")
_AGAIN_MS = 30


def stop_if_unwanted(share: float, step: str) -> None:
    """The progress of a lookup's long work. Its queries are cut short without this."""
    if QThread.currentThread().isInterruptionRequested():
        raise Cancelled


class Lookup(QObject):
    """Only the latest question is answered. A long read would hold up a write, so it gives way."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked: tuple[Callable[[Store], Any], Callable[[Any], object]] | None = None
        self._task: Task | None = None  # the one whose answer is wanted
        self._running: set[Task] = set()
        self._again = QTimer(self, singleShot=True)
        self._again.timeout.connect(self._run)
        session.about_to_write.connect(self._give_way)
        session.closing.connect(self._shut_down)

    @property
    def pending(self) -> bool:
        return self._asked is not None

    def start(
        self, work: Callable[[Store], T], done: Callable[[T], object], *, quick: bool = False
    ) -> None:
        """Work that is known to be `quick` is done at once."""
        self.cancel()
        if quick and not self._session.busy:
            done(work(self._session.store))
        else:
            self._asked = work, done
            self._again.start(0)  # after the window's own work, which the thread would slow

    def cancel(self) -> None:
        self._interrupt()
        self._asked = None

    def _run(self) -> None:
        # Threads take turns with the window, so questions that come quickly must not pile up.
        if self._asked and (self._session.busy or self._running):
            self._again.start(_AGAIN_MS)
        elif self._asked:
            self._task = task = Task(partial(self._read, self._asked[0]))
            self._running.add(task)
            task.finished.connect(self._collect)
            task.start()

    def _read(self, work: Callable[[Store], T], _: Progress) -> T:
        with Store(self._session.store.path) as store:
            store.stop_reading_when(QThread.currentThread().isInterruptionRequested)
            return work(store)

    def _collect(self) -> None:
        task = self.sender()
        if isinstance(task, Task):
            task.wait()
            self._running.discard(task)
        if self._task and task is self._task and self._asked:
            if self._session.busy:  # showing the answer would read the store
                self._give_way()
                return
            answered, done = self._task, self._asked[1]
            self._asked = self._task = None
            done(answered.result())

    def _interrupt(self) -> None:
        self._again.stop()
        if self._task:
            self._task.requestInterruption()
        self._task = None

    def _give_way(self) -> None:
        self._interrupt()
        if self._asked:
            self._again.start(_AGAIN_MS)

    def _shut_down(self) -> None:
        self.cancel()
        for task in self._running:
            task.wait()
