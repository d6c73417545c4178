"""Telling the user something, or asking. Details of a failure go to the log, never a dialog."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from desk import APP_NAME
from desk.errors import Cancelled, DeskError

_log = logging.getLogger("desk")


class Offer(NamedTuple):
    """A next step that comes with a piece of news, and can be ignored."""

    verb: str
    take: Callable[[], object]


def offer_folder(saved: Path) -> Offer:
    return Offer(
        "Open the folder", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(saved.parent))
    )


def _box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(APP_NAME)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setContentsMargins(0, 12, 12, 6)  # it indents its words by itself
    return box


def _make_main(box: QMessageBox, main: QPushButton) -> None:
    main.setProperty("role", "primary")
    main.style().polish(main)
    box.setDefaultButton(main)


def tell(parent: QWidget | None, text: str, details: str = "", offer: Offer | None = None) -> None:
    box = _box(parent, text)
    box.setDetailedText(details)
    done = box.addButton(QMessageBox.StandardButton.Ok)
    _make_main(box, done)
    box.setEscapeButton(done)
    offered = offer and box.addButton(offer.verb, QMessageBox.ButtonRole.ActionRole)
    box.exec()
    if offer and box.clickedButton() is offered:
        offer.take()


def confirm(parent: QWidget | None, question: str, verb: str, *, risky: bool = False) -> bool:
    """With `risky`, a habitual Enter cancels."""
    box = _box(parent, question)
    yes = box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    no = box.addButton(QMessageBox.StandardButton.Cancel)
    _make_main(box, no if risky else yes)
    box.exec()
    return box.clickedButton() is yes


@contextmanager
def errors_shown(parent: QWidget) -> Iterator[None]:
    """Ends the block early if its work is refused or canceled, and says why if it was refused."""
    try:
        yield
    except DeskError as error:
        show_error(parent, error)
    except Cancelled:
        pass


def show_error(parent: QWidget | None, error: BaseException) -> None:
    """The window sends every uncaught error here, so a slot may simply let DeskError rise."""
    if isinstance(error, DeskError):
        text = str(error)
    else:
        _log.error("Unexpected error", exc_info=error)
        text = (
            "Something went wrong that Lede Desk did not expect. Your saved work is safe.\n\n"
            "Try again. If it keeps happening, choose Help > Open Log and send that file to "
            "whoever looks after Lede Desk."
        )
    box = _box(parent, text)
    _make_main(box, box.addButton(QMessageBox.StandardButton.Ok))
    box.exec()
