"""Writing, reviewing and exporting a story, beside its charts."""

from functools import cached_property, partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from desk.counts import asking, stories
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.pieces.piece import DONE
from desk.newsroom.pieces.statuses import ids_with_status
from desk.newsroom.pieces.stories import story_titles
from desk.newsroom.work.story_desk import stories_in
from desk.ui.ledes.export_form import ExportForm
from desk.ui.ledes.workbench import Workbench
from desk.ui.session import Session
from desk.ui.trends.tallying import catch_up_tally
from desk.ui.widgets import button, choice, column, empty_state, panel, row, set_options

_BUILD_MS = 100


class StoriesPage(QWidget):
    story_wanted = Signal(object)  # a Subject

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.chooser = choice("Story")
        self.chooser.setMinimumContentsLength(52)
        self.export = button("Export the story…", self._export)
        self.new = button("New story ▾", lambda: None)
        self.new.setMenu(QMenu(self))
        self.new.menu().aboutToShow.connect(self._offer_stories)
        self._views = QStackedWidget()
        self._views.addWidget(
            empty_state(
                "No story yet",
                "Write one from a lead or a count, or start the month’s Crime Book with New story.",
            )
        )
        self.tools = panel(row(self.chooser, self.new, self.export), "")  # shown beside the tabs
        self.setLayout(column(self._views))
        self.chooser.activated.connect(lambda: self.open_story(self.chooser.currentData()))
        for signal in (session.ledes_changed, session.reports_changed, session.style_changed):
            signal.connect(self.refresh)
        session.typing_saved.connect(self._typing_saved)
        QTimer.singleShot(_BUILD_MS, self, lambda: self.workbench)

    @cached_property
    def workbench(self) -> Workbench:
        """Built a moment after the tab, since the two together would pause the window."""
        workbench = Workbench(self._session)
        self._views.addWidget(workbench)
        self._session.reports_changed.connect(workbench.refresh)
        return workbench

    def open_story(self, story_id: str) -> None:
        self.workbench.show_piece(story_id)
        self._list_stories()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        """The story may be open in the Ledes tab too, which must not go on from older words."""
        is_open = self._views.currentIndex() and self.workbench.piece
        if is_open and not event.spontaneous() and not self._session.busy:
            self.workbench.save()
            self._session.ledes_changed.emit()

    def refresh(self) -> None:
        if self.isVisible() and not self._session.busy:
            self._list_stories()
            # The workbench keeps the story that it has up to date by itself.
            if chosen := self.chooser.currentData():
                piece = self.workbench.piece
                if piece is None or piece.id != chosen:
                    self.open_story(chosen)

    def _typing_saved(self) -> None:
        if self.isVisible():
            self._list_stories()

    def _list_stories(self) -> None:
        store = self._session.store
        titles = story_titles(store, stories_in(store), self._session.style)
        set_options(self.chooser, [(title, story_id) for story_id, title in titles.items()])
        if self.workbench.piece:
            self.chooser.setCurrentIndex(max(self.chooser.findData(self.workbench.piece.id), 0))
        for each in (self.chooser, self.export):
            each.setVisible(bool(titles))
        self._views.setCurrentIndex(bool(titles))
        story = self.workbench.piece
        self.export.setEnabled(bool(story and story.id in ids_with_status(store, *DONE)))

    def _offer_stories(self) -> None:
        catch_up_tally(self, self._session)
        month, week = asking.newest_periods(archive_of(self._session.store))
        menu = self.new.menu()
        menu.clear()
        for text, subject in (
            (f"Crime Book for {month}", stories.crime_book(month.first)),
            (f"Hate-crime count for {week}", stories.hate_week(week.first)),
        ):
            menu.addAction(text, partial(self.story_wanted.emit, subject))
        menu.addAction("For any other, start from a lead or a count").setEnabled(False)

    def _export(self) -> None:
        if story := self.workbench.piece:
            self._session.save_typing()
            ExportForm(self, self._session, None, [story.id]).ask()
