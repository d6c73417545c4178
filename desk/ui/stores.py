"""Which store the window has open, and its backups."""

import logging
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from desk.english.grammar import day_text, time_text
from desk.errors import DeskError
from desk.newsroom import sample
from desk.newsroom.history import Person
from desk.newsroom.sharing import backups
from desk.newsroom.store import SUFFIX, default_store
from desk.newsroom.work.styles import load_style
from desk.ui import forms, preferences
from desk.ui.messages import confirm, offer_folder
from desk.ui.session import Session
from desk.ui.tasks import run_with_progress
from desk.ui.widgets import choice

_CHECK_BACKUP_MS = 60 * 60 * 1000


def restore_backup(
    parent: QWidget | None, path: Path, before: Callable[[], object] = lambda: None
) -> bool:
    """Offers a store's backups, and restores one after calling `before`. Whether it did."""
    found = backups.backups_of(path)
    if not found:
        raise DeskError(f"There is no backup of {path.name} yet.")
    picker = choice(
        "Backup",
        [
            (f"{time_text(f'{at:%H%M}')} {day_text(at.date())}", str(file))
            for at, file in found.items()
        ],
    )
    advice = (
        "Each lede goes back to the words that it had then, and anything lost comes back. Later "
        "work stays in the history, and later protection stays. Backups hold whole, unredacted "
        "reports, as the newsroom file does."
    )
    if not forms.Form(parent, "Restore a backup", advice, "Restore", picker).ask():
        return False
    backup = Path(picker.currentData())
    before()
    run_with_progress(
        parent or QWidget(), "Restoring", lambda progress: backups.restore(path, backup, progress)
    )
    return True


class Stores(QObject):
    def __init__(self, window: QWidget, session: Session, show: Callable[[Session], None]) -> None:
        super().__init__(window)
        self._window, self.session, self._show = window, session, show
        timer = QTimer(self, interval=_CHECK_BACKUP_MS)
        timer.timeout.connect(self.back_up_if_due)
        timer.start()

    def open(self, path: Path, *, create: bool = False) -> None:
        old = self.session
        if path.resolve() == old.store.path.resolve():
            return
        old.save_typing()
        self._replace(_session_on(path, old.person, create=create))
        old.close()
        preferences.add_recent(path)

    def open_default(self) -> None:
        self.open(default_store(), create=True)

    def open_sample(self) -> None:
        self.open(sample.sample_store())

    def pick(self) -> None:
        for path in forms.pick_files(
            self._window, "Open a newsroom file", f"Newsroom files (*{SUFFIX})"
        )[:1]:
            self.open(path)

    def create(self) -> None:
        if path := forms.pick_target(self._window, "New newsroom file", f"newsroom{SUFFIX}"):
            if path.exists():
                raise DeskError(
                    f"{path.name} is already there, and is never replaced. Choose another name."
                )
            self.open(path, create=True)

    def back_up(self) -> None:
        saved = self.session.run(self._window, "Backing up", backups.back_up)
        self.session.offered.emit(f"Backed up to {saved.name}.", offer_folder(saved))

    def back_up_if_due(self) -> None:
        path = self.session.store.path
        if self.session.busy or self.session.store.is_sample or not backups.backup_is_due(path):
            return
        try:
            self.back_up()
        except DeskError as error:
            logging.getLogger("desk").warning("Backup failed: %s", error)
            self.session.announced.emit(f"The automatic backup failed. {error}")

    def restore(self) -> None:
        old, path = self.session, self.session.store.path
        old.save_typing()
        try:
            restore_backup(self._window, path, before=old.close)
        finally:
            if old.busy:  # it was closed
                self._replace(Session(path, old.person))

    def _replace(self, session: Session) -> None:
        self.session = session
        self._show(session)


def first_session(person: Person, wanted: Path | None) -> Session:
    """The store that was open last, or the default one. A damaged one can be restored at once."""
    last = Path(preferences.recall("store", ""))
    path = wanted or (last if last.is_file() else default_store())
    gone = not path.exists() or not path.stat().st_size
    if gone and backups.backups_of(path):
        question = f"{path.name} is missing or empty, but there are backups of it."
        if confirm(None, question, "Restore a backup…"):
            restore_backup(None, path)
    try:
        return _session_on(path, person, create=path == default_store())
    except DeskError as error:
        damaged = not gone and backups.backups_of(path) and backups.is_unreadable(error, path)
        if (
            damaged
            and confirm(None, str(error), "Restore a backup…")
            and restore_backup(None, path)
        ):
            return Session(path, person)
        if wanted or path == default_store():
            raise
        if not confirm(None, str(error), "Open my usual file instead"):
            raise
        return _session_on(default_store(), person, create=True)


def _session_on(path: Path, person: Person, *, create: bool) -> Session:
    """A new file starts in AP, whose ledes can stand on a page without a card beside them."""
    is_new = not path.exists()
    session = Session(path, person, create=create)
    if is_new:
        session.store.set_setting("style", "ap")
        session.style = load_style(session.store)
    return session
