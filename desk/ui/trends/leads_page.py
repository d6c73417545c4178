"""A week's leads, the least likely to be chance first."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QStackedWidget

from desk.charts.plain import Series
from desk.counts import stories
from desk.counts.charts import lead_chart, weeks_shown
from desk.counts.crimes import ALL, crimes
from desk.counts.figures import Question
from desk.counts.leads import Lead, Leads
from desk.counts.periods import DAY, Period
from desk.counts.places import CITY, Place
from desk.counts.sentences import lead_lede, lead_slots, why_no_leads, why_not_chance, written
from desk.counts.story_slots import question_of
from desk.counts.words import word
from desk.errors import DeskError
from desk.formats.text import capitalized
from desk.newsroom.counting.leads import dismiss_lead, dismissed_among, week_of_leads
from desk.newsroom.pieces.counts_in_print import save_chart
from desk.newsroom.store import Store
from desk.ui.charts import ChartView
from desk.ui.notes import Note, NoteList
from desk.ui.session import Session
from desk.ui.trends.counting_page import CountingPage
from desk.ui.widgets import action, action_button, button, column, label, panel, row


class Found(NamedTuple):
    leads: Leads | None
    dismissed: set[str]
    refused: str = ""  # why no week could be tested at all


def _find(day: date | None, store: Store) -> Found:
    try:
        leads = week_of_leads(store, day, with_dismissed=True)
    except DeskError as error:
        return Found(None, set(), str(error))
    return Found(leads, dismissed_among(store, [lead.id for lead in leads.leads]))


class LeadsPage(CountingPage):
    count_wanted = Signal(object)  # a Question, or None

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._day: date | None = None  # None for the newest complete week
        self._found, self._listed = Found(None, set()), list[Lead]()
        self.title, self.with_dismissed = label("", "title"), QCheckBox("Show dismissed leads")
        self.which_week = label("This is the newest week that is loaded whole.", "muted")
        self.which_week.hide()
        self.earlier = action(self, "‹ Earlier week", partial(self._step, -1), "Alt+Left")
        self.later = action(self, "Later week ›", partial(self._step, 1), "Alt+Right")
        self.write = action(self, "Write the story", self._write, "Ctrl+Return")
        self.dismiss = action(self, "Dismiss", self._dismiss, "Ctrl+D")
        self.addActions([self.earlier, self.later, self.write, self.dismiss])
        self.list = NoteList("Leads", "")
        self.list.setFixedWidth(330)
        self.heading, self.sentence = (
            label("", "heading", wrap=True),
            label("", "sentence", wrap=True),
        )
        self.why, self.chart = (
            label("", "muted", wrap=True),
            ChartView(Series("", []), clickable=True),
        )
        self.reports = button("", self._open_own_reports)
        self.message, self.advice = label("", "title"), label("", "muted", wrap=True)
        self._dismiss_button = action_button(self.dismiss, "quiet")
        self._views = QStackedWidget()
        self._lay_out()
        self.list.currentRowChanged.connect(lambda: self._show_lead())
        self.with_dismissed.toggled.connect(lambda: self._show(self._found))
        self.chart.picked.connect(self._open_week)

    def _lay_out(self) -> None:
        for each in (self.message, self.advice):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        own_count = button("Make a count of your own", self._count_this_week)
        nothing = column(
            None, self.message, self.advice, row(None, own_count, None), None, margin=90
        )
        buttons = row(
            self._dismiss_button,
            None,
            button("Save the chart…", self._save_chart),
            button("Count it", self._count),
            self.reports,
            action_button(self.write, "primary"),
        )
        why = label("WHY IT IS UNLIKELY TO BE CHANCE", "caption")
        lead = column(self.sentence, self.heading, self.chart, why, self.why, buttons, margin=14)
        lead.setStretchFactor(self.chart, 1)
        self._views.addWidget(panel(nothing, ""))
        both = row(panel(column(self.list, margin=4)), panel(lead), spacing=12)
        both.setStretch(1, 1)
        self._views.addWidget(panel(both, ""))
        steps = (action_button(each, "quiet") for each in (self.earlier, self.later))
        self.setLayout(
            column(row(self.title, *steps, None, self.which_week, self.with_dismissed), self._views)
        )

    @property
    def lead(self) -> Lead | None:
        at = self.list.currentRow()
        return self._listed[at] if 0 <= at < len(self._listed) else None

    def read(self) -> None:
        if not self._listed:  # those on screen stay until they are found again
            self._say("Looking for leads…", "")
        self.lookup.start(partial(_find, self._day), self._show)

    def _count_this_week(self) -> None:
        leads = self._found.leads
        alone = leads and len(leads.divisions) == 1
        place = Place("division", leads.divisions[0]) if leads and alone else CITY
        self.count_wanted.emit(leads and Question(crimes()[ALL], leads.week, place))

    def _step(self, weeks: int) -> None:
        if leads := self._found.leads:
            self._day = (self._day or leads.week.first) + 7 * weeks * DAY
            self._listed = []
            self.read()

    def _say(self, message: str, advice: str) -> None:
        self._listed = []
        self.list.show_notes([])
        self.message.setText(message)
        self.advice.setText(advice)
        self._views.setCurrentIndex(0)
        self._show_lead()

    def _show(self, found: Found) -> None:
        self._found, leads, at = found, found.leads, max(self.list.currentRow(), 0)
        self.title.setText(f"Leads for {leads.week}" if leads else "Leads")
        self.which_week.setVisible(bool(leads and not leads.refused and self._day is None))
        self.with_dismissed.setVisible(bool(found.dismissed))
        for each in (self.earlier, self.later):
            each.setEnabled(bool(leads))
        if not leads or leads.refused:
            self._say("No leads yet", why_no_leads(leads) if leads else found.refused)
            return
        hidden = set[str]() if self.with_dismissed.isChecked() else found.dismissed
        listed = [lead for lead in leads.leads if lead.id not in hidden]
        quiet = replace(leads, dismissed=len(hidden))
        self._say("No leads left" if hidden else "A quiet week", why_no_leads(quiet))
        self._listed = listed
        self.list.show_notes([self._note(lead) for lead in listed])
        self.list.setCurrentRow(min(at, len(listed) - 1))
        self._views.setCurrentIndex(bool(listed))

    def _save_chart(self) -> None:
        if (lead := self.lead) and (path := self.chart.ask_where()):
            chart, question = lead_chart(lead), question_of(stories.from_lead(lead))
            self.session.act(save_chart, chart, weeks_shown(chart, question), path)

    def _note(self, lead: Lead) -> Note:
        headline = written("lead_headline", lead_slots(lead), self.session.style).rstrip(".")
        if lead.id in self._found.dismissed:
            return Note("Dismissed", "", headline)
        return Note(capitalized(word(f"lead.{lead.kind}")), "accent", headline)

    def _show_lead(self) -> None:
        lead, leads = self.lead, self._found.leads
        for each in (self.write, self.dismiss):
            each.setEnabled(bool(lead))
        if lead and leads:
            chart = lead_chart(lead)
            self.sentence.setText(lead_lede(lead, self.session.style))
            self.heading.setText(f"{capitalized(chart.title)}, each week")
            self.chart.show_chart(chart)
            self.why.setText(why_not_chance(lead, leads))
            self.reports.setText(f"Its {lead.count:,} reports…")
            is_dismissed = lead.id in self._found.dismissed
            self._dismiss_button.setText("Bring back" if is_dismissed else "Dismiss")

    def _question(self) -> Question:
        assert self.lead
        return question_of(stories.from_lead(self.lead))

    def _open_own_reports(self) -> None:
        self.open_reports(self._question())

    def _open_week(self, mark: int) -> None:
        question, marks = self._question(), len(self.chart.chart.table()[1])
        week = Period.week_of(question.period.last).stepped(mark + 1 - marks)
        self.open_reports(replace(question, period=week))

    def _count(self) -> None:
        if lead := self.lead:
            self.count_wanted.emit(Question(lead.crime, lead.period, lead.place))

    def _write(self) -> None:
        if self.lead:
            self.story_wanted.emit(stories.from_lead(self.lead))

    def _dismiss(self) -> None:
        if lead := self.lead:
            dismissed = self._found.dismissed ^ {lead.id}
            self.session.act(dismiss_lead, lead.id, lead.id in dismissed)
            self._show(self._found._replace(dismissed=dismissed))
