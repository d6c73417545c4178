"""The fact check: a text's claims, compared with a report's.

`record` states a report as evidence, and `compare` hands each claim to the judge for its kind, in
`acts`, `people`, `when`, `where` and the rest. `check` adds the rules of privacy and of style.
"""

from desk.claims.check import Checked, check_lede, check_text, check_wording, examine
from desk.claims.finding import Finding
from desk.claims.homes import check_together
from desk.claims.paragraphs import check_paragraphs
from desk.claims.privacy import grounds_shown

__all__ = [
    "Checked",
    "Finding",
    "check_lede",
    "check_paragraphs",
    "check_text",
    "check_together",
    "check_wording",
    "examine",
    "grounds_shown",
]
