"""What the fact check says of a whole piece, and so what its approval needs."""

from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import NamedTuple

from desk import __version__
from desk.claims import Finding
from desk.drafting.card import NOT_GIVEN, Card
from desk.drafting.style import Style, shipped_style
from desk.newsroom.events import Answered, Approved, Field, Reworded, Submitted
from desk.newsroom.history import events_of_kinds
from desk.newsroom.pieces.piece import Piece, PieceDraft
from desk.newsroom.store import Store
from desk.policy.approval import (
    APPROVALS,
    CLEAR,
    CONFIRM,
    CONTRADICTION,
    PRIVACY,
    UNSUPPORTED,
    Approval,
    needed_for,
)

_CARD_CELLS = {
    "neighborhood": "neighborhood",
    "address": "location",
    "date": "datetime",
    "time": "datetime",
    "weapon": "weapon",
}
_NO_HEADLINE = Finding(
    UNSUPPORTED,
    "headline",
    "The drafted one follows the report, so a plain one will run unless you write your own.",
    0,
    0,
)


def where_in(field: Field) -> str:
    return "" if field == Field.TEXT else f"In the {field}: "


class Doubt(NamedTuple):
    """A finding that stands in the way of a plain approval."""

    field: Field
    words: str
    finding: Finding
    needs: Approval

    def __str__(self) -> str:
        quoted = "" if self.words in self.finding.message else f"“{self.words}”: "
        return f"{where_in(self.field)}{quoted}{self.finding.message}"

    @property
    def answer(self) -> Answered:
        finding = self.finding
        return Answered(self.field, finding.level, finding.kind, self.words or finding.source)

    def is_answered_by(self, approved: Approved) -> bool:
        # An approval may have kept only the messages.
        return self.answer in approved.answered or str(self) in approved.overruled


@dataclass(frozen=True)
class PieceVerdict:
    text: str  # these two are the draft's, where nobody has written any
    headline: str
    doubts: list[Doubt]  # the gravest first
    grounds_shown: frozenset[str]
    paragraphs: str = ""

    @property
    def needs(self) -> Approval:
        return self.doubts[0].needs if self.doubts else CLEAR


def verdict_on(piece: Piece, style: Style, draft: PieceDraft | None = None) -> PieceVerdict:
    """On the piece as it would be approved now."""
    draft = draft or piece.draft(style)
    text = piece.text() if piece.text().strip() else draft.text
    headline = piece.headline().strip() or draft.headline
    verdict = verdict_on_words(piece, text, headline, style, draft, piece.paragraphs().strip())
    if draft.card and not piece.headline().strip() and _contradicted(verdict):
        # It would tell the report's version above a lede that an editor knows better than.
        unheaded = Doubt(Field.HEADLINE, "", _NO_HEADLINE, CONFIRM)
        return replace(verdict, headline="", doubts=[*verdict.doubts, unheaded])
    return verdict


def card_beside(verdict: PieceVerdict, card: Card) -> Card:
    """Without the report's version of anything that the words overrule."""
    cells = {_CARD_CELLS.get(kind) for kind in _contradicted(verdict)}
    return Card(*(NOT_GIVEN if name in cells else cell for name, cell in card._asdict().items()))


def _contradicted(verdict: PieceVerdict) -> set[str]:
    """The kinds of fact on which the words and the report disagree."""
    marked = (each.finding for each in verdict.doubts if each.words)
    return {each.kind for each in marked if each.level == CONTRADICTION}


def rules_in_force(store: Store) -> str:
    """Differs whenever the check might: in another release, or after any change of wording."""
    return " ".join([__version__, *sorted(each.id for each in events_of_kinds(store, Reworded))])


def digest(rules: str, text: str, piece: Piece) -> str:
    read = (rules, text, piece.headline(), piece.paragraphs(), *piece.companions)
    return blake2b(repr(read).encode(), digest_size=12).hexdigest()


def needs_on_record(piece: Piece, rules: str) -> Approval | None:
    """What the check said on submitting, if nothing that it depends on has changed since.

    This spares reading hundreds of ledes again. The gate reads each one whatever is on record.
    """
    submission = piece.decided(Submitted)
    # What a count gives away depends on every other count in print.
    if submission is None or submission.body.basis != piece.basis or piece.basis.figures:
        return None
    same = submission.body.checked == digest(rules, piece.text(), piece)
    return submission.body.needs if same else None


def verdict_on_words(
    piece: Piece, text: str, headline: str, style: Style, draft: PieceDraft, paragraphs: str = ""
) -> PieceVerdict:
    words = {Field.TEXT: text, Field.HEADLINE: headline, Field.PARAGRAPHS: paragraphs}
    drafted = {Field.TEXT: draft.text, Field.HEADLINE: draft.headline}
    # The product's own words are clear, and so are those of a template that an editor saved.
    written = [field for field in Field if words[field] and words[field] != drafted.get(field)]
    shown = frozenset[str]().union(
        *(piece.grounds_shown_by(words[field], style) for field in written)
    )
    protected = bool(piece.grounds or shown)
    together = piece.check_together(words) if written or piece.companions else []
    doubts = []
    for field in Field:
        findings = piece.check(words[field], field, style) if field in written else []
        findings += [finding for where, finding in together if where == field]
        findings += piece.cautions if field == Field.TEXT else []
        # The newsroom's own wording has no say in what gives a victim away.
        if protected and style is not shipped_style(style.base):
            usual = piece.check(words[field], field, shipped_style(style.base))
            findings += [each for each in usual if each.level == PRIVACY and each not in findings]
        for finding in findings:
            needs = needed_for(finding.level, protected=protected)
            if needs != CLEAR:
                doubts.append(
                    Doubt(field, words[field][finding.start : finding.end], finding, needs)
                )
    doubts.sort(key=lambda doubt: -APPROVALS.index(doubt.needs))
    return PieceVerdict(text, headline, doubts, shown, paragraphs)
