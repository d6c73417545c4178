"""What the figures make of one statement's counts, changes and rates."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, pairwise, takewhile
from typing import NamedTuple

from desk.claims.finding import SUPPORTED
from desk.counts.completeness import same_system
from desk.counts.figures import SMALLEST_BASE, Comparison, Figure, Question
from desk.counts.known import Figures, Spot, described
from desk.counts.meaning import Meaning, TextContext
from desk.counts.period_words import DAYS_IN, are_alike
from desk.counts.periods import Period
from desk.counts.phrases import ordinal
from desk.counts.places import FEWEST_RESIDENTS, Place
from desk.counts.small import SMALLEST_PUBLISHED, Cell
from desk.counts.snapshot import Known
from desk.counts.words import has_word, word
from desk.english.grammar import number_word
from desk.english.of_counts.quantities import Quantity
from desk.english.of_counts.statement import Statement
from desk.english.of_counts.terms import Term
from desk.formats.text import capitalized
from desk.policy.approval import CONTRADICTION, PRIVACY, UNCHECKED, UNSUPPORTED

_FLAT, _NOT_FLAT, _NOT_SLIGHT = 5, 15, 25  # percent
_UNITS = {"1": "day", "7": "week", "30": "month"}
_MOST_PERIODS = 400
_ALL_ALONG = frozenset(("been", "all", "in all", "all year", "throughout", "monthly", "weekly"))


class FigureVerdict(NamedTuple):
    term: Term
    level: str
    says: str = ""
    fix: str | None = None


def ruled(
    term: Term, level: str, name: str, fix: str | None = None, /, **fills: object
) -> FigureVerdict:
    if fix and term.words[:1].isupper():
        fix = capitalized(fix)
    return FigureVerdict(term, level, word(f"check.{name}", **fills), fix)


def is_small(question: Question, known: Known) -> bool:
    return Cell(known.value, question.crime.protected).is_small


def judge_counts(
    statement: Statement, meaning: Meaning, figures: Figures, setting: TextContext
) -> Iterator[FigureVerdict]:
    now, base = meaning
    if isinstance(now.place, Spot) and now.place.blocks and _hides_a_victim(now, figures, setting):
        yield from (ruled(term, PRIVACY, "block") for term in statement.claims)
        return
    if parts := _bounded_periods(statement, now.period, setting.subject.period):
        yield _judge_each(statement, [replace(now, period=each) for each in parts], figures)
    elif "number" in statement:
        yield _judge_number(statement, statement["number"], now, figures, setting)
    if "residents" in statement:
        yield _judge_residents(statement["residents"], now.place)
    if "nth" in statement:
        yield _judge_nth(statement["nth"], now, figures, setting)
    if base and "base_number" in statement:
        yield _judge_number(statement, statement["base_number"], base, figures, setting)
    is_a_run = "run" in statement or "all_along" in statement
    is_a_change = "size" in statement or ("way" in statement and not is_a_run)
    if base and is_a_change:
        yield from _judge_change(statement, now, base, figures)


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


def _hides_a_victim(question: Question, figures: Figures, setting: TextContext) -> bool:
    last = min(question.period.last, setting.day or question.period.last)
    counted = replace(question, period=Period(min(question.period.first, last), last))
    return question.crime.protected or bool(figures.get(counted, "protected").value)


def _judge_number(
    statement: Statement, term: Term, question: Question, figures: Figures, setting: TextContext
) -> FigureVerdict:
    said, known, counted = term.quantity, figures.get(question), described(question)
    is_vague = (said.hedge, said.value) == ("under", SMALLEST_PUBLISHED) and "per" not in statement
    may_be_small = not known.refused or said.value < SMALLEST_PUBLISHED
    if is_small(question, known) and may_be_small and not is_vague:
        return ruled(term, PRIVACY, "small", word("figure.small"))
    scale = _scale(statement, term, question, setting)
    if scale is None:
        return ruled(term, UNSUPPORTED if "per" in statement else UNCHECKED, "no_rate")
    if known.refused:
        return _judge_incomplete(term, question, known, scale, figures, setting)
    true = known.value * scale
    if statement["per"].has("per_people") and (said.value, said.step) == (1, 1):
        said = said._replace(step=0.3)  # "one for every 1,000" is no rounding of 0.6
    # So far under the total of several periods, it was probably meant of each.
    is_of_several = scale == 1 and question.period.days > 2 * setting.subject.period.days
    if said.is_a_floor and is_of_several and true > 2 * said.value and not setting.day:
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
    fix = _to_the_same_places(true, said)
    return ruled(term, CONTRADICTION, "rate", fix, counted=counted, n=known.value, true=fix)


def _scale(
    statement: Statement, term: Term, question: Question, setting: TextContext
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
    setting: TextContext,
) -> FigureVerdict:
    """Too low a number is wrong whatever is still to come, and "at least" may be right."""
    said, loaded, subject = term.quantity, known.value * scale, setting.subject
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
    term: Term, question: Question, figures: Figures, setting: TextContext
) -> FigureVerdict:
    """A report's place in the order, as in "the third robbery there this month"."""
    day, place, said = setting.day, question.place, term.quantity
    if day is None:
        return ruled(term, UNCHECKED, "unread")
    is_in_it = question.period.first <= day <= question.period.last
    is_in_it &= question.crime.counts(setting.tags) and place in (*setting.places, setting.block)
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


