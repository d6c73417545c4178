"""The five short fields that go above a lede on one of Crosstown's cards."""

from typing import NamedTuple

from desk.english.grammar import day_text, time_text
from desk.lapd.codebook import UNKNOWN
from desk.policy.facts import Facts

WITHHELD = "Withheld"
NOT_GIVEN = "Not given"


class Card(NamedTuple):
    neighborhood: str
    location: str
    datetime: str
    crime: str
    weapon: str


def card_of(facts: Facts) -> Card:
    division = f"LAPD {facts.division} Division" if facts.division else NOT_GIVEN
    weapons = ["Unlisted weapon" if e.cluster == UNKNOWN else e.label for e in facts.weapons]
    withheld = facts.place_withheld or facts.street_withheld
    return Card(
        facts.neighborhood or division,
        WITHHELD if withheld else str(facts.address) or NOT_GIVEN,
        _datetime(facts),
        facts.crime.label,
        # A blank weapon does not mean that there was none.
        "; ".join(weapons) or NOT_GIVEN,
    )


def _datetime(facts: Facts) -> str:
    if facts.day is None:
        start = "Reported in the week" if facts.week_is_of_report else "In the week"
        return f"{start} of {day_text(facts.week)}"
    return f"{time_text(facts.time)} {day_text(facts.day)}" if facts.time else day_text(facts.day)
