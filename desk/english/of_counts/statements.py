"""What a sentence says of counts: each statement, with its terms in the parts that they play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from desk.english.lexicon import Lexicon
from desk.english.of_counts.clauses import is_a_year, is_nth, read_clause
from desk.english.of_counts.quantities import Quantity
from desk.english.of_counts.statement import CLAIMS, OF_PLACES, SETTING, Statement
from desk.english.of_counts.terms import NOTHING, Term, terms_in

_SIDE = (*SETTING, "number")
_BREAKS = ("comma", "break", "aside", "follows")
_BEFORE_A_SETTING = frozenset(("in", "during", "last", "this", "near", "along"))
_PARTS_OF_A_PERIOD = ("mid", "early", "late", "middle", "later", "midway", "halfway")
_SAYS_NOTHING = ("plain", "verb", "source", "noun", "mark")


class Said(NamedTuple):
    statements: tuple[Statement, ...]
    unread: tuple[Term, ...]


@lru_cache(maxsize=512)
def statements_in(sentence: str, lexicon: Lexicon) -> Said:
    terms = terms_in(sentence, lexicon)
    statements = [Statement()]
    for opening, own in _clauses(terms):
        clause = read_clause(own)
        _join(statements, opening, clause)
    made = [one for each in statements for one in _spelled_out(each, terms) if one.claims]
    for statement in made:
        _doubt_unknown_subjects(statement, terms)
    # A clause may have given a term another sense than it has alone.
    understood = {term.start: term for each in made for term in each.terms if term.concepts}
    unread = [
        term
        for term in terms
        if not term.has(*_BREAKS)
        if term.start not in understood or understood[term.start].has("hold", "unplaced")
        if not (made and term.has(*_SAYS_NOTHING))
    ]
    return Said(tuple(made), tuple(unread))


def _spelled_out(statement: Statement, terms: Sequence[Term]) -> list[Statement]:
    """One for each place that it lists, and one for what "only Downtown" says of the rank."""
    alike = "tied" in statement or any(term.has("each") for term in statement.terms)
    # Without "each", a number after several places may be their sum.
    statement.is_unsettled |= bool(statement.others) and "number" in statement and not alike
    more = [replace(statement, parts=statement.parts | {"place": p}) for p in statement.others]
    only = next((term for term in statement.terms if term.has("only")), NOTHING)
    later = [term for term in terms if term.start >= only.end and not term.has("plain")]
    if only is NOTHING or not later or "way" not in statement:
        return [statement, *more]
    if later[0].has("place"):
        listed = takewhile(
            lambda t: t.has("place", "number", "comma", "break.and") or t.words == "with", later
        )
        places = sum(term.has("place") for term in listed)
    elif later[0].has(*OF_PLACES) and "place" in statement and statement["way"].has("way.up"):
        places = 1 + len(more)  # "Venice and Palms were the only neighborhoods with more"
    else:
        return [statement, *more]
    ahead = only._replace(value=Quantity(places))
    rank = Statement({"ahead": ahead}, [only], is_aside=True)
    if later[0] == statement["base_place"]:
        return [statement, *more, rank]
    for each in (statement, *more):
        each.is_aside = True
    return [rank, statement, *more]


def _clauses(terms: Sequence[Term]) -> Iterator[tuple[Term, list[Term]]]:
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


def _join(statements: list[Statement], opening: Term, clause: Statement) -> None:
    """Adds a clause to the statement before it, or else starts a new one with it."""
    last = statements[-1]
    main = next((each for each in reversed(statements) if not each.is_aside), last)
    if opening.has("break.and") and _adds_a_place(last, clause):
        last.is_unsettled = True
    if (opening.has("aside") or last["top"].has("looks_back")) and _make_aside(last, clause):
        statements.append(clause)
    elif opening.has("comma", "break.and") and _goes_on_comparing(main, clause):
        statements.append(_compared_again(main, clause))
    elif _belongs(main, opening, clause):
        _merge(main, clause)
    else:
        _carry_over(main, opening, clause)
        statements.append(clause)


def _adds_a_place(last: Statement, clause: Statement) -> bool:
    """As the end of "half were in Venice or Palms", where the figure is of both together."""
    is_a_sum = "share" in last or ("number" in last and not last.ends_on_base)
    return is_a_sum and last.terms[-1].has("place") and clause.parts.keys() == {"place"}


def _make_aside(last: Statement, clause: Statement) -> bool:
    named = (each for each in reversed(last.terms) if not each.has("plain", "verb", "source"))
    about = next(named, NOTHING)
    if not about.has("when", "place") or clause.parts.keys() & CLAIMS != {"number"}:
        return False
    if about in (last["when"], last["place"]) and "number" not in last:
        return False
    part = "when" if about.has("when") else "place"
    own = clause.parts.setdefault(part, about)
    if part == "when" and own.when.how == "dates" and own.when.end.year is None:
        # "In the spring of 2022, with 69 from April through June" is all of one year.
        end = own.when.end._replace(year=about.when.end.year)
        clause.parts[part] = own._replace(value=own.when._replace(end=end))
    clause.is_aside, clause.is_unsettled = True, clause.is_unsettled or last.is_unsettled
    return True


def _goes_on_comparing(last: Statement, clause: Statement) -> bool:
    """As the end of "up from 100 in February and 90 in January"."""
    only_names = all(term.has(*_SIDE, "plain", "mark.from", "noun") for term in clause.terms)
    named = {part.removeprefix("base_") for part in clause.parts}
    again = any(f"base_{part}" in last for part in named - {"number"})
    return last.ends_on_base and only_names and again


def _compared_again(last: Statement, clause: Statement) -> Statement:
    kept = {part: last[part] for part in ("way", "tied") if part in last}
    based = {f"base_{part.removeprefix('base_')}": term for part, term in clause.parts.items()}
    return Statement(kept | based, clause.terms, False, last.is_unsettled, ends_on_base=True)


def _belongs(last: Statement, opening: Term, clause: Statement) -> bool:
    if opening.has("fresh", "follows") or ("nth" in last and clause.claims):
        return False
    if not last.claims:
        return not opening.has("break") or opening.has("break.and")
    if opening.has("break") and (clause.claims or clause.parts.keys() & SETTING):
        return False
    # A streak or a record is of the story's period, whatever others the sentence goes on to list.
    if last.parts.keys() & {"run", "top"} and "when" in clause and clause.claims:
        return (
            "when" not in last
            and "run" not in last
            and "number" in clause
            and not clause.ends_on_base
            and "base_when" not in clause
        )
    # "The most since May" is a claim of its own, beside a rank or a change.
    apart = (
        ({"top", "ordinal"}, {"top", "ordinal", "way", "run", "size"}),
        ({"run"}, {"top", "ordinal"}),
    )
    for ours, theirs in apart:
        for one, other in ((last, clause), (clause, last)):
            if one.parts.keys() & ours and other.parts.keys() & theirs:
                return False
    if (
        "number" in last
        and "size" in clause
        and ("share" in clause or ("place" in last and "place" in clause))
    ):
        return False
    if "residents" in last and clause.claims:
        return False
    if "number" in last and ("per" in clause or "average" in clause):
        return False
    if clause.parts.keys() & {"place", "crime"} and last.ends_on_base and clause.claims:
        return False
    if (clause.is_unsettled and clause.claims) or ("ranked" in last and "way" in clause):
        return False
    return all(last.fits(part, term) for part, term in clause.parts.items())


def _merge(last: Statement, clause: Statement) -> None:
    had_claims = bool(last.claims)
    for part, term in clause.parts.items():
        if last.fits(part, term):
            last.put(part, term)
        elif part == "when" and is_a_year(term) and last[part].when.how == "to_date":
            continue  # "as of May 14, it had 185 this year"
        elif part == "when" and is_a_year(last[part]):  # "In 2023, March had the most"
            last.parts["scope"], last.parts[part] = last[part], term
        elif part == "when" and "also_when" not in last and _date_one_period(last[part], term):
            dated, relative = sorted((last[part], term), key=lambda t: t.when.how != "dates")
            last.parts |= {"when": dated, "also_when": relative}
        elif part == "place" and not had_claims:
            last.others.append(term)
        else:
            last.is_unsettled = True  # as "burglaries and robberies rose"
    # Such a word in a clause that claims nothing is shown as unread, and spoils only what follows.
    last.is_unsettled |= clause.is_unsettled and bool(clause.parts)
    last.is_doubtful |= clause.is_doubtful
    last.terms += clause.terms
    last.ends_on_base = clause.ends_on_base if clause.parts else last.ends_on_base


def _date_one_period(one: Term, other: Term) -> bool:
    """As "a year ago, in August 2022"."""
    ways = {one.when.how, other.when.how}
    return "dates" in ways and bool(ways & {"earlier", "previous", "last", "same"})


def _carry_over(last: Statement, opening: Term, clause: Statement) -> None:
    """What a second statement leaves unsaid, as in "rose 5% in Venice and 9% in Palms"."""
    if opening.has("fresh"):
        return
    if clause.is_unsettled and not clause.claims and last.ends_on_base:
        last.is_unsettled = True  # "fewer than Venice and Palms combined"
    if "place" in clause and (opening.has("follows") or "after" in last):
        clause.parts["after"] = last.parts.get("place", opening)
    is_bare = "size" in clause and not clause["size"].has("times") and "share" not in clause
    if "way" in last and "way" not in clause and (is_bare or "run" in clause):
        clause.parts["way"] = last["way"]
    restates = opening.words == "or" or clause.parts.keys() & {"place", "crime"}
    if "size" in clause and "base_when" in last and restates:
        clause.parts.setdefault("base_when", last["base_when"])
    if (
        "number" in clause
        and "per" in last
        and not any(t.has("crime", "noun") for t in clause.terms)
    ):
        clause.parts.setdefault("per", last["per"])
    # "After 30 in July, it fell": the July is no part of what follows.
    clause.is_aside = opening.words.lower() in ("after", "following", "despite", "before", "since")
    if clause.is_aside and "when" not in clause and "number" not in clause:
        clause.is_unsettled = True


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
