"""The LAPD files one report for each victim, so one shooting can become several like ledes."""

from collections.abc import Iterable

from desk.lapd.codebook import DEATH, shipped_codebook
from desk.newsroom.pieces.ledes import FollowUp, Lede
from desk.newsroom.pieces.piece import Piece
from desk.policy.facts import facts_of

_SHOT = "0430"


def retellings(pieces: Iterable[Piece]) -> list[Lede]:
    """The ledes whose crime, day, time and address are those of one that comes before them."""
    told, found = set[tuple[str, str]](), []
    for piece in pieces:
        if not isinstance(piece, Lede) or isinstance(piece, FollowUp) or not piece.approval:
            continue
        report, card = piece.dossier.report, piece.approval.body.card
        if card and piece.dossier.incident and report.sure_time:
            incident = min(each.id for each in (report, *piece.dossier.incident)), card.crime
            if incident in told:
                found.append(piece)
            told.add(incident)
    return found


def can_be_spared(lede: Lede) -> bool:
    """Not if someone wrote it, nor if leaving it out would hide a person who was shot or killed."""
    assert lede.approval
    approved, facts = lede.approval.body, facts_of(lede.dossier, shipped_codebook())
    is_grave = facts.crime.harm == DEATH or facts.shot or _SHOT in lede.dossier.report.mo
    return approved.text == approved.draft and not approved.paragraphs and not is_grave
