"""The draft beside the student's lede, with the checks and the report under them."""

from dataclasses import replace
from functools import partial
from threading import Thread

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QSplitter, QTabWidget, QWidget

from desk.claims import Finding, check_lede, examine
from desk.claims.diff import Change, diff, phrase_of, taking
from desk.claims.differences import Difference, facts_that_differ
from desk.claims.spelling import known_words, word_count
from desk.drafting.decoded import Line, decode
from desk.drafting.draft import Draft
from desk.drafting.style import Style
from desk.english.lexicon import taught_lexicon
from desk.newsroom.events import Field
from desk.newsroom.ledes import Lede
from desk.newsroom.pieces import Piece
from desk.policy.approval import CONTRADICTION, IDENTITY, PRIVACY, STYLE, UNCHECKED
from desk.policy.newsworthiness import reasons
from desk.policy.questions import questions_of
from desk.records.dossier import Dossier
from desk.ui.ledes.compare import change_at, difference_note
from desk.ui.ledes.headline_text import HeadlineText
from desk.ui.ledes.marked_text import DOUBT, GRAVE, LEGEND, TRACE, Mark, MarkedText, marks_of
from desk.ui.ledes.report_view import ReportView
from desk.ui.notes import Note, NoteList
from desk.ui.widgets import Part, column, label, panel, row, tooltip

_GRAVE = (PRIVACY, CONTRADICTION, IDENTITY)
_WARM_UP_MS = 300
_FLAG_TAGS = {
    "protected": "Protected",
    "held": "Held",
    "no_lede": "No draft",
    "ask_lapd": "Ask LAPD",
}


