"""The check of numbers."""

from desk.claims import Finding, check_text
from desk.counts.figures import Question
from desk.counts.known import Figures
from desk.drafting.style import Style


def check_numbers(
    text: str, subject: Question, figures: Figures, style: Style, drafted: str = ""
) -> list[Finding]:
    return [] if text == drafted else check_text(text, style)
