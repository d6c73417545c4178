"""What the pages that count have in common: they read on a thread, and only while in sight."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desk.counts.figures import Question
from desk.ui.lookup import Lookup
from desk.ui.session import Session
from desk.ui.trends.reports_dialog import show_reports


class CountingPage(QWidget):
    story_wanted = Signal(object)  # a Subject

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.lookup = session, Lookup(session)
        self._is_stale = True
        for signal in (session.reports_changed, session.style_changed, session.arrived):
            signal.connect(self._go_stale)

    def read(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._is_stale = False
            self.read()

    def open_reports(self, question: Question) -> None:
        show_reports(self, self.session, question)

    def _go_stale(self) -> None:
        self._is_stale = not self.isVisible()
        if self.isVisible():
            self.read()
