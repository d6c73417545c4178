"""The Ledes tab: the queue on the left; on the right one report, several, or the week."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from desk.newsroom import queue, review, triage
from desk.ui.ledes.export_form import ExportForm
from desk.ui.ledes.glance import Glance
from desk.ui.ledes.queue_view import QueueView
from desk.ui.ledes.report_forms import AssignForm
from desk.ui.ledes.workbench import Workbench
from desk.ui.messages import confirm, tell
from desk.ui.session import Session
from desk.ui.widgets import action, button, column, empty_state, panel


class LedesTab(QStackedWidget):
    def __init__(
        self, session: Session, when_empty: QWidget, make_outline: Callable[[], QWidget]
    ) -> None:
        super().__init__()
        self._session = session
        self.queue = QueueView(session)
        self.workbench = Workbench(session, make_outline)
        self.glance = Glance()
        self.show_glance = action(self, "Week at a glance", self._show_choice, "Ctrl+G")
        self.show_glance.setCheckable(True)
        self.show_glance.triggered.connect(self._focus_after_glance)
        self.glance.addAction(action(self, "Back to the report", self.show_glance.trigger, "Esc"))
        self.approve_several = button("Approve…", self._approve_selected, "primary")
        assign = button(
            "Assign…", lambda: AssignForm(self, session, self.queue.selected_ids()).ask()
        )
        shortlist = button("Shortlist", self._shortlist_selected)
        self._several = empty_state(
            "Several reports are selected",
            "Any lede that the check has doubts about is left unapproved, for a closer look.",
            *(assign, shortlist, button("Export…", self.export), self.approve_several),
        )
        # The Lede menu is off while these show, so they can have its keys.
        one = self.workbench.commands
        assign.setShortcut(one.assign.shortcut())
        shortlist.setShortcut(one.shortlist.shortcut())
        self.approve_several.setShortcut(one.approve.shortcut())
        self._nothing = empty_state(
            "No report matches",
            "Try another week, or fewer filters.",
            button("Clear filters", self.queue.clear_filters),
        )
        self._right = QStackedWidget()
        for page in (self.workbench, self.glance, self._several, self._nothing):
            self._right.addWidget(page)
        self.splitter = QSplitter()
        self.splitter.setHandleWidth(12)
        self.splitter.setChildrenCollapsible(False)
        self.splitter.addWidget(self.queue)
        self.splitter.addWidget(self._right)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([330, 900])
        self.addWidget(when_empty)
        self.addWidget(panel(column(self.splitter, margin=12), ""))
        self.queue.chosen.connect(self._chosen)
        self.queue.list.activated.connect(lambda: self.workbench.texts.editor.setFocus())
        self.workbench.autosaved.connect(self.queue.refresh_rows)
        session.changed_elsewhere.connect(self._list_again)
        self.glance.picked.connect(self._filter_by)
        saved = session.store.setting("week")
        latest = next(iter(queue.weeks(session.store, self.queue.by_event, most=1)), None)
        self.queue.show_week(
            latest if saved is None else date.fromordinal(saved) if saved else None
        )
        last = session.store.setting("report")
        if any(each.id == last for each in self.queue.model.rows):
            self.queue.show_report(last)

    def export(self) -> None:
        self._session.save_typing()
        ExportForm(self, self._session, self.queue.filters().week, self.queue.selected_ids()).ask()

    def remember_place(self) -> None:
        store, report = self._session.store, next(iter(self.queue.selected_ids()), None)
        for name, value in (("week", self.queue.week.currentData()), ("report", report)):
            if self.currentIndex() and value != store.setting(name):
                store.set_setting(name, value)

    def set_weeks_by_event(self, by_event: bool) -> None:
        self._session.store.set_setting("weeks_by_event", by_event)
        self.queue.by_event = by_event
        self.queue.show_week(self.queue.filters().week)

    def _list_again(self) -> None:
        """The lede on screen stays even if the filters now leave it out, for whoever is typing."""
        lede = self.workbench.lede
        self.queue.show_week(self.queue.filters().week)
        if lede and self.queue.selected_ids() != [lede.id]:
            self.queue.show_report(lede.id)

    def _chosen(self) -> None:
        self.setCurrentIndex(int(self.queue.week.count() > 1))
        if self.queue.list.hasFocus():
            self.show_glance.setChecked(False)
        self._show_choice()

    def _show_choice(self) -> None:
        ids, glancing = self.queue.selected_ids(), self.show_glance.isChecked()
        self.workbench.show_lede(ids[0] if len(ids) == 1 and not glancing else None)
        if glancing:
            self.glance.show_week(self._session.store, self.queue.filters(), self._session.style)
        self.approve_several.setEnabled(self._session.person.is_editor)
        pages = (self._nothing, self.workbench, self._several)
        self._right.setCurrentWidget(self.glance if glancing else pages[min(len(ids), 2)])

    def _focus_after_glance(self, glancing: bool) -> None:
        (self.glance.charts["status"] if glancing else self.queue.list).setFocus()

    def _filter_by(self, name: str, value: str) -> None:
        self.show_glance.setChecked(False)
        self.queue.set_filter(name, value)
        self._show_choice()

    def _shortlist_selected(self) -> None:
        session, ids = self._session, self.queue.selected_ids()
        session.run(
            self,
            "Shortlisting",
            lambda store, _: triage.shortlist(store, session.person, ids, True),
        )
        session.ledes_changed.emit()

    def _approve_selected(self) -> None:
        self._session.catch_up()
        session, ids = self._session, self.queue.selected_ids()
        question = (
            f"Approve {len(ids):,} ledes? Where nobody has written one, the draft is approved "
            "as it is."
        )
        if not confirm(self, question, "Approve"):
            return
        left = session.run(
            self,
            "Approving",
            lambda store, progress: review.approve_several(
                store, session.person, ids, session.style, progress
            ),
        )
        session.ledes_changed.emit()
        if left:
            details = "\n\n".join(f"{number}: {reason}" for number, reason in left.items())
            tell(
                self,
                f"Approved: {len(ids) - len(left):,}. Left for a closer look: {len(left):,}.",
                details,
            )
