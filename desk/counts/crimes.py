"""What can be counted: a crime type, an everyday group of them, or hate crimes by bias."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from desk.counts.tags import BIAS, HATE
from desk.errors import DeskError
from desk.formats.tables import column_key
from desk.lapd.codebook import shipped_codebook
from desk.resources import shipped_rows

ALL = "all"
USUAL_LATE_DAYS = 14  # the feed runs about two weeks behind


@dataclass(frozen=True)
class Crime:
    key: str
    one: str
    many: str
    tags: frozenset[str]  # a report with any of these is counted; with none, every report is
    late_days: int = USUAL_LATE_DAYS
    protected: bool = False  # a count of it under five is never published
    gives_leads: bool = True

    def counts(self, tags: str) -> bool:
        """Whether a report with these tags is one of these."""
        return not self.tags or not self.tags.isdisjoint(tags.split())

    @property
    def is_bias(self) -> bool:
        return self.key.startswith(BIAS)

    @property
    def is_hate(self) -> bool:
        return self.key == HATE or self.is_bias

    @property
    def is_kind(self) -> bool:
        """Whether it is one crime type, as the templates name them."""
        return self.key in _kinds()

    @property
    def kinds(self) -> tuple[str, ...]:
        """What a filtered file must hold for this to be counted from it; empty for everything."""
        if self.is_hate:
            return (HATE,)
        return tuple(sorted(self.tags)) if self.tags <= _kinds() else ()


@cache
def crimes() -> dict[str, Crime]:
    """Everything that can be counted, by its key."""
    listed = [
        Crime(
            row["key"],
            row["one"],
            row["many"],
            frozenset(row["tags"].split() or {row["key"]} - {ALL}),
            int(row["late_days"] or USUAL_LATE_DAYS),
            protected=bool(row["protected"]),
            gives_leads=row["leads"] != "no",
        )
        for row in shipped_rows("counts/crimes.csv")
    ]
    return {crime.key: crime for crime in (*listed, *_biases())}


def crime_named(name: str) -> Crime:
    """By its key or by everyday words, in the singular or the plural."""
    if crime := crime_words().get(column_key(name)):
        return crime
    close = get_close_matches(column_key(name), list(crime_words()), n=1, cutoff=0.75)
    hint = f"Did you mean “{crime_words()[close[0]].many}”?" if close else ""
    examples = "Try a crime type, as in burglary, or words, as in “car break-ins” or “shootings”."
    raise DeskError(f"“{name}” is not a crime that can be counted. {hint or examples}")


@cache
def crime_words() -> dict[str, Crime]:
    """Every name of every crime, without case, spaces or punctuation."""
    names = [
        (column_key(name), crime)
        for crime in crimes().values()
        for name in (crime.key, crime.one, crime.many, *other_names(crime))
    ]
    return {f"{name}s": crime for name, crime in names} | dict(names)


@cache
def other_names(crime: Crime) -> list[str]:
    """What else people call it."""
    listed = (row["words"] for row in shipped_rows("counts/crimes.csv") if row["key"] == crime.key)
    return _bias_words(crime) if crime.is_bias else list(filter(None, next(listed).split("; ")))


def _biases() -> list[Crime]:
    """Codes that are put in the same words, such as the two for disability, count together."""
    codes: dict[str, list[str]] = {}
    for entry in shipped_codebook().mo.values():
        if entry.cluster == "bias":
            codes.setdefault(entry.phrase, []).append(entry.code)
    return [
        Crime(
            BIAS + listed[0],
            f"{words} hate crime",
            f"{words} hate crimes",
            frozenset(BIAS + code for code in listed),
            gives_leads=False,
        )
        for words, listed in codes.items()
    ]


def _bias_words(crime: Crime) -> list[str]:
    return [crime.one.removesuffix(" hate crime"), crime.one.replace(" hate ", " ")]


@cache
def _kinds() -> frozenset[str]:
    tables = shipped_codebook().tables
    entries = (entry for name in ("crimes", "offenses") for entry in tables[name].values())
    return frozenset({"unknown", *(entry.cluster for entry in entries)})
