"""An edition's title, introduction and source note, saved as they are typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from desk.errors import DeskError
from desk.newsroom.events import Field
from desk.newsroom.pieces.editions import EDITION, NOTE, Beat, EditionWords, load_edition
from desk.newsroom.pieces.piece import DONE, Status
from desk.newsroom.pieces.verdicts import Doubt, where_in
from desk.newsroom.work import arranging, review, writing
from desk.policy.approval import CONFIRM
from desk.ui.forms import line_field, text_field
from desk.ui.ledes.approval_forms import approve_asking
from desk.ui.messages import show_error
from desk.ui.notes import Note, NoteList
from desk.ui.session import Session
from desk.ui.widgets import button, column, label, row

_AUTOSAVE_MS = 600


@dataclass
class _Box:
    kind: str
    field: Field
    widget: QLineEdit | QPlainTextEdit
    kept: str = ""  # what the newsroom file held when it was last shown or saved
    stock: str = ""
    dirty: bool = False

    @property
    def text(self) -> str:
        if isinstance(self.widget, QLineEdit):
            return self.widget.text()
        return self.widget.toPlainText()

    def show(self, text: str) -> None:
        self.widget.setPlaceholderText(self.stock)
        if text != self.text:
            self.widget.blockSignals(True)
            if isinstance(self.widget, QLineEdit):
                self.widget.setText(text)
            else:
                self.widget.setPlainText(text)
            self.widget.blockSignals(False)


class EditionWordsPage(QWidget):
    saved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._beat: Beat | None = None
        self._conflicts: list[str] = []
        self.title, self.introduction = line_field("Title"), text_field("Introduction")
        self.note = text_field("Source note")
        self._boxes = [
            _Box(EDITION, Field.HEADLINE, self.title),
            _Box(EDITION, Field.TEXT, self.introduction),
            _Box(NOTE, Field.TEXT, self.note),
        ]
        self.findings = NoteList("What the check says of these words", "The check finds nothing.")
        self.state = label(role="muted")
        self.settle = button("Approve these words", self.approve_or_submit)
        self.history = button("History…", self._open, "quiet")
        fields = [
            part
            for box in self._boxes
            for part in (label(box.widget.accessibleName(), "caption"), box.widget)
        ]
        foot = row(self.state, None, self.history, self.settle)
        self.setLayout(column(*fields, self.findings, foot, spacing=5))
        self._autosave = QTimer(self, interval=_AUTOSAVE_MS)
        self._autosave.timeout.connect(self.save)
        for box in self._boxes:
            box.widget.textChanged.connect(lambda *_, box=box: self._edited(box))
        session.about_to_act.connect(self.save)

    def show_edition(self, beat: Beat | None) -> None:
        """Typing that is not saved yet stays on screen."""
        self._beat, session = beat, self._session
        if beat is None:
            return
        pieces = dict(zip((EDITION, NOTE), load_edition(session.store, beat), strict=True))
        for box in self._boxes:
            draft, kept = pieces[box.kind].draft(session.style), pieces[box.kind].words
            box.stock = draft.headline if box.field == Field.HEADLINE else draft.text
            if not box.dirty:
                box.kept = kept(box.field, session.person)
                being_retyped = box.widget.hasFocus() and box.text == box.kept
                box.show(box.kept or ("" if being_retyped else box.stock))
        self._conflicts = [each.id for each in pieces.values() if each.in_conflict]
        self.history.setText("Choose a version…" if self._conflicts else "History…")

    def show_check(self, doubts: Sequence[Doubt], awaits_approval: bool) -> None:
        self.findings.show_notes(
            [
                Note(
                    each.finding.level.capitalize(),
                    "warn" if each.needs == CONFIRM else "bad",
                    str(each).replace(where_in(Field.HEADLINE), "In the title: ", 1),
                )
                for each in doubts
            ]
        )
        is_editor = self._session.person.is_editor
        self.settle.setText("Approve these words" if is_editor else "Submit these words")
        self.settle.setVisible(awaits_approval)
        if not any(box.dirty for box in self._boxes):
            self.state.setText("Saved, and not yet approved" if awaits_approval else "Ready")

    def save(self) -> None:
        """If the newsroom file refuses, the text stays on screen and is tried again."""
        session, dirty = self._session, [box for box in self._boxes if box.dirty]
        if not dirty or self._beat is None or session.busy:
            return
        session.about_to_write.emit()
        try:
            for box in dirty:
                piece_id, text = self._beat.id_of(box.kind), box.text
                writing.autosave(session.store, session.person, piece_id, text, box.field, box.kept)
                box.kept, box.dirty = text, False
        except DeskError as error:
            first, session.unsaved = not session.unsaved, True
            self.state.setText("Not saved")
            if first:
                show_error(self, DeskError(f"Your typing is not saved yet. {error}"))
            return
        session.unsaved = False
        self._autosave.stop()
        self.show_edition(self._beat)
        self.saved.emit()

    def approve_or_submit(self) -> bool:
        """Whether its words may now leave. An editor is shown whatever the check doubts."""
        session, beat = self._session, self._beat
        assert beat
        waiting = session.run(
            self,
            "Checking the edition’s words",
            lambda store, _: arranging.words_awaiting_approval(store, beat, session.style),
        )
        if session.person.is_editor:
            return all(map(self._approve, waiting))
        for words in waiting:
            if words.status not in (Status.IN_REVIEW, *DONE):
                session.act_on_thread(self, "Submitting", review.submit, words.id, session.style)
            session.announced.emit("An editor has to approve the edition’s own words first.")
        return not waiting

    def _approve(self, words: EditionWords) -> bool:
        def approve(reason: str, confirmed: bool) -> None:
            given = (words, self._session.style, reason, confirmed)
            self._session.act_on_thread(self, "Approving", arranging.approve_words, *given)

        return approve_asking(self, approve)

    def _edited(self, box: _Box) -> None:
        box.dirty = True
        self.state.setText("Saving…")
        if not self._autosave.isActive():  # not restarted, or steady typing would never be saved
            self._autosave.start()

    def _open(self) -> None:
        assert self._beat
        self._session.save_typing()
        self._session.piece_wanted.emit(next(iter(self._conflicts), self._beat.id_of(EDITION)))
