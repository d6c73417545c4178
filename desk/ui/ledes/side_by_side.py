"""The writing, with its draft above, its checks below and its facts beside it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QSplitter, QTabWidget, QWidget

from desk.claims import Finding, examine
from desk.claims.diff import Change, diff, phrase_of, taking
from desk.claims.differences import Difference, facts_that_differ
from desk.claims.spelling import known_words, word_count
from desk.counts.in_ledes import passages_in
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.english.lexicon import taught_lexicon
from desk.english.marks import Span
from desk.newsroom.events import Comment, Field
from desk.newsroom.history import Event
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.narration import signature
from desk.newsroom.pieces.piece import DONE, Piece, Status
from desk.newsroom.pieces.verdicts import where_in
from desk.newsroom.work.review import pinned_span
from desk.policy.approval import CONTRADICTION, IDENTITY, PRIVACY, STYLE, UNCHECKED
from desk.policy.flags import Flag
from desk.policy.questions import questions_of
from desk.ui import preferences
from desk.ui.ledes.compare import change_at, difference_note
from desk.ui.ledes.headline_text import HeadlineText
from desk.ui.ledes.marked_text import (
    DOUBT,
    GRAVE,
    LEGEND,
    PINNED,
    TRACE,
    FittedText,
    Mark,
    MarkedText,
    marks_of,
)
from desk.ui.ledes.report_view import ReportView
from desk.ui.ledes.story_text import StoryText
from desk.ui.notes import Note, NoteList
from desk.ui.widgets import button, column, label, panel, row, tooltip

_GRAVE = (PRIVACY, CONTRADICTION, IDENTITY)
_REVIEWED = (Status.IN_REVIEW, *DONE)
_MOST_LISTED = 25  # of a field's findings, which come gravest first; more would slow the typing
_WARM_UP_MS = 300
_TEXT_SIZE, _DRAFT_LINES = 17, 6
_FLAG_TAGS = {
    "protected": "Protected",
    "held": "Held",
    "no_lede": "No draft",
    "ask_lapd": "Ask LAPD",
}


class _Drafted(NamedTuple):
    text: str
    headline: str
    why_none: str
    spans: Sequence[Span] = ()
    flags: Sequence[Flag] = ()


class SideBySide(QSplitter):
    """It knows nothing of the store: it is shown a piece, and says when the text is edited."""

    edited = Signal(str)  # the field
    fact_wanted = Signal(str, str)  # a reported fact's kind and value
    story_opened = Signal()
    teaching_wanted = Signal(str)  # the word

    def __init__(self) -> None:
        super().__init__()
        self.draft_view = FittedText("Draft", _DRAFT_LINES, read_only=True)
        self.editor = MarkedText("Your lede")
        self.draft_headline = HeadlineText("Draft headline", read_only=True)
        self.headline = HeadlineText("Your headline")
        self.story = StoryText()
        self.go_on = button("Write the story", self.open_story, "quiet")
        self.go_on.setToolTip("Add paragraphs under the lede")
        self._editors = {
            Field.TEXT: self.editor,
            Field.HEADLINE: self.headline,
            Field.STORY: self.story,
        }
        self.checks = NoteList("Checks", "Nothing to flag. Your words are checked as you type.")
        self.comments = NoteList("Comments", "To pin a comment to words, select them first.")
        self.differences = NoteList(
            "Differences", "Facts that you add, drop or change show here as you write."
        )
        self.show_wording = QCheckBox("Show wording")
        self.show_wording.setToolTip(f"Also mark where the wording differs.\n{LEGEND}")
        self.show_wording.toggled.connect(lambda: self._switch_wording())
        self.word_count = label("", "caption")
        self.supported = NoteList(
            "Supported", "Each phrase that the report bears out shows here, with the reason."
        )
        self.may_teach = False
        self.questions = NoteList("Questions", "There is nothing to ask about this report.")
        self.report_view = ReportView()
        self.left_tabs, self.right_tabs = QTabWidget(), QTabWidget()
        self._draft_title = label("", "heading")
        self._draft_tools = row(self._draft_title, None, self.show_wording, spacing=6)
        self._lay_out()
        self.resize_text(0)
        self.findings: list[Finding] = []
        self.facts: list[Difference] = []  # on which the lede and the draft differ
        self.changes: list[Change] = []
        self._shown: tuple[Piece, _Drafted, Style] | None = None
        self.words, self._traced = dict.fromkeys(Field, ""), tuple[str, ...]()
        self._together: list[tuple[Field, Finding]] = []
        self._found: dict[Field, list[Finding]] = {}
        for field, editor in self._editors.items():
            editor.textChanged.connect(partial(self._typed, field))
        self.draft_view.pointed_at.connect(self._point_in_draft)
        self.draft_view.clicked_at.connect(lambda at: self.take(self._marked_phrase_at(at)))
        self.editor.pointed_at.connect(self._point_in_lede)
        self.report_view.pointed_at.connect(self._trace)

    def _lay_out(self) -> None:
        under, legend = self.left_tabs, label(LEGEND, "caption")
        under.addTab(self.checks, "Checks")
        under.addTab(self.comments, "Comments")
        under.addTab(panel(column(self.differences, legend, spacing=2), ""), "Differences")
        under.addTab(self.supported, "Supported")
        under.addTab(self.questions, "Ask the LAPD")
        under.currentChanged.connect(lambda: self._show_supported())
        self.right_tabs.addTab(self.report_view, "Report")
        for tabs, name in ((under, "Checks and comments"), (self.right_tabs, "Facts and history")):
            tabs.tabBar().setAccessibleName(name)
            tabs.tabBar().setProperty("role", "tight")
        draft = column(self._draft_tools, self.draft_headline, self.draft_view, spacing=0, margin=6)
        self._draft_strip = panel(draft, "draft")
        foot = row(self.go_on, None, self.word_count)
        own = column(self.headline, self.editor, self.story, foot, spacing=0, margin=8)
        own.setStretch(1, 1)
        own.setStretch(2, 3)
        sheet = column(self._draft_strip, own, spacing=0)
        sheet.setStretch(1, 1)
        self.editor.setMinimumHeight(70)
        self._middle = QSplitter(Qt.Orientation.Vertical)
        self._middle.addWidget(panel(sheet))
        self._middle.addWidget(panel(column(under, margin=4)))
        self._side = panel(column(self.right_tabs, margin=4))
        self.addWidget(self._middle)
        self.addWidget(self._side)
        for splitter, sizes in ((self._middle, [335, 180]), (self, [590, 310])):
            splitter.setChildrenCollapsible(False)
            splitter.setHandleWidth(8)
            splitter.setStretchFactor(0, 1)
            splitter.setSizes(sizes)

    def add_draft_tools(self, style: QWidget, use: QWidget) -> None:
        self._draft_tools.insertWidget(1, style)
        self._draft_tools.addWidget(use)

    def resize_text(self, by: int) -> None:
        """In steps from the size that this laptop last had."""
        size = min(max(preferences.recall("text_size", _TEXT_SIZE) + by, 12), 32)
        if by:
            preferences.remember("text_size", size)
        self.editor.set_size(size)
        self.story.set_size(size - 2)
        self.headline.set_size(size + 1, bold=True)
        self.draft_view.set_size(round(size * 0.83))
        self.draft_headline.set_size(round(size * 0.83), bold=True)

    def show_writing_only(self, alone: bool) -> None:
        self._side.setVisible(not alone)
        side = self.window().width() // 6 if alone else 0
        self.setContentsMargins(side, 0, side, 0)

    def open_story(self) -> None:
        self._show_story(True)
        self.story.setFocus()
        self.story_opened.emit()

    def _show_story(self, shown: bool) -> None:
        """The story takes the draft's room, unless the draft stands for an unwritten lede."""
        assert self._shown
        piece = self._shown[0]
        self.story.setVisible(shown)
        self.go_on.setVisible(isinstance(piece, Lede) and not shown)
        if shown and self.text().strip():
            self.draft_view.hide()

    def show_comments(self) -> None:
        self.left_tabs.setCurrentWidget(self.comments)

    def go_to_checks(self) -> None:
        self.left_tabs.setCurrentWidget(self.checks)
        self.checks.setFocus()

    def selection(self) -> tuple[Field, tuple[int, int]]:
        field = next((each for each in Field if self._editors[each].hasFocus()), Field.TEXT)
        start, end = self._editors[field].selected_span()
        return field, (start, end) if self.words[field][start:end].strip() else (0, 0)

    def show_piece(self, piece: Piece, style: Style, words: dict[Field, str], fresh: bool) -> None:
        """With `fresh`, it is another piece, and Undo must not reach back into the last one."""
        if self._shown is None:
            # The word lists take a moment to load, and a first keystroke should not wait.
            warm_up = Thread(target=_warm_up, args=(piece, style), daemon=True)
            QTimer.singleShot(_WARM_UP_MS, self, lambda: warm_up.start())
        draft = _draft_of(piece, style)
        self._shown, self._traced = (piece, draft, style), ()
        self.draft_headline.setPlainText(draft.headline)
        self.headline.offer(draft.headline)
        self.draft_view.setPlaceholderText("" if draft.text else f"No draft. {draft.why_none}")
        self.draft_view.setPlainText(draft.text)
        self._draft_strip.setVisible(bool(draft.text) or isinstance(piece, Lede))
        # A reviewer need not read the same words twice.
        self._fold_draft(piece.status in _REVIEWED and words[Field.TEXT] == draft.text)
        start = ", or choose Use draft and change it" if draft.text else ""
        self.editor.setPlaceholderText(f"Write your {piece.noun} here{start}.")
        self._show_questions(piece, style)
        if fresh and self.left_tabs.currentWidget() is self.comments:
            self.left_tabs.setCurrentWidget(self.checks)
        for field, editor in self._editors.items():
            editor.blockSignals(True)
            if fresh:
                editor.setPlainText(words[field])
            elif words[field] != self.words[field]:
                editor.replace(0, len(self.words[field]), words[field])
            editor.blockSignals(False)
            self.words[field] = editor.toPlainText()
        for field in Field:
            self._check(field)
        stays_open = not fresh and not self.story.isHidden()
        self._show_story(stays_open or bool(self.words[Field.STORY].strip()))
        self.story.retag()
        self._show_checks()

    def _fold_draft(self, folded: bool) -> None:
        self.draft_view.setVisible(not folded)
        self._draft_title.setText(" Same as the draft" if folded else " Draft")

    def _show_questions(self, piece: Piece, style: Style) -> None:
        lede = piece if isinstance(piece, Lede) else None
        self.questions.show_notes(
            [
                Note(
                    "Ask", "", text, "Record the answer…", partial(self.fact_wanted.emit, kind, "")
                )
                for text, kind in (questions_of(lede.dossier, style.codebook) if lede else ())
            ]
        )
        for page in (self.supported, self.questions):
            self.left_tabs.setTabVisible(self.left_tabs.indexOf(page), bool(lede))
        self.right_tabs.setTabText(0, "Report" if lede else "Facts")

    def text(self) -> str:
        return self.words[Field.TEXT]

    def set_read_only(self, read_only: bool) -> None:
        for editor in self._editors.values():
            editor.setReadOnly(read_only)
        self.go_on.setEnabled(not read_only)

    def take(self, change: Change | None) -> None:
        if change and not self.editor.isReadOnly():
            start, end, words = taking(self.draft_view.toPlainText(), self.text(), change)
            self.editor.select(start, end).insertText(words)

    def _typed(self, field: Field) -> None:
        if (text := self._editors[field].toPlainText()) != self.words[field]:
            self.words[field] = text
            if field != Field.STORY:
                self._fold_draft(False)
            self.edited.emit(field.value)
            # What one field says can put another in doubt, or clear it.
            before = self._together
            self._check(field)
            for other in Field:
                if other != field and self._together != before:
                    self._check(other)
            self._show_checks()

    def _check(self, field: Field) -> None:
        assert self._shown
        piece, draft, style = self._shown
        words, differences = self.words[field], []
        drafted = {Field.TEXT: draft.text, Field.HEADLINE: draft.headline, Field.STORY: ""}
        standing = {each: self.words[each] or drafted[each] for each in Field}
        self._together = piece.check_together(standing)
        joint = [each for where, each in self._together if where == field]
        self._found[field] = findings = [*joint, *piece.check(words, field, style)]
        if field == Field.TEXT:
            self.findings = findings
            self.facts, self.changes = [], []
            if draft.text and words.strip():
                self.facts = facts_that_differ(draft.text, words, taught_lexicon(style.taught))
                self.changes = diff(draft.text, words, self.facts)
            differences = marks_of(self.facts, self._wording_shown(), "right")
            count = word_count(words)
            self.word_count.setText(f"{count} word{'s' * (count != 1)}")
        underlines = [Mark(f.start, f.end, GRAVE if f.level in _GRAVE else DOUBT) for f in findings]
        pinned = (each.body for each in piece.of_kind(Comment) if each.body.field == field)
        pins = [Mark(*span, PINNED) for each in pinned if (span := pinned_span(each, words))]
        self._editors[field].set_marks([*differences, *pins, *underlines])

    def _show_checks(self) -> None:
        assert self._shown
        draft = self._shown[1]
        self._mark_draft()
        flags = [
            Note(
                _FLAG_TAGS.get(flag.kind, "Note"),
                "warn" if flag.kind in _FLAG_TAGS else "",
                flag.message,
                on_select=partial(self._light, flag.source),
            )
            for flag in draft.flags
        ]
        listed = [(field, each) for field in Field for each in self._found[field][:_MOST_LISTED]]
        found = [self._finding_note(field, each) for field, each in listed]
        unlisted = sum(map(len, self._found.values())) - len(listed)
        more = [Note("More", "", f"{unlisted} more are underlined.")] * bool(unlisted)
        self.checks.show_notes([*found, *more, *flags])
        count = len(found) + unlisted + len(flags)
        self.left_tabs.setTabText(0, f"Checks ({count})" if count else "Checks")
        self._show_supported()
        self._show_differences()
        comments = [self._comment_note(each) for each in reversed(self._shown[0].of_kind(Comment))]
        self.comments.show_notes(comments)
        self.left_tabs.setTabText(1, f"Comments ({len(comments)})" if comments else "Comments")
        # Until someone writes another, the draft's headline shows in the headline's own box.
        own = self.words[Field.HEADLINE].strip()
        self.draft_headline.setVisible(bool(draft.headline) and own not in ("", draft.headline))

    def _comment_note(self, event: Event[Comment]) -> Note:
        comment = event.body
        span = pinned_span(comment, self.words[comment.field])
        quote = f"On “{comment.quote}”{'' if span else ', since changed'}: " * bool(comment.quote)
        show = partial(self._editors[comment.field].select, *span) if span else None
        text = f"{quote}{comment.text}\n{signature(event)}"
        return Note("Pinned" if span else "Comment", "accent", text, on_select=show)

    def _show_differences(self) -> None:
        phrases = [phrase_of(fact, self.changes) for fact in self.facts]
        listed: list[tuple[Change | Difference, Change | None]] = [
            *zip(self.facts, phrases, strict=True),
            *((change, change) for change in self._wording_shown() if change not in phrases),
        ]
        texts = (self.draft_view.toPlainText(), self.text())
        self.differences.show_notes(
            [
                difference_note(
                    each,
                    texts,
                    ("Draft", "Yours"),
                    "Take the draft's",
                    partial(self.take, phrase) if phrase else None,
                )
                for each, phrase in listed
            ]
        )

    def _wording_shown(self) -> list[Change]:
        return self.changes if self.show_wording.isChecked() else []

    def _switch_wording(self) -> None:
        if self._shown:
            self._check(Field.TEXT)
            self._show_checks()

    def _marked_phrase_at(self, position: int) -> Change | None:
        """In the draft. A click on words that bear no mark takes nothing."""
        pointed = (fact for fact in self.facts if fact.left[0] <= position < fact.left[1])
        own = next((phrase_of(fact, self.changes) for fact in pointed), None)
        return own or change_at(self._wording_shown(), "left", position)

    def _borne_out(self) -> tuple[Finding, ...]:
        if not (self._shown and isinstance(piece := self._shown[0], Lede)):
            return ()
        return examine(self.text(), piece.dossier, self._shown[2], headline=False).supported

    def _show_supported(self) -> None:
        if self.left_tabs.currentWidget() is self.supported:
            notes = [self._finding_note(Field.TEXT, each) for each in self._borne_out()]
            self.supported.show_notes([replace(note, tone="good") for note in notes])

    def _finding_note(self, field: Field, finding: Finding) -> Note:
        editor = self._editors[field]
        tone = "bad" if finding.level in _GRAVE else "" if finding.level == STYLE else "warn"
        action, act = "", None
        if finding.kind == "words" and finding.level == UNCHECKED and self.may_teach:
            word = self.words[field][finding.start : finding.end]
            action, act = "Teach the check…", partial(self.teaching_wanted.emit, word)
        elif finding.fact:
            action, act = "Record who confirmed it…", partial(self.fact_wanted.emit, *finding.fact)
        elif finding.fix is not None:
            action = f"Change to “{finding.fix}”" if finding.fix else "Remove it"
            act = partial(editor.replace, finding.start, finding.end, finding.fix)

        def show() -> None:
            editor.select(finding.start, finding.end)
            self._light(finding.source)

        message = where_in(field) + finding.message
        return Note(finding.level.capitalize(), tone, message, action, act, show)

    def _point_in_draft(self, position: int) -> None:
        spans = self._shown[1].spans if self._shown else []
        self._light(next((s.source for s in spans if s.start <= position < s.end), ""))
        takes = self._marked_phrase_at(position)
        self.draft_view.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if takes else Qt.CursorShape.IBeamCursor
        )
        self.draft_view.setToolTip("Click to take this phrase" if takes else "")

    def _point_in_lede(self, position: int) -> None:
        phrases = (*self.findings, *self._borne_out())
        pointed = next((each for each in phrases if each.start <= position < each.end), None)
        self._light(pointed.source if pointed else "")
        self.editor.setToolTip(tooltip(pointed.message) if pointed else "")

    def _light(self, source: str) -> None:
        if (source,) != self._traced:
            self.report_view.light(source)
            self._trace((source,))

    def _trace(self, sources: tuple[str, ...]) -> None:
        self._traced = sources
        self._mark_draft()

    def _mark_draft(self) -> None:
        spans = self._shown[1].spans if self._shown else []
        traced = [Mark(s.start, s.end, TRACE) for s in spans if s.source in self._traced]
        self.draft_view.set_marks([*marks_of(self.facts, self._wording_shown(), "left"), *traced])


def _draft_of(piece: Piece, style: Style) -> _Drafted:
    """Only a report's draft can trace its phrases."""
    if not isinstance(piece, Lede):
        own = piece.draft(style)
        return _Drafted(own.text, own.headline, own.why_none)
    draft = draft_lede(piece.dossier, style)
    why_none = "" if draft.text else draft.flags[0].message
    return _Drafted(draft.text or "", draft.headline or "", why_none, draft.spans, draft.flags)


def _warm_up(piece: Piece, style: Style) -> None:
    text = "A man hit the victim in an anti-gay attack."
    piece.check(text, Field.TEXT, style)
    passages_in("It was the third this month.")
    diff(text, "")
    known_words()
