"""The counts that an edition's own words give."""

from collections.abc import Sequence
from datetime import date
from itertools import chain

from desk.claims import Finding
from desk.counts.checking.check import check_numbers
from desk.counts.crimes import ALL, crimes
from desk.counts.figures import Question
from desk.counts.in_ledes import passages_in
from desk.counts.known import Figures, asked_by
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.revisions import resting_on
from desk.drafting.style import Style, shipped_style
from desk.english.of_counts.terms import sentences_in
from desk.policy.approval import UNCHECKED


def recount(
    sentence: str, week: date, neighborhood: str, figures: Figures, style: Style
) -> list[Finding]:
    place = Place("neighborhood", neighborhood) if neighborhood else CITY
    subject = Question(crimes()[ALL], Period.week_of(week), place)
    found = check_numbers(sentence, subject, figures, style)
    # Protection gives a report's week. A count of fewer days could give its day.
    is_finer = any(asked[0].period.days < 7 for asked in map(asked_by, figures.asked) if asked)
    return found + [Finding(UNCHECKED, "count", "", 0, len(sentence))] * is_finer


def figures_of(
    texts: Sequence[str], week: date, neighborhood: str, figures: Figures
) -> dict[str, str]:
    """As its basis records them."""
    for _, sentence in chain.from_iterable(map(sentences_in, texts)):
        if passages_in(sentence):
            recount(sentence, week, neighborhood, figures, shipped_style())
    return resting_on(figures.asked)
