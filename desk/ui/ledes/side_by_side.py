"""The writing, with its draft above, its checks below and its facts beside it."""

from collections.abc import Iterable
from functools import partial
from threading import Thread

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget

from desk.claims import Finding
from desk.claims.diff import Change, taking
from desk.claims.spelling import word_count
from desk.drafting.style import Style
from desk.formats.text import counted
from desk.newsroom.events import Comment, Field
from desk.newsroom.pieces.captions import approved_headline
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import DONE, Piece, Status
from desk.newsroom.pieces.proof import Proof, warm_up
from desk.newsroom.work.review import pinned_span
from desk.ui import preferences
from desk.ui.ledes.check_tabs import GRAVE_LEVELS, CheckTabs
from desk.ui.ledes.draft_strip import DraftStrip
from desk.ui.ledes.headline_text import HeadlineText
from desk.ui.ledes.marked_text import DOUBT, GRAVE, PINNED, Highlight, MarkedText, marks_of
from desk.ui.ledes.paragraphs_text import ParagraphsText
from desk.ui.ledes.report_view import ReportView
from desk.ui.widgets import button, column, label, panel, row, set_tone, tooltip

_REVIEWED = (Status.IN_REVIEW, *DONE)
_WARM_UP_MS = 300
_TEXT_SIZE = 17


