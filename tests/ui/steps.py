"""Things that a person does in the window."""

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


def show(window, report_id):
    window.ledes.queue.show_report(report_id)
    assert window.ledes.workbench.lede.id == report_id
    return window.ledes.workbench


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
