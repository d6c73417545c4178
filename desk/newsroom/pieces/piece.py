"""A piece: whatever is written, reviewed and exported, as its history leaves it.

Every kind shares what is here, and with it one autosave, one review and one gate. A kind says
only what it rests on, how it is drafted and how it is checked; `loading.py` lists the kinds.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, NamedTuple

from desk.claims import Finding
from desk.drafting.card import Card
from desk.drafting.decoded import Line
from desk.drafting.style import Style
from desk.lapd.codebook import Codebook
from desk.newsroom.events import (
    Approved,
    Assigned,
    Basis,
    Body,
    Call,
    Decision,
    Exported,
    ExportFailed,
    Field,
    HeadlineRevision,
    ParagraphsRevision,
    Recounted,
    Revision,
    SentBack,
    Shortlisted,
    SingleFact,
    Submitted,
    Withdrawn,
)
from desk.newsroom.history import EDITOR, B, Event, Person, heads, of_kind
from desk.newsroom.working_copies import WorkingCopy
from desk.records.dossier import ReportedFact

REVISIONS: dict[Field, type[Revision]] = {
    Field.TEXT: Revision,
    Field.HEADLINE: HeadlineRevision,
    Field.PARAGRAPHS: ParagraphsRevision,
}
# A student who takes the draft, or brings in a card, is its writer.
_TAKEN_AS_OWN = ("draft", "imported")
# Of decisions made apart on two laptops, the earliest in this list stands.
_CAUTION = (SentBack, Withdrawn, Approved, Submitted)


class Status(StrEnum):
    NEW = "New"
    DRAFTING = "Drafting"
    IN_REVIEW = "In review"
    SENT_BACK = "Sent back"
    CONFLICT = "Conflict"
    APPROVED = "Approved"
    EXPORTED = "Exported"
    JOINED = "Joined"


DONE = (Status.APPROVED, Status.EXPORTED)


class PieceDraft(NamedTuple):
    """What the product itself would write. It stands wherever nobody has written anything."""

    text: str = ""
    headline: str = ""
    card: Card | None = None
    why_none: str = ""  # why there is no text


@dataclass(frozen=True)
class Piece(ABC):
    noun: ClassVar[str] = "piece"  # what messages call it

    id: str
    events: Sequence[Event[Body]]
    copies: Sequence[WorkingCopy]

    # What each kind of piece supplies

    @property
    @abstractmethod
    def basis(self) -> Basis:
        """All that it rests on now."""

    @property
    def basis_apart_from_figures(self) -> Basis:
        """Finding its figures can mean reading its words, which a status need not wait for."""
        return self.basis

    @property
    @abstractmethod
    def day(self) -> date:
        """The day that decides which week it belongs to."""

    @abstractmethod
    def draft(self, style: Style) -> PieceDraft: ...

    @abstractmethod
    def check(self, words: str, field: Field, style: Style) -> list[Finding]: ...

    def check_together(self, words: Mapping[Field, str]) -> list[tuple[Field, Finding]]:
        """What its headline and paragraphs give away between them, though none does alone."""
        return []

    @property
    def companions(self) -> Sequence[Approved]:
        """The other pieces in print that its words have to be read beside."""
        return ()

    def can_list(self, source: str) -> bool:
        """Whether a line of `about` is a figure whose reports are in this store."""
        return False

    def about(self, style: Style) -> list[Line]:
        """The facts that are shown beside its words, the most important first."""
        return []

    @abstractmethod
    def to_carry(self) -> Recounted:
        """The figures that a hand-off must carry for it."""

    def changes_since(self, then: Basis, book: Codebook) -> list[str]:
        """How what it rests on has changed, in sentences."""
        facts = ["A reported fact was added or removed."] * (then.facts != self.basis.facts)
        return self.figures_since(then) + facts

    @abstractmethod
    def figures_since(self, then: Basis) -> list[str]:
        """Each figure that has been revised, with both values."""

    def still_rests_on(self, then: Basis, *, published: bool = False) -> bool:
        now = self.basis_apart_from_figures
        return (
            (then.versions, then.facts) == (now.versions, now.facts)
            and not self.figures_since(then)
            and then.neighborhood in (None, now.neighborhood)
            and not self.grounds_since(then)
        )

    def grounds_since(self, then: Basis) -> frozenset[str]:
        """A further ground counts as new protection, since each withholds something of its own."""
        return self.grounds.difference(then.grounds)

    @property
    def cautions(self) -> list[Finding]:
        """Findings that hold whatever its words are, even the draft's."""
        return []

    def grounds_shown_by(self, words: str, style: Style | None = None) -> frozenset[str]:
        """The grounds of protection that these words themselves show."""
        return frozenset()

    @property
    def report_id(self) -> str:
        return ""

    @property
    def grounds(self) -> frozenset[str]:
        """Why it is protected. Empty if it is not."""
        return frozenset()

    @property
    def joined_to(self) -> str:
        """The report whose lede speaks for this one."""
        return ""

    @property
    def held(self) -> bool:
        """Whether an editor has to release it first."""
        return False

    # Its history

    def of_kind(self, kind: type[B]) -> list[Event[B]]:
        return of_kind(self.events, kind)

    def heads(self, register: str) -> list[Event[Body]]:
        return heads(self.events, register)

    def standing(self, kind: type[B]) -> list[Event[B]]:
        """The events of this kind that nothing has replaced."""
        return of_kind(self.heads(kind.register), kind)

    # Its words

    def revisions(self, field: Field = Field.TEXT) -> list[Event[Revision]]:
        return self.of_kind(REVISIONS[field])

    def working_copy(self, field: Field = Field.TEXT) -> WorkingCopy | None:
        return next((copy for copy in self.copies if copy.field == field), None)

    def rivals(self, field: Field = Field.TEXT) -> list[Event[Revision]]:
        """The latest revisions with different words. More than one is a conflict."""
        return self._rivals[field]

    @cached_property
    def _rivals(self) -> dict[Field, list[Event[Revision]]]:
        return {field: _rivals_among(self.revisions(field), field) for field in Field}

    @property
    def in_conflict(self) -> list[Field]:
        return [field for field, rivals in self._rivals.items() if len(rivals) > 1]

    def revision_for(
        self, person: Person | None = None, field: Field = Field.TEXT
    ) -> Event[Revision] | None:
        """The revision to show: in a conflict, the person's own."""
        own = [event for event in self.rivals(field) if person and event.author == person.name]
        return next(reversed(own or self.rivals(field)), None)

    def words(self, field: Field, person: Person | None = None) -> str:
        if copy := self.working_copy(field):
            return copy.text
        revision = self.revision_for(person, field)
        return revision.body.text if revision else ""

    def text(self, person: Person | None = None) -> str:
        return self.words(Field.TEXT, person)

    def headline(self, person: Person | None = None) -> str:
        """Empty until someone writes one; the draft's then stands."""
        return self.words(Field.HEADLINE, person)

    def paragraphs(self, person: Person | None = None) -> str:
        return self.words(Field.PARAGRAPHS, person)

    @cached_property
    def writers(self) -> list[str]:
        """The students who wrote it, or its card's byline. An editor who only edited is not one."""
        revisions = [*self.revisions(), *self.revisions(Field.PARAGRAPHS)]
        hands = [_hand_of(event) for event in revisions if event.body.text.strip()]
        hands += [copy.person for copy in self.copies if copy.field != Field.HEADLINE]
        named = [hand for hand in hands if hand.name]
        students = [hand for hand in named if not hand.is_editor]
        return list(dict.fromkeys(hand.name for hand in students or named))

    @property
    def fact_ids(self) -> list[str]:
        return sorted(event.id for event in fact_entries(self.events))

    # Its review

    @cached_property
    def decision(self) -> Event[Body] | None:
        def rank(event: Event[Body]) -> tuple[object, ...]:
            # Of two approvals, the one that still holds; then the one that was exported.
            stale = any(self._outdates(each) for each in of_kind([event], Approved))
            caution = _CAUTION.index(type(event.body))
            return caution, stale, event.id not in self._exported, event.id

        latest = self.heads(Decision.register)
        return min(latest, key=rank) if len(latest) > 1 else next(iter(latest), None)

    def decided(self, kind: type[B]) -> Event[B] | None:
        """The decision that stands, if it is of this kind."""
        return next(iter(of_kind([self.decision] if self.decision else [], kind)), None)

    @property
    def approval(self) -> Event[Approved] | None:
        """It may be out of date; the status says whether it still holds."""
        return self.decided(Approved)

    @property
    def house_style(self) -> str:
        """The house style that it was last submitted in. Empty if that is not known."""
        return next((each.body.style for each in reversed(self.of_kind(Submitted))), "")

    @property
    def assignees(self) -> list[str]:
        return sorted({event.body.name for event in self.standing(Assigned)} - {""})

    @property
    def shortlisted(self) -> bool:
        return bool(self.standing(Shortlisted))

    @cached_property
    def status(self) -> Status:
        if self.in_conflict:
            return Status.CONFLICT
        if self.joined_to:
            return Status.JOINED
        if approval := self.approval:
            if self._outdates(approval):
                return Status.IN_REVIEW
            return Status.EXPORTED if approval.id in self._exported else Status.APPROVED
        if self.decided(Submitted):
            return Status.IN_REVIEW
        if self.decided(SentBack):
            return Status.SENT_BACK
        return Status.DRAFTING if any(self.words(each).strip() for each in Field) else Status.NEW

    def grounds_shown_in_review(self, style: Style | None = None) -> frozenset[str]:
        """By words that were saved after it was submitted or approved, even if gone again."""
        if not (decision := self.decided(Submitted) or self.approval):
            return frozenset()
        later = [event.body for event in self.events if event.at > decision.at]
        texts = {body.text for body in later if isinstance(body, Revision)}
        return frozenset[str]().union(*(self.grounds_shown_by(each, style) for each in texts))

    @property
    def reviewed_basis(self) -> Basis | None:
        """What it rested on when it was approved or submitted, whichever stands."""
        if self.approval:
            return self.approval.body.basis
        submission = self.decided(Submitted)
        return submission.body.basis if submission else None

    def edited_since(self, approved: Approved) -> list[Field]:
        unwritten = approved.headline_is_drafted and not self.headline().strip()
        same = {
            Field.TEXT: approved.text == self.text(),
            Field.HEADLINE: unwritten or approved.headline == self.headline().strip(),
            Field.PARAGRAPHS: approved.paragraphs == self.paragraphs().strip(),
        }
        return [field for field in Field if not same[field]]

    @property
    def published(self) -> Event[Approved] | None:
        """The approval that last left the desk."""
        sent = [event for event in self.of_kind(Approved) if event.id in self._exported]
        return sent[-1] if sent else None

    @property
    def correction_may_be_due(self) -> bool:
        """Whether what last left the desk is no longer what the desk stands by."""
        if not self.published or self.status == Status.EXPORTED:
            return False
        if not self.approval or self.status != Status.APPROVED:
            return True
        return corrects(self.approval.body, self.published.body)

    @cached_property
    def _exported(self) -> set[str]:
        """The approvals that have left the desk."""
        return {event.body.approval for event in exports_among(self.events)}

    def _outdates(self, approval: Event[Approved]) -> bool:
        published = approval.id in self._exported
        return bool(self.edited_since(approval.body)) or not self.still_rests_on(
            approval.body.basis, published=published
        )


