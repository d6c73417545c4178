"""A count's figures as the rows of a list. Each row that has a figure can open its reports."""

from collections.abc import Iterator
from typing import NamedTuple

from desk.counts.figures import Comparison, Count, Figure, Question
from desk.counts.phrases import decimal_text, ordinal, percent_text
from desk.counts.words import word
from desk.formats.text import capitalized


class FigureRow(NamedTuple):
    name: str
    value: str
    note: str = ""
    question: Question | None = None


def rows_of(count: Count) -> list[FigureRow]:
    if count.refused:
        note = word("listing.loaded")
        return [_row(count.figure, note)]
    rows = [_row(count.figure), *(row for each in count.comparisons for row in _compared(each))]
    return [*rows, *_standing(count)]


def refusals_of(count: Count) -> list[str]:
    """What cannot be said, and the file that would allow it."""
    if count.refused:
        return [count.refused]
    found = [each.refused for each in count.comparisons] + [count.ranks.refused]
    return list(dict.fromkeys(filter(None, found)))


def _row(figure: Figure, note: str = "") -> FigureRow:
    value = word("figure.small") if figure.is_small else f"{figure.count:,}"
    return FigureRow(capitalized(str(figure.period)), value, note, figure.question)


def _compared(comparison: Comparison) -> Iterator[FigureRow]:
    if comparison.refused:
        yield FigureRow(capitalized(str(comparison.then.period)), "", word("listing.not_compared"))
        return
    if comparison.kind == "year_to_date":
        yield _row(comparison.now)
    change, note = comparison.change, ""
    if change == 0:
        note = word("figure.unchanged")
    elif change:
        size = percent_text(comparison.percent) if comparison.percent else f"{abs(change):,}"
        way = word("figure.up" if change > 0 else "figure.down")
        name = "listing.change" if comparison.beyond_chance else "listing.chance"
        note = word(name, way=way, size=size)
    yield _row(comparison.then, note)


def _standing(count: Count) -> Iterator[FigureRow]:
    question, ranks = count.figure.question, count.ranks
    if (own := ranks.of(question.place)) and not own.hidden:
        name = "listing.tied" if own.tied else "listing.among"
        among = word(name, total=len(ranks.standings), level=ranks.level)
        yield FigureRow(word("listing.rank"), ordinal(own.rank), among, question)
    if count.rate:
        yield FigureRow(word("listing.rate"), decimal_text(count.rate), "", question)
    if record := count.record:
        since = record.since
        name = word("listing.since" if since else "listing.back_to", kind=record.kind)
        when = since.period if since else record.back_to
        row = _row(since or count.figure)
        yield FigureRow(capitalized(name), row.value, str(when), row.question)
    if streak := count.streak:
        name = word("listing.streak", kind=word(f"figure.{streak.kind}"))
        yield FigureRow(capitalized(name), str(streak.length), "", question)
