"""Small dialogs that ask for something."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import cast

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDateEdit,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QWidget,
)

from desk import APP_NAME
from desk.errors import Cancelled, DeskError
from desk.lapd.cells import trimmed
from desk.newsroom.history import EDITOR, STUDENT, Person
from desk.ui import preferences
from desk.ui.widgets import LayoutPart, action, button, column, label, row


class Form(QDialog):
    """A title, some fields and one verb. If `on_accept` refuses, it stays open and says why."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        advice: str,
        verb: str,
        *fields: LayoutPart,
        on_accept: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self._on_accept = on_accept
        self.problem = label(tone="bad", wrap=True)
        self.problem.hide()
        self.confirm = button(verb, self.accept, "primary")
        self.confirm.setDefault(True)
        self.addAction(action(self, verb, self.confirm.click, "Ctrl+Return"))
        self.cancel = button("Cancel", self.reject)
        self.buttons = row(None, self.cancel, self.confirm)
        heading = [label(title, "title"), *([label(advice, "muted", wrap=True)] if advice else [])]
        self.setLayout(column(*heading, *fields, self.problem, self.buttons, spacing=12, margin=20))

    def add_button(self, other: QPushButton) -> None:
        """Between Cancel and the verb."""
        self.buttons.insertWidget(2, other)
        self.setTabOrder(self.cancel, other)

    def showEvent(self, event: QShowEvent) -> None:
        """Unless it was given a size, it is just as tall as its wrapped words need."""
        if self.hasHeightForWidth() and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(self.width(), self.heightForWidth(self.width()))
        super().showEvent(event)

    def accept(self) -> None:
        try:
            self._on_accept()
        except Cancelled:
            return
        except DeskError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        super().accept()

    def ask(self) -> bool:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


class DayField(QDateEdit):
    """It starts at today, and takes no later day, unless it is given a day."""

    def __init__(self, name: str, day: date | None = None) -> None:
        super().__init__(QDate(day.year, day.month, day.day) if day else QDate.currentDate())
        self.setAccessibleName(name)
        self.setDisplayFormat("MMMM d, yyyy")
        self.setCalendarPopup(True)
        if day is None:
            self.setMaximumDate(QDate.currentDate())

    def day(self) -> date:
        return cast(date, self.date().toPython())


def line_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint or name)
    field.setMaxLength(200)
    return field


def text_field(name: str, *, read_only: bool = False) -> QPlainTextEdit:
    field = QPlainTextEdit()
    field.setAccessibleName(name)
    field.setTabChangesFocus(True)
    field.setReadOnly(read_only)
    if read_only:
        flags = Qt.TextInteractionFlag
        field.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
    return field


def ask_text(
    parent: QWidget, title: str, advice: str, verb: str, use: Callable[[str], object]
) -> bool:
    """Asks for a reason or a comment, and keeps it on screen until `use` has taken it."""
    field = text_field(title)
    field.setFixedHeight(90)
    return Form(
        parent, title, advice, verb, field, on_accept=lambda: use(field.toPlainText())
    ).ask()


class PersonForm(Form):
    def __init__(
        self, parent: QWidget | None, person: Person | None, offer_sample: bool = False
    ) -> None:
        self.name = line_field("Your name", person.name if person else "")
        self.student = QRadioButton("Student: I write ledes and submit them")
        self.editor = QRadioButton("Editor: I also approve ledes and change the wording")
        (self.editor if person and person.is_editor else self.student).setChecked(True)
        self.wants_sample = offer_sample
        super().__init__(
            parent,
            "Name and role" if person else f"Welcome to {APP_NAME}",
            "Your name and role label your work in each lede's history. They are not a login, "
            "and nothing leaves this computer.",
            "Start with the sample week" if offer_sample else "Save" if person else "Start",
            *(self.name, self.student, self.editor),
            on_accept=self._check,
        )
        if offer_sample:
            self.start_empty = button("Start empty", self._start_empty)
            self.add_button(self.start_empty)

    def person(self) -> Person:
        return Person(trimmed(self.name.text()), EDITOR if self.editor.isChecked() else STUDENT)

    def _start_empty(self) -> None:
        self.accept()
        self.wants_sample = self.result() != QDialog.DialogCode.Accepted

    def _check(self) -> None:
        if not self.person().name:
            raise DeskError("Type your name.")
        preferences.remember("person", [self.person().name, self.person().role])


def _last_folder() -> Path:
    return Path(preferences.recall("folder", str(Path.home())))


def _chosen(names: list[str]) -> list[Path]:
    paths = [Path(name) for name in names if name]
    if paths:
        preferences.remember("folder", str(paths[0].parent))
    return paths


def pick_files(parent: QWidget, title: str, kinds: str) -> list[Path]:
    filters = f"{kinds};;All files (*)"
    return _chosen(QFileDialog.getOpenFileNames(parent, title, str(_last_folder()), filters)[0])


def pick_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_last_folder()))
    return next(iter(_chosen([name])), None)


def pick_target(parent: QWidget, title: str, name: str) -> Path | None:
    """Where to save. The dialog adds the suffix itself, so that it asks before overwriting."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, str(_last_folder() / name), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    return next(iter(_chosen(dialog.selectedFiles() if dialog.exec() else [])), None)
