"""Things that a person does in the window."""

import time

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit


def menu(window, text):
    (action,) = {
        a for a in window.findChildren(QAction) if a.text() == text and a.associatedObjects()
    }
    assert action.isEnabled(), text
    action.trigger()


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    buttons = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    QApplication.processEvents()
    settle(window)


def show(window, report_id):
    window.ledes.open_piece(report_id)
    assert window.ledes.workbench.piece.id == report_id
    return window.ledes.workbench


def settle(window):
    """Waits for the lists that are being read on a thread."""
    ledes = window.ledes
    while any(each.pending for each in (ledes.queue, ledes.inbox, ledes.watching)):
        time.sleep(0.005)  # unlike Qt's wait, this lets the thread run
        QApplication.processEvents()


def narrow(window, **filters):
    """Sets filters, and returns the numbers of the reports that are then listed."""
    window.ledes.queue.bar.change(**filters)
    settle(window)
    return [row.id for row in window.ledes.queue.model.rows]


def approve(window, report_id):
    """Approving moves on, so this comes back to it."""
    show(window, report_id).commands.approve.trigger()
    return show(window, report_id)


def write(qtbot, workbench, text):
    workbench.texts.editor.selectAll()
    qtbot.keyClicks(workbench.texts.editor, text)


def typing(text):
    def step(dialog):
        (box,) = [each for each in dialog.findChildren(QPlainTextEdit) if not each.isReadOnly()]
        box.setPlainText(text)
        dialog.confirm.click()

    return step


def export(window, dialogs, path, form="text"):
    """Exports through the dialog, and returns the preview that it showed."""
    previews = []

    def choose(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData(form))
        previews.append(dialog.preview.toPlainText())
        dialog.confirm.click()

    dialogs.expect(choose)
    dialogs.paths.append(path)
    menu(window, "Export Approved Ledes…")
    return previews[0]


def hand_off(sender, receiver, dialogs, path, *on_merging):
    dialogs.expect(dialogs.agree, *on_merging)
    dialogs.paths.append(path)
    menu(sender, "Save Hand-off…")
    drop(receiver, path)


def notes(view):
    return [(note.tag, note.text) for note in view.notes]
