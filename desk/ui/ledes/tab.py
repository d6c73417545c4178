"""The Ledes tab: a list on the left; on the right one piece, several, or the week."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabBar, QWidget

from desk.newsroom.finding import queue
from desk.newsroom.finding.queue import Filters
from desk.newsroom.work.inbox import Arrival
from desk.ui.ledes.export_form import ExportForm
from desk.ui.ledes.glance import GlanceBars
from desk.ui.ledes.inbox_view import InboxView, WatchView
from desk.ui.ledes.queue_view import QueueView
from desk.ui.ledes.several import Several
from desk.ui.ledes.workbench import MakeOutline, Workbench
from desk.ui.session import Session
from desk.ui.widgets import action, action_button, button, column, empty_state, panel, row

AnyList = QueueView | InboxView | WatchView
_LISTS = ("Reports", "Inbox", "Watching")
_AFTER_START_MS = 50


class LedesTab(QStackedWidget):
    def __init__(self, session: Session, when_empty: QWidget, make_outline: MakeOutline) -> None:
        super().__init__()
        self._session, self._shown = session, list[str]()
        self.queue, self.inbox = QueueView(session), InboxView(session)
        self.watching = WatchView(session)
        self._all: Sequence[AnyList] = (self.queue, self.inbox, self.watching)
        self.workbench = Workbench(session, make_outline)
        self.glance = GlanceBars(session)
        self.several = Several(session, self.selected_ids, self.export, self.workbench.commands)
        self.show_glance = self._switch("Week at a glance", "Ctrl+G")
        self.show_table = self._switch("Table", "Ctrl+T")
        self.writing_only = self._switch("Writing only", "Ctrl+Shift+D")
        self.way_back = button("‹ Show the reports", self.writing_only.trigger, "quiet")
        self.way_back.hide()
        self.lists = QTabBar()
        self.lists.setProperty("role", "tight")
        self.lists.setAccessibleName("Reports, inbox or watch list")
        self._lists, self._right = QStackedWidget(), QStackedWidget()
        self._nothing = self._empty_states()
        for title, each in zip(_LISTS, self._all, strict=True):
            self.lists.addTab(title)
            self._lists.addWidget(each)
        for page in (QWidget(), self.workbench, self.glance, self.several, *self._nothing):
            self._right.addWidget(page)
        heading = row(self.lists, None, action_button(self.show_table, "quiet"), spacing=0)
        self._left = panel(column(heading, self._lists, spacing=2, margin=4))
        self.splitter = QSplitter()
        self.splitter.setHandleWidth(10)
        self.splitter.setChildrenCollapsible(False)
        self.splitter.addWidget(self._left)
        self.splitter.addWidget(self._right)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([340, 910])
        whole = column(self.queue.bar, self.splitter, margin=10)
        whole.setStretch(1, 1)
        self.addWidget(when_empty)
        self.addWidget(panel(whole, ""))
        self._connect()
        self._start()

    @property
    def current(self) -> AnyList:
        return self._all[self.lists.currentIndex()]

    @property
    def has_reports(self) -> bool:
        return bool(self.currentIndex())

    def selected_ids(self) -> list[str]:
        return self.current.selected_ids() if len(self._shown) > 1 else self._shown

    def open_piece(self, piece_id: str) -> None:
        """It need not be in the list."""
        for each in (self.show_glance, self.show_table):
            each.setChecked(False)
        self.setCurrentIndex(1)
        if not self.current.list.select_id(piece_id):
            self.current.list.select_none()
        self._show([piece_id])

    def go_to(self, shown: AnyList) -> None:
        self.writing_only.setChecked(False)
        self.lists.setCurrentIndex(self._all.index(shown))
        self._lay_out()
        self.focus_list()

    def focus_list(self) -> None:
        (self.current.view() if self.currentIndex() else self.widget(0) or self).setFocus()

    def focus(self, widget: QWidget) -> None:
        """On a part that the table, the glance or Writing only may be hiding."""
        if not widget.isVisible():
            for each in (self.show_glance, self.show_table, self.writing_only):
                each.setChecked(False)
            self._show(self._shown)
        widget.setFocus()

    def export(self) -> None:
        self._session.save_typing()
        ExportForm(self, self._session, self.queue.filters.week, self.selected_ids()).ask()

    def remember_place(self) -> None:
        store, piece = self._session.store, next(iter(self._shown), None)
        if self.currentIndex():
            queue.remember_filters(store, self.queue.filters)
            if piece != store.setting("report"):
                store.set_setting("report", piece)

    def set_weeks_by_event(self, by_event: bool) -> None:
        self.queue.bar.show_filters(replace(self.queue.filters, by_event=by_event))

    def _switch(self, text: str, keys: str) -> QAction:
        switch = action(self, text, lambda: self._switched(switch), keys)
        switch.setCheckable(True)
        return switch

    def _empty_states(self) -> list[QWidget]:
        bar = self.queue.bar
        wider = (
            button("Look in all dates", bar.choose_all_dates),
            button("Clear filters", bar.clear),
        )
        return [
            empty_state("No report matches", "Try other dates, or fewer filters.", *wider),
            empty_state(
                "Nothing is waiting for you",
                "What is assigned to you, sent back or commented on shows here. An editor also "
                "sees all that has been submitted.",
            ),
            empty_state(
                "You are not watching any report",
                "Choose Watch on a report. When a later LAPD file changes it, as with an arrest, "
                "it shows here.",
            ),
        ]

    def _connect(self) -> None:
        session = self._session
        for each in self._all:
            each.list.chosen.connect(self._chosen)
            each.list.activated.connect(lambda: self._write())
        for number, counting in enumerate((self.inbox, self.watching), 1):
            counting.counted.connect(partial(self._counted, number))
        self.queue.table.activated.connect(lambda: self._write())
        self.queue.counted.connect(self._count_several)
        self.queue.listed.connect(self._listed)
        self.lists.currentChanged.connect(lambda: self._show_list())
        self.glance.picked.connect(self._filter_by)
        self.glance.addAction(action(self, "Back to the report", self.show_glance.trigger, "Esc"))
        self.workbench.commands.approved.connect(self._move_on)
        self.workbench.piece_wanted.connect(self.open_piece)
        session.changed_elsewhere.connect(self._list_again)
        session.reports_changed.connect(self._list_again)
        session.reports_loaded.connect(self._show_new)
        session.arrived.connect(self._show_arrivals)

    def _start(self) -> None:
        self._last = self._session.store.setting("report")
        self.queue.bar.show_filters(self.queue.filters)
        self.setCurrentIndex(self._has_anything())
        for each in (self.inbox, self.watching):
            QTimer.singleShot(_AFTER_START_MS, each, each.refresh)

    def _has_anything(self) -> bool:
        store = self._session.store
        return bool(queue.weeks(store, most=1) or queue.count_worked_on(store))

    def _list_again(self) -> None:
        self.setCurrentIndex(self._has_anything())
        self.queue.bar.list_choices()
        self.queue.list_again()

    def _show_new(self, new: Filters) -> None:
        self.setCurrentIndex(self._has_anything())
        self.queue.list.select_none()
        self.queue.bar.show_filters(new)
        self.go_to(self.queue)

    def _show_arrivals(self, source: str, arrivals: list[Arrival]) -> None:
        self.inbox.show_arrivals(source, arrivals)
        self.show_glance.setChecked(False)
        self.go_to(self.inbox)

    def _listed(self) -> None:
        last, self._last = self._last, None
        if last:
            self.queue.list.select_id(last)
        self.lists.setCurrentIndex(0)
        self._show_list()

    def _show_list(self) -> None:
        self._lists.setCurrentWidget(self.current)
        if self.current is not self.queue:
            for each in (self.show_glance, self.show_table):
                each.setChecked(False)
        pieces = self.current.list
        if pieces.pieces.rows and not pieces.selected_ids():
            pieces.select_row(0)
        else:
            self._show(pieces.selected_ids())

    def _counted(self, number: int, count: int) -> None:
        self.lists.setTabText(number, f"{_LISTS[number]} {count:,}" if count else _LISTS[number])
        if number == self.lists.currentIndex() and not self._shown:
            self._show_list()

    def _chosen(self) -> None:
        if self.sender() is self.current.list:
            if self.current.list.hasFocus():
                self.show_glance.setChecked(False)
            self._show(self.current.list.selected_ids())

    def _show(self, ids: list[str]) -> None:
        glancing, tabled = self.show_glance.isChecked(), self.show_table.isChecked()
        self.workbench.show_piece(ids[0] if len(ids) == 1 and not (glancing or tabled) else None)
        self._shown = ids
        if glancing:
            self.glance.show_week(self.queue.filters)
        self._count_several()
        pages = (self._nothing[self.lists.currentIndex()], self.workbench, self.several)
        self._right.setCurrentWidget(self.glance if glancing else pages[min(len(ids), 2)])
        self._lay_out()

    def _count_several(self) -> None:
        if len(self._shown) > 1:
            every = self.current is self.queue and self.queue.all_selected
            self.several.show_count(self.queue.total if every else len(self._shown))

    def _lay_out(self) -> None:
        tabled, alone = self.show_table.isChecked(), self.writing_only.isChecked()
        if tabled == self.queue.table.isHidden():
            self.queue.show_table(tabled)
        self._right.setVisible(not tabled)
        for each in (self._left, self.queue.bar):
            each.setVisible(not alone)
        self.workbench.texts.show_writing_only(alone)
        self.way_back.setVisible(alone)

    def _switched(self, switch: QAction) -> None:
        for other in {self.show_glance, self.show_table, self.writing_only} - {switch}:
            other.setChecked(False)
        on = switch.isChecked()
        if on and switch is not self.writing_only:
            self.lists.setCurrentIndex(0)
        self._show(self._shown)
        if switch is self.writing_only:
            self.workbench.texts.editor.setFocus()
        else:
            glancing = on and switch is self.show_glance
            (self.glance.charts["status"] if glancing else self.current.view()).setFocus()

    def _write(self) -> None:
        self.focus(self.workbench.texts.editor)

    def _move_on(self, news: str) -> None:
        approved = self._shown
        if self.current is not self.inbox:
            self.current.list.step(1)
        elif not self.inbox.move_on():
            self._show(self.inbox.list.selected_ids())
            self._show_list()
        if self._shown and self._shown != approved:
            self._session.announced.emit(f"{news} You are now on the next one.")

    def _filter_by(self, name: str, value: str) -> None:
        self.show_glance.setChecked(False)
        self.queue.bar.change(**{name: value})
        self.focus_list()
