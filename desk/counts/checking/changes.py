"""What the figures make of a change: its direction and its size."""

from collections.abc import Iterator
from dataclasses import replace

from desk.claims.finding import SUPPORTED
from desk.counts.checking.verdict import FigureVerdict, is_small, ruled
from desk.counts.completeness import same_system
from desk.counts.figures import SMALLEST_BASE, Comparison, Figure, Question
from desk.counts.known import Figures, described
from desk.counts.period_words import are_alike
from desk.counts.words import has_word, word
from desk.english.grammar import number_word
from desk.english.of_counts.quantities import Quantity
from desk.english.of_counts.statement import Statement
from desk.policy.approval import CONTRADICTION, PRIVACY, UNCHECKED, UNSUPPORTED

_FLAT, _NOT_FLAT, _NOT_SLIGHT = 5, 15, 25  # percent


def judge_change(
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
        if "per" in statement:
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
        fix = to_the_same_places(true, said) + said.suffix
    if not said.allows(true):
        # No other words fit where a verb such as "doubled" stood.
        if term.has("percent") and then < SMALLEST_BASE:  # the right percentage would mislead too
            return ruled(term, CONTRADICTION, "small_base", both=both, least=SMALLEST_BASE)
        fits = not term.has("times", "share") or term.words.endswith("times")
        return ruled(term, CONTRADICTION, "size", fix if fits else None, both=both, true=fix)
    if term.has("percent") and then < SMALLEST_BASE:
        return ruled(term, UNSUPPORTED, "small_base", both=both, least=SMALLEST_BASE)
    return FigureVerdict(term, SUPPORTED)


def to_the_same_places(true: float, said: Quantity) -> str:
    places = 2 if said.step < 0.05 else 1 if said.step < 1 or true < 1 else 0
    return f"{true + 1e-9:,.{places}f}"
