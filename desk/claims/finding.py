"""What the fact check reports."""

from typing import NamedTuple

from desk.formats.text import capitalized
from desk.policy.approval import CONTRADICTION, UNSUPPORTED

SUPPORTED = "supported"


class Finding(NamedTuple):
    level: str
    kind: str
    message: str
    start: int
    end: int
    source: str = ""  # the field or code in the report, as a draft's spans name it
    fix: str | None = None  # what to put in place of the words
    fact: tuple[str, str] | None = None  # the kind and value of a reported fact that settles it

    def moved(self, by: int) -> "Finding":
        """The same finding, in a longer text that has `by` characters before its own."""
        return self._replace(start=self.start + by, end=self.end + by)

    def as_json(self) -> dict[str, object]:
        """As commands print it. Only the window can use its `fact`."""
        return {name: value for name, value in self._asdict().items() if name != "fact"}


class Verdict(NamedTuple):
    """What the report makes of one claim. `says` follows the claim's words in a message."""

    level: str
    says: str
    source: str = ""
    fix: str | None = None
    fact: tuple[str, str] | None = None


def supported(says: str, source: str = "") -> Verdict:
    return Verdict(SUPPORTED, says, source)


def unsupported(says: str, source: str = "", fact: tuple[str, str] | None = None) -> Verdict:
    return Verdict(UNSUPPORTED, says, source, fact=fact)


def contradicted(says: str, source: str = "", fix: str | None = None) -> Verdict:
    return Verdict(CONTRADICTION, says, source, fix)


def finding_at(text: str, start: int, end: int, kind: str, verdict: Verdict) -> Finding:
    words, says = text[start:end].strip(), verdict.says
    message = f"“{words}”: {says}" if words else capitalized(says)
    return Finding(verdict.level, kind, message, start, end, *verdict[2:])
