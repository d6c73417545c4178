"""Giving each term between two commas or conjunctions its part in a statement."""

from collections.abc import Sequence

from desk.english.claim import Day
from desk.english.of_counts.periods import When
from desk.english.of_counts.quantities import Quantity
from desk.english.of_counts.statement import OF_PLACES, QUALIFIERS, Statement
from desk.english.of_counts.terms import NOTHING, Term


def is_nth(terms: Sequence[Term], at: int) -> bool:
    """As in "the third such robbery"."""
    following = (each for each in terms[at + 1 : at + 4] if not each.has("plain", "verb"))
    noun = next(following, NOTHING)
    singular = not noun.words.endswith("s") or noun.words.endswith("ss")
    return terms[at].has("ordinal") and noun.has("crime", "noun", "same") and singular


class _Clause:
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
            self.statement.is_unsettled = True

    def read(self, at: int) -> None:
        term = self.terms[at]
        for name in QUALIFIERS:
            if term.has(name):
                self.put(name, term)
        self.statement.is_unsettled |= term.has("hold")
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
            statement.is_unsettled |= not self.after(at).has("place")
        elif term.has("mark.since"):
            self.side = "since"
        elif term.has("mark.from") and self._compares(at, changes):
            self.side = "base_"
        elif term.has("mark.to") and self.after(at, "verb", "mark.of", "rate", *scored).has(
            "number", "zero"
        ):
            self.side = "base_" if term.words == "to" and self._is_a_score(at) else ""
        elif not changes and self._joins_a_part_to_its_whole(at):
            self.side = "base_"
            self.put("share", term)

    def _joins_a_part_to_its_whole(self, at: int) -> bool:
        """As in "three of the city's 10"."""
        part, whole = self.before(at), self.after(at, "place", "verb", "when")
        return self.terms[at].has("mark.of") and part.has("number") and whole.has("number")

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
        elif is_a_year(term) and (
            "top" in statement or ("when" in statement and not when.end.month)
        ):
            self.put("scope", term)
        else:
            # As in "the year's high came in May".
            if "when" in statement and is_a_year(statement["when"]):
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
        elif self.after(at, "source", "place").has(*OF_PLACES) and beside.words != "in":
            is_of_all = any(each.has("mark.of") for each in self.terms[:at][-4:])
            self.put("ranked" if is_of_all else "places", term)
            self.side = ""
        elif before.has("mark.of") and self.before(self.terms.index(before)).has("ordinal"):
            self.put("ranked", term)  # "second out of 114"
        elif (
            beside.has("way")
            and beside.words.endswith("s")
            and not beside.has("mark.base", "comparing")
        ):
            self.put("run", term)  # "three increases in a row"
            statement.is_unsettled |= not any(each.has("straight") for each in self.terms)
        elif not beside.concepts or beside.has("hold", "among.time", "rank"):
            statement.is_unsettled = True  # it counts something else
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


def is_a_year(term: Term) -> bool:
    when = term.when
    if when.how == "dates":
        return not when.start.month and not when.is_pair
    return when.how == "to_date" or (when.how == "this" and when.unit == "year")


def _in_its_clause(terms: list[Term], at: int) -> Term:
    """A term whose sense depends on the words around it."""
    term, earlier, later = terms[at], terms[:at], terms[at + 1 :]
    if any(each.has("way") for each in terms):
        return term
    if term.has("two_digits") and any(each.has("straight", "all_along") for each in terms):
        is_of_a_count = not any(each.words.lower().startswith(("per", "change")) for each in later)
        if is_of_a_count:
            return term._replace(concepts=frozenset(["number"]), value=Quantity(10, "least"))
    if term.has("times") and term.words.endswith(" times") and earlier and not later:
        # "Burglars struck 14 times."
        return term._replace(concepts=frozenset(["number"]), value=term.quantity._replace(step=1))
    is_tied = term.words == "with" and any(each.has("tied") for each in earlier)
    if is_tied and later and later[0].has("place"):  # "tied for fifth with Venice"
        return term._replace(concepts=frozenset(["way.same", "mark.base"]))
    return term


def read_clause(terms: list[Term]) -> Statement:
    terms = [_in_its_clause(terms, at) for at in range(len(terms))]
    clause = _Clause(terms)
    for at in range(len(terms)):
        clause.read(at)
    clause.statement.ends_on_base = clause.side == "base_"
    # It compares with something, and with what was not understood.
    has_a_base = any(part.startswith("base_") for part in clause.statement.parts)
    is_open = clause.side == "since" or (clause.side and not has_a_base)
    clause.statement.is_doubtful = bool(is_open) and not all(term.concepts for term in terms)
    if looking := next((term for term in terms if term.has("looks_back")), None):
        _turn_round(clause.statement, looking)
    if "straight" in clause.statement:
        for part in ("ordinal", "span"):
            if part in clause.statement and "run" not in clause.statement:
                clause.statement.parts["run"] = clause.statement.parts.pop(part)
    return clause.statement


def _turn_round(statement: Statement, looking: Term) -> None:
    """Reads "the last time it was higher was May" as "the highest since May"."""
    parts = statement.parts
    end = (
        "top.low"
        if statement["way"].has("way.down") or statement["top"].has("top.low")
        else "top.high"
    )
    periods = [parts.pop(part) for part in ("since", "base_when", "when", "scope") if part in parts]
    statement.is_unsettled |= (
        len(periods) != 1
        or "number" in statement
        or ("way" not in statement and "top" not in statement)
    )
    parts.pop("way", None)
    parts |= {"top": looking._replace(concepts=frozenset([end, "looks_back"]))}
    if periods:
        is_a_scope = is_a_year(periods[0]) and looking.words.lower().startswith("no ")
        parts["scope" if is_a_scope and not looking.has("mark.since") else "since"] = periods[0]
