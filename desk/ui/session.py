"""The open store, who is at the keyboard, and the signals that say what changed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from desk.drafting.style import Style
from desk.errors import Cancelled, DeskError, Progress
from desk.newsroom.history import Person
from desk.newsroom.sharing.guarded import GuardedStore, Spare, open_guarded
from desk.newsroom.store import Store
from desk.newsroom.upkeep import is_slow_to_open, keep_tally_current
from desk.newsroom.work.review import ChangedMeanwhile
from desk.newsroom.work.styles import load_style
from desk.ui.tasks import run_with_progress

T = TypeVar("T")
_LOOK_AT_FILE_MS = 2000


def _bring_up_to_date(path: Path) -> None:
    """On a thread, since an upgrade or a rebuild of years of reports takes minutes."""
    if not is_slow_to_open(path):
        return
    try:
        run_with_progress(
            None,  # the active window may close meanwhile, and would take the dialog with it
            f"Updating {path.name} for this release",
            lambda progress: Store(path, progress=progress).close(),
        )
    except Cancelled:
        raise DeskError(
            f"{path.name} was not opened, because its update was canceled. Nothing was lost."
        ) from None


class Session(QObject):
    # Sent before anything reads or changes ledes, so that typing reaches the store first.
    about_to_act = Signal()
    ledes_changed = Signal()
    about_to_write = Signal()  # so that a long read on another thread gives way
    typing_saved = Signal(str)  # the piece's id
    reports_changed = Signal()
    reports_loaded = Signal(object)  # the queue's filters for what is new
    arrived = Signal(str, list)  # a hand-off's name, and an Arrival for each piece that it changed
    piece_wanted = Signal(str)  # opens the piece with this id for writing and review
    closing = Signal()
    changed_elsewhere = Signal()  # another program, or a sync, has written to the store
    style_changed = Signal()
    person_changed = Signal()
    reach_changed = Signal()
    announced = Signal(str)  # a line of news for the window's corner
    offered = Signal(str, object)  # the same, with an Offer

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
        self._spare = Spare(path)
        try:
            _bring_up_to_date(path)
            self.store = open_guarded(path, self._spare, create=create)
            self.style = load_style(self.store)
        except BaseException:
            self._lock.unlock()
            raise
        self.person = person
        self._other_styles: dict[str, Style] = {}
        self.busy = False  # a background task has the store, so reading it here could block
        self.unsaved = False  # typing that the store has refused so far
        self.out_of_reach = False  # the file has been replaced by one that cannot be read yet
        self._watch = QTimer(self, interval=_LOOK_AT_FILE_MS)
        self._watch.timeout.connect(self._look_at_file)
        self._watch.start()

    def close(self) -> None:
        if self._watch.isActive():  # a session may be closed twice
            self._watch.stop()
            self.closing.emit()
            with suppress(DeskError):
                self.store.finish()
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
        self.about_to_write.emit()
        try:
            result = action(self.store, self.person, *arguments)
        except ChangedMeanwhile:
            self.ledes_changed.emit()
            raise
        self.ledes_changed.emit()
        return result

    def act_on_thread(
        self, parent: QWidget, title: str, action: Callable[..., T], *arguments: object
    ) -> T:
        """As `act`, for an action that may be slow."""
        try:
            return self.run(parent, title, lambda store, _: action(store, self.person, *arguments))
        finally:
            self.ledes_changed.emit()

    def run(self, parent: QWidget, title: str, work: Callable[[Store, Progress], T]) -> T:
        """Long work on its own connection, with progress and Cancel."""
        self.save_typing()
        self.about_to_write.emit()
        self.store.catch_up()
        unannounced = self.store.changed_elsewhere

        def on_thread(progress: Progress) -> T:
            with GuardedStore(self.store.path, self._spare) as store:
                result = work(store, progress)
                if store.was_written:
                    self._spare.keep_reports(store)
                    with suppress(Cancelled):  # the work itself is done
                        keep_tally_current(store, progress)
                return result

        self.busy = True
        try:
            return run_with_progress(parent, title, on_thread)
        finally:
            self.busy = False
            with suppress(DeskError):
                self.store.catch_up()
            self.store.changed_elsewhere = unannounced  # the work's own writes are no news

    def catch_up(self) -> bool:
        """Shows what another program or a sync has done to the store. Whether there was any."""
        self.store.catch_up()
        self.save_typing()
        changed, merged = self.store.changed_elsewhere, self.store.work_was_merged
        self.store.changed_elsewhere = self.store.work_was_merged = False
        if changed:
            self.reload_style()
            self.changed_elsewhere.emit()
            self.ledes_changed.emit()
        if merged:
            self.announced.emit(
                f"{self.store.path.name} was replaced, perhaps by a sync. Your work was merged "
                "into the new file."
            )
        return changed

    def _look_at_file(self) -> None:
        # Not under a dialog, which is about the lede as it was when the dialog opened.
        if self.busy or QApplication.activeModalWidget():
            return
        was, self.out_of_reach = self.out_of_reach, False
        try:
            self.catch_up()
        except DeskError:
            self.out_of_reach = True
        if self.out_of_reach != was:
            self.reach_changed.emit()

    def reload_style(self) -> None:
        self.style, self._other_styles = load_style(self.store), {}
        self.style_changed.emit()

    def style_named(self, base: str) -> Style:
        if base != self.style.base and base not in self._other_styles:
            self._other_styles[base] = load_style(self.store, base)
        return self._other_styles.get(base, self.style)

    def set_person(self, person: Person) -> None:
        self.save_typing()
        self.person = person
        self.person_changed.emit()
