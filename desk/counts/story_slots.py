"""Counting all that a story tells. A count that may not be published reaches no slot or chart."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from desk.charts.plain import Mark, Ranking, Series, ShadedMap
from desk.counts import charts
from desk.counts.counting import Counting, as_of, count
from desk.counts.crimes import Crime, crimes
from desk.counts.figures import Count, Question
from desk.counts.known import ArchiveFigures, Spot, key_of, whole_of
from desk.counts.leads import Lead
from desk.counts.periods import DAY, Period
from desk.counts.phrases import place_text
from desk.counts.places import Place, main_neighborhoods
from desk.counts.sentences import SlotValues, lead_slots, slots_of
from desk.counts.small import SMALLEST_PUBLISHED, Cell
from desk.counts.snapshot import Drawn, FromLead, Snapshot, StoryKind, Subject
from desk.counts.words import word
from desk.english.grammar import number_word
from desk.errors import DeskError
from desk.formats.text import capitalized, join
from desk.records.places import in_a_sentence

_KINDS_IN_A_BRIEF, _LINES_IN_A_BRIEF, _BIASES_NAMED = 6, 3, 3
_VIOLENT = ("homicide", "robbery", "aggravated_assault")
_OTHER_LINES = ("burglary", "vehicle_burglary", "vehicle_theft", "shooting", "hate")
# A line gets no figure but those that were weighed against the total's.
_NOT_IN_A_LINE = ("so_far", "year_to_date", "top_", "rank", "record", "streak", "rate")


def question_of(subject: Subject) -> Question:
    if subject.crime not in crimes():
        raise DeskError(f"“{subject.crime}” is not a crime that can be counted.")
    lead, place = subject.lead, Place(subject.level, subject.place)
    if lead and (lead.within or lead.blocks):
        place = Spot(subject.level, subject.place, lead.within, lead.blocks)
    return Question(crimes()[subject.crime], Period.asked(subject.first, subject.last), place)


@dataclass
class _Gathering:
    """A `Snapshot` in the making."""

    slots: SlotValues = field(default_factory=dict)
    lines: list[SlotValues] = field(default_factory=list)
    charts: list[Drawn] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)

    def rest_on(self, *questions: Question) -> None:
        self.keys += map(key_of, questions)

    def compared(self, found: Count, kinds: Sequence[str]) -> None:
        self.rest_on(found.figure.question)
        for each in found.comparisons:
            if each.kind in kinds and not each.refused:
                self.rest_on(each.now.question, each.then.question)

    def draw(self, chart: Series | Ranking | ShadedMap) -> None:
        names = chart.title, chart.subtitle, chart.label_name, tuple(chart.marks)
        if isinstance(chart, Series):
            self.charts.append(Drawn("series", *names, chart.usual))
        else:
            self.charts.append(Drawn("ranks" if isinstance(chart, Ranking) else "map", *names))


def snapshot_of(counted: ArchiveFigures, subject: Subject) -> Snapshot:
    """Refuses, naming the file that would allow it, unless the archive can stand behind it."""
    question, gathered = question_of(subject), _Gathering()
    if subject.lead:
        _gather_lead(counted, question, subject.lead, gathered)
    else:
        found = count(counted.archive, question)
        if found.refused:
            raise DeskError(found.refused)
        _gather_count(found, gathered)
        _GATHERERS[subject.kind](counted, found, gathered)
    slots = gathered.slots | _for_headlines(question, gathered.slots)
    if subject.level == "division" and not (subject.lead and subject.lead.blocks):
        slots["covers"] = join([in_a_sentence(name) for name in main_neighborhoods(subject.place)])
    keys = tuple(dict.fromkeys(gathered.keys))
    dated = as_of(counted.archive, question.period)
    return Snapshot(slots, tuple(gathered.lines), tuple(gathered.charts), keys, dated)


def _for_headlines(question: Question, slots: SlotValues) -> SlotValues:
    place, change = question.place, slots.get("previous_change", "")
    short = {"city": word("story.city"), "division": word("story.division", name=place.name)}
    return {
        "place_name": short.get(place.level, place_text(place)),
        "change": change.strip() if change != word("figure.unchanged") else "",
    }


def _gather_count(found: Count, gathered: _Gathering) -> None:
    question = found.figure.question
    gathered.slots = slots_of(found)
    gathered.compared(found, ("previous", "year_before", "year_to_date"))
    if "rank" in gathered.slots:
        gathered.keys += [key_of(question, what) for what in ("rank", "sharing", "ranked")]
    if found.record and found.record.since:
        gathered.rest_on(found.record.since.question)
    gathered.draw(charts.series_chart(found))
    gathered.rest_on(*(each.question for each in found.series))


def _gather_places(counted: ArchiveFigures, found: Count, gathered: _Gathering) -> None:
    """The places with the most, for a story that names them or gives its own place's rank."""
    ranks, question = found.ranks, found.figure.question
    if not gathered.slots.keys() & {"rank", "top_places"}:
        return
    chart = charts.ranking_chart(ranks, question)
    gathered.draw(chart)
    for mark in chart.marks:
        place = replace(question, place=Place(ranks.level, mark.label))
        gathered.keys += [key_of(place), key_of(place, "rank")]


