"""The kinds of event, each with the fields that it keeps.

The names in `kind` and `register`, and those of the fields, are in people's stores: a field that
is added later needs a default. A new kind also needs a line in `narration.py`.
"""

from datetime import date
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from desk.counts.snapshot import Known, Snapshot, Subject
from desk.policy.approval import Approval
from desk.records.dossier import ReportedFact

CardNumber = Annotated[int, Meta(ge=0, lt=10**12)]
Origin = Literal["typed", "draft", "restored", "resolved", "imported"]


class Field(StrEnum):
    """The parts of a piece that people write. Each is a register."""

    TEXT = "text"
    HEADLINE = "headline"
    PARAGRAPHS = "story"  # those under a lede, one a line


class Body(Struct, frozen=True, kw_only=True):
    """What an event says. It can replace only events of its own register."""

    kind: ClassVar[str]
    register: ClassVar[str]


class Basis(Struct, frozen=True, kw_only=True):
    """All that a piece rests on. If any of it changes, the piece needs another look."""

    versions: dict[str, str] = {}  # of each report that it speaks for
    facts: list[str] = []  # the events that record its reported facts
    grounds: list[str] = []  # of protection
    neighborhood: str | None = None  # None where it was not recorded
    figures: dict[str, str] = {}  # of a piece with no report, by what each one counts


# Writing


class Revision(Body, frozen=True, kw_only=True):
    kind = "revision"
    register = Field.TEXT.value
    text: str
    origin: Origin
    card: CardNumber | None = None  # these two come from an imported card
    byline: str = ""


class HeadlineRevision(Revision, frozen=True, kw_only=True):
    kind = "headline"
    register = Field.HEADLINE.value


class ParagraphsRevision(Revision, frozen=True, kw_only=True):
    kind = "paragraphs"
    register = Field.PARAGRAPHS.value


class FollowUpStarted(Body, frozen=True, kw_only=True):
    """In the history of the report that is followed up."""

    kind = "follow_up"
    register = "follow_ups"
    piece: str
    day: date  # of the news that it tells


STORY = "story"  # a story's id is this, ":" and a mark


class StoryStarted(Body, frozen=True, kw_only=True):
    kind = "start_story"
    register = "start"
    subject: Subject


class Recounted(Body, frozen=True, kw_only=True):
    """The figures that a piece rests on, so that it can be reviewed without the archive."""

    kind = "recount"
    register = "figures"
    figures: dict[str, Known]
    snapshot: Snapshot | None = field(default=None, name="told")  # of a story


# Review


class Decision(Body, frozen=True, kw_only=True):
    register = "decision"


class Submitted(Decision, frozen=True, kw_only=True):
    kind = "submit"
    basis: Basis | None = None  # None where it was not recorded
    style: str = ""  # the house style that the writer used
    needs: Approval | None = None  # what the check said then
    checked: str = ""  # a digest of the words that it read, and of the rules that it read them by


class Withdrawn(Decision, frozen=True, kw_only=True):
    kind = "withdraw"


class SentBack(Decision, frozen=True, kw_only=True):
    kind = "send_back"
    reason: str


class FrozenCard(Struct, frozen=True):
    neighborhood: str
    location: str
    datetime: str
    crime: str
    weapon: str


class Answered(Struct, frozen=True):
    """A finding as it is known again, whatever the words of its message are by then."""

    field: Field
    level: str
    kind: str
    about: str  # the words that it marks or, if it marks none, its source


class Approved(Decision, frozen=True, kw_only=True):
    kind = "approve"
    text: str
    card: FrozenCard | None
    draft: str | None
    reason: str
    overruled: list[str]  # the findings that the editor confirmed, or gave the reason for
    versions: dict[str, str]
    facts: list[str]
    grounds: list[str]
    neighborhood: str | None = None
    figures: dict[str, str] = {}
    headline: str = ""
    headline_is_drafted: bool = False  # nobody wrote one, so the draft's was approved
    paragraphs: str = field(default="", name="story")
    answered: list[Answered] = []  # the same findings as `overruled`, which is for people to read
    given: Approval | None = None  # what the editor did; None where it was not recorded
    style: str = ""

    @property
    def basis(self) -> Basis:
        return Basis(**{name: getattr(self, name) for name in Basis.__struct_fields__})


class Comment(Body, frozen=True, kw_only=True):
    kind = "comment"
    register = "comments"
    text: str
    quote: str = ""  # the words that it is pinned to
    start: int = 0  # where they then began
    field: Field = Field.TEXT