class SideBySide(QSplitter):
    """It knows nothing of the store: it is shown a report, and says when the text is edited."""

    edited = Signal(str)  # the field
    fact_wanted = Signal(str, str)  # a reported fact's kind and value
    teaching_wanted = Signal(str)  # the word

    def __init__(self, draft_tools: list[Part], lede_tools: list[Part]) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.draft_view = MarkedText("Draft", read_only=True)
        self.editor = MarkedText("Your lede")
        self.draft_headline = HeadlineText("Draft headline", read_only=True)
        self.headline = HeadlineText("Your headline")
        self._editors = {Field.TEXT: self.editor, Field.HEADLINE: self.headline}
        self.editor.setPlaceholderText(
            "Write your own lede here, or choose Use draft and change it."
        )
        self.checks = NoteList(
            "Checks", "Nothing to flag. Your lede is checked against the report as you type."
        )
        self.differences = NoteList(
            "Differences", "Facts that you add, drop or change show here as you write."
        )
        self.show_wording = QCheckBox("Show wording")
        self.show_wording.setToolTip(f"Also mark where the wording differs.\n{LEGEND}")
        self.show_wording.toggled.connect(lambda: self._switch_wording())
        self.word_count = label("", "muted")
        self.supported = NoteList(
            "Supported", "Each phrase that the report bears out shows here, with the reason."
        )
        self.may_teach = False
        self.questions = NoteList("Questions", "There is nothing to ask about this report.")
        self.report_view = ReportView()
        self.left_tabs, self.right_tabs = QTabWidget(), QTabWidget()
        self.left_tabs.addTab(self.checks, "Checks")
        legend = label(LEGEND, "muted", wrap=True)
        self.left_tabs.addTab(panel(column(self.differences, legend, margin=4), ""), "Differences")
        self.left_tabs.addTab(self.supported, "Supported")
        self.left_tabs.currentChanged.connect(lambda: self._show_supported())
        self.left_tabs.addTab(self.questions, "Ask the LAPD")
        self.right_tabs.addTab(self.report_view, "Report")
        for tabs, name in (
            (self.left_tabs, "Checks, differences and questions"),
            (self.right_tabs, "Report and history"),
        ):
            tabs.tabBar().setAccessibleName(name)
        self.addWidget(
            _pair(
                _titled(
                    "Draft", draft_tools, self.draft_headline, self.draft_view, self.show_wording
                ),
                _titled("Your lede", lede_tools, self.headline, self.editor, self.word_count),
            )
        )
        self.addWidget(
            _pair(*(panel(column(tabs, margin=4)) for tabs in (self.left_tabs, self.right_tabs)))
        )
        self.setChildrenCollapsible(False)
        self.setHandleWidth(8)
        self.setSizes([420, 580])
        self.findings: list[Finding] = []
        self.facts: list[Difference] = []  # on which the lede and the draft differ
        self.changes: list[Change] = []
        self._shown: tuple[Piece, Draft, Style] | None = None
        self.words, self._traced = dict.fromkeys(Field, ""), ""
        self._found: dict[Field, list[Finding]] = {}
        for field, editor in self._editors.items():
            editor.textChanged.connect(partial(self._typed, field))
        self.draft_view.pointed_at.connect(self._point_in_draft)
        self.draft_view.clicked_at.connect(lambda at: self.take(self._marked_phrase_at(at)))
        self.editor.pointed_at.connect(self._point_in_lede)
        self.report_view.pointed_at.connect(self._trace)

    def show_piece(
        self, lede: Lede, draft: Draft, style: Style, words: dict[Field, str], fresh: bool
    ) -> None:
        """With `fresh`, it is another lede, and Undo must not reach back into the last one."""
        dossier = lede.dossier
        if self._shown is None:
            # The word lists take a moment to load, and a first keystroke should not wait.
            warm_up = Thread(target=_warm_up, args=(dossier, style), daemon=True)
            QTimer.singleShot(_WARM_UP_MS, self, lambda: warm_up.start())
        self._shown, self._traced = (lede, draft, style), ""
        self.draft_headline.setPlainText(draft.headline or "")
        self.headline.offer(draft.headline or "")
        self.draft_view.setPlainText(draft.text or "")
        self.draft_view.setPlaceholderText(
            "" if draft.text else f"No draft. {draft.flags[0].message}"
        )
        worth = [
            Line("worth", "Newsworthy", f"{points:+}", why)
            for points, why in reasons(dossier.report)
        ]
        self.report_view.show_lines([*decode(dossier.amended(), style.codebook), *worth])
        self.questions.show_notes(
            [
                Note(
                    "Ask", "", text, "Record the answer…", partial(self.fact_wanted.emit, kind, "")
                )
                for text, kind in questions_of(dossier, style.codebook)
            ]
        )
        for field, editor in self._editors.items():
            editor.blockSignals(True)
            if fresh:
                editor.setPlainText(words[field])
            elif words[field] != self.words[field]:
                editor.replace(0, len(self.words[field]), words[field])
            editor.blockSignals(False)
            self.words[field] = editor.toPlainText()
            self._check(field)
        self._show_checks()

    def text(self) -> str:
        return self.words[Field.TEXT]

    def set_read_only(self, read_only: bool) -> None:
        for editor in self._editors.values():
            editor.setReadOnly(read_only)

    def take(self, change: Change | None) -> None:
        if change and not self.editor.isReadOnly():
            start, end, words = taking(self.draft_view.toPlainText(), self.text(), change)
            self.editor.select(start, end).insertText(words)

    def _typed(self, field: Field) -> None:
        if (text := self._editors[field].toPlainText()) != self.words[field]:
            self.words[field] = text
            self.edited.emit(field.value)
            self._check(field)
            self._show_checks()

    def _check(self, field: Field) -> None:
        assert self._shown
        piece, draft, style = self._shown
        words, differences = self.words[field], []
        self._found[field] = findings = piece.check(words, field, style)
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
        self._editors[field].set_marks([*differences, *underlines])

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
        found = [self._finding_note(field, each) for field in Field for each in self._found[field]]
        self.checks.show_notes([*found, *flags])
        count = len(found) + len(flags)
        self.left_tabs.setTabText(0, f"Checks ({count})" if count else "Checks")
        self._show_supported()
        self._show_differences()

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

        where = "In the headline: " if field == Field.HEADLINE else ""
        return Note(finding.level.capitalize(), tone, where + finding.message, action, act, show)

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
        if source != self._traced:
            self.report_view.light(source)
            self._trace(source)

    def _trace(self, source: str) -> None:
        self._traced = source
        self._mark_draft()

    def _mark_draft(self) -> None:
        spans = self._shown[1].spans if self._shown else []
        traced = [Mark(s.start, s.end, TRACE) for s in spans if s.source == self._traced]
        self.draft_view.set_marks([*marks_of(self.facts, self._wording_shown(), "left"), *traced])


def _warm_up(dossier: Dossier, style: Style) -> None:
    text = "A man hit the victim in an anti-gay attack."
    check_lede(text, dossier, style)
    diff(text, "")
    known_words()


def _titled(title: str, tools: list[Part], *texts: QWidget) -> QWidget:
    heading = label(title, "heading")
    heading.setMinimumHeight(30)
    heading.setIndent(4)
    return panel(column(row(heading, *tools, spacing=6), *texts, spacing=2, margin=8))


def _pair(left: QWidget, right: QWidget) -> QWidget:
    layout = row(left, right)
    for position in (0, 1):
        layout.setStretch(position, 1)
    return panel(layout, "")
