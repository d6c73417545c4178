"""One police report, or one NIBRS case, whichever layout it came from."""

from datetime import date, timedelta
from typing import NamedTuple

ADULT_AGE = 18
_HATE_CRIME, _HATE_INCIDENT = "0903", "0921"
HATE_CODES = frozenset((_HATE_CRIME, _HATE_INCIDENT))
# LAPD's form needs a time, so these are often typed in for "unknown".
_DOUBTFUL_TIMES = ("0000", "0001", "1200")
# NIBRS cuts a victim's list of offenses off here.
_CHARGE_LIST_LIMIT = 500
# What a report can lack that might have shown a need for protection, apart from NIBRS's rows.
GAPS = {
    "age": "The export had no victim age column. Load a complete one.",
    "mo": "The export had no MO code column. Load a complete one.",
    "crimes": "The export had no column for a second crime code. Load a complete one.",
    "premise": "The export had no premise column. Load a complete one.",
    "domestic": "The export had no domestic violence column. Load a complete one.",
    "sibling": "A row with this date and address was set aside. Correct it and load it again.",
}


class Offense(NamedTuple):
    code: str
    text: str = ""  # LAPD's own description
    nibrs: bool = False  # the two lists share codes such as 510 and 220
    against_person: bool = False


class Victim(NamedTuple):
    age: int | None = None
    sex: str = ""  # "F", "M" or unknown
    descent: str = ""
    kind: str = ""  # NIBRS: "person", "officer" or "organization"
    shot: bool = False
    charges: str = ""  # where a report has several victims: the offenses against this one
    organization: str = ""  # NIBRS: which kind, as a code of the codebook's "victims"

    @property
    def is_adult(self) -> bool:
        return self.age is not None and self.age >= ADULT_AGE

    @property
    def is_minor(self) -> bool:
        return self.age is not None and self.age < ADULT_AGE

    @property
    def charges_cut_off(self) -> bool:
        return len(self.charges) >= _CHARGE_LIST_LIMIT

    def suffered(self, offense: Offense) -> bool:
        return not self.charges or (offense.text if offense.nibrs else offense.code) in self.charges


class Report(NamedTuple):
    id: str
    occurred: date
    reported: date | None = None
    time: str = ""  # "1730"
    division: str = ""
    district: str = ""
    address: str = ""
    cross_street: str = ""
    own_neighborhood: str = ""  # from the export, or from the newsroom's boundaries
    offenses: tuple[Offense, ...] = ()
    mo: tuple[str, ...] = ()
    victims: tuple[Victim, ...] = ()
    premise: str = ""
    premise_text: str = ""
    weapons: tuple[str, ...] = ()  # codes; a NIBRS name that is in no list stands as written
    status: str = ""
    status_text: str = ""
    marks: frozenset[str] = frozenset()  # NIBRS's yes-or-no columns that say yes
    nibrs: bool = False
    victim_count: int = 0  # NIBRS: how many the case has, loaded or not
    # What the loaded files do not hold: NIBRS's "offenses" or "victims" rows, or any of GAPS.
    lacks: frozenset[str] = frozenset()

    @property
    def filed(self) -> date:
        """The date that puts the report in a week."""
        return self.reported or self.occurred

    @property
    def week(self) -> date:
        return monday_of(self.filed)

    @property
    def sure_time(self) -> str:
        return "" if self.time in _DOUBTFUL_TIMES else self.time

    @property
    def is_hate_crime(self) -> bool:
        return _HATE_CRIME in self.mo or "hate" in self.marks

    @property
    def is_hate_incident(self) -> bool:
        return _HATE_INCIDENT in self.mo

    @property
    def incident(self) -> tuple[date, str, str] | None:
        """Reports that share this are one incident, as far as the data can tell."""
        return (self.occurred, self.time, self.address) if self.address else None


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
