"""One police report, or one NIBRS case, whichever layout it came from."""

from datetime import date, timedelta
from typing import NamedTuple

from desk.records.address import place_key

ADULT_AGE = 18
_HATE_CRIME, _HATE_INCIDENT = "0903", "0921"
HATE_CODES = frozenset((_HATE_CRIME, _HATE_INCIDENT))
# LAPD's form needs a time, so these are often typed in for "unknown".
_DOUBTFUL_TIMES = ("0000", "0001", "1200")
# NIBRS cuts a victim's list of offenses off here.
_CHARGE_LIST_LIMIT = 500
# What a report can lack that might have shown a need for protection, apart from NIBRS's rows.
GAPS = {
    "age": "The LAPD file had no victim age column. Load a complete one.",
    "mo": "The LAPD file had no MO code column. Load a complete one.",
    "crimes": "The LAPD file had no column for a second crime code. Load a complete one.",
    "premise": "The LAPD file had no premise column. Load a complete one.",
    "domestic": "The LAPD file had no domestic violence column. Load a complete one.",
    "sibling": "A row that may be of this incident was set aside. Correct it and load it again.",
}
HALVES_DIFFER, ORDER_UNSETTLED = "halves_differ", "order_unsettled"
# Why the version that stands may not be the LAPD's latest.
DOUBTS = {
    HALVES_DIFFER: (
        "The LAPD’s offenses file and its victims file differ on {what}. The draft follows the "
        "newer file, or else the one that says less. Ask the LAPD before you rely on that."
    ),
    ORDER_UNSETTLED: (
        "Two files give this report differently, and their dates do not show which is newer. "
        "The more careful version stands until an editor settles it under File > Loads."
    ),
}
# What a NIBRS case's two halves can differ on. A report's doubts name these too.
DIFFERENCES = {
    "status": "whether the case is open",
    "count": "how many victims there were",
    "charges": "which charges it has",
    "shot": "whether anyone was shot",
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
    latitude: str = ""
    longitude: str = ""
    # Grounds of protection that an earlier version, a row set aside or a person's work showed.
    kept_grounds: frozenset[str] = frozenset()
    withdrawn: bool = False  # a later file that should have it does not
    doubts: frozenset[str] = frozenset()  # any of DOUBTS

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
        place = place_key(self.address, self.cross_street)
        return (self.occurred, self.time, place) if place else None


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
