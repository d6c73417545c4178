"""The screen on which any piece is written and reviewed."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from desk.drafting.style import SHIPPED_STYLES, Style
from desk.errors import DeskError
from desk.newsroom.events import Field
from desk.newsroom.finding import queue
from desk.newsroom.pieces import captions, narration
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.pieces.piece import Piece, PieceDraft
from desk.newsroom.pieces.plain_facts import plain_facts
from desk.newsroom.work import inbox, writing
from desk.newsroom.work.actions import Action, refusal
from desk.ui.ledes.actions import LedeActions
from desk.ui.ledes.exhibits import ExhibitsPanel
from desk.ui.ledes.history_notes import history_notes
from desk.ui.ledes.nearby import Nearby
from desk.ui.ledes.queue_list import TONES
from desk.ui.ledes.side_by_side import SideBySide
from desk.ui.ledes.teach_form import TeachForm
from desk.ui.messages import show_error
from desk.ui.notes import NoteList
from desk.ui.session import Session
from desk.ui.widgets import (
    action_button,
    button,
    choice,
    column,
    label,
    panel,
    quiet_choice,
    row,
    set_options,
    set_tone,
    tooltip,
)

if TYPE_CHECKING:
    from desk.ui.topics.outline import OutlinePanel  # it loads NumPy, so it comes when needed

MakeOutline = Callable[[], "OutlinePanel"]
AUTOSAVE_MS = 700


class Workbench(QWidget):
    piece_wanted = Signal(str)  # another piece on the same report

    def __init__(self, session: Session, make_outline: MakeOutline | None = None) -> None:
        super().__init__()
        self._session, self._make_outline = session, make_outline
        self.piece: Piece | None = None
        self._style, self._draft = session.style, PieceDraft()
        self._dirty: set[Field] = set()
        self._kept: dict[Field, str] = {}  # what the store held when it was last shown or saved
        self._outline: OutlinePanel | None = None
        self._away = False
        self._stale = False  # its piece may have changed while it was out of sight
        self.texts = SideBySide()
        self.commands = LedeActions(self, session, self.texts, self._current)
        self.title, self.status = label("", "title"), label("", "status", tone="none")
        self.byline, self.outlook = label("", "muted"), label("", "muted")
        for each in (self.title, self.byline, self.outlook):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.byline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.alert, self.saved = label(tone="warn", wrap=True), label("", "muted")
        self.siblings = choice("The lede or a follow-up")
        self.siblings.setMinimumContentsLength(13)
        self.style_choice = quiet_choice(
            "House style", [(f"{name} style", base) for base, name in SHIPPED_STYLES.items()]
        )
        self.history = NoteList("History", "Nobody has worked on this yet.")
        self.nearby, self.exhibits = Nearby(session), ExhibitsPanel()
        self._outline_page = panel(column(), "")
        self._lay_out()
        self._autosave = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._connect()

    def _lay_out(self) -> None:
        commands, side = self.commands, self.texts.right_tabs
        side.addTab(self.history, "History")
        side.addTab(self.nearby, "Nearby")
        side.setTabVisible(side.addTab(self.exhibits, "Chart"), False)
        if self._make_outline:
            side.addTab(self._outline_page, "Outline")
        self.texts.draft.add_tools(self.style_choice, action_button(commands.use_draft, "quiet"))
        more = button("More ▾", lambda: None)
        more.setMenu(QMenu(more))
        more.menu().addActions(commands.occasional)
        signed = row(self.status, self.byline)
        signed.setStretch(1, 1)
        names = column(self.title, signed, spacing=1)
        marks = map(action_button, (commands.shortlist, commands.watch))
        heading = row(names, self.siblings, *marks, more)
        alert = row(self.alert, *map(action_button, (commands.settle, commands.seen)))
        others = (commands.call, commands.comment, commands.send_back, commands.copy)
        self._submit, self._approve = map(action_button, (commands.submit, commands.approve))
        bar = row(
            self.outlook, self.saved, *map(action_button, others), self._submit, self._approve
        )
        for line in (heading, alert, bar):
            line.setStretch(0, 1)
        layout = column(heading, alert, self.texts, bar)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.alert.hide()
        self._show_main_button()

    def _connect(self) -> None:
        session, texts = self._session, self.texts
        self._autosave.timeout.connect(self.save)
        texts.edited.connect(self._edited)
        self.commands.use_draft.triggered.connect(lambda: texts.editor.setFocus())
        self.commands.piece_wanted.connect(self.piece_wanted)
        self.siblings.activated.connect(lambda: self.piece_wanted.emit(self.siblings.currentData()))
        texts.lower_tabs.join_wanted.connect(self.commands.incident.trigger)
        texts.lower_tabs.fact_wanted.connect(self.commands.record_call)
        texts.report_view.reports_wanted.connect(self._list_reports)
        texts.lower_tabs.teaching_wanted.connect(lambda word: TeachForm(self, session, word).ask())
        for editor in (texts.editor, texts.headline, texts.paragraphs):
            editor.paste_refused.connect(lambda why: show_error(self, DeskError(why)))
        texts.paragraphs_opened.connect(
            lambda: texts.right_tabs.setCurrentWidget(self._outline_page)
        )
        texts.right_tabs.currentChanged.connect(lambda: self._show_side())
        self.style_choice.activated.connect(lambda: self._choose_style())
        session.about_to_act.connect(self.save)
        session.reach_changed.connect(self._show_saved)
        session.person_changed.connect(self._show_main_button)
        for signal in (session.ledes_changed, session.style_changed, session.person_changed):
            signal.connect(self.refresh)

    def _list_reports(self, figure: str) -> None:
        # Deferred: these load NumPy, and only a story has figures.
        from desk.counts.known import asked_by
        from desk.ui.trends.reports_dialog import show_reports

        if asked := asked_by(figure):
            show_reports(self, self._session, asked[0])

    def show_piece(self, piece_id: str | None) -> None:
        session = self._session
        session.save_typing()
        self._stale = False
        fresh = self.piece is None or self.piece.id != piece_id
        self.piece = piece = load_piece(session.store, piece_id) if piece_id else None
        if piece is None:
            self.commands.update(None)
            return
        theirs = captions.style_under_review(piece, session.person)
        self._style = style = session.style_named(theirs or session.style.base)
        self.style_choice.setCurrentIndex(self.style_choice.findData(style.base))
        self.style_choice.setEnabled(not theirs)
        self.style_choice.setToolTip("The style that it was submitted in" if theirs else "")
        self._draft = piece.draft(style)
        self._kept = {field: piece.words(field, session.person) for field in Field}
        self.texts.lower_tabs.may_teach = session.person.is_editor
        self.texts.lower_tabs.may_join = not refusal(Action.JOIN, piece, session.person)
        self.texts.show_piece(piece, style, dict(self._kept), fresh)
        lead = queue.lead_notes(session.store, piece.report_id)
        self.texts.report_view.show_facts(plain_facts(piece, style, lead))
        self.texts.set_read_only(bool(refusal(Action.EDIT, piece, session.person)))
        set_options(self.siblings, captions.pieces_on_its_report(session.store, piece))
        self.siblings.setCurrentIndex(self.siblings.findData(piece.id))
        self.siblings.setVisible(self.siblings.count() > 1)
        self._show_saved()
        self._show_state()
        self._show_side()
        if fresh and inbox.has_unread(session.store, session.person, piece):
            self.texts.lower_tabs.show_comments()
            session.about_to_write.emit()
            with suppress(DeskError):  # a file that cannot be written can still be read
                inbox.mark_read(session.store, session.person, piece)

    def refresh(self) -> None:
        if self._away and not self.isVisible():  # a minimized window still counts as visible
            self._stale = True
        elif self.piece:
            self.show_piece(self.piece.id)

    def hideEvent(self, event: QHideEvent) -> None:
        """No key may approve a piece that is out of sight."""
        self._away = True
        self.commands.update(None)

    def showEvent(self, event: QShowEvent) -> None:
        self._away = False
        if self._stale:
            self.refresh()
        self.commands.update(self.piece, self._draft)

    def save(self) -> None:
        """Keeps the typing. If the store refuses, the text stays on screen and is tried again."""
        session = self._session
        if not self._dirty or self.piece is None:
            return
        if session.busy:
            self._autosave.start()
            return
        session.about_to_write.emit()
        try:
            for field in sorted(self._dirty):
                text, over = self.texts.text(field), self._kept[field]
                writing.autosave(session.store, session.person, self.piece.id, text, field, over)
                self._kept[field] = text
        except DeskError as error:
            first, session.unsaved = not session.unsaved, True
            self._show_saved()
            if first:
                show_error(self, DeskError(f"Your typing is not saved yet. {error}"))
            return
        self._dirty, session.unsaved, session.out_of_reach = set(), False, False
        self._autosave.stop()
        saved = load_piece(session.store, self.piece.id)
        # Where more than the typing has changed, what is on screen stands until it is shown anew.
        typed = all(saved.words(field, session.person) == self._kept[field] for field in Field)
        if typed and saved.basis == self.piece.basis:
            self.piece = saved
        else:
            QTimer.singleShot(0, self, self.refresh)
        self._show_saved()
        self._show_state()
        session.typing_saved.emit(self.piece.id)

    def _current(self) -> tuple[Piece, Style]:
        self._session.save_typing()
        assert self.piece
        return self.piece, self._style

    def _edited(self, field: str) -> None:
        self._dirty.add(Field(field))
        self.saved.setText("Saving…")
        if not self._autosave.isActive():  # not restarted, or steady typing would never be saved
            self._autosave.start()

    def _show_saved(self) -> None:
        if self._session.unsaved or self._session.out_of_reach:
            self.saved.setText("Not saved")
        elif not self._dirty:
            self.saved.setText("Saved" if any(self._kept.values()) else "")

    def _choose_style(self) -> None:
        self._session.store.set_setting("style", self.style_choice.currentData())
        self._session.reload_style()

    def _show_main_button(self) -> None:
        is_editor = self._session.person.is_editor
        for each, main in ((self._submit, not is_editor), (self._approve, is_editor)):
            each.setProperty("role", "primary" if main else "")
            each.style().polish(each)

    def _show_state(self) -> None:
        assert self.piece
        piece, session = self.piece, self._session
        self.title.setText(captions.title_of(piece, self._draft))
        self.status.setText(piece.status.value)
        set_tone(self.status, TONES.get(piece.status, "none"))
        self.byline.setText(captions.byline_of(piece))
        outlook = captions.outlook_of(piece, self._style, self._draft)
        self.outlook.setText(outlook.partition("\n")[0])
        self.outlook.setToolTip(tooltip(outlook))
        alerts = [
            narration.alert_for(piece, session.style.codebook),
            captions.watch_alert(piece, session.person, session.style.codebook),
        ]
        self.alert.setText("\n".join(filter(None, alerts)))
        self.alert.setVisible(any(alerts))
        self.commands.update(None if self._away else piece, self._draft)
        self.history.show_notes(history_notes(piece, session, self.commands.compare))

    def _show_side(self) -> None:
        side, on_a_report = self.texts.right_tabs, isinstance(self.piece, Lede)
        side.setTabVisible(side.indexOf(self.nearby), on_a_report)
        is_a_story = self.exhibits.show_piece(self.piece, self._style)
        if is_a_story != side.isTabVisible(side.indexOf(self.exhibits)):
            side.setTabVisible(side.indexOf(self.exhibits), is_a_story)
            if is_a_story:
                side.setCurrentWidget(self.exhibits)
        if side.currentWidget() is self.nearby and isinstance(self.piece, Lede):
            self.nearby.show_lede(self.piece, self._style)
        side.setTabVisible(side.indexOf(self._outline_page), on_a_report)
        wanted = side.currentWidget() is self._outline_page or not self.texts.paragraphs.isHidden()
        if wanted and isinstance(self.piece, Lede) and self._make_outline:
            if self._outline is None:
                self._outline = self._make_outline()
                self._outline.follow(self.texts.paragraphs)
                self._outline_page.layout().addWidget(self._outline)  # type: ignore[union-attr]
            self._outline.show_report(self.piece.as_news())
