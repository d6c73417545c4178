"""One report: its card, its draft and lede, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from desk.drafting.draft import Draft, draft_lede
from desk.drafting.style import SHIPPED_STYLES
from desk.english.grammar import join
from desk.errors import DeskError
from desk.newsroom import narration, reporting, writing
from desk.newsroom.actions import Action, refusal
from desk.newsroom.events import Body, Comment, Field, Revision
from desk.newsroom.history import Event
from desk.newsroom.ledes import Lede, load_lede
from desk.newsroom.pieces import fact_entries
from desk.policy import newsworthiness
from desk.ui.ledes.actions import LedeActions
from desk.ui.ledes.queue_list import TONES
from desk.ui.ledes.side_by_side import SideBySide
from desk.ui.ledes.teach_form import TeachForm
from desk.ui.messages import show_error
from desk.ui.notes import Note, NoteList
from desk.ui.session import Session
from desk.ui.widgets import (
    action_button,
    button,
    choice,
    column,
    label,
    panel,
    row,
    set_tone,
    tooltip,
)

AUTOSAVE_MS = 700
_EVENT_TONES = {
    "approve": "good",
    "export": "good",
    "send_back": "warn",
    "lift": "bad",
    "comment": "accent",
}


class Workbench(QWidget):
    autosaved = Signal(str)  # the report's number

    def __init__(self, session: Session, make_outline: Callable[[], QWidget]) -> None:
        super().__init__()
        self._session, self._make_outline = session, make_outline
        self.lede: Lede | None = None
        self._draft: Draft | None = None
        self._dirty: set[Field] = set()
        self._kept: dict[Field, str] = {}  # what the store held when it was last shown or saved
        self._outline: QWidget | None = None
        self.commands = LedeActions(self, session, self._current)
        self.title, self.status = label("", "title"), label(tone="none")
        self.card, self.worth = label("", "muted", wrap=True), label("", "muted")
        for each in (self.title, self.worth):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.card.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.alert = label(tone="warn", wrap=True)
        self._settle = action_button(self.commands.settle)
        self.saved = label("", "muted")
        self.style_choice = choice(
            "House style", [(f"{name} style", base) for base, name in SHIPPED_STYLES.items()]
        )
        self.style_choice.setMinimumContentsLength(12)
        self.texts = SideBySide(
            [self.style_choice, None, action_button(self.commands.use_draft, "quiet")],
            [None, self.saved],
        )
        self.history = NoteList("History", "Nobody has worked on this report yet.")
        self._next = panel(column(), "")
        self.texts.right_tabs.addTab(self.history, "History")
        self.texts.right_tabs.addTab(self._next, "Next")
        self._lay_out()
        self._autosave = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._connect()

    def _lay_out(self) -> None:
        commands = self.commands
        more = button("More ▾", lambda: None)
        more.setMenu(QMenu(more))
        more.menu().addActions(commands.occasional)
        heading = row(self.title, self.status, action_button(commands.shortlist), more)
        heading.setStretch(0, 1)
        alert = row(self.alert, self._settle)
        alert.setStretch(0, 1)
        bar = row(
            self.worth,
            *map(
                action_button,
                (commands.comment, commands.send_back, commands.withdraw, commands.copy),
            ),
        )
        bar.setStretch(0, 1)
        self._submit, self._approve = (
            action_button(commands.submit),
            action_button(commands.approve, "primary"),
        )
        for each in (self._submit, self._approve):
            bar.addWidget(each)
        layout = column(column(heading, self.card, spacing=2), alert, self.texts, bar)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        session = self._session
        self._autosave.timeout.connect(self.save)
        self.texts.edited.connect(self._edited)
        self.commands.use_draft.triggered.connect(lambda: self.texts.editor.setFocus())
        self.texts.fact_wanted.connect(self.commands.record_fact)
        self.texts.teaching_wanted.connect(lambda word: TeachForm(self, session, word).ask())
        self.texts.editor.paste_refused.connect(lambda why: show_error(self, DeskError(why)))
        self.texts.right_tabs.currentChanged.connect(lambda: self._show_outline())
        self.style_choice.activated.connect(lambda: self._choose_style())
        session.about_to_act.connect(self.save)
        session.reach_changed.connect(self._show_saved)
        for signal in (session.ledes_changed, session.style_changed, session.person_changed):
            signal.connect(self.refresh)

    def show_lede(self, report_id: str | None) -> None:
        self._session.save_typing()
        fresh = self.lede is None or self.lede.id != report_id
        self.lede = load_lede(self._session.store, report_id) if report_id else None
        if self.lede is None:
            self.commands.update(None)
            return
        style = self._session.style
        self._draft = draft_lede(self.lede.dossier, style)
        words = {field: self.lede.words(field, self._session.person) for field in Field}
        self.texts.may_teach = self._session.person.is_editor
        self.texts.show_piece(self.lede, self._draft, style, words, fresh)
        self._kept = words
        self.texts.set_read_only(bool(refusal(Action.EDIT, self.lede, self._session.person)))
        self.style_choice.setCurrentIndex(self.style_choice.findData(style.base))
        self._show_saved()
        self._show_state()
        self._show_outline()

    def refresh(self) -> None:
        if self.lede:
            self.show_lede(self.lede.id)

    def save(self) -> None:
        """Keeps the typing. If the store refuses, the text stays on screen and is tried again."""
        session = self._session
        if not self._dirty or self.lede is None:
            return
        if session.busy:
            self._autosave.start()
            return
        try:
            for field in sorted(self._dirty):
                text, over = self.texts.words[field], self._kept[field]
                writing.autosave(session.store, session.person, self.lede.id, text, field, over)
                self._kept[field] = text
        except DeskError as error:
            first, session.unsaved = not session.unsaved, True
            self._show_saved()
            if first:
                show_error(self, DeskError(f"Your typing is not saved yet. {error}"))
            return
        self._dirty, session.unsaved, session.out_of_reach = set(), False, False
        self._autosave.stop()
        saved = load_lede(session.store, self.lede.id)
        # Where more than the typing has changed, what is on screen stands until it is shown anew.
        typed = all(saved.words(field, session.person) == self._kept[field] for field in Field)
        if typed and saved.basis == self.lede.basis:
            self.lede = saved
        else:
            QTimer.singleShot(0, self, self.refresh)
        self._show_saved()
        self._show_state()
        self.autosaved.emit(self.lede.id)

    def _current(self) -> tuple[Lede, Draft]:
        self._session.save_typing()
        assert self.lede and self._draft
        return self.lede, self._draft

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

    def _show_state(self) -> None:
        assert self.lede and self._draft
        lede, card, session = self.lede, self._draft.card, self._session
        self.title.setText(f"{card.crime} · {card.neighborhood}")
        self.status.setText(lede.status.value)
        set_tone(self.status, TONES.get(lede.status, "none"))
        assignee = f" · Assigned to {join(lede.assignees)}" if lede.assignees else ""
        self.card.setText(
            f"{card.datetime} · Location: {card.location} · Weapon: {card.weapon} · Report "
            f"{lede.id}{assignee}"
        )
        reasons = newsworthiness.reasons(lede.dossier.report)
        why = ", ".join(f"{text} {points:+}" for points, text in reasons)
        self.worth.setText(f"Newsworthiness {sum(each.points for each in reasons)}")
        self.worth.setToolTip(tooltip(why))
        self.alert.setText(narration.alert_for(lede, session.style.codebook))
        self.alert.setVisible(bool(self.alert.text()))
        self.commands.update(lede)
        self.history.show_notes([self._event_note(event) for event in reversed(lede.events)])
        comments = len(lede.of_kind(Comment))
        self.texts.right_tabs.setTabText(
            1, f"History ({comments} comment{'s' * (comments > 1)})" if comments else "History"
        )

    def _event_note(self, event: Event[Body]) -> Note:
        assert self.lede
        text = "\n".join(
            filter(
                None,
                [
                    narration.signature(event),
                    narration.detail_of(event, self._session.style.codebook),
                ],
            )
        )
        action, act = "", None
        if isinstance(event.body, Revision):
            field = Field(event.register)
            action, act = "Compare or restore…", partial(self.commands.compare, event.id, field)
        elif event in fact_entries(self.lede.events):
            action, act = (
                "Remove this",
                partial(self._session.act, reporting.retract, self.lede.id, event.id),
            )
        return Note(narration.title_of(event), _EVENT_TONES.get(event.kind, ""), text, action, act)

    def _show_outline(self) -> None:
        if self.texts.right_tabs.currentWidget() is self._next and self._draft:
            if self._outline is None:
                self._outline = self._make_outline()
                self._next.layout().addWidget(self._outline)  # type: ignore[union-attr]
            self._outline.show_lede(self.texts.text() or self._draft.text or "")  # type: ignore[attr-defined]
