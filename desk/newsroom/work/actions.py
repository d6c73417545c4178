"""What a person may do with a piece as it stands. The core enforces it, and the window shows it."""

from enum import Enum
from typing import NamedTuple

from desk.errors import DeskError
from desk.newsroom.history import Person
from desk.newsroom.pieces.ledes import FollowUp, Lede
from desk.newsroom.pieces.piece import DONE, Piece, PieceDraft, Status
from desk.policy.protection import incident_grounds


class Action(Enum):
    """Each value finishes the sentence "Only an editor can ..."."""

    EDIT = "edit it"
    USE_DRAFT = "use the draft"
    SUBMIT = "submit it"
    APPROVE = "approve it"
    SEND_BACK = "send it back"
    WITHDRAW = "withdraw an approval"
    COPY = "copy it"
    SETTLE = "choose a version"
    COMPARE = "compare revisions"
    JOIN = "confirm an incident"
    FOLLOW_UP = "follow it up"
    LIFT = "lift a report's protection"
    PROTECT = "restore protection"
    RELEASE = "release a held report"


_FOR_EDITORS = (Action.APPROVE, Action.SEND_BACK, Action.LIFT, Action.RELEASE)
_UNDOING = (Action.SEND_BACK, Action.WITHDRAW)
_ON_THE_REPORT = (Action.JOIN, Action.FOLLOW_UP, Action.LIFT, Action.PROTECT, Action.RELEASE)


class Refusal(NamedTuple):
    why: str
    pointless: bool  # the action has no place here, so the window leaves it out


def refusal(
    action: Action, piece: Piece, person: Person, draft: PieceDraft | None = None
) -> Refusal | None:
    """Why this cannot be done, or None if it can. With `draft`, having no words is a reason too."""
    needs_an_editor = action in _FOR_EDITORS or (action == Action.WITHDRAW and piece.status in DONE)
    pointless = _why_pointless(action, piece)
    if needs_an_editor and not person.is_editor:
        return Refusal(_only_an_editor(action.value), bool(pointless) or action in _UNDOING)
    if pointless:
        return Refusal(pointless, True)
    not_yet = _why_not_yet(action, piece, draft)
    return Refusal(not_yet, False) if not_yet else None


def require(action: Action, piece: Piece, person: Person, draft: PieceDraft | None = None) -> None:
    if refused := refusal(action, piece, person, draft):
        raise DeskError(refused.why)


def require_editor(person: Person, action: str) -> None:
    if not person.is_editor:
        raise DeskError(_only_an_editor(action))


def _only_an_editor(action: str) -> str:
    return f"Only an editor can {action}."


def _why_pointless(action: Action, piece: Piece) -> str:
    status, noun = piece.status, piece.noun
    match action:
        case Action.SUBMIT | Action.APPROVE if status in DONE:
            return f"This {noun} is already approved. An edit returns it to review."
        case Action.SEND_BACK if status not in (Status.IN_REVIEW, *DONE):
            return f"Only a {noun} that is in review or approved can be sent back."
        case Action.WITHDRAW if status not in (Status.IN_REVIEW, *DONE):
            return f"Only a {noun} that is in review or approved can be withdrawn."
        case Action.COPY if status not in DONE:
            return f"An editor has to approve this {noun} first."
        case Action.SETTLE if status != Status.CONFLICT:
            return f"This {noun} has only one version."
    return _why_not_on_the_report(action, piece) if action in _ON_THE_REPORT else ""


def _why_not_on_the_report(action: Action, piece: Piece) -> str:
    if not isinstance(piece, Lede) or isinstance(piece, FollowUp):
        return "That is done on a report's own lede."
    match action:
        case Action.LIFT if not piece.grounds:
            return "This report is not protected."
        case Action.PROTECT if piece.grounds or not incident_grounds(piece.dossier):
            return "No protection has been lifted from this report."
        case Action.RELEASE if not piece.held:
            return "This report is not held."
        case Action.JOIN if piece.joined_to:
            return f"This report is joined to {piece.joined_to}. Change it from there."
    return ""


def _why_not_yet(action: Action, piece: Piece, draft: PieceDraft | None) -> str:
    writes = (Action.EDIT, Action.USE_DRAFT, Action.SUBMIT, Action.APPROVE, Action.FOLLOW_UP)
    if piece.joined_to and action in writes:
        return f"The lede of report {piece.joined_to} speaks for this report."
    undrafted = draft.why_none if draft and not draft.text else ""
    match action:
        case Action.SUBMIT | Action.APPROVE if piece.in_conflict:
            return f"This {piece.noun} has two versions. Choose the one to keep first."
        case Action.APPROVE if piece.held:
            return "This report accuses an officer, so it is held. Release it first."
        case Action.SUBMIT | Action.APPROVE if undrafted and not piece.text().strip():
            return f"There is no draft and no {piece.noun}. {undrafted}"
        case Action.SUBMIT if piece.status == Status.IN_REVIEW and not _outdated_submission(piece):
            return f"This {piece.noun} is already in review."
        case Action.USE_DRAFT if undrafted:
            return undrafted
        case Action.COMPARE if not (piece.text() or piece.revisions()):
            return "Nothing has been written yet."
        case Action.LIFT if isinstance(piece, Lede) and piece.dossier.joined:
            return "Protection is lifted one report at a time. Separate these first."
        case Action.JOIN if isinstance(piece, Lede) and not piece.dossier.incident:
            return "Every other report has another date, time or address."
    return ""


def _outdated_submission(piece: Piece) -> bool:
    """Its writer may then submit it again, to say that she has seen the change."""
    basis = piece.reviewed_basis
    return not piece.approval and basis is not None and not piece.still_rests_on(basis)
