"""The levels of the fact check's findings, and what an approval needs for each."""

from collections.abc import Iterable
from typing import Literal

PRIVACY = "privacy"
CONTRADICTION = "contradiction"
IDENTITY = "identity"
DISPUTED = "disputed"
UNSUPPORTED = "unsupported"
UNCHECKED = "unchecked"
STYLE = "style"
# The gravest first.
LEVELS = (PRIVACY, CONTRADICTION, IDENTITY, DISPUTED, UNSUPPORTED, UNCHECKED, STYLE)

Approval = Literal["clear", "confirm", "reason", "blocked"]
CLEAR: Approval = "clear"  # can be approved in bulk
CONFIRM: Approval = "confirm"  # the editor is shown the words, and confirms them
REASON: Approval = "reason"  # the editor types a reason, which is kept
BLOCKED: Approval = "blocked"  # until it is reworded, or the protection is lifted
APPROVALS = (CLEAR, CONFIRM, REASON, BLOCKED)  # the easiest first

_NEEDS: dict[str, Approval] = {
    PRIVACY: BLOCKED,
    CONTRADICTION: REASON,
    IDENTITY: REASON,
    DISPUTED: CONFIRM,
    UNSUPPORTED: CONFIRM,
    UNCHECKED: CONFIRM,
    STYLE: CLEAR,
}


def needed_for(level: str, *, protected: bool) -> Approval:
    """What one finding asks of the editor. A level that is not known here is never waved on."""
    if level == UNCHECKED and protected:
        return REASON
    return _NEEDS.get(level, REASON)


def approval_needed(levels: Iterable[str], *, protected: bool) -> Approval:
    """What a text with findings of these levels asks of the editor: the most that any one does."""
    needs = (needed_for(level, protected=protected) for level in levels)
    return max(needs, key=APPROVALS.index, default=CLEAR)


def satisfies(given: Approval, needed: Approval) -> bool:
    """Whether what an editor did is enough. Nothing is enough for a blocked text."""
    return needed != BLOCKED and APPROVALS.index(given) >= APPROVALS.index(needed)
