"""Counts and leads as charts and tables. A count that may not be published is in none of them."""

from dataclasses import replace

from desk.charts.plain import Chart, DataTable, Mark, Outlines, Ranking, Series, ShadedMap
from desk.counts.archive import Archive
from desk.counts.counting import Counting
from desk.counts.figures import Count, Figure, Question, RankedPlace, Ranks
from desk.counts.leads import Lead
from desk.counts.periods import Period
from desk.counts.phrases import place_text
from desk.counts.places import Place
from desk.counts.sentences import lead_place
from desk.counts.small import Cell
from desk.counts.words import word
from desk.errors import DeskError
from desk.formats.sheets import SheetCell
from desk.formats.text import capitalized

_WEEKS_CHARTED = 27
_PLACES_CHARTED = 10


def chart_of(kind: str, archive: Archive, count: Count) -> Chart:
    """The count's "series", its "ranks" or its "map"."""
    question, ranks = count.figure.question, count.ranks
    if kind == "series":
        return series_chart(count)
    if kind == "map" and ranks.level != "neighborhood":
        ranks = Counting(archive, question).ranks("neighborhood")
    if ranks.refused:
        raise DeskError(ranks.refused)
    if kind == "ranks":
        return ranking_chart(ranks, question)
    if outlines := archive.outlines():
        return map_chart(ranks, question, outlines)
    raise DeskError(word("refused.no_map"))


def counts_shown(chart: Chart, count: Count) -> dict[Question, int]:
    """The exact counts that a reader gets from one of `chart_of`'s charts."""
    if isinstance(chart, Series):
        shown = (each for each in count.series if each.complete and not each.is_small)
        return {each.question: each.count for each in shown}
    assert isinstance(chart, Ranking | ShadedMap)
    level = "neighborhood" if isinstance(chart, ShadedMap) else count.ranks.level
    return {
        replace(count.figure.question, place=Place(level, mark.label)): int(mark.value)
        for mark in chart.marks
        if mark.value is not None
    }


def series_chart(count: Count) -> Series:
    """Its marks are the figures of `count.series`, in order."""
    question = count.figure.question
    crimes, place = capitalized(question.crime.many), f"in {place_text(question.place)}"
    return Series(
        word("chart.series", crimes=crimes, place=place),
        [_mark(each, each.period.label, each == count.figure) for each in count.series],
        subtitle=word(
            "chart.each" if count.figure.complete else "chart.partial", unit=question.period.unit
        ),
        source=word("chart.source"),
        label_name=capitalized(question.period.unit),
    )


def series_table(count: Count) -> DataTable:
    rows: list[list[SheetCell]] = [
        [
            str(each.period.first),
            str(each.period.last),
            word("figure.small") if each.is_small else each.count,
            "yes" if each.complete else "no",
        ]
        for each in count.series
    ]
    return ["from", "to", "count", "complete"], rows


def ranking_chart(ranks: Ranks, question: Question) -> Ranking:
    """Its marks are the first standings, in order, with all that tie for the last place shown."""
    shown = [each for each in ranks.standings if not each.hidden and each.reports]
    top = [each for each in shown if each.rank <= _PLACES_CHARTED][: 2 * _PLACES_CHARTED]
    return Ranking(
        word("chart.by_place", crimes=capitalized(question.crime.many), level=ranks.level),
        [_standing(ranks, each, question) for each in top],
        subtitle=capitalized(str(question.period)),
        source=word("chart.source"),
        label_name=capitalized(ranks.level),
    )


def map_chart(ranks: Ranks, question: Question, outlines: Outlines) -> ShadedMap:
    """Its marks are the standings, in order."""
    return ShadedMap(
        word("chart.by_place", crimes=capitalized(question.crime.many), level=ranks.level),
        [_standing(ranks, each, question) for each in ranks.standings],
        outlines,
        subtitle=capitalized(str(question.period)),
        source=word("chart.source"),
        label_name=capitalized(ranks.level),
    )


def lead_chart(lead: Lead) -> Series:
    weeks, last, own = lead.weeks[-_WEEKS_CHARTED:], Period.week_of(lead.period.last), lead.period
    marks = []
    for back, count in enumerate(weeks, 1 - len(weeks)):
        week = last.stepped(back)
        # A streak's sentence gives its total, so all of its weeks go if one must.
        least = min(weeks[-own.days // 7 :]) if week.overlaps(own) else count
        note = "figure.small" if own.days == 7 or not week.overlaps(own) else "figure.withheld"
        value = None if Cell(least, lead.crime.protected).is_small else count
        marks.append(Mark(week.label, value, word(note), highlighted=week.overlaps(own)))
    return Series(
        word("chart.series", crimes=capitalized(lead.crime.many), place=lead_place(lead)),
        marks,
        usual=None if lead.crime.protected else lead.expected / (own.days // 7),
        subtitle=word("chart.each", unit="week"),
        source=word("chart.source"),
        label_name="Week",
    )


def weeks_shown(chart: Series, question: Question) -> dict[Question, int]:
    """The exact counts that a reader gets from the chart of a lead on this question."""
    last = Period.week_of(question.period.last)
    return {
        replace(question, period=last.stepped(-back)): int(mark.value)
        for back, mark in enumerate(reversed(chart.marks))
        if mark.value is not None
    }


def _mark(figure: Figure, label: str, highlighted: bool) -> Mark:
    if figure.is_small:
        return Mark(label, None, word("figure.small"), figure.complete, highlighted)
    return Mark(label, figure.count, "", figure.complete, highlighted)


def _standing(ranks: Ranks, standing: RankedPlace, question: Question) -> Mark:
    figure, own = ranks.figure(standing), standing == ranks.of(question.place)
    if standing.hidden and not figure.is_small:
        return Mark(standing.name, None, word("figure.withheld"), highlighted=own)
    return _mark(figure, standing.name, own)