def corrects(later: Approved, earlier: Approved) -> bool:
    """Whether a reader would see a correction. A first headline or a further paragraph is none."""
    same_headline = earlier.headline in ("", later.headline)
    only_goes_on = (
        f"{later.paragraphs}\n".startswith(f"{earlier.paragraphs}\n") or not earlier.paragraphs
    )
    same_lede = (later.text, later.card) == (earlier.text, earlier.card)
    return not (same_lede and same_headline and only_goes_on)


def exports_among(events: Sequence[Event[Body]]) -> list[Event[Exported]]:
    """Those whose file did appear."""
    failed = {parent for event in of_kind(events, ExportFailed) for parent in event.parents}
    return [event for event in of_kind(events, Exported) if event.id not in failed]


def in_print(events: Sequence[Event[Body]]) -> list[Approved]:
    """A piece's approvals that stand, or that have ever left the desk."""
    ids = {event.id for event in heads(events, Decision.register)}
    ids |= {event.body.approval for event in exports_among(events)}
    return [event.body for event in of_kind(events, Approved) if event.id in ids]


def fact_entries(events: Sequence[Event[Body]]) -> list[Event[Call] | Event[SingleFact]]:
    """The entries of reported facts that have not been removed."""
    standing = heads(events, Call.register)
    return [*of_kind(standing, SingleFact), *of_kind(standing, Call)]


def facts_among(events: Sequence[Event[Body]]) -> tuple[ReportedFact, ...]:
    facts = [fact for event in fact_entries(events) for fact in event.body.facts]
    # The first age counts. Of two that were recorded apart, the lower may protect a child.
    return tuple(sorted(facts, key=lambda fact: int(fact.value) if fact.kind == "age" else 0))


def _rivals_among(revisions: list[Event[Revision]], field: Field) -> list[Event[Revision]]:
    if len(revisions) < 2:
        return revisions
    latest = heads(revisions, field)
    ids = {event.id for event in latest}
    past = {event.body.text for event in revisions if event.id not in ids}
    # Two laptops often start from the same card or draft. A start that the other has since
    # revised is no rival.
    new = [event for event in latest if event.parents or event.body.text not in past]
    return list({event.body.text: event for event in new}.values())


def _hand_of(revision: Event[Revision]) -> Person:
    """Who wrote a revision. It has no name if the words are not its author's own."""
    body = revision.body
    if body.byline:
        return Person(body.byline, "")
    own = body.origin == "typed" or (revision.role != EDITOR and body.origin in _TAKEN_AS_OWN)
    return Person(revision.author if own else "", revision.role)