class SideBySide(QSplitter):
    """It knows nothing of the store: it is shown a piece, and says when the text is edited."""

    edited = Signal(str)  # the field
    paragraphs_opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.proof: Proof | None = None
        self.draft = DraftStrip()
        self.editor = MarkedText("Your lede")
        self.headline = HeadlineText("Your headline")
        self.paragraphs = ParagraphsText()
        self.go_on = button("Add paragraphs", self.open_paragraphs, "quiet")
        self.go_on.setToolTip("Write the rest of the story under the lede")
        self._editors = {
            Field.TEXT: self.editor,
            Field.HEADLINE: self.headline,
            Field.PARAGRAPHS: self.paragraphs,
        }
        self.word_count = label("", "caption")
        self.report_view = ReportView()
        self.lower_tabs, self.right_tabs = CheckTabs(self._editors), QTabWidget()
        self._lay_out()
        self.resize_text(0)
        for field, editor in self._editors.items():
            editor.textChanged.connect(partial(self._typed, field))
        self.draft.show_wording.toggled.connect(lambda: self._show_findings([Field.TEXT]))
        self.draft.phrase_wanted.connect(self.take)
        self.lower_tabs.phrase_wanted.connect(self.take)
        self.draft.pointed_at.connect(self._light)
        self.lower_tabs.source_chosen.connect(self._light)
        self.editor.pointed_at.connect(self._point_in_lede)
        self.report_view.pointed_at.connect(self.draft.trace)

    def _lay_out(self) -> None:
        under = self.lower_tabs
        self.right_tabs.addTab(self.report_view, "Report")
        for tabs, name in ((under, "Checks and comments"), (self.right_tabs, "Facts and history")):
            tabs.tabBar().setAccessibleName(name)
            tabs.tabBar().setProperty("role", "tight")
        foot = row(self.go_on, None, self.word_count)
        own = column(self.headline, self.editor, self.paragraphs, foot, spacing=0, margin=8)
        own.setStretch(1, 1)
        own.setStretch(2, 3)
        sheet = column(self.draft, own, spacing=0)
        sheet.setStretch(1, 1)
        self.editor.setMinimumHeight(70)
        for each in (self.paragraphs, self.draft.headline):
            each.hide()  # until a piece needs them, or they would add to the window's least height
        self._middle = QSplitter(Qt.Orientation.Vertical)
        self._middle.addWidget(panel(sheet))
        self._middle.addWidget(panel(column(under, margin=4)))
        self._side = panel(column(self.right_tabs, margin=4))
        self.addWidget(self._middle)
        self.addWidget(self._side)
        for splitter, sizes in ((self._middle, [360, 155]), (self, [590, 310])):
            splitter.setChildrenCollapsible(False)
            splitter.setHandleWidth(8)
            splitter.setStretchFactor(0, 1)
            splitter.setSizes(sizes)

    def resize_text(self, by: int) -> None:
        """In steps from the size that this laptop last had."""
        size = min(max(preferences.recall("text_size", _TEXT_SIZE) + by, 12), 32)
        if by:
            preferences.remember("text_size", size)
        self.editor.set_size(size)
        self.paragraphs.set_size(size - 2)
        self.headline.set_size(size + 1, bold=True)
        self.draft.set_size(round(size * 0.83))

    def show_writing_only(self, alone: bool) -> None:
        self._side.setVisible(not alone)
        side = self.window().width() // 6 if alone else 0
        self.setContentsMargins(side, 0, side, 0)

    def open_paragraphs(self) -> None:
        self._show_paragraphs(True)
        self.paragraphs.setFocus()
        self.paragraphs_opened.emit()

    def _show_paragraphs(self, shown: bool) -> None:
        """The paragraphs take the draft's room, unless the draft stands for an unwritten lede."""
        assert self.proof
        self.paragraphs.setVisible(shown)
        self.go_on.setVisible(isinstance(self.proof.piece, Lede) and not shown)
        if shown and self.text().strip() and not self.draft.view.isHidden():
            self.draft.fold(True)

    def text(self, field: Field = Field.TEXT) -> str:
        return self.proof.words[field] if self.proof else ""

    @property
    def findings(self) -> list[Finding]:
        """Those of the lede itself."""
        return self.proof.findings[Field.TEXT] if self.proof else []

    def selection(self) -> tuple[Field, tuple[int, int]]:
        field = next((each for each in Field if self._editors[each].hasFocus()), Field.TEXT)
        start, end = self._editors[field].selected_span()
        return field, (start, end) if self.text(field)[start:end].strip() else (0, 0)

    def show_piece(self, piece: Piece, style: Style, words: dict[Field, str], fresh: bool) -> None:
        """With `fresh`, it is another piece, and Undo must not reach back into the last one."""
        if self.proof is None:
            loading = Thread(target=warm_up, args=(piece, style), daemon=True)
            QTimer.singleShot(_WARM_UP_MS, self, lambda: loading.start())
        proof = Proof(piece, style)
        self.headline.offer(approved_headline(piece) or proof.draft.headline)
        shown = {field: self._put(field, words[field], fresh) for field in Field}
        self.proof = proof
        proof.retype(shown)
        self.draft.show_draft(proof)
        # A reviewer need not read the same words twice.
        same = piece.status in _REVIEWED and words[Field.TEXT] == proof.draft.text
        self.draft.fold(same, same=same)
        start = ", or choose Use draft and change it" if proof.draft.text else ""
        self.editor.setPlaceholderText(f"Write your {piece.noun} here{start}.")
        self.right_tabs.setTabText(0, "Report" if isinstance(piece, Lede) else "Facts")
        self.lower_tabs.show_piece(proof, fresh)
        stays_open = not fresh and not self.paragraphs.isHidden()
        self._show_paragraphs(stays_open or bool(shown[Field.PARAGRAPHS].strip()))
        self.paragraphs.retag()
        self._show_findings(Field)

    def _put(self, field: Field, words: str, fresh: bool) -> str:
        """Fills a field without it counting as typing. Returns the words as the box holds them."""
        editor = self._editors[field]
        editor.blockSignals(True)
        if fresh:
            editor.setPlainText(words)
        elif words != self.text(field):
            editor.replace(0, len(self.text(field)), words)
        editor.blockSignals(False)
        return editor.toPlainText()

    def set_read_only(self, read_only: bool) -> None:
        for editor in self._editors.values():
            editor.setReadOnly(read_only)
        self.go_on.setEnabled(not read_only)

    def take(self, change: Change) -> None:
        """Puts one of the draft's phrases into the lede."""
        if self.proof and not self.editor.isReadOnly():
            start, end, words = taking(self.proof.draft.text, self.text(), change)
            self.editor.select(start, end).insertText(words)

    def _typed(self, field: Field) -> None:
        text = self._editors[field].toPlainText()
        if self.proof and text != self.text(field):
            if field != Field.PARAGRAPHS:
                self.draft.fold(False)
            self.edited.emit(field.value)  # first, so that typing is saved even if a check fails
            self._show_findings(self.proof.retype({field: text}))

    def _show_findings(self, fields: Iterable[Field]) -> None:
        if not self.proof:
            return
        for field in fields:
            self._editors[field].set_marks(self._marks_in(self.proof, field))
        self.draft.mark()
        self.lower_tabs.show_findings(self.draft.wording_shown())
        words = counted(word_count(self.text()), "word")
        self.word_count.setText(words if self.paragraphs.isHidden() else f"{words} in the lede")
        # Over a written lede, the draft's headline is the one that will be published.
        set_tone(self.headline, "stands" if self.text() and self.proof.draft.headline else "")

    def _marks_in(self, proof: Proof, field: Field) -> list[Highlight]:
        marks = []
        if field == Field.TEXT:
            marks += marks_of(proof.facts, self.draft.wording_shown(), "right")
        for comment in proof.piece.of_kind(Comment):
            if comment.body.field == field and (
                span := pinned_span(comment.body, self.text(field))
            ):
                marks.append(Highlight(*span, PINNED))
        for finding in proof.findings[field]:
            look = GRAVE if finding.level in GRAVE_LEVELS else DOUBT
            marks.append(Highlight(finding.start, finding.end, look))
        return marks

    def _point_in_lede(self, position: int) -> None:
        phrases = (*self.findings, *self.proof.supported()) if self.proof else ()
        pointed = next((each for each in phrases if each.start <= position < each.end), None)
        self._light(pointed.source if pointed else "")
        self.editor.setToolTip(tooltip(pointed.message) if pointed else "")

    def _light(self, source: str) -> None:
        if (source,) != self.draft.traced:
            self.report_view.light(source)
            self.draft.trace((source,))
