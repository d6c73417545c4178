"""What LAPD's codes mean, and how each is put into words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from desk.formats.text import capitalized, uncapitalized
from desk.lapd.labels import OffenseLabel, read_label
from desk.lapd.statutes import charge_of
from desk.records.amount import Amount, Bound
from desk.records.lists import read_rows
from desk.records.report import Offense

# `crimes` are the old codes, `offenses` the NIBRS codes, and `charges` what statutes tell apart.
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

_UNNAMED = "90Z"
_UNLISTED_ARTICLE = "an offense listed as"
_LEAST_WEIGHTS = {DEATH: 92, INJURY_OR_DEATH: 72, INJURY: 60, GUNFIRE: 55, "": 6}
_HARM_WORDS = {
    DEATH: "kill|death",
    INJURY_OR_DEATH: "kill|death",
    INJURY: "injur|harm",
    GUNFIRE: "fired",
}
# Harm that was only likely, meant, threatened or absent, or that an earlier case did.
_HARM_NOT_DONE = re.compile(
    r"\b(without|no|not|likely|possible|intent|threat(, )?\w*|risk|prior)\b[^,]*"
    r"|injury (intent|likely)|force/injury"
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
    broader: str = ""  # of a charge: the code whose rewording by a newsroom it follows

    @property
    def noun(self) -> str:
        """The crime's name, as it reads before "was reported"."""
        name = uncapitalized(self.label)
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
        changed = list(changes)
        for entry in (*_following(changed), *changed):
            self.tables[entry.table][entry.code] = entry
        self.mo = self.tables["mo"]
        self.crime = lru_cache(maxsize=4096)(self._crime)

    def entry(self, table: str, code: str) -> Entry:
        """The entry for a code. One that is in no list is marked so, and never guessed."""
        return self.tables[table].get(code) or Entry(table, code, UNKNOWN, "Not in the codebook")

    def charge(self, code: str) -> Entry:
        """A charge, or the NIBRS offense of that code."""
        return self.tables["charges"].get(code) or self.entry("offenses", code)

    def _crime(self, offense: Offense) -> Entry:
        """What an offense is. A NIBRS code hides the charge, so the label decides."""
        if not offense.nibrs:
            return self._old_crime(offense)
        label = read_label(offense.text)
        coded = self.tables["offenses"].get(offense.code)
        # With no label there is only the code; a code that we do not ship is the newsroom's own.
        if coded and (not label.words or offense.code not in _shipped_entries("offenses")):
            return coded
        if not label.words:
            return self._unnamed("offenses", offense.code)
        code = charge_of(label, offense.code)
        entry = self.charge(code) if code else self._carried_over(label)
        return (entry and _as_labelled(entry, label)) or self._unlisted(label, coded)

    def _old_crime(self, offense: Offense) -> Entry:
        entry = self.tables["crimes"].get(offense.code)
        if entry is None:
            words = read_label(offense.text).own_words
            unlisted = _in_own_words("crimes", offense.code, words)
            return unlisted if words else self._unnamed("crimes", offense.code)
        # Thresholds have changed, so the export's own description must not name another.
        if entry.amount and "$" in offense.text and f"${entry.amount.dollars}" not in offense.text:
            return replace(entry, amount=None)
        return entry

    def _carried_over(self, label: OffenseLabel) -> Entry | None:
        """An old code with a letter, as in "210B - ROBBERY", is that code if its words agree."""
        known = _shipped_entries("crimes").get(label.old_code)
        if known and _stems(label.words) & _stems(known.label):
            return self.tables["crimes"][known.code]
        return None

    def _unlisted(self, label: OffenseLabel, coded: Entry | None) -> Entry:
        """The NIBRS code only ranks it among a case's charges, and lends it no word."""
        cited = label.statute not in ((), ("LOCAL",))
        code = label.citation.lower() if cited else f"label {label.words}"
        worded = self.tables["charges"].get(code)
        if worded and (entry := _as_labelled(worded, label)):
            return entry
        if not label.own_words:
            return self._unnamed("charges", code)
        entry = _in_own_words("charges", code, label.own_words)
        return replace(entry, weight=max(entry.weight, coded.weight if coded else 0))

    def _unnamed(self, table: str, code: str) -> Entry:
        unnamed = _shipped_entries("offenses")[_UNNAMED]
        return replace(unnamed, table=table, code=code, cluster=UNKNOWN)


def _in_own_words(table: str, code: str, words: str) -> Entry:
    harm = _harm_in(words)
    return Entry(
        table,
        code,
        UNKNOWN,
        capitalized(words),
        weight=_LEAST_WEIGHTS[harm],
        against="either",
        harm=harm,
        article=_UNLISTED_ARTICLE,
        unlisted=True,
    )


def _as_labelled(entry: Entry, label: OffenseLabel) -> Entry | None:
    """The entry with the label's amount or attempt. None if it would say more or less than that."""
    if entry.cluster == NO_LEDE:
        return entry
    known = _shipped_entries(entry.table).get(entry.code, entry)  # a rewording decides nothing
    says = f"{known.label} {known.phrase}".lower()
    if any(word in label.words and word not in says for word in ("conspir", "accessory")):
        return None
    harm = _harm_in(label.words)
    # A crime with no harm of its own may still speak of one: "harmed or killed an animal".
    if harm not in ("", entry.harm) and (entry.harm or not re.search(_HARM_WORDS[harm], says)):
        return None
    if "attempt" not in label.words or re.search("attempt|tried", says):
        return replace(entry, amount=label.amount)
    if not entry.attempt or re.search(r"attempt\w*/|(/|or )attempt", label.words):
        return None
    return as_attempt(entry)


def as_attempt(entry: Entry) -> Entry:
    name = f"Attempted {uncapitalized(entry.label)}"
    article = "an" if entry.article else ""
    return replace(entry, label=name, article=article, phrase=entry.attempt, harm="", amount=None)


def _harm_in(words: str) -> str:
    done = _HARM_NOT_DONE.sub("", words.lower())
    if re.search(r"^attempt|\b(animal|horse)", done):  # harm is what a person suffered
        return ""
    injury = re.search(r"\binjur(y|ies|ed)\b", done)
    if re.search(r"\b(death|fatal)\b|^(murder|homicide)|manslaughter", done):
        return (
            INJURY_OR_DEATH
            if injury and re.search(r"(/| or )(death|injury|serious|great)", done)
            else DEATH
        )
    if injury:
        return INJURY
    return GUNFIRE if re.search(r"\bshoot|\bshots\b|discharg.*firearm", done) else ""


def _stems(words: str) -> set[str]:
    return set(re.findall(r"\b[a-z]{4}", words.lower())) - {"from", "with"}


def _following(changes: list[Entry]) -> Iterator[Entry]:
    """Charges take on what a newsroom changed in their broader code, unless that hides a harm."""
    changed = {each.code: each for each in changes if each.table in ("offenses", "charges")}
    for charge in _shipped_entries("charges").values() if changed else ():
        if new := changed.get(charge.broader):
            old = _shipped_entries(new.table)[new.code]
            reworded = new.phrase != old.phrase and new.harm == charge.harm
            yield replace(
                charge,
                cluster=charge.cluster if new.cluster == old.cluster else new.cluster,
                phrase=new.phrase if reworded else charge.phrase,
                weight=charge.weight if new.weight == old.weight else new.weight,
            )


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
            broader=row.get("broader", ""),
        )
        for row in read_rows(table)
    }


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
