"""What the figures make of a streak or a record."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import chain, takewhile

from desk.claims.finding import SUPPORTED
from desk.counts.checking.verdict import FigureVerdict, is_small, ruled
from desk.counts.completeness import same_system
from desk.counts.figures import Question
from desk.counts.known import Figures, described
from desk.counts.period_words import DAYS_IN, are_alike, periods_of
from desk.counts.periods import DAY, Period
from desk.counts.phrases import ordinal
from desk.counts.snapshot import Known
from desk.english.grammar import number_word
from desk.english.of_counts.statement import Statement
from desk.english.of_counts.terms import Term
from desk.policy.approval import CONTRADICTION, PRIVACY, UNCHECKED, UNSUPPORTED

_FURTHEST_BACK = 800  # periods
_ADJECTIVES = {"annual": "year", "yearly": "year", "weekly": "week", "monthly": "month"}
Earlier = list[tuple[Period, int]]  # newest first


def _earlier(now: Question, figures: Figures, steps: int = 1) -> Iterator[tuple[Period, int]]:
    """The like periods before it, for as long as they are complete and comparable."""
    for back in range(steps, _FURTHEST_BACK, steps):
        period = now.period.stepped(-back)
        known = figures.peek(replace(now, period=period))
        if known.refused or not same_system(period, now.period):
            return
        yield period, known.value


def _has_its_unit(statement: Statement, period: Period) -> bool:
    """False for "the worst week" in a story about a month."""
    said = statement["among"].words.lower().split(" ")[-1].removesuffix("s")
    if statement["run"].has("when"):
        said = statement["run"].when.unit
    days = DAYS_IN.get(_ADJECTIVES.get(said, said.removesuffix("ly")))
    return not days or abs(days - period.days) < 4


def _length_said(statement: Statement, period: Period) -> float:
    """Of a streak, as "the third in a row" or "every month since May". 0 if that is not clear."""
    if "run" in statement:
        term = statement["run"]
        return term.when.length if term.has("when") else term.quantity.value
    starts = periods_of(statement["since"].when, period, True) if "since" in statement else []
    is_like = bool(starts) and are_alike(starts[0], period) and starts[0] < period
    return round((period.first - starts[0].first).days / period.days) if is_like else 0


def judge_streak(statement: Statement, now: Question, figures: Figures) -> FigureVerdict:
    term, way = statement.parts.get("run", statement["all_along"]), statement["way"]
    bound = statement["number"]
    if bound.has("number") and bound.quantity.is_a_bound and "way" not in statement:
        return _judge_run_within(statement, term, now, figures)
    is_plain = way.has("way.up", "way.down") and not way.has("mark.base")
    is_plain &= not statement.parts.keys() & {"average", "top"}
    if not is_plain or not _has_its_unit(statement, now.period):
        return ruled(term, UNCHECKED, "unread")
    if "base_when" in statement and statement["base_when"].when.unit == "year" != now.period.unit:
        return ruled(term, UNCHECKED, "unread")
    said = _length_said(statement, now.period)
    if not said:
        return ruled(term, UNCHECKED, "unread")
    sign = 1 if way.has("way.up") else -1
    later, length, has_start = figures.get(now).value, 0, False
    for period, count in _earlier(now, figures):
        if is_small(now, figures.get(replace(now, period=period))):
            return ruled(term, PRIVACY, "small_change")
        if has_start := (later - count) * sign <= 0:
            break
        later, length = count, length + 1
    if said > length and not has_start:
        return ruled(term, UNSUPPORTED, "no_history", counted=described(now))
    if said == length or ("run" not in statement and said < length):
        return FigureVerdict(term, SUPPORTED)
    fix = ordinal(length) if term.has("ordinal") else number_word(length)
    fills = {"counted": described(now), "n": number_word(length), "unit": now.period.unit}
    name = f"{'streak' if length else 'no_streak'}_{way.named('way')[0]}"
    return ruled(
        term,
        CONTRADICTION,
        name,
        fix if length > 1 and term.has("ordinal", "number") else None,
        **fills,
    )


def _judge_run_within(
    statement: Statement, term: Term, now: Question, figures: Figures
) -> FigureVerdict:
    """As "three straight months above 100"."""
    bound, said = statement["number"], _length_said(statement, now.period)
    is_plain = not statement.parts.keys() & {"average", "top", "rate", "per"}
    if not (said and is_plain and _has_its_unit(statement, now.period)):
        return ruled(term, UNCHECKED, "unread")
    length = 0
    for period, count in chain([(now.period, figures.get(now).value)], _earlier(now, figures)):
        question = replace(now, period=period)
        if is_small(now, figures.get(question)):
            return ruled(term, PRIVACY, "small_change")
        if not bound.quantity.allows(count):
            if length == said:
                break
            return ruled(term, CONTRADICTION, "count", counted=described(question), true=count)
        length += 1
        if length > said and term.has("ordinal"):  # the run began earlier
            return ruled(term, CONTRADICTION, "count", counted=described(question), true=count)
        if length > said:
            break
    if length < said:
        return ruled(term, UNSUPPORTED, "no_history", counted=described(now))
    return FigureVerdict(term, SUPPORTED)


def judge_record(
    statement: Statement, now: Question, before: Question, figures: Figures
) -> FigureVerdict:
    term, own = statement["top"], figures.get(now).value
    if not _has_its_unit(statement, now.period):
        return ruled(term, UNCHECKED, "unread")
    sign = 1 if term.has("top.high") else -1
    steps = 12 // now.period.months if "yearly" in statement and 0 < now.period.months < 12 else 1
    earlier = list(_earlier(now, figures, steps))
    if not earlier:
        return ruled(term, UNSUPPORTED, "no_history", counted=described(now))
    rivals = [(period, count) for period, count in earlier if (count - own) * sign >= 0]
    if rivals:
        figures.get(replace(now, period=rivals[0][0]))
    if "scope" in statement and not statement.parts.keys() & {"since", "span"}:
        return _judge_within(statement, now, before, figures, earlier)
    since = periods_of(statement["since"].when, now.period, True) if "since" in statement else []
    if "since" in statement and not since:
        return ruled(term, UNCHECKED, "unread")
    reach = _reach(statement, since, now, earlier[-1][0])
    beaten = [(period, count) for period, count in rivals if period.first > reach]
    if "ordinal" in statement:
        return _judge_order(statement, now, own, beaten)
    if beaten:
        return _beaten_by(statement, now, own, beaten)
    if not rivals:
        return _judge_unrivaled(statement, now, since, reach, earlier[-1][0])
    is_a_bound = statement["loaded"].has("mark.since") or "since" not in statement
    if is_a_bound or any(each.overlaps(rivals[0][0]) for each in since):
        return FigureVerdict(term, SUPPORTED)
    return _beaten_by(statement, now, own, rivals)


def _reach(statement: Statement, since: list[Period], now: Question, first: Period) -> date:
    """No period that starts after this day may equal the record."""
    if since:
        is_a_bound = statement["loaded"].has("mark.since")
        return since[0].first - DAY if is_a_bound else since[0].last
    if "span" not in statement:
        return first.first - DAY
    span = statement["span"].when
    days = DAYS_IN.get(span.unit, now.period.days) * span.length
    slack = {"over": 0.0, "just_over": 0.0, "least": 0.0}.get(span.hedge, 0.2 if span.hedge else 0)
    # A month either way: "in a year" is said of eleven months before, and of twelve.
    allowed = max(days * slack, 1.1 * now.period.days * (span.hedge == "" and span.unit == "year"))
    return now.period.first - round(min(days - allowed, 36500) - 3) * DAY


def _beaten_by(statement: Statement, now: Question, own: int, rivals: Earlier) -> FigureVerdict:
    higher = [each for each in rivals if each[1] != own]
    period, count = rivals[0]
    if not higher and "tied" in statement:
        return FigureVerdict(statement["top"], SUPPORTED)
    term = statement["since"] if "since" in statement else statement["top"]
    fix = str(period) if "since" in statement else None
    if is_small(now, Known(count)):
        return ruled(term, PRIVACY, "small_change")
    level = CONTRADICTION if higher or "alone" in statement else UNSUPPORTED
    fills = {"counted": described(now), "own": f"{own:,}", "period": period, "n": f"{count:,}"}
    name = "last_as_high" if statement["top"].has("top.high") else "last_as_low"
    return ruled(term, level, name, fix, **fills)


def _judge_unrivaled(
    statement: Statement, now: Question, since: list[Period], reach: date, first: Period
) -> FigureVerdict:
    """No loaded period equals it, so the claim must not reach past them, nor name a rival."""
    term = statement["top"]
    if "loaded" in statement and not since:
        return FigureVerdict(term, SUPPORTED)
    if ("ever" in statement and not since) or reach < first.stepped(
        -12 if "yearly" in statement else -1
    ).first:
        return ruled(term, UNSUPPORTED, "goes_back", first=first)
    if since and since[0].first > first.first and not statement["loaded"].has("mark.since"):
        return ruled(
            statement["since"], CONTRADICTION, "unrivaled", counted=described(now), first=first
        )
    return FigureVerdict(term, SUPPORTED)


def _judge_within(
    statement: Statement, now: Question, before: Question, figures: Figures, earlier: Earlier
) -> FigureVerdict:
    """As "the highest of 2023". The year is taken as far as the story's period, and no further."""
    scopes = periods_of(statement["scope"].when, now.period)
    if not scopes or not scopes[0].overlaps(now.period):
        return ruled(statement["top"], UNCHECKED, "unread")
    own, sign = figures.get(now).value, 1 if statement["top"].has("top.high") else -1
    inside = list(takewhile(lambda each: each[0].first >= scopes[0].first, earlier))
    if len(inside) == len(earlier) and earlier[-1][0].stepped(-1).first >= scopes[0].first:
        return ruled(statement["top"], UNSUPPORTED, "goes_back", first=earlier[-1][0])
    rivals = [each for each in inside if (each[1] - own) * sign >= 0]
    if "ordinal" in statement:
        return _judge_order(statement, now, own, rivals)
    if rivals:
        return _beaten_by(statement, now, own, rivals)
    later = (now.period.stepped(n) for n in range(1, 54))
    for period in takewhile(lambda each: each.last <= scopes[0].last, later):
        known = figures.peek(replace(now, period=period))
        if not known.refused and (known.value - own) * sign > 0:
            if now.period < before.period < period:
                break  # a story does not speak for the months after its own
            has_passed = period.last <= before.period.last
            return ruled(
                statement["top"],
                CONTRADICTION if has_passed else UNSUPPORTED,
                "later",
                period=period,
            )
    return FigureVerdict(statement["top"], SUPPORTED)


def _judge_order(statement: Statement, now: Question, own: int, rivals: Earlier) -> FigureVerdict:
    term, place = statement["ordinal"], 1 + sum(count != own for _, count in rivals)
    if term.quantity.value == place:
        return FigureVerdict(term, SUPPORTED)
    return ruled(
        term, CONTRADICTION, "order", ordinal(place), counted=described(now), n=ordinal(place)
    )
