"""What LAPD's codes mean, and how each is put into words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from desk.records.lists import read_rows
from desk.records.report import Offense

# `crimes` are the old codes, `offenses` the NIBRS codes, `charges` the finer kinds within those.
TABLES = ("crimes", "offenses", "charges", "mo", "premises", "weapons", "descents", "statuses")
CRIME_TABLES = TABLES[:3]
NO_LEDE = "no_lede"
UNKNOWN = "unknown"
VICTIM = "{victim}"  # where the victim goes in a phrase

_AMOUNTS = (
    (re.compile(r"\$([\d,]+) (?:or|and|&) (?:more|over)"), ">="),
    (re.compile(r"(?:over|more than|exceed\w*) \$([\d,]+)"), ">"),
    (re.compile(r"less than \$([\d,]+)"), "<"),
    # "Under $950" is LAPD's label for a statute that includes $950 itself.
    (re.compile(r"under \$([\d,]+)"), "<="),
    (re.compile(r"\$([\d,]+) (?:or|and|&) (?:less|under)"), "<="),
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
    amount: str = ""  # of a crime: what it proves in dollars, as ">=400"
    attempt: str = ""  # of a NIBRS offense: its phrase when it was only attempted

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
            stale = "$" in text and f"${entry.amount.lstrip('<>=')}" not in text
            return replace(entry, amount="") if stale else entry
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
            row.get("amount", ""),
            row.get("attempt", ""),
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


def _amount_in(text: str) -> str:
    for pattern, sign in _AMOUNTS:
        if found := pattern.search(text):
            return sign + found[1].replace(",", "")
    return ""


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


@cache
def premise_names() -> dict[str, str]:
    """NIBRS's names for places, without case or punctuation, and the premise code of each."""
    return {row["name"]: row["code"] for row in read_rows("premise-names")}
