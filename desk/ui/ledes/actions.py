"""What can be done with the piece on screen. Buttons, menus and shortcuts share these."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from desk.drafting.style import Style
from desk.export.send import export_to_clipboard
from desk.newsroom.events import Confirmed, Field, Origin
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Piece, PieceDraft
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.work import review, triage, watching, writing
from desk.newsroom.work.actions import Action, refusal
from desk.policy.approval import BLOCKED, REASON
from desk.ui.forms import ask_text
from desk.ui.ledes.approval_forms import SubmitForm, approve_asking
from desk.ui.ledes.call_form import CallForm
from desk.ui.ledes.compare import CompareForm
from desk.ui.ledes.report_forms import AssignForm, FollowUpForm, IncidentForm
from desk.ui.ledes.side_by_side import SideBySide
from desk.ui.session import Session
from desk.ui.widgets import action, tooltip

_HOW_TO_PIN = "To pin a comment to some words, select them first."
_NEXT_STEP = "If your editor is on another laptop, choose Hand off to send it."
_CALL_RECORDED = "Recorded. Your lede is unchanged, so add any of it that readers should know."


class LedeActions(QObject):
    approved = Signal(str)  # the news of it
    piece_wanted = Signal(str)

    def __init__(
        self,
        view: QWidget,
        session: Session,
        texts: SideBySide,
        current: Callable[[], tuple[Piece, Style]],
    ) -> None:
        """`current` gives the piece on screen, with its typing saved, and the style it is in."""
        super().__init__(view)
        self._view, self._session, self._texts, self._current = view, session, texts, current
        self.use_draft = action(view, "Use draft", self._use_draft, "Ctrl+D")
        self.submit = action(view, "Submit", self._submit, "Ctrl+Return")
        self.approve = action(view, "Approve", self._approve, "Ctrl+Shift+Return")
        self.approve.setAutoRepeat(False)  # it moves on, so a held key would approve the unread
        self.send_back = action(view, "Send back…", self._send_back, "Ctrl+B")
        self.withdraw = action(view, "Withdraw", lambda: self._do(review.withdraw))
        self.comment = action(view, "Comment…", self._comment, "Ctrl+K")
        self.copy = action(view, "Copy", self._copy, "Ctrl+Shift+C")
        self.settle = action(view, "Choose a version…", self._settle)
        self.shortlist = action(view, "Shortlist", self._shortlist, "Ctrl+Shift+L")
        self.watch = action(view, "Watch", self._watch, "Ctrl+Shift+B")
        for each in (self.shortlist, self.watch):
            each.setCheckable(True)
        self.seen = action(view, "Mark as seen", lambda: session.act(watching.watch, [self._id()]))
        self.assign = action(
            view, "Assign…", lambda: AssignForm(view, session, [self._id()]).ask(), "Ctrl+Shift+A"
        )
        self.call = action(view, "Record a call…", self.record_call, "Ctrl+R")
        self.follow_up = action(view, "Write a follow-up…", self._follow_up, "Ctrl+Shift+N")
        self.incident = action(view, "Confirm one incident…", self._join)
        self.revisions = action(view, "Compare revisions…", self.compare, "Ctrl+Shift+H")
        self.lift = action(view, "Lift protection…", self._lift)
        self.protect = action(
            view, "Restore protection", lambda: self._do(triage.restore_protection)
        )
        self.release = action(view, "Release for drafting…", self._release)
        self.main = [self.use_draft, self.submit, self.approve, self.send_back, self.comment]
        self.main += [self.call, self.copy, self.shortlist, self.watch, self.seen, self.settle]
        self.occasional = [self.assign, self.follow_up, self.withdraw, self.incident]
        self.occasional += [self.revisions, self.lift, self.protect, self.release]
        view.addActions([*self.main, *self.occasional])
        self.update(None)

    def update(self, piece: Piece | None, drafted: PieceDraft | None = None) -> None:
        for each in (*self.main, *self.occasional):
            each.setEnabled(piece is not None)
        if piece is None:
            return
        person = self._session.person
        for each, what in {
            self.use_draft: Action.USE_DRAFT,
            self.submit: Action.SUBMIT,
            self.approve: Action.APPROVE,
            self.send_back: Action.SEND_BACK,
            self.withdraw: Action.WITHDRAW,
            self.copy: Action.COPY,
            self.settle: Action.SETTLE,
            self.revisions: Action.COMPARE,
            self.follow_up: Action.FOLLOW_UP,
            self.incident: Action.JOIN,
            self.lift: Action.LIFT,
            self.protect: Action.PROTECT,
            self.release: Action.RELEASE,
        }.items():
            refused = refusal(what, piece, person, drafted)
            each.setEnabled(not refused)
            for_another = what == Action.APPROVE and not person.is_editor
            each.setVisible(not (refused and (refused.pointless or for_another)))
            each.setToolTip(tooltip(refused.why) if refused else "")
        self.shortlist.setChecked(piece.shortlisted)
        self.watch.setChecked(watching.is_watching(piece, person))
        self.seen.setVisible(bool(watching.unseen(piece, person, self._session.style.codebook)))

    def record_call(self, kind: str = "", value: str = "") -> None:
        doubted = [Confirmed(*each.fact) for each in self._texts.findings if each.fact]
        asked = Confirmed(kind, value) if kind else None
        form = CallForm(self._view, self._session, self._current()[0], asked, doubted)
        if form.ask() and self._texts.text():
            self._session.announced.emit(_CALL_RECORDED)

    def compare(self, event_id: str = "", field: Field = Field.TEXT) -> None:
        """Any two of the revisions, the draft and the words as they now stand."""
        piece, style = self._current()
        draft, revisions = piece.draft(style), piece.revisions(field)
        texts = [(narration.signature(event), event.body.text) for event in revisions]
        if field != Field.PARAGRAPHS:
            texts.append(("The draft", draft.text if field == Field.TEXT else draft.headline))
        texts.append(("As it is now", piece.words(field, self._session.person)))
        chosen = next(
            (n for n, e in enumerate(revisions) if e.id == event_id), max(len(revisions) - 2, 0)
        )
        use = partial(self._set_text, "restored", field)
        CompareForm(self._view, "Compare or restore", texts, (len(texts) - 1, chosen), use).ask()

    def _id(self) -> str:
        return self._current()[0].id

    def _do(self, work: Callable[..., object], *arguments: object) -> None:
        self._session.act(work, self._id(), *arguments)

    def _use_draft(self) -> None:
        piece, style = self._current()
        self._set_text("draft", Field.TEXT, piece.draft(style).text)

    def _set_text(self, origin: Origin, field: Field, text: str) -> None:
        self._do(writing.set_text, text, origin, field)

    def _submit(self) -> None:
        seen, style = self._current()
        expected = verdict_on(seen, style)
        if expected.needs in (REASON, BLOCKED) and not SubmitForm(self._view, expected).ask():
            self._texts.lower_tabs.go_to_checks()
            return
        verdict = self._session.act(partial(review.submit, seen=seen), seen.id, style)
        self._session.announced.emit(f"Submitted. {narration.outlook(verdict) or _NEXT_STEP}")

    def _approve(self) -> None:
        seen, style = self._current()

        def approve(reason: str, confirmed: bool) -> None:
            approving = partial(review.approve, confirmed=confirmed, seen=seen)
            if isinstance(seen, Lede):
                self._session.act(approving, seen.id, style, reason)
            else:  # a story's check counts the archive, and an edition's reads all its reports
                _ = seen.basis  # read now, since only this thread can reach its store
                self._session.act_on_thread(
                    self._view, "Approving", approving, seen.id, style, reason
                )
            headline = seen.headline() or seen.draft(style).headline
            news = f"Approved “{headline}.”" if headline else "Approved."
            self._session.announced.emit(news)
            self.approved.emit(news)

        approve_asking(self._view, approve)

    def _ask(self, title: str, advice: str, verb: str, work: Callable[..., object]) -> bool:
        return ask_text(self._view, title, advice, verb, lambda text: self._do(work, text))

    def _send_back(self) -> None:
        self._ask("Send back", "Say what needs to change.", "Send back", review.send_back)

    def _comment(self) -> None:
        field, span = self._texts.selection()
        quote = self._texts.text(field)[slice(*span)]
        pinned = f"On “{shorten(quote, 120, placeholder='…')}”." if quote else _HOW_TO_PIN
        advice = f"{pinned} Comments are never published."
        work = partial(review.comment, span=span, field=field)
        if self._ask("Comment", advice, "Comment", work):
            self._texts.lower_tabs.show_comments()

    def _lift(self) -> None:
        advice = (
            "The draft, the card and exports will then give this victim's age, and the day, time "
            "and block. Together those can identify a person. Give your reason; it is kept."
        )
        self._ask("Lift protection", advice, "Lift protection", triage.lift_protection)

    def _release(self) -> None:
        advice = "This report accuses an officer. Say why it is ready to be written about."
        self._ask("Release for drafting", advice, "Release", triage.release)

    def _shortlist(self) -> None:
        piece = self._current()[0]
        self._session.act(triage.shortlist, [piece.id], not piece.shortlisted)

    def _watch(self) -> None:
        piece = self._current()[0]
        keep = not watching.is_watching(piece, self._session.person)
        self._session.act(watching.watch, [piece.id], keep)

    def _follow_up(self) -> None:
        form = FollowUpForm(self._view, self._session, self._id())
        if form.ask():
            self.piece_wanted.emit(form.started)

    def _join(self) -> None:
        if isinstance(lede := self._current()[0], Lede):
            IncidentForm(self._view, self._session, lede).ask()

    def _copy(self) -> None:
        ids = [self._id()]
        text, _ = self._session.act(
            lambda store, person: export_to_clipboard(store, person, ids, with_cards=False)
        )
        QGuiApplication.clipboard().setText(text)

    def _settle(self) -> None:
        piece, _ = self._current()
        person, field = self._session.person, piece.in_conflict[0]
        mine = piece.revision_for(person, field)
        texts = [
            (narration.signature(e), e.body.text) for e in piece.rivals(field) if e is not mine
        ]
        texts.append((narration.signature(mine) if mine else "Yours", piece.words(field, person)))
        use = partial(self._set_text, "resolved", field)
        CompareForm(self._view, "Choose a version", texts, (0, len(texts) - 1), use).ask()
