"""What a person is shown before submitting or approving a piece that is not clear."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from desk.newsroom.events import Field
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.verdicts import PieceVerdict
from desk.newsroom.work import review
from desk.policy.approval import CONFIRM
from desk.ui.forms import Form, text_field
from desk.ui.ledes.marked_text import DOUBT, GRAVE, Highlight, MarkedText
from desk.ui.notes import Note, NoteList
from desk.ui.widgets import column, panel

_SIZE = (720, 560)


class SubmitForm(Form):
    def __init__(self, parent: QWidget, verdict: PieceVerdict) -> None:
        advice, shown = narration.outlook(verdict), _framed(*_doubts(verdict))
        super().__init__(parent, "Submit it as it is?", advice, "Submit anyway", shown)
        self.cancel.setText("Keep writing")
        self.resize(*_SIZE)
        self.cancel.setFocus()


class ConfirmForm(Form):
    def __init__(
        self, parent: QWidget, verdict: PieceVerdict, approve: Callable[[], object]
    ) -> None:
        advice = "The check cannot vouch for the marked words. If you stand by them, press Enter."
        words, self.findings = _doubts(verdict)
        shown = _framed(words, self.findings)
        super().__init__(parent, "Confirm these words", advice, "Approve", shown, on_accept=approve)
        self.resize(*_SIZE)
        self.confirm.setFocus()


class ReasonForm(Form):
    def __init__(
        self, parent: QWidget, verdict: PieceVerdict, approve: Callable[[str], object]
    ) -> None:
        self.reason = text_field("Your reason")
        self.reason.setPlaceholderText("Your reason")
        self.reason.setFixedHeight(70)
        super().__init__(
            parent,
            "Approve despite the check?",
            "To approve the marked words anyway, give your reason. It is kept in the history.",
            "Approve",
            _framed(*_doubts(verdict)),
            self.reason,
            on_accept=lambda: approve(self.reason.toPlainText()),
        )
        self.resize(*_SIZE)
        self.reason.setFocus()


def _doubts(verdict: PieceVerdict) -> tuple[MarkedText, NoteList]:
    """The whole piece with the doubted words marked, and what the check says of each."""
    heading = f"{verdict.headline}\n" if verdict.headline else ""
    words = MarkedText("The words", read_only=True)
    words.setPlainText(f"{heading}{verdict.text}\n{verdict.paragraphs}".rstrip())
    shifts = {Field.TEXT: len(heading), Field.PARAGRAPHS: len(heading + verdict.text) + 1}
    words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    marks, notes = [], []
    for doubt in verdict.doubts:
        shift, mild = shifts.get(doubt.field, 0), doubt.needs == CONFIRM
        start, end = doubt.finding.start + shift, doubt.finding.end + shift
        marks.append(Highlight(start, end, DOUBT if mild else GRAVE))
        notes.append(Note(doubt.finding.level.capitalize(), "warn" if mild else "bad", str(doubt)))
    words.set_marks(marks)
    listed = NoteList("Findings", "")
    listed.show_notes(notes)
    return words, listed


def _framed(words: QWidget, findings: QWidget) -> QLayout:
    both = column(*(panel(column(view, margin=6)) for view in (words, findings)))
    both.setStretch(0, 2)
    both.setStretch(1, 3)
    return both


def approve_asking(parent: QWidget, approve: Callable[[str, bool], object]) -> bool:
    """Approves, asking for a confirmation or a reason if one is needed. False if she gave up.

    `approve` takes the editor's reason, and whether she has confirmed the doubted words.
    """
    try:
        approve("", False)
    except review.NeedsConfirming as needs:
        return ConfirmForm(parent, needs.verdict, lambda: approve("", True)).ask()
    except review.NeedsReason as needs:
        return ReasonForm(
            parent, needs.verdict, lambda reason: approve(review.require_reason(reason), False)
        ).ask()
    return True
