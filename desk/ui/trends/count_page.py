"""A count of any crime, place and period, with its comparisons, ranks and map."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMenu, QStackedWidget, QTabBar, QTreeWidgetItem

from desk.charts.plain import Chart, Ranking, Series, ShadedMap
from desk.counts import asking, stories
from desk.counts.charts import chart_of, counts_shown
from desk.counts.counting import count
from desk.counts.crimes import crimes
from desk.counts.figures import Count, Question
from desk.counts.known import described
from desk.counts.listing import FigureRow, refusals_of, rows_of
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.sentences import count_lede, count_method
from desk.counts.snapshot import Subject
from desk.counts.vocabulary import places_by_key
from desk.errors import DeskError
from desk.formats.text import capitalized
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.pieces.counts_in_print import save_chart
from desk.newsroom.store import Store
from desk.ui.charts import ChartView
from desk.ui.messages import tell
from desk.ui.session import Session
from desk.ui.trends.counting_page import CountingPage
from desk.ui.widgets import action, action_button, button, column, label, listing, panel, row

_CHARTS = {"series": "Over time", "ranks": "Top places", "map": "Map"}


class Answer(NamedTuple):
    found: Count | None
    charts: list[Chart | str]  # each of `_CHARTS`, or why there is none
    periods: list[str]  # to suggest
    problem: str = ""  # with the words that were typed
    instead: Question | None = None  # one like it that can be published, if this cannot


def _answer(words: list[str], store: Store) -> Answer:
    archive = archive_of(store)
    periods, charts = asking.period_suggestions(archive), list[Chart | str]()
    try:
        found = count(archive, asking.question_in_words(archive, *words))
    except DeskError as error:
        return Answer(None, [], periods, str(error))
    for kind in _CHARTS:
        try:
            charts.append(chart_of(kind, archive, found))
        except DeskError as error:
            charts.append(str(error))
    asked = found.figure.question
    # The page opens on a count that has something to be compared with.
    opening = None if any(words) else asking.nearest_whole(archive, asked, periods_before=1)
    instead = opening or asking.nearest_whole(archive, asked)
    return Answer(found, charts, periods, instead=None if instead == asked else instead)


def _where_and_when(question: Question) -> str:
    return f"{asking.place_words(question.place)} for {question.period}"


def _field(name: str, hint: str, options: Iterable[str]) -> QComboBox:
    """A list that can also be typed in."""
    field = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    field.setAccessibleName(name)
    field.addItems(list(options))
    field.setCurrentIndex(-1)
    field.setMaxVisibleItems(20)
    field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    field.setMinimumContentsLength(26)
    if (line := field.lineEdit()) and (completer := field.completer()):
        line.setPlaceholderText(hint)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
    return field


class CountPage(CountingPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.answer, self._rows = Answer(None, [], []), list[FigureRow]()
        self.crime = _field("Crime", "all crimes", sorted(each.many for each in crimes().values()))
        self.place = _field("Place", CITY.name, map(asking.place_words, places_by_key().values()))
        self.period = _field("Period", "the newest whole month", ())
        self._fields = (self.crime, self.place, self.period)
        self.title, self.sentence = label("", "title", wrap=True), label(wrap=True)
        self.sentence.setProperty("role", "sentence")
        self.problem, self.refusals = label(tone="warn", wrap=True), label(tone="warn", wrap=True)
        self.why_not = button(
            "Why is something not compared?", lambda: tell(self, self.refusals.text()), "quiet"
        )
        self.instead = button("", self._count_instead)
        self.figures = listing("Figures", ["Figure", "Count", ""])
        self.shown, self.chart = QTabBar(), ChartView(Series("", []), clickable=True)
        self.no_chart, self._drawn = label("", "muted", wrap=True), QStackedWidget()
        self.save = button("Save the chart…", self._save_chart, "quiet")
        self.write = action(self, "Write a trend story", self._write, "Ctrl+Return")
        self.addAction(self.write)
        self.other_stories = button("Other stories ▾", lambda: None)
        self.other_stories.setMenu(QMenu(self))
        self._results = self._lay_out()
        for field in self._fields:
            field.activated.connect(lambda: self.read())
            field.lineEdit().returnPressed.connect(self.read)  # type: ignore[union-attr]
        self.shown.currentChanged.connect(lambda: self._show_chart())
        self.figures.itemActivated.connect(self._open_row)
        self.chart.picked.connect(self._open_mark)

    def _lay_out(self) -> QStackedWidget:
        for title in _CHARTS.values():
            self.shown.addTab(title)
        self.no_chart.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.no_chart.setMargin(40)
        self.shown.setAccessibleName("Kind of chart")
        self._drawn.addWidget(self.chart)
        self._drawn.addWidget(self.no_chart)
        hint = label(
            "Double-click a figure, or click a bar or an area, to see its reports.", "muted"
        )
        method = button("How we did it", self._tell_method, "quiet")
        buttons = row(method, None, self.other_stories, action_button(self.write, "primary"))
        words = panel(
            column(
                *(self.title, self.sentence, self.refusals, row(self.instead, None), self.figures),
                *(row(self.why_not, None), hint, buttons),
                margin=14,
            )
        )
        words.setFixedWidth(560)
        charts = panel(column(row(self.shown, None, self.save), self._drawn, margin=10))
        results = QStackedWidget()
        results.addWidget(panel(column(), ""))
        results.addWidget(panel(row(words, charts, spacing=12), ""))
        bar = row(label("Count"), self.crime, label("in"), self.place, label("for"), self.period)
        bar.addWidget(button("Count", self.read))
        bar.addStretch(1)
        self.setLayout(column(bar, self.problem, results))
        self.problem.hide()
        return results

    def fill_in(self, question: Question) -> None:
        words = (question.crime.many, asking.place_words(question.place), str(question.period))
        for field, text in zip(self._fields, words, strict=True):
            field.setEditText(text)
        self.read()

    def read(self) -> None:
        self.write.setEnabled(False)  # what is on screen is about to be replaced
        words = [field.currentText() for field in self._fields]
        self.lookup.start(partial(_answer, words), self._show)

    def _show(self, answer: Answer) -> None:
        if answer.instead and not any(field.currentText() for field in self._fields):
            self.fill_in(answer.instead)  # so that the page opens on something to publish
            return
        self.answer, found, typed = answer, answer.found, self.period.currentText()
        if answer.periods != [self.period.itemText(n) for n in range(self.period.count())]:
            self.period.clear()
            self.period.addItems(answer.periods)
            self.period.setEditText(typed)
        self.problem.setText(answer.problem)
        self.problem.setVisible(not found)
        self._results.setCurrentIndex(bool(found))
        if not found:
            return
        self.title.setText(capitalized(described(found.figure.question)))
        lede = count_lede(found, self.session.style)
        self.sentence.setText(lede or "This count is not complete, so it cannot be published.")
        self.refusals.setText("\n\n".join(refusals_of(found)))
        self.refusals.setVisible(bool(found.refused))
        self.why_not.setVisible(bool(self.refusals.text()) and not found.refused)
        self.instead.setVisible(bool(answer.instead))
        if answer.instead:
            self.instead.setText(f"Count {_where_and_when(answer.instead)} instead")
        self._rows = rows_of(found)
        self.figures.clear()
        for each in self._rows:
            item = QTreeWidgetItem(self.figures, [each.name, each.value, each.note])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for number in (0, 1):
            self.figures.resizeColumnToContents(number)
        self.write.setEnabled(not found.refused)
        self._offer_stories(found.figure.question)
        self._show_chart()

    def _count_instead(self) -> None:
        if self.answer.instead:
            self.fill_in(self.answer.instead)

    def _offer_stories(self, question: Question) -> None:
        place, period, menu = question.place, question.period, self.other_stories.menu()
        month, week = Period.month_of(period.last), Period.week_of(period.last)
        offers: dict[str, Callable[[], Subject]] = {
            f"Neighborhood brief for {period}": partial(stories.brief, place, period),
            f"Crime Book for {month}": partial(stories.crime_book, period.last, place),
            f"Hate-crime count for {week}": partial(stories.hate_week, period.last, place),
        }
        menu.clear()
        for text, subject in offers.items():
            menu.addAction(text, partial(self._start, subject))

    def _start(self, subject: Callable[[], Subject]) -> None:
        self.story_wanted.emit(subject())

    def _show_chart(self) -> None:
        if self.answer.charts:
            chart = self.answer.charts[self.shown.currentIndex()]
            if isinstance(chart, str):
                self.no_chart.setText(chart)
            else:
                self.chart.show_chart(chart)
            self._drawn.setCurrentIndex(isinstance(chart, str))
            self.save.setEnabled(not isinstance(chart, str))

    def _save_chart(self) -> None:
        chart, found = self.chart.chart, self.answer.found
        if found and (path := self.chart.ask_where()):
            self.session.act(save_chart, chart, counts_shown(chart, found), path)

    def _open_row(self, item: QTreeWidgetItem) -> None:
        if question := self._rows[self.figures.indexOfTopLevelItem(item)].question:
            self.open_reports(question)

    def _open_mark(self, mark: int) -> None:
        found, chart = self.answer.found, self.chart.chart
        if found and isinstance(chart, Ranking | ShadedMap):
            level = "neighborhood" if isinstance(chart, ShadedMap) else found.ranks.level
            own = found.figure.question
            self.open_reports(
                Question(own.crime, own.period, Place(level, chart.marks[mark].label))
            )
        elif found:
            self.open_reports(found.series[mark].question)

    def _tell_method(self) -> None:
        if self.answer.found:
            tell(self, count_method(self.answer.found, self.session.style))

    def _write(self) -> None:
        if self.answer.found:
            self.story_wanted.emit(stories.trend(self.answer.found.figure.question))
