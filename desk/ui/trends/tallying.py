"""Tallying newly loaded reports on a thread, before the window itself counts anything."""

from PySide6.QtWidgets import QWidget

from desk.newsroom.counting.tally import refresh_tally, tally_is_behind
from desk.ui.session import Session


def catch_up_tally(parent: QWidget, session: Session) -> None:
    if tally_is_behind(session.store):
        session.run(parent, "Counting reports", refresh_tally)