class Exported(Body, frozen=True, kw_only=True):
    kind = "export"
    register = "exports"
    approval: str
    format: str
    to: str
    card: CardNumber | None
    title: str = ""  # of its WordPress post


class ExportFailed(Body, frozen=True, kw_only=True):
    """Its parent is an export whose file never appeared."""

    kind = "export_failed"
    register = "exports"


# Editions


class Arranged(Body, frozen=True, kw_only=True):
    """What an edition holds, and how it shows it."""

    kind = "arrange"
    register = "arrangement"
    pieces: list[str] = []
    left_out: list[str] = []  # gathering does not bring these back
    by_hand: bool = False  # `pieces` is the order; otherwise the most newsworthy comes first
    pictured: dict[str, bool] = {}  # whether a piece shows its map or charts, where someone chose
    bylines: bool = True
    marks_corrections: bool = True
    discarded: bool = False


class EditionSent(Body, frozen=True, kw_only=True):
    kind = "send_edition"
    register = "sent"
    format: str
    to: str


# Triage


class Assigned(Body, frozen=True, kw_only=True):
    kind = "assign"
    register = "assignee"
    name: str


class Shortlisted(Body, frozen=True, kw_only=True):
    kind = "shortlist"
    register = "shortlist"


class Unlisted(Body, frozen=True, kw_only=True):
    kind = "unlist"
    register = "shortlist"


class Watched(Body, frozen=True, kw_only=True):
    """By its author, who has seen the report as `basis` has it."""

    kind = "watch"
    register = "watchers"
    basis: Basis


class Unwatched(Body, frozen=True, kw_only=True):
    kind = "unwatch"
    register = "watchers"


class Lifted(Body, frozen=True, kw_only=True):
    kind = "lift"
    register = "protection"
    grounds: list[str]
    reason: str


class ProtectionRestored(Body, frozen=True, kw_only=True):
    kind = "protect"
    register = "protection"


class GroundsShown(Body, frozen=True, kw_only=True):
    """A submitted text or a reported fact showed that the report has to be protected."""

    kind = "grounds"
    register = "grounds"
    grounds: list[str]


class Released(Body, frozen=True, kw_only=True):
    kind = "release"
    register = "hold"
    reason: str


class Joined(Body, frozen=True, kw_only=True):
    kind = "join"
    register = "incident"
    reports: list[str]


# Reporting


class Confirmed(Struct, frozen=True):
    """One thing that a source confirmed."""

    kind: str  # one of FACT_KINDS
    value: str


class Call(Body, frozen=True, kw_only=True):
    """One conversation with one source, and all that it confirmed."""

    kind = "call"
    register = "facts"
    source: str
    day: date
    confirmed: list[Confirmed]
    notes: str = ""  # never drafted or exported

    @property
    def facts(self) -> list[ReportedFact]:
        day = self.day.isoformat()
        return [ReportedFact(each.kind, each.value, self.source, day) for each in self.confirmed]


class SingleFact(Body, frozen=True, kw_only=True):
    """How format 1 kept a reported fact."""

    kind = "fact"
    register = "facts"
    fact: ReportedFact

    @property
    def facts(self) -> list[ReportedFact]:
        return [self.fact]


class Retracted(Body, frozen=True, kw_only=True):
    kind = "retract"
    register = "facts"


# Leads

LEADS = "lead:"  # a lead's subject is this, then its id


class LeadDismissed(Body, frozen=True, kw_only=True):
    kind = "dismiss_lead"
    register = "dismissal"


class LeadRestored(Body, frozen=True, kw_only=True):
    kind = "restore_lead"
    register = "dismissal"


# Charts saved from Count

CHARTS = "chart:"  # a saved chart's subject is this, then a mark


class ChartSaved(Body, frozen=True, kw_only=True):
    kind = "save_chart"
    register = "chart"
    figures: dict[str, str]  # the counts that it shows, which may now be in print


# Wording


class Reworded(Body, frozen=True, kw_only=True):
    """A change to a house style. Its register names the part, which only `styles.py` reads."""

    kind = "wording"
    register = ""
    value: str | tuple[str, str, int, str] | None
    note: str
    reason: str = ""  # for saving it over the fact check's findings


def _kinds_under(family: type[Body]) -> dict[str, type[Body]]:
    found = {family.kind: family} if hasattr(family, "kind") else {}
    for each in family.__subclasses__():
        found |= _kinds_under(each)
    return found


KINDS = _kinds_under(Body)
