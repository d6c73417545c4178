"""The counts that an edition's own words give."""

from datetime import date

from desk.claims import Finding
from desk.counts.check import check_numbers
from desk.counts.crimes import ALL, crimes
from desk.counts.figures import Question
from desk.counts.known import Figures
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.drafting.style import Style
from desk.policy.approval import CONTRADICTION, PRIVACY


def miscounts(
    sentence: str, week: date, neighborhood: str, figures: Figures, style: Style
) -> list[Finding]:
    """Counts that are wrong, or too small to print. An editor confirms the others."""
    place = Place("neighborhood", neighborhood) if neighborhood else CITY
    subject = Question(crimes()[ALL], Period.week_of(week), place)
    found = check_numbers(sentence, subject, figures, style)
    return [each for each in found if each.level in (PRIVACY, CONTRADICTION)]
