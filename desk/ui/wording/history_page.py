"""The history of the newsroom's style, each change as a draft before and after."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desk.drafting.style import Style
from desk.english.lexicon import shipped_lexicon
from desk.newsroom.pieces import narration
from desk.newsroom.work import styles
from desk.style.parts import Code, Part, StockWord, TaughtWord, Template
from desk.style.samples import before_and_after
from desk.ui.notes import Note, NoteList
from desk.ui.widgets import column, panel
from desk.ui.wording.before_and_after import BeforeAndAfter
from desk.ui.wording.templates_page import template_title
from desk.ui.wording.wording import Wording

_MOST_LISTED = 300


def part_title(part: Part, style: Style) -> str:
    match part:
        case Code(table, code):
            return f"Code {code}: {style.codebook.entry(table, code).label}"
        case Template(name):
            return f"Template: {template_title(name)}"
        case StockWord(name):
            return f"Stock word: {name}"
        case TaughtWord(word):
            return f"Taught word: {word}"


class HistoryPage(QWidget):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording
        self.list = NoteList(
            "History of the wording",
            "The wording is as it was shipped. Each change that you save is listed here, "
            "and can be undone.",
        )
        self.drafts = BeforeAndAfter()
        layout = column(panel(column(self.list, margin=4)), self.drafts)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def refresh(self) -> None:
        wording = self._wording
        history = styles.style_history(wording.session.store, wording.style.base)[-_MOST_LISTED:]
        current = wording.changes().parts()
        self.list.show_notes(
            [self._note(each, current.get(each.part) == each.value) for each in reversed(history)]
        )
        self.drafts.setVisible(bool(history))
        self.list.setCurrentRow(0 if self.isVisible() else -1)

    def showEvent(self, event: QShowEvent) -> None:
        self.list.setCurrentRow(max(self.list.currentRow(), 0))

    def _note(self, change: styles.Rewording, is_current: bool) -> Note:
        part, body = change.part, change.event.body
        lines = [f"{part_title(part, self._wording.style)}. {narration.signature(change.event)}"]
        if change.value is None:
            lines.append("Back to the default")
        elif isinstance(part, TaughtWord):
            meant = ", ".join(map(shipped_lexicon().name, str(change.value).split()))
            lines.append(f"The check reads it as: {meant}")
        lines += [f"Reason: {body.reason}"] * bool(body.reason)
        back = {part: change.replaced if is_current else change.value}
        return Note(
            body.note or "Changed",
            "",
            "\n".join(lines),
            "Undo this change…" if is_current else "Go back to this…",
            partial(self._wording.propose, back, "Restored"),
            partial(self._show, change),
        )

    def _show(self, change: styles.Rewording) -> None:
        old, new = styles.styles_around(self._wording.changes(), change)
        self.drafts.show_drafts(before_and_after(old, new, self._wording.dossiers, change.part))
