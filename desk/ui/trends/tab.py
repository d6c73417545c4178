"""The Trends tab: the week's leads, any count, and the stories that are written from them."""

from PySide6.QtWidgets import QTabWidget, QWidget

from desk.counts.figures import Question
from desk.counts.snapshot import Subject
from desk.newsroom.work.story_desk import start_story, story_on
from desk.ui.session import Session
from desk.ui.trends.count_page import CountPage
from desk.ui.trends.leads_page import LeadsPage
from desk.ui.trends.stories_page import StoriesPage
from desk.ui.trends.tallying import catch_up_tally
from desk.ui.widgets import column


class TrendsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.leads, self.count = LeadsPage(session), CountPage(session)
        self.stories = StoriesPage(session)
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("Leads, count or stories")
        for page, title in (
            (self.leads, "Leads"),
            (self.count, "Count"),
            (self.stories, "Stories"),
        ):
            page.setContentsMargins(0, 8, 0, 0)
            self.pages.addTab(page, title)
            page.story_wanted.connect(self.write)
        self.pages.setCornerWidget(self.stories.tools)
        self.stories.tools.hide()
        self.pages.currentChanged.connect(self._show_tools)
        self.leads.count_wanted.connect(self.show_count)
        layout = column(self.pages)
        layout.setContentsMargins(12, 4, 12, 12)
        self.setLayout(layout)

    def show_count(self, question: Question | None) -> None:
        if question:
            self.count.fill_in(question)
        self.pages.setCurrentWidget(self.count)

    def write(self, subject: Subject) -> None:
        """Opens the story on this subject, and starts it if nobody has."""
        session = self._session
        catch_up_tally(self, session)
        started = session.run(self, "Finding the story", lambda store, _: story_on(store, subject))
        self.open_story(started or session.act_on_thread(self, "Counting", start_story, subject))

    def open_story(self, story_id: str) -> None:
        self.stories.open_story(story_id)  # first, or the page would open another on showing
        self.pages.setCurrentWidget(self.stories)
        self.stories.workbench.texts.editor.setFocus()

    def _show_tools(self) -> None:
        self.stories.tools.setVisible(self.pages.currentWidget() is self.stories)
