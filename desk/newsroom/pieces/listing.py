"""A piece as one row of a list: its headline, its place and day, and what sets it apart."""

from dataclasses import dataclass
from datetime import date

from desk.drafting.draft import headline_text
from desk.drafting.style import Style
from desk.lapd.codebook import UNKNOWN
from desk.newsroom.pieces.captions import approved_headline
from desk.newsroom.pieces.ledes import FollowUp, Lede
from desk.newsroom.pieces.piece import Piece, Status
from desk.policy.facts import Facts, facts_of

_MARKS = {"gang": "Gang-related", "transit": "On transit"}
_ACTS = ("gunfire", "force", "threat")
_COMMONPLACE = ("no_weapon", "unspecified", UNKNOWN)


@dataclass(frozen=True)
class ListedPiece:
    id: str
    headline: str
    what: str  # the crime, or the kind of piece
    place: str
    day: date
    apart: list[str]  # the most telling first
    status: Status
    writers: list[str]
    assignees: list[str]
    shortlisted: bool
    protected: bool = False
    hate: bool = False
    headline_is_drafted: bool = False

    @property
    def short_headline(self) -> str:
        """A draft's loses its place, which a row gives on the next line. A writer's is whole."""
        opening, _, end = self.headline.rpartition(" in ")
        ends_with_place = opening and self.place and self.place.lower() in end.lower()
        return (
            opening.rstrip(",") if self.headline_is_drafted and ends_with_place else self.headline
        )

    @property
    def beyond_headline(self) -> list[str]:
        said = self.headline.lower().split()
        return [each for each in self.apart if each.split()[-1].lower() not in said]


def listed(piece: Piece, style: Style) -> ListedPiece:
    """For the screen, where the whole report is open to read. `queue_sheet` is for a file."""
    own = piece.headline().strip()
    work = (piece.status, piece.writers, piece.assignees, piece.shortlisted)
    if not isinstance(piece, Lede):
        noun = piece.noun.capitalize()
        headline = own or approved_headline(piece) or piece.draft(style).headline or noun
        return ListedPiece(piece.id, headline, noun, noun, piece.day, [], *work)
    facts, follows = facts_of(piece.dossier, style.codebook), isinstance(piece, FollowUp)
    return ListedPiece(
        piece.id,
        own or approved_headline(piece) or drafted_headline(piece, facts, style),
        facts.crime.label,
        facts.neighborhood or (facts.division and f"{facts.division} Division"),
        piece.day if follows else piece.dossier.report.occurred,
        ["Follow-up"] * follows + what_sets_apart(facts),
        *work,
        facts.protected,
        facts.hate_crime or facts.hate_incident,
        headline_is_drafted=not own,
    )


def drafted_headline(lede: Lede, facts: Facts, style: Style) -> str:
    return facts.crime.label if facts.no_lede or facts.held else headline_text(lede.dossier, style)


def what_sets_apart(facts: Facts) -> list[str]:
    """From the facts that a draft may tell, so that it gives away nothing that is withheld."""
    acts = [entry for entry in facts.mo if entry.cluster in _ACTS]
    notes = [
        "No lede" * bool(facts.no_lede),
        "Held" * facts.held,
        "Victim shot" * facts.shot,
        *(entry.label for entry in facts.of("bias")),
        f"{facts.victim_count} victims listed" * (facts.victim_count > 1),
        *(entry.label for entry in facts.weapons[:1] if entry.cluster not in _COMMONPLACE),
        "Arrest" * facts.arrest,
        *(text for mark, text in _MARKS.items() if mark in facts.marks),
        *(entry.label for entry in (*facts.of("occupation"), *acts[:1])),
        facts.premise.label if facts.premise else "",
        *(crime.label for crime in facts.other_crimes[:1]),
    ]
    return list(dict.fromkeys(filter(None, notes)))
