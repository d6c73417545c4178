"""The fact check of the paragraphs under a lede, and of what a piece's parts say together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from desk.claims.check import examine
from desk.claims.finding import Finding, finding_at
from desk.claims.privacy import pointing_at_a_home
from desk.claims.record import record_of
from desk.drafting.style import Style
from desk.english.claim import VICTIM
from desk.english.read import MAX_LENGTH, read
from desk.policy.approval import LEVELS
from desk.policy.homes import guards_a_home
from desk.records.dossier import Dossier

_DESCRIBES = ("age", "sex", "descent", "job")
_LOCATES = ("block", "street", "name")
_PARAGRAPH = re.compile(r"\S[^\n]*")


def check_paragraphs(text: str, dossier: Dossier, style: Style) -> list[Finding]:
    """Findings, the gravest first. A keystroke costs only the reading of its own paragraph."""
    if len(text) > MAX_LENGTH:
        return list(examine(text, dossier, style).findings)
    findings = [
        _moved(finding, paragraph.start())
        for paragraph in _PARAGRAPH.finditer(text)
        for finding in _check_paragraph(paragraph[0], dossier, style)
    ]
    return sorted(findings, key=lambda finding: LEVELS.index(finding.level))


def check_together(texts: Sequence[str], dossier: Dossier) -> Iterator[tuple[int, Finding]]:
    """A home's street in one paragraph, with the victim described in another.

    Each finding comes with the number of its text.
    """
    if not guards_a_home(dossier.report):
        return
    paragraphs = [
        (which, paragraph.start(), read(paragraph[0]))
        for which, text in enumerate(texts)
        for paragraph in _PARAGRAPH.finditer(text[:MAX_LENGTH])
    ]
    record = record_of(dossier)
    described = [c for *_, each in paragraphs for c in each.of(*_DESCRIBES) if c.role == VICTIM]
    for which, start, parsed in paragraphs:
        # Where a paragraph points at the home by itself, its own check says so.
        if parsed.of(*_LOCATES) and not any(pointing_at_a_home(record, parsed)):
            whole = replace(parsed, claims=(*parsed.claims, *described))
            for claim, verdict in pointing_at_a_home(record, whole):
                found = finding_at(parsed.text, claim.start, claim.end, "home", verdict)
                yield which, _moved(found, start)


@lru_cache(maxsize=512)
def _check_paragraph(text: str, dossier: Dossier, style: Style) -> tuple[Finding, ...]:
    findings = examine(text, dossier, style).findings
    return tuple(each for each in findings if each.kind != "source")  # the lede names it


def _moved(finding: Finding, by: int) -> Finding:
    return finding._replace(start=finding.start + by, end=finding.end + by)
