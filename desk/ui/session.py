"""The open store, who is at the keyboard, and the signals that say what changed."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QWidget

from desk.errors import DeskError, Progress
from desk.newsroom.history import Person
from desk.newsroom.store import Store
from desk.newsroom.styles import load_style
from desk.ui.tasks import run_with_progress

T = TypeVar("T")


class Session(QObject):
    # Sent before anything reads or changes ledes, so that typing reaches the store first.
    about_to_act = Signal()
    ledes_changed = Signal()
    reports_changed = Signal(object)  # the week to show, or None for all weeks
    style_changed = Signal()
    person_changed = Signal()
    announced = Signal(str)  # a line of news for the top of the window

    def __init__(self, path: Path, person: Person, *, create: bool = False) -> None:
        super().__init__()
        # Two windows on one store would each overwrite the other's typing.
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            raise DeskError(
                f"{path.name} is open in another window or on another computer. Close it there "
                f"first. If it is open nowhere, delete {path.name}.lock beside it."
            )
        try:
            self.store = Store(path, create=create)
            self.style = load_style(self.store)
        except BaseException:
            self._lock.unlock()
            raise
        self.person = person
        self.busy = False  # a background task has the store, so reading it here could block
        self.unsaved = False  # typing that the store has refused so far

    def close(self) -> None:
        self.busy = True
        self.store.close()
        self._lock.unlock()

    def save_typing(self) -> None:
        self.about_to_act.emit()
        if self.unsaved:
            raise DeskError("Your latest typing could not be saved, so nothing else was done.")

    def act(self, action: Callable[..., T], *arguments: object) -> T:
        """Calls one of the newsroom's actions as this person, and has the views refresh."""
        self.save_typing()
        result = action(self.store, self.person, *arguments)
        self.ledes_changed.emit()
        return result

    def run(self, parent: QWidget, title: str, work: Callable[[Store, Progress], T]) -> T:
        """Long work on its own connection, with progress and Cancel."""
        self.save_typing()

        def on_thread(progress: Progress) -> T:
            with Store(self.store.path) as store:
                return work(store, progress)

        self.busy = True
        try:
            return run_with_progress(parent, title, on_thread)
        finally:
            self.busy = False

    def reload_style(self) -> None:
        self.style = load_style(self.store)
        self.style_changed.emit()

    def set_person(self, person: Person) -> None:
        self.save_typing()
        self.person = person
        self.person_changed.emit()
