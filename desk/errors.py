"""The two ways an action ends early on purpose, and how long work reports progress."""

from collections.abc import Callable


class DeskError(Exception):
    """A problem the user can act on. The message says what happened and what to do."""


class Cancelled(Exception):
    """Raised from a progress callback to stop long work and undo it."""


# Called with the share done (0 to 1) and a few words on the step. It may raise Cancelled.
Progress = Callable[[float, str], None]


def no_progress(share: float, step: str) -> None:
    """The callback for callers that show no progress."""
