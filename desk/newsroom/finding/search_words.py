"""Reading a search: everyday words become dates, crime types and codes, and it says which."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from desk.claims.record import marked, meanings
from desk.counts.crimes import crime_words
from desk.counts.periods import Period
from desk.english.claim import DENIED
from desk.english.lexicon import shipped_lexicon
from desk.english.units import keys_of
from desk.formats.tables import column_key
from desk.formats.text import join
from desk.lapd.codebook import CRIME_TABLES, shipped_codebook
from desk.newsroom.finding.search import ARREST, HATE, any_of, folded, group_terms, groups, term
from desk.newsroom.finding.search_dates import period_searched, period_text
from desk.records.address import DIRECTIONS, ORDINALS, street_types
from desk.records.lists import read_rows
from desk.records.places import neighborhood_names

_LONGEST_QUERY = 500
_MOST_WORDS = 12
_LONGEST_PHRASE = 5
_SHORTEST_PREFIX = 3
_WORD = re.compile(r"\d+(?:[-/]\d+)+|[^\W_]+")
_FILLERS = {"a", "an", "and", "at", "between", "block", "by", "during", "for", "from", "in"}
_FILLERS |= {"near", "of", "on", "the", "through", "to", "was", "were", "with"}
# What stands before one of these is no place or date: "Park Avenue", "June Street", "2020 block".
_AFTER_AN_ADDRESS = {"av", "ave", "avenue", "bl", "block", "blvd", "boulevard", "dr", "drive"}
_AFTER_AN_ADDRESS |= {"lane", "pl", "place", "rd", "road", "st", "street", "way"}
_CODED = (*CRIME_TABLES, "mo", "premises", "weapons")
_KINDS_IN_WORDS = {"place": "place", "weapon": "weapon", "bias": "bias", "job": "victim’s job"}


@dataclass(frozen=True)
class Phrase:
    """Some of a search's words, and what a report must have to match them."""

    words: str
    read_as: str = ""  # how they were read; empty if they are looked for as typed
    match: str = ""  # an FTS5 condition
    tags: frozenset[str] = frozenset()  # any of these, among those that it is counted under
    days: Period | None = None


@dataclass(frozen=True)
class Search:
    phrases: Sequence[Phrase] = ()
    number: str = ""  # a report's, or the start of one

    @property
    def days(self) -> Period | None:
        """Of the crime. Two dates mean all the days between them."""
        named = [each.days for each in self.phrases if each.days]
        return Period(min(named).first, max(each.last for each in named)) if named else None

    def without_days(self, text: str) -> str:
        """The text that was read, less its dates and the words that lead up to them."""
        for each in self.phrases:
            if each.days:
                leading = rf"(?:(?:{'|'.join(_FILLERS)})\s+)*"
                words = r"\W+".join(re.split(r"\W", each.words))
                text = re.sub(rf"(?i)\b{leading}{words}\b", "", text, count=1)
        return " ".join(text.split()).strip(" ,.")

    def __str__(self) -> str:
        if self.number:
            return f"Read as a report’s number: {self.number}, on any date."
        read_as = [f"“{each.words}” as {each.read_as}" for each in self.phrases if each.read_as]
        if days := self.days:
            read_as.append(f"the date of the crime as {period_text(days)}")
        if typed := [f"“{p.words}”" for p in self.phrases if not (p.read_as or p.days)]:
            read_as.append(f"{join(typed)} as part of an address or of a code’s name")
        return f"Read {'; '.join(read_as)}." if read_as else ""


@dataclass(frozen=True)
class SearchContext:
    """What the words are read against."""

    today: date
    newest: date  # the day of the newest crime that is loaded
    own_areas: Collection[str] = ()  # of the newsroom's own boundaries
    is_in_an_address: Callable[[str], bool] = lambda word: False


def read_search(text: str, setting: SearchContext) -> Search:
    """The longest phrase that means something wins. What is typed is never query syntax."""
    if number := re.fullmatch(r"[A-Z]?\d{6,}", text.strip().upper()):
        return Search(number=number[0])
    words, phrases = _words_of(text), list[Phrase]()
    in_an_address = False
    while words:
        length, phrase = _first_phrase(words, setting)
        if length == 1 and in_an_address and words[0] in _street_words():
            phrase = None
        in_an_address = phrase is None and words[0] not in _FILLERS
        phrases += [_as_typed(words[0])] if in_an_address else filter(None, [phrase])
        words = words[length:]
    return Search(phrases)


def prepare() -> None:
    """Reads the codebook's meanings, which takes most of a second, ahead of a first search."""
    _coded_concepts()
    _vocabulary()


def _words_of(text: str) -> list[str]:
    return _WORD.findall(folded(text[:_LONGEST_QUERY].replace("–", "-")))[:_MOST_WORDS]


def _first_phrase(words: Sequence[str], setting: SearchContext) -> tuple[int, Phrase | None]:
    for size in range(min(len(words), _LONGEST_PHRASE), 0, -1):
        names_a_street = not _AFTER_AN_ADDRESS.isdisjoint(words[size : size + 1])
        if not names_a_street and (phrase := _read(words[:size], setting)):
            return size, phrase
    return 1, None


