"""Reads a NIBRS charge label: "664/187(A) - PC - F - Attempt Murder - 13A"."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from desk.records.amount import Amount, Bound
from desk.records.lists import protection_lists, read_rows

_CITED = re.compile(r"(.+?) - ([A-Z]{2}) - ([A-Z]) - (.*)")
_CARRIED_OVER = re.compile(r"(\d{3})[A-Z]? - (.*)")
_NIBRS_CODE = re.compile(r" -(?: \d\d[0-9A-Z])?$")
_ATTEMPT_STATUTE = re.compile(r"^664(?:\([A-F]\))?[/-]|/664$")
# A local charge gives its section among its words: "41.27(C) - Drinking In Public".
_LOCAL_SECTION = re.compile(r"(\d[\w.()]*) ?-(?: ?[FMI] ?-)? ?(.*)")
_STATE_SECTION = re.compile(r"[\d .]+[A-Z]*|[A-Z/]+")
_CITY_SECTION = re.compile(r"[\d.]+|[A-Z/]+")

_SUM = r"\$(\d[\d,]*)"
_AMOUNTS = (
    (rf"{_SUM}(?: (?:or|and) (?:more|over)|\+)", Bound.AT_LEAST),
    (rf"(?:over|more than|exceed\w*) {_SUM}", Bound.MORE_THAN),
    (rf"(?:less than |\(-){_SUM}", Bound.LESS_THAN),
    # "Under $950" is LAPD's label for a statute that includes $950 itself.
    (rf"under {_SUM}", Bound.AT_MOST),
    (rf"{_SUM}(?: (?:or|and) (?:less|under)|-(?!\d|\$))", Bound.AT_MOST),
)
_GRAND_THEFT_LINE = 950
_LONGEST_PRINTED = 300
_SHORTEST_WITHOUT_VOWELS = 5  # shorter ones fit too many words, so each is listed
# What LAPD adds to a label to say which NIBRS code it is filed under, or how grave it is.
_FILED_UNDER = re.compile(
    r"(, | \()(aggravated|simple|aggravated assault|simple assault|intimidation|all other larceny"
    r"|forcible \w+|sexual assault with an object|false pretenses/swindle.*|impersonation"
    r"|destruction/damage.*|counterfeiting/forgery|stolen property offense|credit card/auto.*"
    r"|hacking/computer invasion|felony|misdemeanor|end-dated)\)?(?=,|$)"
)


@dataclass(frozen=True, slots=True)
class OffenseLabel:
    words: str  # in lower case, with LAPD's abbreviations written out
    law: str = ""  # LAPD's letters for the code of law, such as PC; LAMC for a local one
    statute: tuple[str, ...] = ()  # the section, then each subdivision: ("243", "C", "1")
    level: str = ""  # F, M, I or S: felony, misdemeanor, infraction or juvenile status offense
    old_code: str = ""  # where the charge was carried over from the old system

    @property
    def citation(self) -> str:
        section, *subdivisions = self.statute or ("",)
        return f"{self.law} {section}{''.join(f'({each})' for each in subdivisions)}".strip()

    @property
    def amount(self) -> Amount | None:
        for pattern, bound in _AMOUNTS:
            if found := re.search(pattern, self.words):
                dollars = int(found[1].replace(",", ""))
                # A few labels count up from the statute's line: $951, $952, $953.
                miscopied = bound == Bound.MORE_THAN and 0 < dollars - _GRAND_THEFT_LINE < 10
                return Amount(bound, _GRAND_THEFT_LINE if miscopied else dollars)
        return None

    @property
    def own_words(self) -> str:
        """The words as a draft may print them: without the NIBRS code's, or any under Identity."""
        if len(self.words) > _LONGEST_PRINTED:  # cut short, it could say something else
            return ""
        words = re.sub(r"[/ ]etc\b\.?", "", _FILED_UNDER.sub("", self.words))
        words = reworded(re.sub(r" ?/ ?", " or ", words), "identity")
        return " ".join(_capitals().get(word, word) for word in words.split())


@lru_cache(maxsize=4096)
def read_label(text: str) -> OffenseLabel:
    text = _NIBRS_CODE.sub("", " ".join(text.upper().split()))
    if cited := _CITED.fullmatch(text):
        section, law, level, words = cited.groups()
        if section == "LOCAL":
            law = "LAMC"
            if local := _LOCAL_SECTION.fullmatch(words):
                section, words = local.groups()
        section, attempted = _ATTEMPT_STATUTE.subn("", section)
        words = expanded(words)
        if attempted and not words.startswith("attempt"):
            words = f"attempted {words}"
        return OffenseLabel(words, law, statute_of(law, section), level)
    if old := _CARRIED_OVER.fullmatch(text):
        return OffenseLabel(expanded(old[2]), old_code=old[1])
    return OffenseLabel(expanded(text) if re.search("[A-Z]{2}", text) else "")


def statute_of(law: str, citation: str) -> tuple[str, ...]:
    """In state law, 273A is a section and 273(A) a subdivision. The city writes one either way."""
    section = (_CITY_SECTION if law == "LAMC" else _STATE_SECTION).match(citation)
    if section is None:
        return ()
    subdivisions = re.findall(r"[A-Z]+|\d+", citation[section.end() :])
    return section[0].strip().replace(" ", "-"), *subdivisions


def expanded(text: str) -> str:
    pattern, meanings = _abbreviations()
    text = re.sub(r" ?- -| - |(?<=[a-z)])- | -(?=[a-z])|: ?", ", ", text.lower())
    return " ".join(
        pattern.sub(lambda found: meanings.get(found[0]) or _with_vowels(found[0]), text).split()
    )


def reworded(words: str, purpose: str) -> str:
    """An unlisted charge's words, after one of the protection file's lists of replacements."""
    for pattern, instead in protection_lists()["unlisted"][purpose]:
        words = re.sub(pattern, instead, words)
    words = re.sub(r"(^|, )(\s|,|or\b)+", r"\1", " ".join(words.split()))
    return re.sub(r"( or| of| by| at| in| on|,| )+$", "", words.replace(" or or ", " or "))


@cache
def _abbreviations() -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {
        short: row["words"].lower() + " " * short.endswith("/")
        for row in read_rows("abbreviations")
        for short in filter(None, row["abbreviations"].split("; "))
    }
    # One plain word at a time, but first the few that hold a space or a mark, longest first.
    phrases = sorted((short for short in meanings if not short.isalnum()), key=len, reverse=True)
    ends = (re.escape(short) + r"(?![\w'])" * short[-1].isalnum() for short in phrases)
    return re.compile(rf"(?<![\w'])(?:{'|'.join(ends)}|\w+)"), meanings


@lru_cache(maxsize=4096)
def _with_vowels(short: str) -> str:
    """LAPD also drops vowels at will: "convrt". It is read only if one listed word fits it."""
    if len(short) < _SHORTEST_WITHOUT_VOWELS:
        return short
    fits = [word for word in _by_consonants().get(_consonants(short), ()) if _holds(word, short)]
    return fits[0] if len(fits) == 1 else short


def _holds(word: str, short: str) -> bool:
    letters = iter(word)
    return all(letter in letters for letter in short)


def _consonants(word: str) -> str:
    return word[0] + re.sub(r"[aeiou]|(.)(?=\1)", "", word[1:])


@cache
def _by_consonants() -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for row in read_rows("abbreviations"):
        words.setdefault(_consonants(row["words"]), []).append(row["words"])
    return words


@cache
def _capitals() -> dict[str, str]:
    names = (word for row in read_rows("abbreviations") for word in row["words"].split())
    return {name.lower(): name for name in names if not name.islower()}
