"""What LAPD's codes mean, and how each is put into words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from desk.records.amount import Amount, Bound
from desk.records.lists import read_rows
from desk.records.report import Offense

# `crimes` are the old codes, `offenses` the NIBRS codes, `charges` the finer kinds within those.
TABLES = (
    "crimes",
    "offenses",
    "charges",
    "mo",
    "premises",
    "weapons",
    "descents",
    "statuses",
    "victims",
)
CRIME_TABLES = TABLES[:3]
NO_LEDE = "no_lede"
UNKNOWN = "unknown"
VICTIM = "{victim}"  # where the victim goes in a phrase
DEATH, INJURY, INJURY_OR_DEATH, GUNFIRE = "death", "injury", "injury_or_death", "gunfire"

_AMOUNTS = (
    (re.compile(r"\$([\d,]+) (?:or|and|&) (?:more|over)"), Bound.AT_LEAST),
    (re.compile(r"(?:over|more than|exceed\w*) \$([\d,]+)"), Bound.MORE_THAN),
    (re.compile(r"less than \$([\d,]+)"), Bound.LESS_THAN),
    # "Under $950" is LAPD's label for a statute that includes $950 itself.
    (re.compile(r"under \$([\d,]+)"), Bound.AT_MOST),
    (re.compile(r"\$([\d,]+) (?:or|and|&) (?:less|under)"), Bound.AT_MOST),
)


@dataclass(frozen=True, slots=True)
class Entry:
    """One code. A crime's cluster is the name of its template."""

    table: str
    code: str
    cluster: str
    label: str
    phrase: str = ""
    weight: int = 0
    against: str = ""  # of a crime: person, either (a person or a business), property or society
    amount: Amount | None = None  # of a crime: what it proves in dollars
    attempt: str = ""  # of a NIBRS offense: its phrase when it was only attempted
    harm: str = ""  # of a crime: DEATH, INJURY, INJURY_OR_DEATH or GUNFIRE, if its phrase tells one
    thing: str = ""  # of a crime: what it was done to, apart from the victim; this fills {goods}
    article: str = ""  # of a crime: what stands before its label in a sentence
    unlisted: bool = False  # a charge in no list: its label is the LAPD's own words, expanded

    @property
    def noun(self) -> str:
        """The crime's name, as it reads before "was reported"."""
        name = self.label if self.label[:2].isupper() else self.label[:1].lower() + self.label[1:]
        if self.unlisted:
            name = f"“{name}”"
        return f"{self.article} {name}".lstrip()

    @property
    def attempted(self) -> bool:
        return self.label.startswith("Attempted")


class Codebook:
    """The shipped entries, with any changes of a newsroom's laid over them."""

    def __init__(self, changes: Iterable[Entry] = ()) -> None:
        self.tables: Mapping[str, dict[str, Entry]] = {
            table: dict(_shipped_entries(table)) for table in TABLES
        }
        for entry in changes:
            self.tables[entry.table][entry.code] = entry
        self.mo = self.tables["mo"]
        self.crime = lru_cache(maxsize=4096)(self._crime)

    def entry(self, table: str, code: str) -> Entry:
        """The entry for a code. One that is in no list is marked so, and never guessed."""
        return self.tables[table].get(code) or Entry(table, code, UNKNOWN, "Not in the codebook")

    def _crime(self, offense: Offense) -> Entry:
        """What an offense is. A NIBRS code hides the charge, so its description is read too."""
        text = offense.text.lower()
        table, code = "offenses" if offense.nibrs else "crimes", offense.code
        if offense.nibrs:
            for charge, codes, pattern in _charge_rules():
                if (not codes or code in codes) and pattern.search(text):
                    table, code = "charges", charge
                    break
        entry = self.tables[table].get(code)
        if entry is None:
            return Entry(table, code, UNKNOWN, "Unlisted offense", against="either")
        if not offense.nibrs:
            # Thresholds have changed, so the export's own description must not name another.
            stale = entry.amount and "$" in text and f"${entry.amount.dollars}" not in text
            return replace(entry, amount=None) if stale else entry
        if re.search(r"^664\b|attempt", text) and not entry.attempted and entry.cluster != NO_LEDE:
            label = f"Attempted {entry.label[0].lower()}{entry.label[1:]}"
            cluster = entry.cluster if entry.attempt else "miscellaneous"
            return replace(entry, label=label, phrase=entry.attempt, cluster=cluster)
        return replace(entry, amount=_amount_in(text))


@cache
def shipped_codebook() -> Codebook:
    return Codebook()


@cache
def _shipped_entries(table: str) -> dict[str, Entry]:
    return {
        row["code"]: Entry(
            table,
            row["code"],
            row["cluster"],
            row["label"],
            row["phrase"],
            int(row["weight"] or 0),
            row.get("against", ""),
            Amount(Bound(row["bound"]), int(row["dollars"])) if row.get("bound") else None,
            row.get("attempt", ""),
            row.get("harm", ""),
            row.get("thing", ""),
            row.get("article", ""),
        )
        for row in read_rows(table)
    }


@cache
def _charge_rules() -> list[tuple[str, list[str], re.Pattern[str]]]:
    """In the file's order, which matters: the first rule that fits wins."""
    return [
        (row["code"], row["offenses"].split(), re.compile(row["pattern"]))
        for row in read_rows("charges")
    ]


def _amount_in(text: str) -> Amount | None:
    for pattern, bound in _AMOUNTS:
        if found := pattern.search(text):
            return Amount(bound, int(found[1].replace(",", "")))
    return None


@cache
def _spellings(table: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(row["pattern"]), row["code"])
        for row in read_rows("spellings")
        if row["table"] == table
    ]


def spelled_code(table: str, text: str) -> str:
    """The code for a weapon or descent that NIBRS gives in words; empty if it is not known."""
    text = text.lower().strip()
    return next((code for pattern, code in _spellings(table) if pattern.search(text)), "")


def victim_type(text: str) -> tuple[str, str]:
    """From NIBRS's victim type, a Victim's `kind` and `organization`. When in doubt, a person."""
    if organization := spelled_code("victims", text):
        return "organization", organization
    if "organi" in text.lower():
        return "organization", ""
    if re.search(r"other|unknown", text.lower()):
        return "", ""
    return "officer" if "officer" in text.lower() else "person", ""


@cache
def premise_names() -> dict[str, str]:
    """NIBRS's names for places, without case or punctuation, and the premise code of each."""
    return {row["name"]: row["code"] for row in read_rows("premise-names")}
