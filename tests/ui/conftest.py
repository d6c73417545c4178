import pytest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from desk.newsroom.history import EDITOR, Person
from desk.speed import collector_paused
from desk.ui import forms
from desk.ui.session import Session
from desk.ui.theme import apply_theme
from desk.ui.window import MainWindow


@pytest.fixture(autouse=True)
def _no_garbage_collected_on_a_worker():
    """As in the program, where a widget that is freed on a worker's thread would crash it."""
    with collector_paused():
        yield


@pytest.fixture
def open_window(qtbot, tmp_path):
    """Opens the real window on a store of that name."""
    windows = []
    if not QApplication.instance().styleSheet():
        apply_theme(QApplication.instance(), "light")

    def open_it(name="newsroom", person=None):
        person = person or Person("Sample Editor", EDITOR)
        window = MainWindow(Session(tmp_path / f"{name}.ledes", person, create=True))
        windows.append(window)
        window.show()
        qtbot.waitExposed(window)
        return window

    yield open_it
    for window in windows:
        window.hide()
        window.session.close()
        window.deleteLater()


class Dialogs:
    """Stands in for the person at each dialog. An unexpected dialog fails the test."""

    def __init__(self):
        self.steps, self.paths, self.messages = [], [], []

    def expect(self, *steps):
        """Each step is given the dialog, and fills it in and presses a button."""
        self.steps += steps

    def run(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.messages.append(dialog.text())
        assert self.steps, f"unexpected dialog: {dialog.windowTitle()} {self.messages[-1:]}"
        dialog.show()
        self.steps.pop(0)(dialog)
        assert not dialog.isVisible(), getattr(dialog, "problem", dialog).text()
        return dialog.result()

    @staticmethod
    def agree(dialog):
        if isinstance(dialog, QMessageBox):
            accepting = QMessageBox.ButtonRole.AcceptRole
            buttons = [b for b in dialog.buttons() if dialog.buttonRole(b) == accepting]
            buttons[0].click()
        else:
            dialog.confirm.click()

    @staticmethod
    def cancel(dialog):
        dialog.reject()


@pytest.fixture
def dialogs(monkeypatch):
    person = Dialogs()
    for kind in (QDialog, QMessageBox):
        monkeypatch.setattr(kind, "exec", lambda dialog: person.run(dialog))
    monkeypatch.setattr(forms, "pick_target", lambda *_: person.paths.pop(0))
    monkeypatch.setattr(forms, "pick_folder", lambda *_: person.paths.pop(0))
    monkeypatch.setattr(forms, "pick_files", lambda *_: [person.paths.pop(0)])
    yield person
    assert not person.steps, "a dialog that was expected never came"
