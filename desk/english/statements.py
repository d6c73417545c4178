"""What a sentence says of counts: each statement, with its terms in the parts that they play.

A statement's parts are its `crime`, `place`, `when` and `number`; the same four, beginning with
`base_`, for what it is compared with; and the claims in `CLAIMS`, with what qualifies them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from desk.english.claim import Day
from desk.english.lexicon import Lexicon
from desk.english.periods import When
from desk.english.quantities import Quantity
from desk.english.terms import NOTHING, Term, terms_in

CLAIMS = frozenset(
    ("number", "base_number", "way", "size", "top", "ordinal", "nth", "run", "places", "tied")
) | {"after", "within", "ahead", "residents", "ranked", "all_along"}
SETTING = ("crime", "place", "when")
_SIDE = (*SETTING, "number")
_QUALIFIERS = (
    "all_along",
    "strong",
    "slight",
    "ever",
    "loaded",
    "alone",
    "rank",
    "straight",
    "average",
    "rate",
)
_BREAKS = ("comma", "break", "aside", "follows")
_BEFORE_A_SETTING = frozenset(("in", "during", "last", "this", "near", "along"))
_PARTS_OF_A_PERIOD = ("mid", "early", "late", "middle", "later", "midway", "halfway")
_SAYS_NOTHING = ("plain", "verb", "source", "noun", "mark")


@dataclass
class Statement:
    parts: dict[str, Term] = field(default_factory=dict)
    terms: list[Term] = field(default_factory=list)
    is_aside: bool = False  # as "when there were 100": what follows does not go on from it
    is_held: bool = False  # a word changes its meaning in a way that is not worked out
    is_doubtful: bool = False  # a word that is not known may be what it is about
    ends_on_base: bool = False
    others: list[Term] = field(default_factory=list)  # further places that it is said of

    def __contains__(self, part: str) -> bool:
        return part in self.parts

    def __getitem__(self, part: str) -> Term:
        return self.parts.get(part, NOTHING)

    @property
    def claims(self) -> list[Term]:
        return [term for part, term in self.parts.items() if part in CLAIMS]

    def fits(self, part: str, term: Term) -> bool:
        own = self.parts.get(part)
        if own is None or part in (*_QUALIFIERS, "among") or _is_vague(own) or _is_vague(term):
            return True
        if part == "way":
            return own.named("way") == term.named("way") and "base_when" not in self
        return part not in CLAIMS and (own.concepts, own.value) == (term.concepts, term.value)

    def put(self, part: str, term: Term) -> None:
        if part not in self or _is_vague(self[part]) or (part == "among" and term.has(*_OF_PLACES)):
            self.parts[part] = term


_OF_PLACES = ("among.place", "among.division")


class Said(NamedTuple):
    statements: tuple[Statement, ...]
    unread: tuple[Term, ...]


def _is_vague(term: Term) -> bool:
    """As "the month" or "the city", which a more exact term in the same statement replaces."""
    if term.has("when"):
        return term.when.how == "this" and term.when.unit != "year"
    return term.has("place.city", "crime.all", "same")


@lru_cache(maxsize=512)
def statements_in(sentence: str, lexicon: Lexicon) -> Said:
    terms = terms_in(sentence, lexicon)
    statements = [Statement()]
    for opening, own in _phrases(terms):
        phrase = _read_phrase(own)
        _join(statements, opening, phrase)
    made = [one for each in statements for one in _spelled_out(each, terms) if one.claims]
    for statement in made:
        _doubt_unknown_subjects(statement, terms)
    understood = {term for each in made for term in each.terms if term.concepts}
    unread = [
        term
        for term in terms
        if not term.has(*_BREAKS) and (term not in understood or term.has("hold", "unplaced"))
        if not (made and term.has(*_SAYS_NOTHING))
    ]
    return Said(tuple(made), tuple(unread))


def _spelled_out(statement: Statement, terms: Sequence[Term]) -> list[Statement]:
    """One for each place that it lists, and one for what "only Downtown" says of the rank."""
    alike = "tied" in statement or any(term.has("each") for term in statement.terms)
    # Without "each", a number after several places may be their sum.
    statement.is_held |= bool(statement.others) and "number" in statement and not alike
    more = [replace(statement, parts=statement.parts | {"place": p}) for p in statement.others]
    only = next((term for term in statement.terms if term.has("only")), NOTHING)
    later = [term for term in terms if term.start >= only.end and not term.has("plain")]
    if only is NOTHING or not later or not later[0].has("place") or "way" not in statement:
        return [statement, *more]
    listed = takewhile(
        lambda t: t.has("place", "number", "comma", "break.and") or t.words == "with", later
    )
    ahead = only._replace(value=Quantity(sum(term.has("place") for term in listed)))
    rank = Statement({"ahead": ahead}, [only], is_aside=True)
    if later[0] == statement["base_place"]:
        return [statement, *more, rank]
    for each in (statement, *more):
        each.is_aside = True
    return [rank, statement, *more]


def _phrases(terms: Sequence[Term]) -> Iterator[tuple[Term, list[Term]]]:
    """Each run of terms between breaks, with the break that opens it."""
    opening, own = NOTHING, list[Term]()
    for at, term in enumerate(terms):
        as_many_as = term.words == "as" and any(t.has("times", "way.same") for t in own)
        if as_many_as:
            own.append(term._replace(concepts=frozenset(["mark.base"])))
        elif term.has(*_BREAKS) or _opens_a_clause(terms, at):
            term = term if term.has(*_BREAKS) else term._replace(concepts=frozenset(["break"]))
            if own:
                yield opening, own
            opening, own = term if own or not term.has("comma") else opening, []
        elif is_nth(terms, at):
            yield opening, own
            opening, own = term._replace(concepts=frozenset(["fresh"])), [term]
        else:
            own.append(term)
    yield opening, own


def _opens_a_clause(terms: Sequence[Term], at: int) -> bool:
    """As "since" does in "since hitting 20 in April"."""
    following = terms[at + 1] if at + 1 < len(terms) else NOTHING
    return (
        terms[at].words == "since" and following.words.endswith("ing") and not following.has("when")
    )


def is_nth(terms: Sequence[Term], at: int) -> bool:
    """As in "the third such robbery"."""
    following = (each for each in terms[at + 1 : at + 4] if not each.has("plain", "verb"))
    noun = next(following, NOTHING)
    singular = not noun.words.endswith("s") or noun.words.endswith("ss")
    return terms[at].has("ordinal") and noun.has("crime", "noun", "same") and singular


class _Phrase:
    """Reads the terms between two breaks, from left to right."""

    def __init__(self, terms: list[Term]) -> None:
        self.terms, self.statement, self.side = terms, Statement(terms=list(terms)), ""

    def before(self, at: int) -> Term:
        """The nearest earlier term that is more than a filler."""
        earlier = (each for each in reversed(self.terms[:at]) if not each.has("plain", "slight"))
        return next((each for each in earlier if each.concepts != {"strong"}), NOTHING)

    def after(self, at: int, *skipping: str) -> Term:
        later = (each for each in self.terms[at + 1 :] if not each.has("plain", *skipping))
        return next(later, NOTHING)

    def put(self, part: str, term: Term) -> None:
        if self.statement.fits(part, term):
            self.statement.put(part, term)
        else:
            self.statement.is_held = True

    def read(self, at: int) -> None:
        term = self.terms[at]
        for name in _QUALIFIERS:
            if term.has(name):
                self.put(name, term)
        self.statement.is_held |= term.has("hold")
        if term.has("number", "zero"):
            self._number(at)
        elif term.has("when"):
            self._period(at)
        elif term.has("crime", "place", "same"):
            self._name(at)
        elif term.has("percent", "times", "share"):
            self._size(at)
        elif term.has("residents"):
            self.put("residents", term)
        elif (
            term.has("ordinal", "over_time")
            and self.side == "base_"
            and "tied" not in self.statement
        ):
            self._leave_unread(at)  # as "down from a peak of 36", which is not said of this count
        elif term.has("ordinal"):
            self.put("nth" if is_nth(self.terms, at) else "ordinal", term)
        elif not self._opens_a_top_list(at):
            self._word(term)
            self._mark(at)

    def _leave_unread(self, at: int) -> None:
        self.statement.terms.remove(self.terms[at])

    def _opens_a_top_list(self, at: int) -> bool:
        return self.terms[at].has("within") and self.after(at).has("number")

    def _word(self, term: Term) -> None:
        for part in ("way", "top", "among", "tied"):
            # "As many" only completes "twice", and "high" only "as".
            if term.has(part) and not (part == "way" and self.statement["size"].has("times")):
                self.put(part, term)
        if term.has("portion"):
            self.put("share", term)
            self.side = "base_"
        if term.has("per", "per_people"):
            self.put("per", term)

    def _mark(self, at: int) -> None:
        term, statement = self.terms[at], self.statement
        changes = "way" in statement or "size" in statement
        scored = ["place"] * self._is_a_score(at)
        if term.has("mark.base"):
            self.side = "base_"
        elif term.has("them"):  # "12 of them in Venice"
            self.side = ""
            statement.is_held |= not self.after(at).has("place")
        elif term.has("mark.since"):
            self.side = "since"
        elif term.has("mark.from") and self._compares(at, changes):
            self.side = "base_"
        elif term.has("mark.to") and self.after(at, "verb", "mark.of", "rate", *scored).has(
            "number", "zero"
        ):
            self.side = "base_" if term.words == "to" and self._is_a_score(at) else ""
        elif term.has("mark.of") and self.before(at).has("number") and not changes:
            if self.after(at, "place", "verb", "when").has("number"):  # "three of the city's 10"
                self.side = "base_"
                self.put("share", term)

    def _compares(self, at: int, changes: bool) -> bool:
        following = self.after(at, "verb", "mark.of", "average", "among", "rate", "top")
        if self.terms[at].words.lower() == "from":
            return following.has("number", "zero", "when", "place") or changes
        is_own = following.has("when") and following.when.how in ("this", "past", "span")
        return changes and following.has("when", "number") and not is_own

    def _is_a_score(self, at: int) -> bool:
        """As in "109 to Venice's 42"."""
        return "number" in self.statement and not self.side and self.after(at).has("place")

    def _size(self, at: int) -> None:
        term = self.terms[at]
        of_a_whole = self.after(at).has("mark.of") or term.has("share")
        if (
            of_a_whole
            and term.has("percent", "share")
            and not self.statement.parts.keys() & {"way", "share"}
        ):
            self.put("share", term)
            self.side = "base_"
        elif term.has("times") and not term.words.endswith(("ed", "ing", "fold")):
            self.side = "base_"
        self.put("size", term)

    def _name(self, at: int) -> None:
        term = self.terms[at]
        if term.concepts == {"same"} and self.after(at).words in ("were", "was", "have", "had"):
            return
        if term.has("place") and self.after(at).has("among.division"):
            term = term._replace(concepts=term.concepts | {"division"})
        side = self.side * (self.side == "base_")
        self.put(side + ("crime" if term.has("crime") else "place"), term)

    def _period(self, at: int) -> None:
        term, statement = self.terms[at], self.statement
        when, before = term.when, self.before(at)
        if "top" in statement and when.how == "past":
            self.put("span", term._replace(value=when._replace(how="span")))
        elif when.how == "span":
            self._length(at)
        elif "top" in statement and term.words.lower().startswith("since "):
            self._since_new_year(term)
        elif self.side == "since":
            self.put("since", term)
            self.side = ""
        elif when.compares or self.side or self._follows_a_change(term, before):
            self.put("base_when", term)
        elif _is_a_year(term) and (
            "top" in statement or ("when" in statement and not when.end.month)
        ):
            self.put("scope", term)
        else:
            if "when" in statement and _is_a_year(
                statement["when"]
            ):  # "the year's high came in May"
                statement.parts["scope"] = statement.parts.pop("when")
            if "top" in statement and self._names_its_like(at):
                self.put("yearly", term)
            self.put("when", term)

    def _follows_a_change(self, term: Term, before: Term) -> bool:
        """As "up from January through March 2022", where the period has taken in the "from"."""
        opens_with_from = term.words.lower().startswith("from ") and before.has("way", "percent")
        return opens_with_from and ("when" in self.statement or not term.when.is_pair)

    def _names_its_like(self, at: int) -> bool:
        """As in "the worst March since 2021", which is compared with other Marches."""
        when, before = self.terms[at].when, self.terms[at - 1]
        return bool(when.start.month) and (before.has("top") or before.words in ("any", "a"))

    def _since_new_year(self, term: Term) -> None:
        when = term.when
        if when.end.year is None:
            self.put("scope", term)
            return
        day = Day(when.end.year, 1, 1)
        self.put("since", term._replace(value=When("dates", day, day)))
        self.put("loaded", term._replace(concepts=frozenset(["mark.since"])))

    def _length(self, at: int) -> None:
        term, statement, before = self.terms[at], self.statement, self.before(at)
        following = self.terms[at + 1] if at + 1 < len(self.terms) else NOTHING
        is_a_pace = term.words.startswith("a ") and "number" in statement and at > 0
        if (
            is_a_pace
            and self.terms[at - 1] == before
            and before.has("number", "crime", "noun", "verb")
        ):
            self.put("per", term)
        elif "-" not in term.words or following.has("top", "straight", "way"):
            self.put("span", term)
        elif "top" not in statement:  # "the nine-month total"
            self.put(f"{self.side}when", term._replace(value=term.when._replace(how="past")))

    def _number(self, at: int) -> None:
        term, statement = self.terms[at], self.statement
        term = term._replace(value=Quantity(0)) if term.has("zero") else term
        before, following = self.before(at), self.after(at)
        beside = self.terms[at + 1] if at + 1 < len(self.terms) else NOTHING
        is_among = beside.has("top") and "among" in (each.words for each in self.terms[:at][-2:])
        if is_among or (at and self.terms[at - 1].has("within")):
            self.put("within", term)
        elif following.has("straight") or ("straight" in statement and self._is_a_length(at)):
            self.put("run", term)
        elif self.after(at, "source", "place").has(*_OF_PLACES) and beside.words != "in":
            self.put("ranked" if before.has("mark.of") else "places", term)
            self.side = ""
        elif before.has("mark.of") and self.before(self.terms.index(before)).has("ordinal"):
            self.put("ranked", term)  # "second out of 114"
        elif (
            beside.has("way")
            and beside.words.endswith("s")
            and not beside.has("mark.base", "comparing")
        ):
            self.put("run", term)  # "three increases in a row"
            statement.is_held |= not any(each.has("straight") for each in self.terms)
        elif not beside.concepts or beside.has("hold", "among.time", "rank"):
            statement.is_held = True  # it counts something else
            self.put("number", term)
        elif self._is_a_difference(at, before):
            self.put("size", term)
        else:
            self.put(self.side * (self.side == "base_") + "number", term)

    def _is_a_length(self, at: int) -> bool:
        """As in "extended the streak to three"."""
        has_one = self.statement.parts.keys() & {"run", "ordinal", "span"}
        return not has_one and self.before(at).has("mark.to", "straight")

    def _is_a_difference(self, at: int, before: Term) -> bool:
        following = self.after(at, "crime", "noun")
        if following.has("comparing") and not self.side:
            return True
        if "way" not in self.statement or self.terms[at].has("zero"):
            return False
        if self.terms[at].quantity.hedge in ("above", "below"):
            return False
        if before.has("mark.of"):  # "an increase of 12"
            before = self.before(self.terms.index(before))
        return before.has("mark.by") or (before.has("way") and not before.has("mark.base"))


def _is_a_year(term: Term) -> bool:
    when = term.when
    if when.how == "dates":
        return not when.start.month and not when.is_pair
    return when.how == "to_date" or (when.how == "this" and when.unit == "year")


def _read_phrase(terms: list[Term]) -> Statement:
    phrase = _Phrase(terms)
    for at in range(len(terms)):
        phrase.read(at)
    phrase.statement.ends_on_base = phrase.side == "base_"
    # It compares with something, and with what was not understood.
    has_a_base = any(part.startswith("base_") for part in phrase.statement.parts)
    is_open = phrase.side == "since" or (phrase.side and not has_a_base)
    phrase.statement.is_doubtful = bool(is_open) and not all(term.concepts for term in terms)
    if looking := next((term for term in terms if term.has("looks_back")), None):
        _turn_round(phrase.statement, looking)
    if "straight" in phrase.statement:
        for part in ("ordinal", "span"):
            if part in phrase.statement and "run" not in phrase.statement:
                phrase.statement.parts["run"] = phrase.statement.parts.pop(part)
    return phrase.statement


def _turn_round(statement: Statement, looking: Term) -> None:
    """Reads "the last time it was higher was May" as "the highest since May"."""
    parts = statement.parts
    end = (
        "top.low"
        if statement["way"].has("way.down") or statement["top"].has("top.low")
        else "top.high"
    )
    periods = [parts.pop(part) for part in ("since", "base_when", "when", "scope") if part in parts]
    statement.is_held |= (
        len(periods) != 1
        or "number" in statement
        or ("way" not in statement and "top" not in statement)
    )
    parts.pop("way", None)
    parts |= {"top": looking._replace(concepts=frozenset([end, "looks_back"]))}
    if periods:
        is_a_scope = _is_a_year(periods[0]) and looking.words.lower().startswith("no ")
        parts["scope" if is_a_scope and not looking.has("mark.since") else "since"] = periods[0]


def _join(statements: list[Statement], opening: Term, phrase: Statement) -> None:
    """Adds a phrase to the statement before it, or else starts a new one with it."""
    last = statements[-1]
    main = next((each for each in reversed(statements) if not each.is_aside), last)
    if (opening.has("aside") or last["top"].has("looks_back")) and _make_aside(last, phrase):
        statements.append(phrase)
    elif opening.has("comma", "break.and") and _goes_on_comparing(main, phrase):
        statements.append(_compared_again(main, phrase))
    elif _belongs(main, opening, phrase):
        _merge(main, phrase)
    else:
        _carry_over(main, opening, phrase)
        statements.append(phrase)


def _make_aside(last: Statement, phrase: Statement) -> bool:
    named = (each for each in reversed(last.terms) if not each.has("plain", "verb", "source"))
    about = next(named, NOTHING)
    if not about.has("when", "place") or phrase.parts.keys() & CLAIMS != {"number"}:
        return False
    if about in (last["when"], last["place"]) and "number" not in last:
        return False
    part = "when" if about.has("when") else "place"
    phrase.parts.setdefault(part, about)
    phrase.is_aside, phrase.is_held = True, phrase.is_held or last.is_held
    return True


def _goes_on_comparing(last: Statement, phrase: Statement) -> bool:
    """As the end of "up from 100 in February and 90 in January"."""
    only_names = all(term.has(*_SIDE, "plain", "mark.from", "noun") for term in phrase.terms)
    named = {part.removeprefix("base_") for part in phrase.parts}
    again = any(f"base_{part}" in last for part in named - {"number"})
    return last.ends_on_base and only_names and again


def _compared_again(last: Statement, phrase: Statement) -> Statement:
    kept = {part: last[part] for part in ("way", "tied") if part in last}
    based = {f"base_{part.removeprefix('base_')}": term for part, term in phrase.parts.items()}
    return Statement(kept | based, phrase.terms, False, last.is_held, ends_on_base=True)


def _belongs(last: Statement, opening: Term, phrase: Statement) -> bool:
    if opening.has("fresh", "follows") or ("nth" in last and phrase.claims):
        return False
    if not last.claims:
        return not opening.has("break") or opening.has("break.and")
    if opening.has("break") and (phrase.claims or phrase.parts.keys() & SETTING):
        return False
    # A streak or a record is of the story's period, whatever others the sentence goes on to list.
    if last.parts.keys() & {"run", "top"} and "when" in phrase and phrase.claims:
        return (
            "when" not in last
            and "run" not in last
            and "number" in phrase
            and not phrase.ends_on_base
            and "base_when" not in phrase
        )
    # "The most since May" is a claim of its own, beside a rank or a change.
    apart = (
        ({"top", "ordinal"}, {"top", "ordinal", "way", "run", "size"}),
        ({"run"}, {"top", "ordinal"}),
    )
    for ours, theirs in apart:
        for one, other in ((last, phrase), (phrase, last)):
            if one.parts.keys() & ours and other.parts.keys() & theirs:
                return False
    if (
        "number" in last
        and "size" in phrase
        and ("share" in phrase or "place" in last and "place" in phrase)
    ):
        return False
    if "residents" in last and phrase.claims:
        return False
    if "number" in last and ("per" in phrase or "average" in phrase):
        return False
    if phrase.parts.keys() & {"place", "crime"} and last.ends_on_base and phrase.claims:
        return False
    if (phrase.is_held and phrase.claims) or ("ranked" in last and "way" in phrase):
        return False
    return all(last.fits(part, term) for part, term in phrase.parts.items())


def _merge(last: Statement, phrase: Statement) -> None:
    had_claims = bool(last.claims)
    for part, term in phrase.parts.items():
        if last.fits(part, term):
            last.put(part, term)
        elif part == "when" and _is_a_year(term) and last[part].when.how == "to_date":
            continue  # "as of May 14, it had 185 this year"
        elif part == "when" and _is_a_year(last[part]):  # "In 2023, March had the most"
            last.parts["scope"], last.parts[part] = last[part], term
        elif part == "place" and not had_claims:
            last.others.append(term)
        else:
            last.is_held = True  # as "burglaries and robberies rose"
    # A held word in a phrase that claims nothing is shown as unread, and spoils only what follows.
    last.is_held |= phrase.is_held and bool(phrase.parts)
    last.is_doubtful |= phrase.is_doubtful
    last.terms += phrase.terms
    last.ends_on_base = phrase.ends_on_base if phrase.parts else last.ends_on_base


def _carry_over(last: Statement, opening: Term, phrase: Statement) -> None:
    """What a second statement leaves unsaid, as in "rose 5% in Venice and 9% in Palms"."""
    if opening.has("fresh"):
        return
    if phrase.is_held and not phrase.claims and last.ends_on_base:
        last.is_held = True  # "fewer than Venice and Palms combined"
    if "place" in phrase and (opening.has("follows") or "after" in last):
        phrase.parts["after"] = last.parts.get("place", opening)
    is_bare = "size" in phrase and not phrase["size"].has("times") and "share" not in phrase
    if "way" in last and "way" not in phrase and (is_bare or "run" in phrase):
        phrase.parts["way"] = last["way"]
    restates = opening.words == "or" or phrase.parts.keys() & {"place", "crime"}
    if "size" in phrase and "base_when" in last and restates:
        phrase.parts.setdefault("base_when", last["base_when"])
    if (
        "number" in phrase
        and "per" in last
        and not any(t.has("crime", "noun") for t in phrase.terms)
    ):
        phrase.parts.setdefault("per", last["per"])
    # "After 30 in July, it fell": the July is no part of what follows.
    phrase.is_aside = opening.words.lower() in ("after", "following", "despite", "before", "since")
    if phrase.is_aside and "when" not in phrase and "number" not in phrase:
        phrase.is_held = True


def _doubt_unknown_subjects(statement: Statement, terms: Sequence[Term]) -> None:
    """An unknown name, or an unknown plural before its claims, may be what it counts."""
    first = min(term.start for term in statement.claims)
    has_crime = any(term.has("crime") and term.start < statement.terms[-1].end for term in terms)
    for at, term in enumerate(terms):
        if term.concepts or term.start > statement.terms[-1].end:
            continue
        is_a_name = at > 0 and term.words[0].isupper()
        is_a_plural = term.start < first and term.words.endswith("s") and not has_crime
        narrows = at + 1 < len(terms) and terms[at + 1].has("crime", "place")
        is_a_part = term.words.lower() in _PARTS_OF_A_PERIOD and term in statement.terms
        statement.is_doubtful |= is_a_part
        leads = [each.words.lower() for each in terms[:at] if each.words.lower() != "the"][-1:]
        statement.is_doubtful |= term in statement.terms and bool(set(leads) & _BEFORE_A_SETTING)
        statement.is_doubtful |= is_a_name or is_a_plural or (narrows and term.words[-2:] != "ed")
        statement.is_doubtful |= narrows and term.words.lower() in ("armed", "attempted")