def _gather_brief(counted: ArchiveFigures, found: Count, gathered: _Gathering) -> None:
    question = found.figure.question
    kinds = [crime for crime in crimes().values() if crime.is_kind and not crime.protected]
    commonest = _commonest(counted, question, [each for each in kinds if each.gives_leads])
    if listed := _beside(counted, question, commonest[:_KINDS_IN_A_BRIEF]):
        asked = [replace(question, crime=crime) for crime in listed]
        marks = [Mark(capitalized(q.crime.many), counted.figure(q).value) for q in asked]
        title = word("story.by_crime", place=place_text(question.place))
        period = capitalized(str(question.period))
        gathered.draw(Ranking(title, marks, subtitle=period, label_name="Crime"))
        gathered.rest_on(*asked)
        _add_lines(counted, question, listed[:_LINES_IN_A_BRIEF], gathered)


def _gather_book(counted: ArchiveFigures, found: Count, gathered: _Gathering) -> None:
    question, named = found.figure.question, crimes()
    listed = _beside(counted, question, [named["property"], named["violent"]])[::-1]
    if named["violent"] in listed:
        violent = replace(question, crime=named["violent"])
        listed += _beside(counted, violent, [named[key] for key in _VIOLENT])
    if named["property"] in listed:
        listed += [named[key] for key in _OTHER_LINES]
    _add_lines(counted, question, listed, gathered)
    _gather_places(counted, found, gathered)
    if found.ranks.level == "neighborhood" and "top_places" in gathered.slots:
        gathered.draw(charts.map_chart(found.ranks, question, {}))
        gathered.rest_on(*(found.ranks.figure(each).question for each in found.ranks.standings))


def _gather_hate(counted: ArchiveFigures, found: Count, gathered: _Gathering) -> None:
    question, counts = found.figure.question, []
    biases = [crime for crime in crimes().values() if crime.is_bias]
    for crime in _commonest(counted, question, biases)[:_BIASES_NAMED]:
        asked = replace(question, crime=crime)
        number = counted.figure(asked).value
        counts.append(f"{number_word(number)} {crime.one if number == 1 else crime.many}")
        gathered.rest_on(asked)
    gathered.slots["biases"] = join(counts)
    # Among so few reports, the top place has one or two, which is no news.
    for name in ("top_places", "top_tied", "top_count", "rate"):
        gathered.slots.pop(name, None)


_GATHERERS = {
    StoryKind.TREND: _gather_places,
    StoryKind.BRIEF: _gather_brief,
    StoryKind.CRIME_BOOK: _gather_book,
    StoryKind.HATE_WEEK: _gather_hate,
}


