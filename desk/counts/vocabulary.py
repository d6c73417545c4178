"""The words that a sentence about counts is read with. Nothing here loads NumPy."""

from functools import cache

from desk.counts.crimes import crimes, other_names
from desk.counts.places import CITY, Place
from desk.counts.words import word
from desk.english.lexicon import Lexicon, build_lexicon, entries
from desk.formats.tables import column_key
from desk.records.places import division_names, neighborhood_names


@cache
def number_lexicon() -> Lexicon:
    lines = list(entries("numbers.list"))
    for crime in crimes().values():
        names = [name for name in other_names(crime) if name != "reports"]
        spellings = [crime.one, crime.many, *names, *(f"{name}s" for name in names)]
        lines.append((f"crime.{crime.key}", ", ".join(spellings).replace("(", "").replace(")", "")))
    lines += [(f"place.{key}", place.name) for key, place in places_by_key().items()]
    lines += [(f"place.{key}", names) for key, names in _other_spellings()]
    return build_lexicon(lines)


@cache
def places_by_key() -> dict[str, Place]:
    places = [Place("neighborhood", name) for name in neighborhood_names()]
    places += [Place("division", name) for name in division_names()]
    return {"city": CITY} | {f"{p.level}-{column_key(p.name)}": p for p in places}


def _other_spellings() -> list[tuple[str, str]]:
    keys = ("city", "neighborhood-downtown", "neighborhood-koreatown", "division-westlosangeles")
    return [(key, word(f"spellings.{key}")) for key in (*keys, "division-77thstreet")]