def _judge_change(
    statement: Statement, now: Question, base: Question, figures: Figures
) -> Iterator[FigureVerdict]:
    terms = [statement[part] for part in ("way", "size") if part in statement]
    later, earlier = figures.get(now), figures.get(base)
    if not are_alike(now.period, base.period) and "share" not in statement:
        yield ruled(terms[0], UNCHECKED, "unread")
    elif now.period != base.period and not same_system(now.period, base.period):
        yield ruled(terms[0], CONTRADICTION, "refused", why=word("refused.across_systems"))
    elif later.refused or earlier.refused:
        lacking, why = (now, later.refused) if later.refused else (base, earlier.refused)
        yield ruled(terms[0], UNSUPPORTED, "incomplete", counted=described(lacking), why=why)
    elif is_small(now, later) or is_small(base, earlier):
        # Beside "fewer than five", a figure of five or more shows the direction already.
        both = is_small(now, later) and is_small(base, earlier)
        if both or "size" in statement:
            yield ruled(terms[-1], PRIVACY, "small_change")
        elif statement["way"].named("way") == ["up" if later.value > earlier.value else "down"]:
            yield FigureVerdict(terms[0], SUPPORTED)
        else:
            yield ruled(terms[0], CONTRADICTION, "other_way")
    elif "rate" in statement and now.place != base.place:
        yield ruled(terms[0], UNCHECKED, "unread")
    else:
        pair = Comparison(
            "", Figure(now, later.value, True), Figure(base, earlier.value, True), None
        )
        if "way" in statement and "run" not in statement:
            yield _judge_way(statement, pair)
        if "size" in statement:
            yield _judge_size(statement, pair)


def _both(pair: Comparison) -> str:
    now, then = pair.now, pair.then
    same = replace(then.question, period=now.period) == now.question
    other = then.period.during if same else described(then.question)
    fills = {"now": f"{now.count:,}", "then": f"{then.count:,}", "other": other}
    return word("check.both", counted=described(now.question), **fills)


def _judge_way(statement: Statement, pair: Comparison) -> FigureVerdict:
    term, change = statement["way"], pair.now.count - pair.then.count
    [way], both = term.named("way"), _both(pair)
    percent = abs(100 * change / max(pair.then.count, 1))
    over_time = pair.now.period != pair.then.period
    if way == "flat":
        if percent > _NOT_FLAT and abs(change) > 2:
            return ruled(term, CONTRADICTION, "plain", both=both)
        is_flat = percent <= _FLAT or abs(change) <= 1
        return (
            FigureVerdict(term, SUPPORTED)
            if is_flat
            else ruled(term, UNSUPPORTED, "plain", both=both)
        )
    if way != ("up" if change > 0 else "down" if change < 0 else "same"):
        opposite = f"opposite.{term.words.lower()}"
        fix = word(opposite) if change and has_word(opposite) else None
        return ruled(term, CONTRADICTION, "plain", fix, both=both)
    if "strong" in statement and over_time and not pair.beyond_chance:
        return ruled(statement["strong"], UNSUPPORTED, "chance", both=both)
    if "slight" in statement and percent > _NOT_SLIGHT and pair.beyond_chance:
        return ruled(statement["slight"], UNSUPPORTED, "plain", both=both)
    return FigureVerdict(term, SUPPORTED)


def _judge_size(statement: Statement, pair: Comparison) -> FigureVerdict:
    term, now, then, both = statement["size"], pair.now.count, pair.then.count, _both(pair)
    said = term.quantity
    if term.has("number"):
        scale = 1 if "per" not in statement else None
        if scale is None:
            return ruled(term, UNCHECKED, "unread")
        true, fix = float(abs(now - then)), number_word(abs(now - then))
    elif not then:
        return ruled(term, CONTRADICTION, "plain", both=both)
    else:
        share = 100 * now / then
        true = (
            now / then if term.has("times") else share if "share" in statement else abs(share - 100)
        )
        if "way" not in statement and term.has("percent") and said.allows(share):
            true = share  # "half what it was"
        fix = _to_the_same_places(true, said) + said.suffix
    if not said.allows(true):
        # No other words fit where a verb such as "doubled" stood.
        if term.has("percent") and then < SMALLEST_BASE:  # the right percentage would mislead too
            return ruled(term, CONTRADICTION, "small_base", both=both, least=SMALLEST_BASE)
        fits = not term.has("times", "share") or term.words.endswith("times")
        return ruled(term, CONTRADICTION, "size", fix if fits else None, both=both, true=fix)
    if term.has("percent") and then < SMALLEST_BASE:
        return ruled(term, UNSUPPORTED, "small_base", both=both, least=SMALLEST_BASE)
    return FigureVerdict(term, SUPPORTED)


def _to_the_same_places(true: float, said: Quantity) -> str:
    places = 2 if said.step < 0.05 else 1 if said.step < 1 or true < 1 else 0
    return f"{true + 1e-9:,.{places}f}"
