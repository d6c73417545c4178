"""What the fact check reports."""

from typing import NamedTuple

PRIVACY, CONTRADICTION, IDENTITY = "privacy", "contradiction", "identity"
DISPUTED, UNSUPPORTED, STYLE = "disputed", "unsupported", "style"
LEVELS = (PRIVACY, CONTRADICTION, IDENTITY, DISPUTED, UNSUPPORTED, STYLE)
NEEDS_REASON = (CONTRADICTION, IDENTITY)


class Finding(NamedTuple):
    level: str
    kind: str
    message: str
    start: int
    end: int
    source: str = ""  # the field or code in the report, as a draft's spans name it
    fix: str | None = None  # what to put in place of the words
    fact: tuple[str, str] | None = (
        None  # the kind and value of a reported fact that would settle it
    )
