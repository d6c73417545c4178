"""Which counts a statement may be about. The likeliest reading comes first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice, product
from typing import NamedTuple

from desk.counts.crimes import ALL, Crime, crimes, other_names
from desk.counts.figures import Question
from desk.counts.known import Spot, whole_of
from desk.counts.period_words import are_alike, ending_on, periods_of
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.vocabulary import places_by_key
from desk.english.of_counts.periods import When
from desk.english.of_counts.statement import Statement
from desk.english.of_counts.terms import Term

_MOST_READINGS = 12


@dataclass(frozen=True)
class TextContext:
    """What a text is about, where it does not say."""

    subject: Question
    # For a lede: its report's day, tags and places, and the crimes that "attack" could mean.
    day: date | None = None
    tags: str = ""
    places: tuple[Place, ...] = ()
    block: Spot | None = None
    like: tuple[Crime, ...] = ()


class Meaning(NamedTuple):
    now: Question
    base: Question | None = None


def meanings_of(
    statement: Statement, context: TextContext, before: Question, in_sentence: bool
) -> list[Meaning]:
    """`before` is what the last statement was about, in this sentence or in an earlier one."""
    subject = context.subject
    unsaid = [before] if in_sentence else [before, subject]
    crime, place = (_shared(statement, part) for part in ("crime", "place"))
    options = product(
        _crimes(crime, unsaid, context),
        _places(place, statement, unsaid, context),
        _own_periods(statement, unsaid, context),
    )
    found = []
    for each_crime, each_place, (period, paired) in options:
        now = Question(each_crime, period, each_place)
        bases = [replace(now, period=paired)] if paired else _bases(statement, now, before, context)
        found += [_made_comparable(statement, now, base) for base in bases]
    if "also_when" in statement:  # both of a period's names must fit it
        named = periods_of(statement["also_when"].when, subject.period)
        found = [each for each in found if each.now.period in named]
    return list(islice(dict.fromkeys(found), _MOST_READINGS))


def _made_comparable(statement: Statement, now: Question, base: Question | None) -> Meaning:
    """A share is of the larger count, and a year so far is compared with a year so far."""
    if base is None:
        return Meaning(now)
    if "share" in statement and now.place == CITY != base.place and "base_number" not in statement:
        return Meaning(base, now)
    if not are_alike(now.period, base.period) and "average" not in statement:
        so_far = [replace(each, period=each.period.year_to_date()) for each in (now, base)]
        is_one_so_far = now == so_far[0] or base == so_far[1]
        may_change = (
            "when" not in statement or now == so_far[0]
        ) and "base_number" not in statement
        if is_one_so_far and may_change and are_alike(so_far[0].period, so_far[1].period):
            return Meaning(*so_far)
    return Meaning(now, base)


def other_meanings(statement: Statement, meaning: Meaning, subject: Question) -> list[Meaning]:
    """What else it could be about, where it does not say. These can only raise a doubt."""
    now, base, own = meaning.now, meaning.base, subject.period
    usual = [own, own.stepped(-1), own.year_before(), own.year_to_date(), own.stepped(-2)]
    usual.append(own.year_to_date().year_before())
    periods = [now.period] if "when" in statement else usual
    places = [now.place] if "place" in statement else [now.place, subject.place, CITY]
    found = []
    for period, place in product(periods, dict.fromkeys(places)):
        one = Question(now.crime, period, place)
        if base is None or "base_when" in statement or "base_place" in statement:
            moved = base and (base if "base_when" in statement else replace(base, period=period))
            found.append(Meaning(one, moved))
        else:
            others = [replace(one, period=each) for each in (*usual, period.year_before())]
            found += [Meaning(one, each) for each in others if each != one]
    return [each for each in found if not each.base or are_alike(each.now.period, each.base.period)]


def _shared(statement: Statement, part: str) -> Term | None:
    """In "rose from February in Venice", and "12% of the city's robberies", both sides have it."""
    of_both = "base_when" in statement or (part == "crime" and "share" in statement)
    of_both |= part == "crime" and "base_place" in statement
    base = statement.parts.get(f"base_{part}") if of_both else None
    if base and base.has("crime.all") and "share" in statement:
        base = None
    return statement.parts.get(part) or base


def _crimes(term: Term | None, unsaid: list[Question], context: TextContext) -> list[Crime]:
    own = [each.crime for each in unsaid]
    if not term:
        return list(dict.fromkeys([*own, *context.like]))
    # In a story on car break-ins, "break-ins" are those.
    said = term.words.lower().replace("-", " ")
    shortened = [
        crime
        for crime in (*own, context.subject.crime)
        for name in (crime.one, crime.many, *other_names(crime))
        if f" {name}s".replace("-", " ").endswith((f" {said}", f" {said}s"))
    ]
    if said == "crime":  # "crime rose" is of all crime
        shortened = []
    shortened += [crime for crime in own if crime.key in term.named("crime")]
    return list(dict.fromkeys([*shortened, *(crimes()[key] for key in term.named("crime"))]))


def _places(
    term: Term | None, statement: Statement, unsaid: list[Question], context: TextContext
) -> list[Place]:
    own = list(dict.fromkeys(each.place for each in unsaid))
    if not term or (term.has("place.city") and _is_ranked(statement, own[0])):
        return own
    if term.has("same"):
        return _same_place(term, own, context)
    named = [places_by_key()[key] for key in term.named("place")]
    divisions = [place for place in named if place.level == "division"]
    if divisions and (term.has("division") or statement["among"].has("among.division")):
        return divisions
    subject = context.subject.place
    # A place's name means all of it, even in a story about a part, unless the block is named too.
    on_the_block = any(each.has("block") for each in statement.terms)
    if subject in named or (on_the_block and whole_of(subject) in named):
        return [subject]
    # A name that is both is taken for the kind of place that the story is about.
    level = "division" if subject.level == "division" else "neighborhood"
    named.sort(key=lambda place: place.level != level)
    return named[:1]


def _is_ranked(statement: Statement, place: Place) -> bool:
    """In "the most in the city", the city is what a smaller place is ranked in."""
    ranks = statement.parts.keys() & {"top", "ordinal", "within", "places"}
    return bool(ranks) and place != CITY and not is_over_time(statement)


def is_over_time(statement: Statement) -> bool:
    if statement["among"].has("among.place", "among.division"):
        return False
    if statement.parts.keys() & {"since", "span", "ever", "loaded"}:
        return True
    return not statement["place"].has("place.city") and (
        "scope" in statement or (statement["among"].has("among.time") and "rank" not in statement)
    )


def _same_place(term: Term, own: list[Place], context: TextContext) -> list[Place]:
    if term.has("block"):
        blocks = (context.block, context.subject.place)
        return [*(each for each in blocks if isinstance(each, Spot) and each.blocks)]
    level = "neighborhood" if term.has("area") else "division" if term.has("division") else ""
    if level:
        known = (*own, *context.places)
        same = [whole_of(p) if getattr(p, "blocks", ()) else p for p in known if p.level == level]
        return same[:1] or [place for place in own if place != CITY and term.has("area")]
    return [context.block, *own] if context.block else own


def _own_periods(
    statement: Statement, unsaid: list[Question], context: TextContext
) -> Iterator[tuple[Period, Period | None]]:
    """Each period, with the one before it if the words name two, as "from May to June" can."""
    around, changes = context.subject.period, "way" in statement or "size" in statement
    is_counted = not changes and not statement.parts.keys() & {"top", "run", "all_along"}
    term = statement.parts.get("when")
    if "since" in statement and is_counted and not statement["since"].has("loaded"):
        last = context.day or around.last
        starts = periods_of(statement["since"].when, around)
        yield from ((Period(each.first, last), None) for each in starts if each.first <= last)
    elif term:
        when = term.when
        if when.is_pair and changes and "base_when" not in statement:
            yield from _pairs(when, around)
        yield from ((each, None) for each in periods_of(when, around))
    elif "span" in statement and is_counted:
        span, last = statement["span"].when, context.day or around.last
        yield ending_on(last, span.unit, span.length, around), None
    elif "scope" in statement and is_counted:
        yield from ((each, None) for each in periods_of(statement["scope"].when, around))
    else:
        yield from ((each.period, None) for each in unsaid)
        # "Running 6% ahead of last year" is of the year so far.
        base = statement["base_when"]
        if base.has("when") and (base.when.how, base.when.unit) == ("last", "year"):
            yield around.year_to_date(), None


def _pairs(when: When, around: Period) -> Iterator[tuple[Period, Period]]:
    if around in periods_of(when, around):
        return
    for later in periods_of(when._replace(start=when.end), around)[:1]:
        first = when._replace(end=when.start, years_back=None)
        yield from ((later, each) for each in periods_of(first, later, as_base=True)[:1])


def _bases(
    statement: Statement, now: Question, before: Question, context: TextContext
) -> list[Question | None]:
    if not statement.parts.keys() & {"way", "size", "base_number"} or "places" in statement:
        return [None]
    crime, place = statement.parts.get("base_crime"), statement.parts.get("base_place")
    options = product(
        _crimes(crime, [now], replace(context, like=()))[:1],
        _places(place, Statement(), [now], context)[:1],
    )
    sides = [Question(each, now.period, where) for each, where in options]
    since = None if "top" in statement else statement.parts.get("since")
    term = statement.parts.get("base_when") or since
    if term and not ("share" in statement and now.period in periods_of(term.when, now.period)):
        periods = periods_of(term.when, now.period, as_base=True)
        if now.period < context.subject.period:  # "a year ago there were more than this March"
            periods += periods_of(term.when, context.subject.period)
        return [replace(side, period=each) for side in sides for each in periods]
    if sides != [now]:
        return [*sides]
    if "share" in statement:
        wholes = [
            replace(now, place=context.subject.place),
            replace(now, place=CITY),
            replace(now, crime=crimes()[ALL]),
        ]
        return [each for each in wholes if each != now]
    return [*_unsaid_bases(statement, now, before)]


def _unsaid_bases(statement: Statement, now: Question, before: Question) -> Iterator[Question]:
    period = now.period
    compares = statement["way"].has("comparing") or statement["size"].has("times")
    if compares and before.place != now.place:
        yield replace(now, place=before.place)
    if "span" in statement and "top" not in statement:
        span = statement["span"].when._replace(how="earlier")
        yield from (replace(now, period=each) for each in periods_of(span, period, as_base=True))
        return
    if (
        period < before.period
        and are_alike(period, before.period)
        and statement["way"].has("comparing")
    ):
        yield replace(now, period=before.period)  # "a year ago it was worse"
    if before.period < period and before.period.unit == period.unit:
        yield replace(now, period=before.period)
    yearly = (
        (period != before.period and period == before.period.year_to_date())
        or statement["among"].words.lower() in ("annual", "yearly")
        or (
            "when" in statement
            and period == period.year_to_date()
            and not statement["when"].when.start.month
        )
    )
    usual = [period.year_before()] if yearly else [period.stepped(-1), period.year_before()]
    yield from (replace(now, period=each) for each in usual)
