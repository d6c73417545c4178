"""The Wording dialog, and the history of the newsroom's style."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from desk.drafting.style import SHIPPED_STYLES
from desk.newsroom.work import styles
from desk.style.changes import StyleChanges
from desk.style.folder import read_style, write_style
from desk.style.parts import Part, Template
from desk.ui import forms
from desk.ui.messages import confirm, tell
from desk.ui.session import Session
from desk.ui.widgets import button, column, label, row
from desk.ui.wording.codebook_page import CodebookPage
from desk.ui.wording.evaluation_page import EvaluationPage
from desk.ui.wording.history_page import HistoryPage, part_title
from desk.ui.wording.learn_page import LearnPage
from desk.ui.wording.templates_page import TemplatesPage
from desk.ui.wording.wording import Wording


class WordingDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, learn: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle("Wording")
        self.wording = wording = Wording(self, session)
        self.templates, self.codebook = TemplatesPage(wording), CodebookPage(wording)
        self.learning, self.evaluation = LearnPage(wording), EvaluationPage(wording)
        self.history = HistoryPage(wording)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Parts of the wording")
        pages = (
            self.templates,
            self.codebook,
            self.learning,
            self.evaluation,
            self.history,
        )
        for page, name in zip(
            pages, ("Templates", "Codebook", "Learn", "Evaluate", "History"), strict=True
        ):
            self.tabs.addTab(page, name)
            page.setContentsMargins(0, 8, 0, 0)
        self._title = label("", "title")
        only_editors = label("Only an editor can save changes.", tone="warn")
        saved = label("Saved. History can undo it.", tone="good")
        saved.hide()
        wording.saved.connect(saved.show)
        self.tabs.currentChanged.connect(saved.hide)
        heading = row(self._title, None, saved if session.person.is_editor else only_editors)
        self.reset = button(
            "All back to default…",
            lambda: self._replace_all(StyleChanges(wording.style.base), "Reset"),
        )
        footer = row(
            button("Save to a folder…", self._save_folder),
            button("Load from a folder…", self._load_folder),
            self.reset,
            None,
            button("Close", self.reject),
        )
        self.setLayout(column(heading, self.tabs, footer, margin=16))
        self.resize(1200, 640)
        self.tabs.currentChanged.connect(lambda: self._score_if_shown())
        wording.saved.connect(self._refresh)
        self._refresh()
        if learn:
            self.tabs.setCurrentWidget(self.learning)
            QTimer.singleShot(0, self, self.learning.learn.click)

    def reject(self) -> None:
        unsaved: list[Part] = [*map(Template, self.templates.unsaved), *self.codebook.unsaved]
        titles = "\n".join(part_title(each, self.wording.style) for each in unsaved[:8])
        question = f"These changes are not saved. Close, and lose them?\n\n{titles}"
        if not unsaved or confirm(self, question, "Close without saving", risky=True):
            super().reject()

    def _refresh(self) -> None:
        wording = self.wording
        count = len(wording.changes().parts())
        self._title.setText(
            f"{SHIPPED_STYLES[wording.style.base]} style"
            + (f", with your changes ({count})" if count else "")
        )
        self.reset.setEnabled(bool(count))
        self.history.refresh()
        self._score_if_shown()

    def _score_if_shown(self) -> None:
        if self.tabs.currentWidget() is self.evaluation:
            self.evaluation.refresh()

    def _replace_all(self, changes: StyleChanges, note: str) -> None:
        cleared = dict.fromkeys(self.wording.changes(changes.base).parts())
        self.wording.propose({**cleared, **changes.parts()}, note, changes.base)

    def _save_folder(self) -> None:
        if folder := forms.pick_folder(self, "Choose a new or empty folder for the style"):
            write_style(
                styles.style_changes(self.wording.session.store, self.wording.style.base), folder
            )
            tell(self, f"Your changes to the style are saved in {folder}.")

    def _load_folder(self) -> None:
        if folder := forms.pick_folder(self, "Choose a style's folder"):
            self._replace_all(read_style(folder), "Loaded")