def _commonest(counted: ArchiveFigures, question: Question, among: Sequence[Crime]) -> list[Crime]:
    known = {crime: counted.figure(replace(question, crime=crime)) for crime in among}
    whole = [crime for crime, figure in known.items() if figure.value and not figure.refused]
    return sorted(whole, key=lambda crime: -known[crime].value)


def _beside(counted: ArchiveFigures, total: Question, parts: Sequence[Crime]) -> list[Crime]:
    """As many of the parts, from the first on, as can be printed beside their total.

    The total less its parts holds the protected crimes. It has to be too large to give one away
    in each period that is printed, whether or not it holds any, or the omission would tell.
    """
    periods = [total.period, total.period.stepped(-1), total.period.year_before()]
    totals = [replace(total, period=period) for period in periods]
    left = {q: known.value for q in totals if not (known := counted.figure(q)).refused}
    for taken, crime in enumerate(parts):
        left = {q: rest - counted.figure(replace(q, crime=crime)).value for q, rest in left.items()}
        if min(left.values(), default=0) < SMALLEST_PUBLISHED:
            return list(parts[:taken])
    return list(parts)


def _add_lines(
    counted: ArchiveFigures, question: Question, listed: Sequence[Crime], gathered: _Gathering
) -> None:
    for crime in listed:
        found = count(counted.archive, replace(question, crime=crime))
        if not found.refused:
            slots = slots_of(found).items()
            gathered.lines.append({k: v for k, v in slots if not k.startswith(_NOT_IN_A_LINE)})
            gathered.compared(found, ("previous", "year_before"))


def _gather_lead(
    counted: ArchiveFigures, question: Question, saved: FromLead, gathered: _Gathering
) -> None:
    lead = _lead_again(counted, question, saved)
    method = slots_of(count(counted.archive, replace(question, place=lead.place)))
    kept = ("days", "as_of", "old_system", "nibrs", "definition", "protected", "first_of_month")
    gathered.slots = {name: method[name] for name in kept if name in method} | lead_slots(lead)
    gathered.slots |= {"lead": lead.kind, "at_least": "yes" * lead.at_least}
    gathered.rest_on(question)
    if not lead.crime.protected:
        first = question.period.first
        before = Period(first - 7 * saved.baseline_weeks * DAY, first - DAY)
        gathered.rest_on(replace(question, period=before))
    chart = charts.lead_chart(lead)
    gathered.draw(chart)
    gathered.rest_on(*charts.weeks_shown(chart, question))


def _lead_again(counted: ArchiveFigures, question: Question, saved: FromLead) -> Lead:
    """As the reports stand now. What is no longer a record or a streak is told as a plain count."""
    crime, period, place = question.crime, question.period, whole_of(question.place)
    last, own = Period.week_of(period.last), max(period.days // 7, 1)
    asked = (replace(question, period=last.stepped(-back)) for back in range(saved.weeks))
    known = [counted.figure(each) for each in asked][::-1]
    weeks, figure = [each.value for each in known], counted.figure(question)
    baseline = weeks[:-own][-saved.baseline_weeks :]
    if unloaded := next((each for each in known if not each.as_of), None):
        raise DeskError(unloaded.refused)
    if not baseline or not figure.value or Cell(figure.value, crime.protected).is_small:
        raise DeskError(word("refused.lead_gone"))
    usual = sum(baseline) / len(baseline)
    holds = {"record": weeks[-1] > max(weeks[:-1]), "streak": min(weeks[-own:]) > usual}
    unplaced = Counting(counted.archive, replace(question, place=place)).completeness.unplaced
    unsure = not saved.blocks and counted.archive.tally().count(unplaced, period)
    return Lead(
        saved.kind if holds.get(saved.kind, True) else "spike",
        crime,
        place,
        period,
        tuple(counted.reports(question)),
        usual * own,
        len(baseline),
        tuple(weeks),
        chance=1.0,  # it is not tested again
        within=() if saved.blocks else saved.within,
        at_least=bool(figure.refused or unsure),
        blocks=saved.addresses,
    )
