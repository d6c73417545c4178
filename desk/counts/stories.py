"""Stories from counts: what each kind is about, and its words and charts."""

from datetime import date
from itertools import cycle
from typing import NamedTuple

from desk.charts.plain import Chart, Outlines, Ranking, Series, ShadedMap
from desk.counts.crimes import ALL, crimes
from desk.counts.figures import Question
from desk.counts.leads import Lead
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.sentences import written
from desk.counts.snapshot import Drawn, FromLead, Snapshot, StoryKind, Subject
from desk.counts.tags import HATE
from desk.counts.words import word
from desk.drafting.style import Style
from desk.errors import DeskError

_LINES_IN_A_PARAGRAPH = ("first_line", "second_line", "third_line")


class Exhibits(NamedTuple):
    """What is published with a story. Each chart has its `alt_text()` and its `table()`."""

    charts: list[Chart]
    method: str  # "How we did it"


def trend(question: Question) -> Subject:
    return _subject(StoryKind.TREND, question)


def brief(place: Place, period: Period) -> Subject:
    if place == CITY:
        raise DeskError(word("refused.brief"))
    return _subject(StoryKind.BRIEF, Question(crimes()[ALL], period, place))


def crime_book(day: date, place: Place = CITY) -> Subject:
    """For the month that holds the day."""
    return _subject(StoryKind.CRIME_BOOK, Question(crimes()[ALL], Period.month_of(day), place))


def hate_week(day: date, place: Place = CITY) -> Subject:
    """For the week, from Monday, that holds the day."""
    return _subject(StoryKind.HATE_WEEK, Question(crimes()[HATE], Period.week_of(day), place))


def from_lead(lead: Lead) -> Subject:
    blocks = tuple(sorted({each.block for each in lead.reports})) if lead.blocks else ()
    within = tuple(sorted({each.division for each in lead.reports})) if blocks else lead.within
    saved = FromLead(lead.kind, lead.baseline_weeks, len(lead.weeks), within, blocks, lead.blocks)
    return _subject(StoryKind.TREND, Question(lead.crime, lead.period, lead.place), saved)


def _subject(kind: StoryKind, question: Question, lead: FromLead | None = None) -> Subject:
    place, period = question.place, question.period
    where = place.level, place.name
    return Subject(kind, question.crime.key, *where, period.first, period.last, lead)


def story_text(subject: Subject, snapshot: Snapshot, style: Style) -> str:
    """Its opening, a line for each further count, and its closing, in paragraphs."""
    division = written("division", snapshot.slots, style)
    if subject.lead:
        still_holds = snapshot.slots.get("lead") == subject.lead.kind
        news = written(subject.lead.kind if still_holds else "spike", snapshot.slots, style)
        return "\n\n".join(filter(None, [news, division]))
    lines = [
        written("story_line", slots | {line: "yes"}, style)
        for slots, line in zip(snapshot.lines, cycle(_LINES_IN_A_PARAGRAPH))
    ]
    most = len(_LINES_IN_A_PARAGRAPH)
    listed = [" ".join(lines[start : start + most]) for start in range(0, len(lines), most)]
    opening, closing = (written(name, snapshot.slots, style) for name in (subject.kind, "details"))
    return "\n\n".join(filter(None, [opening, division, *listed, closing]))


def story_headline(subject: Subject, snapshot: Snapshot, style: Style) -> str:
    name = "lead" if subject.lead else subject.kind
    return written(f"{name}_headline", snapshot.slots, style).removesuffix(".")


def exhibits_of(snapshot: Snapshot, outlines: Outlines, style: Style) -> Exhibits:
    """A map is left out where there are no boundaries to draw it on."""
    drawable = [each for each in snapshot.charts if each.shape != "map" or outlines]
    definitions = (slots.get("definition") for slots in (snapshot.slots, *snapshot.lines))
    defined = {"definition": " ".join(dict.fromkeys(filter(None, definitions)))}
    method = written("method", snapshot.slots | defined, style)
    return Exhibits([_chart(each, outlines) for each in drawable], method)


def _chart(drawn: Drawn, outlines: Outlines) -> Chart:
    title, marks, subtitle, name = drawn.title, drawn.marks, drawn.subtitle, drawn.label_name
    source = word("chart.source")
    if drawn.shape == "series":
        return Series(title, marks, drawn.usual, subtitle=subtitle, source=source, label_name=name)
    if drawn.shape == "map":
        return ShadedMap(title, marks, outlines, subtitle=subtitle, source=source, label_name=name)
    return Ranking(title, marks, subtitle=subtitle, source=source, label_name=name)
