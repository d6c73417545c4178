"""What the figures make of one statement's counts and rates."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, pairwise, takewhile

from desk.claims.finding import SUPPORTED
from desk.counts.checking.changes import judge_change, to_the_same_places
from desk.counts.checking.meaning import Meaning, TextContext
from desk.counts.checking.verdict import FigureVerdict, is_small, ruled
from desk.counts.figures import SMALLEST_BASE, Question
from desk.counts.known import Figures, Spot, described
from desk.counts.period_words import DAYS_IN
from desk.counts.periods import Period
from desk.counts.phrases import ordinal
from desk.counts.places import FEWEST_RESIDENTS, Place
from desk.counts.small import SMALLEST_PUBLISHED
from desk.counts.snapshot import Known
from desk.counts.words import word
from desk.english.grammar import number_word
from desk.english.of_counts.statement import Statement
from desk.english.of_counts.terms import Term
from desk.policy.approval import CONTRADICTION, PRIVACY, UNCHECKED, UNSUPPORTED

_UNITS = {"1": "day", "7": "week", "30": "month"}
_MOST_PERIODS = 400
_ALL_ALONG = frozenset(("been", "all", "in all", "all year", "throughout", "monthly", "weekly"))


def judge_counts(
    statement: Statement, meaning: Meaning, figures: Figures, context: TextContext
) -> Iterator[FigureVerdict]:
    now, base = meaning
    if isinstance(now.place, Spot) and now.place.blocks and _hides_a_victim(now, figures, context):
        yield from (ruled(term, PRIVACY, "block") for term in statement.claims)
        return
    if parts := _bounded_periods(statement, now.period, context.subject.period):
        yield _judge_each(statement, [replace(now, period=each) for each in parts], figures)
    elif "number" in statement:
        yield _judge_number(statement, statement["number"], now, figures, context)
    if "residents" in statement:
        yield _judge_residents(statement["residents"], now.place)
    if "nth" in statement:
        yield _judge_nth(statement["nth"], now, figures, context)
    if base and "base_number" in statement:
        yield _judge_number(statement, statement["base_number"], base, figures, context)
    is_a_run = "run" in statement or "all_along" in statement
    is_a_change = "size" in statement or ("way" in statement and not is_a_run)
    if base and is_a_change:
        yield from judge_change(statement, now, base, figures)


def _bounded_periods(statement: Statement, whole: Period, own: Period) -> list[Period]:
    """Those that "below 30 every month" or "stayed above 20" speaks of, each and not on average."""
    number, per = statement["number"], statement["per"]
    if not number.has("number") or per.has("per_people"):
        return []
    if not _is_of_each(statement) or statement.parts.keys() & {"average", "rate"}:
        return []
    unit = per.when.unit if per.has("when") else _UNITS.get("".join(per.named("per")), "")
    last = whole.last
    part = {"day": Period(last, last), "week": Period.week_of(last), "month": Period.month_of(last)}
    steps = (part.get(unit, own).stepped(-back) for back in count())
    reached = takewhile(lambda each: each.first >= whole.first, steps)
    inside = [each for each in islice(reached, _MOST_PERIODS) if each.last <= last]
    return inside if len(inside) > 1 else []


def _is_of_each(statement: Statement) -> bool:
    said, words = statement["number"].quantity, [each.words.lower() for each in statement.terms]
    pairs = set(pairwise(words))
    every = statement["per"].words.lower()
    is_every = every.startswith(("each", "every"))
    if not said.is_a_bound:  # "110 each month" may be an average, and "in each month" may not
        return is_every and ("in", every) in pairs
    is_a_level = said.hedge in ("above", "below") and not _ALL_ALONG.isdisjoint(words)
    return is_every or is_a_level or "stays" in statement or ("each", "of") in pairs


def _judge_each(statement: Statement, questions: list[Question], figures: Figures) -> FigureVerdict:
    term = statement["number"]
    if len(questions) >= _MOST_PERIODS - 1:
        return ruled(term, UNCHECKED, "unread")
    for question in questions:
        known, counted = figures.get(question), described(question)
        if known.refused:
            return ruled(term, UNSUPPORTED, "incomplete", counted=counted, why=known.refused)
        if is_small(question, known):
            return ruled(term, PRIVACY, "small_change")
        if not term.quantity.allows(known.value):
            # "More than 12 every day" is often said of an average.
            is_loose = question.period.days == 1 and "stays" not in statement
            level = UNSUPPORTED if is_loose else CONTRADICTION
            return ruled(term, level, "count", counted=counted, true=f"{known.value:,}")
    return FigureVerdict(term, SUPPORTED)


def _judge_residents(term: Term, place: Place) -> FigureVerdict:
    """They are only estimated, so a figure that is close is let be."""
    said, estimate = term.quantity, place.residents
    if not estimate:
        return ruled(term, UNCHECKED, "unread")
    if said._replace(hedge=said.hedge or "about").allows(estimate):
        return FigureVerdict(term, SUPPORTED)
    return ruled(term, UNSUPPORTED, "residents", estimate=estimate)


def _hides_a_victim(question: Question, figures: Figures, context: TextContext) -> bool:
    last = min(question.period.last, context.day or question.period.last)
    counted = replace(question, period=Period(min(question.period.first, last), last))
    return question.crime.protected or bool(figures.get(counted, "protected").value)


def _judge_number(
    statement: Statement, term: Term, question: Question, figures: Figures, context: TextContext
) -> FigureVerdict:
    said, known, counted = term.quantity, figures.get(question), described(question)
    is_vague = (said.hedge, said.value) == ("under", SMALLEST_PUBLISHED) and "per" not in statement
    may_be_small = not known.refused or said.value < SMALLEST_PUBLISHED
    if is_small(question, known) and may_be_small and not is_vague:
        return ruled(term, PRIVACY, "small", word("figure.small"))
    scale = _scale(statement, term, question, context)
    if scale is None:
        return ruled(term, UNSUPPORTED if "per" in statement else UNCHECKED, "no_rate")
    if known.refused:
        return _judge_incomplete(term, question, known, scale, figures, context)
    true = known.value * scale
    if statement["per"].has("per_people") and (said.value, said.step) == (1, 1):
        said = said._replace(step=0.3)  # "one for every 1,000" is no rounding of 0.6
    # So far under the total of several periods, it was probably meant of each.
    is_of_several = scale == 1 and question.period.days > 2 * context.subject.period.days
    if said.is_a_floor and is_of_several and true > 2 * said.value and not context.day:
        return ruled(term, UNCHECKED, "unread")
    if said.allows(true):
        return FigureVerdict(term, SUPPORTED)
    residents = question.place.residents
    if (
        residents
        and said._replace(hedge=said.hedge or "about").allows(residents)
        and not said.is_a_floor
        and said.value > 1000
    ):
        return ruled(term, UNCHECKED, "unread")  # "a community of nearly 69,000"
    if scale == 1:
        fix = number_word(known.value) if known.value else "no" if term.has("zero") else "zero"
        return ruled(term, CONTRADICTION, "count", fix, counted=counted, true=f"{known.value:,}")
    fix = to_the_same_places(true, said)
    return ruled(term, CONTRADICTION, "rate", fix, counted=counted, n=known.value, true=fix)


def _scale(
    statement: Statement, term: Term, question: Question, context: TextContext
) -> float | None:
    """What turns the count into the rate or the average that is given. None if it cannot be."""
    per, period = statement["per"], question.period
    if per.has("per_people") or ("rate" in statement and "per" not in statement):
        residents = question.place.residents or 0
        size = per.quantity.value if per.has("per_people") else 100_000
        return size / residents if residents >= FEWEST_RESIDENTS else None
    if "per" not in statement and "average" not in statement:
        return 1
    if "per" in statement:
        days = DAYS_IN.get(per.when.unit, 0) if per.has("when") else float(per.named("per")[0])
    else:
        named = {"weekly": 7, "monthly": 30}
        days = named.get(statement["among"].words.lower(), 0)
    if not days or days > period.days - 4 > 1 or (days == period.days):
        return None
    return 1 / period.months if period.months and 28 < days < 32 else days / period.days


def _judge_incomplete(
    term: Term,
    question: Question,
    known: Known,
    scale: float,
    figures: Figures,
    context: TextContext,
) -> FigureVerdict:
    """Too low a number is wrong whatever is still to come, and "at least" may be right."""
    said, loaded, subject = term.quantity, known.value * scale, context.subject
    if said.is_a_floor and said.allows(loaded):
        return FigureVerdict(term, SUPPORTED)
    if said.value < loaded and not said.allows(loaded):
        fix = word("figure.at_least", count=number_word(known.value)) if scale == 1 else None
        fills = {"counted": described(question), "true": f"{known.value:,}"}
        return ruled(term, CONTRADICTION, "already", fix, **fills)
    own = figures.peek(subject)
    is_the_subjects = not own.refused and own.value == said.value >= SMALLEST_BASE
    if is_the_subjects and scale == 1 and not question.period.overlaps(subject.period):
        return ruled(term, CONTRADICTION, "other_period", counted=described(subject))
    return ruled(term, UNSUPPORTED, "incomplete", counted=described(question), why=known.refused)


def _judge_nth(
    term: Term, question: Question, figures: Figures, context: TextContext
) -> FigureVerdict:
    """A report's place in the order, as in "the third robbery there this month"."""
    day, place, said = context.day, question.place, term.quantity
    if day is None:
        return ruled(term, UNCHECKED, "unread")
    is_in_it = question.period.first <= day <= question.period.last
    is_in_it &= question.crime.counts(context.tags) and place in (*context.places, context.block)
    if not is_in_it:
        return ruled(term, CONTRADICTION, "not_among", counted=described(question))
    so_far = replace(question, period=Period(question.period.first, day))
    known, that_day = figures.get(so_far), figures.get(replace(question, period=Period(day, day)))
    if question.crime.protected and min(said.value, known.value) < SMALLEST_PUBLISHED:
        return ruled(term, PRIVACY, "small")
    earliest, counted = known.value - that_day.value + 1, described(so_far)
    if said.is_a_floor and said.value <= earliest and known.value:
        return FigureVerdict(term, SUPPORTED)
    if said.value < earliest or (said.value > known.value and not known.refused):
        is_sure = that_day.value == 1 and not known.refused and not said.is_a_floor
        fix = ordinal(known.value) if is_sure else None
        name = "already" if known.refused else "count"
        return ruled(term, CONTRADICTION, name, fix, counted=counted, true=known.value)
    if known.refused:
        return ruled(term, UNSUPPORTED, "incomplete", counted=counted, why=known.refused)
    if that_day.value > 1:
        return ruled(term, UNSUPPORTED, "same_day", n=number_word(that_day.value))
    return FigureVerdict(term, SUPPORTED)
