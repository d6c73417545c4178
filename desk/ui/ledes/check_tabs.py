"""The lists under the writing: checks, comments, differences, what is supported, and questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from desk.claims import Finding
from desk.claims.diff import Change, phrase_of
from desk.claims.differences import Difference
from desk.formats.text import capitalized
from desk.newsroom.events import Comment, Field
from desk.newsroom.history import Event
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.narration import signature
from desk.newsroom.pieces.proof import Proof
from desk.newsroom.pieces.verdicts import where_in
from desk.newsroom.work.review import pinned_span
from desk.policy.approval import CONTRADICTION, IDENTITY, PRIVACY, STYLE, UNCHECKED
from desk.policy.flags import Flag
from desk.policy.questions import questions_of
from desk.ui.ledes.compare import difference_note
from desk.ui.ledes.marked_text import LEGEND, MarkedText
from desk.ui.notes import Note, NoteList
from desk.ui.widgets import column, label, panel

GRAVE_LEVELS = (PRIVACY, CONTRADICTION, IDENTITY)
_MOST_LISTED = 25  # of a field's findings, which come gravest first; more would slow the typing
_LONGEST_TAUGHT = 3  # words; an edition's findings are whole sentences
_NO_COMMENTS = "No comments yet. To pin one to some words, select them and choose Comment."
_FLAG_TAGS = {
    "protected": "Protected",
    "held": "Held",
    "no_lede": "No draft",
    **dict.fromkeys(("ask_lapd", "halves_differ", "disputed", "doubtful_place"), "Ask LAPD"),
}


class CheckTabs(QTabWidget):
    """A note selects its words in `editors`, and a fix changes them there."""

    source_chosen = Signal(str)
    phrase_wanted = Signal(object)  # a Change
    fact_wanted = Signal(str, str)  # a reported fact's kind and value
    teaching_wanted = Signal(str)  # the word
    join_wanted = Signal()

    def __init__(self, editors: Mapping[Field, MarkedText]) -> None:
        super().__init__()
        self._editors = editors
        self._proof: Proof | None = None
        self.may_teach = self.may_join = False
        self.checks = NoteList("Checks", "Nothing to flag. Your words are checked as you type.")
        self.comments = NoteList("Comments", _NO_COMMENTS)
        self.differences = NoteList(
            "Differences", "Facts that you add, drop or change show here as you write."
        )
        self.supported = NoteList(
            "Supported", "Each phrase that the report bears out shows here, with the reason."
        )
        self.questions = NoteList("Questions", "There is nothing to ask about this report.")
        legend = label(LEGEND, "muted")
        legend.setIndent(7)
        with_legend = column(self.differences, legend, spacing=2)
        self.addTab(self.checks, "Checks")
        self.addTab(self.comments, "Comments")
        self.addTab(panel(with_legend, ""), "Differences")
        self.addTab(self.supported, "Supported")
        self.addTab(self.questions, "Ask the LAPD")
        self.currentChanged.connect(lambda: self._list_supported())

    def show_comments(self) -> None:
        self.setCurrentWidget(self.comments)

    def go_to_checks(self) -> None:
        self.setCurrentWidget(self.checks)
        self.checks.setFocus()

    def show_piece(self, proof: Proof, fresh: bool) -> None:
        """Shows what typing does not change."""
        self._proof = proof
        lede = proof.piece if isinstance(proof.piece, Lede) else None
        questions = questions_of(lede.dossier, proof.style.codebook) if lede else ()
        self.questions.show_notes([self._question_note(*each) for each in questions])
        for page in (self.supported, self.questions):
            self.setTabVisible(self.indexOf(page), bool(lede))
        if fresh and self.currentWidget() is self.comments:
            self.setCurrentWidget(self.checks)

    def show_findings(self, wording: Sequence[Change]) -> None:
        """`wording` has the changes of wording to list after those of fact."""
        if proof := self._proof:
            self._list_checks(proof)
            self._list_supported()
            self._list_differences(proof, wording)
            self._list_comments(proof)

    def _list_checks(self, proof: Proof) -> None:
        found = [
            self._finding_note(proof, field, finding)
            for field in Field
            for finding in proof.findings[field][:_MOST_LISTED]
        ]
        flags = [
            self._flag_note(flag)
            for flag in proof.draft.flags
            if self.may_join or flag.kind != "incident"
        ]
        unlisted = sum(map(len, proof.findings.values())) - len(found)
        more = [Note("More", "", f"{unlisted} more are underlined.")] if unlisted else []
        self.checks.show_notes([*found, *more, *flags])
        self._count_on_tab(self.checks, len(found) + unlisted + len(flags))

    def _flag_note(self, flag: Flag) -> Note:
        can_join = flag.kind == "incident"
        return Note(
            _FLAG_TAGS.get(flag.kind, "Note"),
            "warn" if flag.kind in _FLAG_TAGS else "",
            capitalized(flag.message.removeprefix("Protected: ")),
            "Confirm one incident…" * can_join,
            self.join_wanted.emit if can_join else None,
            partial(self.source_chosen.emit, flag.source),
        )

    def _list_supported(self) -> None:
        if (proof := self._proof) and self.currentWidget() is self.supported:
            notes = [self._finding_note(proof, Field.TEXT, each) for each in proof.supported()]
            self.supported.show_notes([replace(note, tone="good") for note in notes])

    def _list_differences(self, proof: Proof, wording: Sequence[Change]) -> None:
        phrases = [phrase_of(fact, proof.changes) for fact in proof.facts]
        listed: list[tuple[Change | Difference, Change | None]] = [
            *zip(proof.facts, phrases, strict=True),
            *((change, change) for change in wording if change not in phrases),
        ]
        notes = [
            difference_note(
                difference,
                (proof.draft.text, proof.words[Field.TEXT]),
                ("Draft", "Yours"),
                "Take the draft's",
                partial(self.phrase_wanted.emit, phrase) if phrase else None,
            )
            for difference, phrase in listed
        ]
        self.differences.show_notes(notes)

    def _list_comments(self, proof: Proof) -> None:
        comments = proof.piece.of_kind(Comment)
        self.comments.show_notes([self._comment_note(proof, each) for each in reversed(comments)])
        self._count_on_tab(self.comments, len(comments))

    def _count_on_tab(self, page: NoteList, count: int) -> None:
        name = page.accessibleName()
        self.setTabText(self.indexOf(page), f"{name} ({count})" if count else name)

    def _question_note(self, question: str, kind: str) -> Note:
        record = partial(self.fact_wanted.emit, kind, "")
        return Note("Ask", "", question, "Record the answer…", record)

    def _comment_note(self, proof: Proof, event: Event[Comment]) -> Note:
        comment = event.body
        span = pinned_span(comment, proof.words[comment.field])
        quote = (
            f"On “{comment.quote}”{'' if span else ', since changed'}: " if comment.quote else ""
        )
        show = partial(self._editors[comment.field].select, *span) if span else None
        text = f"{quote}{comment.text}\n{signature(event)}"
        return Note("Pinned" if span else "Comment", "accent", text, on_select=show)

    def _finding_note(self, proof: Proof, field: Field, finding: Finding) -> Note:
        editor = self._editors[field]
        tone = "bad" if finding.level in GRAVE_LEVELS else "" if finding.level == STYLE else "warn"
        action, act = "", None
        word = proof.words[field][finding.start : finding.end]
        teachable = self.may_teach and len(word.split()) <= _LONGEST_TAUGHT
        if finding.kind == "words" and finding.level == UNCHECKED and teachable:
            action, act = "Teach the check…", partial(self.teaching_wanted.emit, word)
        elif finding.fact:
            action, act = "Record who confirmed it…", partial(self.fact_wanted.emit, *finding.fact)
        elif finding.fix is not None:
            action = f"Change to “{finding.fix}”" if finding.fix else "Remove it"
            act = partial(editor.replace, finding.start, finding.end, finding.fix)

        def show() -> None:
            editor.select(finding.start, finding.end)
            self.source_chosen.emit(finding.source)

        message = where_in(field) + finding.message
        return Note(finding.level.capitalize(), tone, message, action, act, show)
