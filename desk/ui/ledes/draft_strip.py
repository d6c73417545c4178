"""The draft above the writing. Its phrases trace to their facts, and a click takes one."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from desk.claims.diff import Change, phrase_of
from desk.newsroom.events import Field
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.proof import Proof
from desk.ui.ledes.compare import change_at
from desk.ui.ledes.headline_text import HeadlineText
from desk.ui.ledes.marked_text import LEGEND, TRACE, FittedText, Highlight, marks_of
from desk.ui.widgets import button, column, row

_MOST_LINES = 6


class DraftStrip(QFrame):
    pointed_at = Signal(str)  # the source of the phrase under the pointer
    phrase_wanted = Signal(object)  # a Change

    def __init__(self) -> None:
        super().__init__()
        self.view = FittedText("Draft", _MOST_LINES, read_only=True)
        self.headline = HeadlineText("Draft headline", read_only=True)
        self.show_wording = QCheckBox("Compare wording")
        self.show_wording.setToolTip(f"Also mark where the wording differs.\n{LEGEND}")
        self.traced: tuple[str, ...] = ()  # the sources whose phrases are lit
        self._proof: Proof | None = None
        self._title = button("", lambda: self.fold(not self.view.isHidden()), "fold")
        self._title.setToolTip("Show or hide the draft")
        self._title.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._tools = row(self._title, None, self.show_wording, spacing=6)
        self.setProperty("role", "draft")
        self.setLayout(column(self._tools, self.headline, self.view, spacing=0, margin=6))
        self.view.pointed_at.connect(self._point_at)
        self.view.clicked_at.connect(self._click_at)

    def add_tools(self, style: QWidget, use: QWidget) -> None:
        self._tools.insertWidget(1, style)
        self._tools.addWidget(use)
        self.setTabOrder(self._title, style)
        self.setTabOrder(self.show_wording, use)

    def set_size(self, size: int) -> None:
        self.view.set_size(size)
        self.headline.set_size(size, bold=True)

    def show_draft(self, proof: Proof) -> None:
        self._proof, self.traced, draft = proof, (), proof.draft
        self.headline.setPlainText(draft.headline)
        self.view.setPlaceholderText("" if draft.text else f"No draft. {draft.why_none}")
        self.view.setPlainText(draft.text)
        self.setVisible(bool(draft.text) or isinstance(proof.piece, Lede))

    def fold(self, folded: bool, *, same: bool = False) -> None:
        """With `same`, the lede is the draft word for word."""
        self.view.setVisible(not folded)
        self.show_wording.setVisible(not folded)
        self._title.setText("▸ Same as the draft" if same else "▸ Draft" if folded else "▾ Draft")

    def wording_shown(self) -> list[Change]:
        return self._proof.changes if self._proof and self.show_wording.isChecked() else []

    def trace(self, sources: tuple[str, ...]) -> None:
        self.traced = sources
        self.mark()

    def mark(self) -> None:
        if not (proof := self._proof):
            return
        lit = [span for span in proof.draft.spans if span.source in self.traced]
        differences = marks_of(proof.facts, self.wording_shown(), "left")
        self.view.set_marks(
            [*differences, *(Highlight(span.start, span.end, TRACE) for span in lit)]
        )
        # Until someone writes another, the draft's headline shows in the headline's own box.
        drafted, own = proof.draft.headline, proof.words[Field.HEADLINE].strip()
        self.headline.setVisible(bool(drafted) and own not in ("", drafted))

    def _point_at(self, position: int) -> None:
        spans = self._proof.draft.spans if self._proof else ()
        self.pointed_at.emit(next((s.source for s in spans if s.start <= position < s.end), ""))
        takes = self._marked_phrase_at(position)
        self.view.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if takes else Qt.CursorShape.IBeamCursor
        )
        self.view.setToolTip("Click to take this phrase" if takes else "")

    def _click_at(self, position: int) -> None:
        if change := self._marked_phrase_at(position):
            self.phrase_wanted.emit(change)

    def _marked_phrase_at(self, position: int) -> Change | None:
        if not (proof := self._proof):
            return None
        pointed = (fact for fact in proof.facts if fact.left[0] <= position < fact.left[1])
        own = next((phrase_of(fact, proof.changes) for fact in pointed), None)
        return own or change_at(self.wording_shown(), "left", position)