def _read(words: Sequence[str], setting: SearchContext) -> Phrase | None:
    text, key = " ".join(words), column_key(" ".join(words))
    if days := period_searched(words, setting.today, setting.newest):
        return Phrase(text, days=days)
    if words[0] in _FILLERS or words[-1] in _FILLERS:
        return None
    areas = (*neighborhood_names(), *setting.own_areas)
    if area := next((name for name in areas if column_key(folded(name)) == key), None):
        return Phrase(text, f"the neighborhood {area}", any_of([term("area", area)]))
    if crime := crime_words().get(key):
        return Phrase(text, crime.many, tags=crime.tags)
    senses = shipped_lexicon().senses
    sense = senses.get(keys_of(text)) or senses.get(keys_of(text.removesuffix("s")))
    concepts = sorted(sense.concepts if sense else ())
    phrase = _as_a_victim(text, concepts) or _as_codes(text, concepts)
    if phrase and text.isalpha() and setting.is_in_an_address(text):  # as "Temple" and "Park" are
        return Phrase(text, f"{phrase.read_as} or a street", f'({phrase.match} OR "{text}")')
    return phrase


def _as_a_victim(text: str, concepts: Sequence[str]) -> Phrase | None:
    read_as, matches = "a victim", []
    for concept in reversed(concepts):
        if sex := {"sex.f": "female", "sex.m": "male"}.get(concept):
            read_as = f"a {sex} victim"
            matches.append(any_of([term("sex", sex[0])]))
        elif ages := re.fullmatch(r"age\.(\d+)-(\d+)", concept):
            low, high = int(ages[1]), int(ages[2])
            read_as += f" aged {low} or over" if high > 100 else f" aged {low} to {high}"
            matches.append(any_of(term("age", str(age)) for age in range(low, high + 1)))
    return Phrase(text, read_as, " AND ".join(matches)) if matches else None


def _as_codes(text: str, concepts: Sequence[str]) -> Phrase | None:
    coded = [concept for concept in concepts if concept in _coded_concepts()]
    if not coded:
        return None
    if "status.arrest" in coded:
        return Phrase(text, "a case with an arrest", any_of([ARREST]))
    match = any_of(set[str]().union(*(_coded_concepts()[concept] for concept in coded)))
    for likely in filter(None, map(groups()["likely"].get, coded)):
        armed = any_of(group_terms("weapons", likely["weapon"]))
        charges = [e for t in CRIME_TABLES[1:] for e in shipped_codebook().tables[t].values()]
        kinds = any_of(term(e.table, e.code) for e in charges if e.cluster in likely["kinds"])
        return Phrase(text, likely["read_as"], f"({match} OR ({armed} AND {kinds}))")
    kind, name = coded[0].partition(".")[0], shipped_lexicon().name(coded[0])
    read_as = (
        f"the {_KINDS_IN_WORDS[kind]} ({name})"
        if kind in _KINDS_IN_WORDS
        else f"any code for “{name}”"
    )
    return Phrase(text, read_as, match)


def _as_typed(word: str) -> Phrase:
    partial = len(word) >= _SHORTEST_PREFIX and not word.isdigit()
    terms = {
        token
        for known, tokens in _vocabulary().items()
        if known == word or (partial and known.startswith(word))
        for token in tokens
    }
    itself = " AND ".join(f'"{part}"' for part in re.split("[-/]", word)) + "*" * partial
    return Phrase(word, match=f"({itself} OR {any_of(terms)})" if terms else f"({itself})")


@cache
def _street_words() -> frozenset[str]:
    return frozenset(map(str.lower, (*street_types(), *street_types().values())))


@cache
def _coded_concepts() -> dict[str, set[str]]:
    """Each concept of the lexicon, with the indexed codes that say it or something narrower."""
    book, lexicon = shipped_codebook(), shipped_lexicon()
    said = [
        (term(table, entry.code), held)
        for table in _CODED
        for entry in book.tables[table].values()
        for held in meanings(entry)
    ]
    said += [
        (term("mark", held.source), held)
        for held in marked(("shot", "domestic", "gang", "transit"))
    ]
    found = defaultdict[str, set[str]](set, {"status.arrest": {ARREST}})
    for token, held in said:
        if held.mode != DENIED and not held.concept.startswith("word."):
            for concept in lexicon.broader(held.concept):
                found[concept].add(token)
    found["identity.homeless"] |= {term("mark", f"homeless_{who}") for who in ("victim", "suspect")}
    return dict(found)


@cache
def _vocabulary() -> dict[str, set[str]]:
    """Each word of a label or a street, with the indexed tokens that it can stand for."""
    book = shipped_codebook()
    pairs = [
        (f"{entry.label} {entry.code}", term(table, entry.code))
        for table in _CODED
        for entry in book.tables[table].values()
    ]
    pairs += [(name, term("area", name)) for name in neighborhood_names()]
    pairs += [(row["name"], term("division", row["name"])) for row in read_rows("divisions")]
    pairs += [(word, short) for short, word in (street_types() | DIRECTIONS).items()]
    pairs += [(word, f"{number}{word[-2:]}") for number, word in enumerate(ORDINALS, 1)]
    pairs.append(("hate", HATE))
    vocabulary: dict[str, set[str]] = {}
    for text, token in pairs:
        for word in re.findall(r"[^\W_]+", folded(text)):
            vocabulary.setdefault(word, set()).add(token)
    return vocabulary
