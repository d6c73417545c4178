"""A piece's words as they are typed, with what the checks and the diff find in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from desk.claims import Finding, examine
from desk.claims.diff import Change, diff
from desk.claims.differences import Difference, facts_that_differ
from desk.claims.spelling import known_words
from desk.counts.in_ledes import passages_in
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.english.lexicon import taught_lexicon
from desk.english.marks import Span
from desk.newsroom.events import Field
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Piece
from desk.policy.flags import Flag


@dataclass(frozen=True)
class TracedDraft:
    text: str
    headline: str
    why_none: str
    spans: Sequence[Span] = ()  # only a report's draft can trace its phrases
    flags: Sequence[Flag] = ()


class Proof:
    """A keystroke checks its own field again, and the others only if it bears on them."""

    def __init__(self, piece: Piece, style: Style) -> None:
        self.piece, self.style = piece, style
        self.draft = _traced_draft(piece, style)
        self.words = dict.fromkeys(Field, "")
        self.findings: dict[Field, list[Finding]] = {field: [] for field in Field}
        self.facts: list[Difference] = []  # on which the lede and the draft differ
        self.changes: list[Change] = []  # of wording, between the two
        self._joint_findings: list[tuple[Field, Finding]] = []

    def retype(self, typed: Mapping[Field, str]) -> list[Field]:
        """Takes these fields' new words, and returns the fields that were checked again."""
        self.words |= typed
        drafted = {Field.TEXT: self.draft.text, Field.HEADLINE: self.draft.headline}
        standing = {field: self.words[field] or drafted.get(field, "") for field in Field}
        # What one field says can put another in doubt, or clear it.
        before, self._joint_findings = self._joint_findings, self.piece.check_together(standing)
        fields = list(typed if self._joint_findings == before else Field)
        for field in fields:
            joint = [finding for where, finding in self._joint_findings if where == field]
            self.findings[field] = [*joint, *self.piece.check(self.words[field], field, self.style)]
        if Field.TEXT in typed:
            self._compare_with_draft()
        return fields

    def supported(self) -> tuple[Finding, ...]:
        """The phrases of a lede that its report bears out."""
        if not isinstance(self.piece, Lede):
            return ()
        text = self.words[Field.TEXT]
        return examine(text, self.piece.dossier, self.style, headline=False).supported

    def _compare_with_draft(self) -> None:
        draft, text = self.draft.text, self.words[Field.TEXT]
        self.facts, self.changes = [], []
        if draft and text.strip():
            self.facts = facts_that_differ(draft, text, taught_lexicon(self.style.taught))
            self.changes = diff(draft, text, self.facts)


def warm_up(piece: Piece, style: Style) -> None:
    """Loads the word lists, so that a first keystroke need not wait for them."""
    text = "A man hit the victim in an anti-gay attack."
    piece.check(text, Field.TEXT, style)
    passages_in("It was the third this month.")
    diff(text, "")
    known_words()


def _traced_draft(piece: Piece, style: Style) -> TracedDraft:
    if not isinstance(piece, Lede):
        own = piece.draft(style)
        return TracedDraft(own.text, own.headline, own.why_none)
    draft = draft_lede(piece.dossier, style)
    why_none = "" if draft.text else draft.flags[0].message
    return TracedDraft(draft.text or "", draft.headline or "", why_none, draft.spans, draft.flags)
