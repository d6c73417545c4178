"""The fact check of the paragraphs under a lede."""

from functools import lru_cache

from desk.claims.check import examine
from desk.claims.finding import Finding
from desk.drafting.style import Style
from desk.english.read import MAX_LENGTH, paragraphs_in
from desk.policy.approval import LEVELS
from desk.records.dossier import Dossier


def check_paragraphs(text: str, dossier: Dossier, style: Style) -> list[Finding]:
    """Findings, the gravest first. A keystroke costs only the reading of its own paragraph."""
    if len(text) > MAX_LENGTH:
        return list(examine(text, dossier, style).findings)
    findings = [
        finding.moved(paragraph.start())
        for paragraph in paragraphs_in(text)
        for finding in _check_paragraph(paragraph[0], dossier, style)
    ]
    return sorted(findings, key=lambda finding: LEVELS.index(finding.level))


@lru_cache(maxsize=512)
def _check_paragraph(text: str, dossier: Dossier, style: Style) -> tuple[Finding, ...]:
    findings = examine(text, dossier, style).findings
    return tuple(each for each in findings if each.kind != "source")  # the lede names it
