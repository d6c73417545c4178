"""Whether a statement claims a rank, a record or a streak, and so which judge it goes to."""

from collections.abc import Iterator

from desk.counts.checking.meaning import is_over_time
from desk.counts.checking.over_time import judge_record, judge_streak
from desk.counts.checking.ranks import OF_A_STANDING, judge_rank
from desk.counts.checking.verdict import FigureVerdict, is_small, ruled
from desk.counts.figures import Question
from desk.counts.known import Figures, described
from desk.counts.places import CITY
from desk.english.of_counts.statement import Statement
from desk.policy.approval import PRIVACY, UNCHECKED, UNSUPPORTED


def judge_standing(
    statement: Statement, now: Question, before: Question, figures: Figures
) -> Iterator[FigureVerdict]:
    terms = [statement[part] for part in (*OF_A_STANDING, "run", "all_along") if part in statement]
    if not terms:
        return
    known = figures.get(now)
    if known.refused:
        yield ruled(terms[0], UNSUPPORTED, "incomplete", counted=described(now), why=known.refused)
    elif is_small(now, known):
        yield ruled(terms[0], PRIVACY, "small_change")
    elif "run" in statement or "all_along" in statement:
        yield judge_streak(statement, now, figures)
    elif "top" in statement and _is_of_a_change(statement):
        yield ruled(terms[0], UNCHECKED, "unread")
    elif "top" in statement and is_over_time(statement):
        yield judge_record(statement, now, before, figures)
    elif (
        "rate" in statement
        or now.place == CITY
        or is_over_time(statement)
        or statement["top"].has("over_time")
    ):
        yield ruled(terms[0], UNCHECKED, "unread")
    else:
        yield from judge_rank(statement, now, before, figures)


def _is_of_a_change(statement: Statement) -> bool:
    """As "the biggest jump", which would need every period's change."""
    return 0 < statement["way"].start - statement["top"].end < 12 and not statement["way"].has(
        "mark.base"
    )
