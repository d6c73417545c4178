"""What can be done with the lede on screen. Buttons, menus and shortcuts share these."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from desk.drafting.draft import Draft
from desk.export.send import export_to_clipboard
from desk.newsroom import narration, review, triage, writing
from desk.newsroom.actions import Action, refusal
from desk.newsroom.events import Field, Origin
from desk.newsroom.ledes import Lede
from desk.policy.approval import BLOCKED, REASON
from desk.ui.forms import ask_text
from desk.ui.ledes.approval_forms import ConfirmForm, ReasonForm
from desk.ui.ledes.compare import CompareForm
from desk.ui.ledes.report_forms import AssignForm, FactForm, IncidentForm
from desk.ui.messages import tell
from desk.ui.session import Session
from desk.ui.widgets import action, tooltip


class LedeActions(QObject):
    def __init__(
        self, view: QWidget, session: Session, current: Callable[[], tuple[Lede, Draft]]
    ) -> None:
        super().__init__(view)
        self._view, self._session, self._current = view, session, current
        self.use_draft = action(view, "Use draft", self._use_draft, "Ctrl+D")
        self.submit = action(view, "Submit", self._submit, "Ctrl+Return")
        self.approve = action(view, "Approve", self._approve, "Ctrl+Shift+Return")
        self.send_back = action(view, "Send back…", self._send_back, "Ctrl+B")
        self.withdraw = action(view, "Withdraw", lambda: self._do(review.withdraw))
        self.comment = action(view, "Comment…", self._comment, "Ctrl+K")
        self.copy = action(view, "Copy", self._copy, "Ctrl+Shift+C")
        self.settle = action(view, "Choose a version…", self._settle)
        self.shortlist = action(view, "Shortlist", self._shortlist, "Ctrl+Shift+L")
        self.shortlist.setCheckable(True)
        self.assign = action(
            view, "Assign…", lambda: AssignForm(view, session, [self._id()]).ask(), "Ctrl+Shift+A"
        )
        self.fact = action(
            view, "Record a reported fact…", lambda: self.record_fact("detail", ""), "Ctrl+R"
        )
        self.incident = action(
            view, "Confirm one incident…", lambda: IncidentForm(view, session, current()[0]).ask()
        )
        self.revisions = action(view, "Compare revisions…", self.compare, "Ctrl+Shift+H")
        self.lift = action(view, "Lift protection…", self._lift)
        self.protect = action(
            view, "Restore protection", lambda: self._do(triage.restore_protection)
        )
        self.release = action(view, "Release for drafting…", self._release)
        self.main = [self.use_draft, self.submit, self.approve, self.send_back, self.withdraw]
        self.main += [self.comment, self.copy, self.shortlist, self.settle]
        self.occasional = [self.assign, self.fact, self.incident, self.revisions]
        self.occasional += [self.lift, self.protect, self.release]
        self.update(None)

    def update(self, lede: Lede | None) -> None:
        for each in (*self.main, *self.occasional):
            each.setEnabled(lede is not None)
        if lede is None:
            return
        drafted = lede.draft(self._session.style)
        for each, deed in {
            self.use_draft: Action.USE_DRAFT,
            self.submit: Action.SUBMIT,
            self.approve: Action.APPROVE,
            self.send_back: Action.SEND_BACK,
            self.withdraw: Action.WITHDRAW,
            self.copy: Action.COPY,
            self.settle: Action.SETTLE,
            self.revisions: Action.COMPARE,
            self.incident: Action.JOIN,
            self.lift: Action.LIFT,
            self.protect: Action.PROTECT,
            self.release: Action.RELEASE,
        }.items():
            refused = refusal(deed, lede, self._session.person, drafted)
            each.setEnabled(not refused)
            each.setVisible(not (refused and refused.pointless))
            each.setToolTip(tooltip(refused.why) if refused else "")
        self.shortlist.setChecked(lede.shortlisted)

    def record_fact(self, kind: str, value: str) -> None:
        FactForm(self._view, self._session, self._id(), kind, value).ask()

    def compare(self, event_id: str = "", field: Field = Field.TEXT) -> None:
        """Any two of the revisions, the draft and the words as they now stand."""
        lede, draft = self._current()
        revisions = lede.revisions(field)
        texts = [(narration.signature(event), event.body.text) for event in revisions]
        texts += [
            ("The draft", (draft.text if field == Field.TEXT else draft.headline) or ""),
            ("As it is now", lede.words(field, self._session.person)),
        ]
        chosen = next(
            (n for n, e in enumerate(revisions) if e.id == event_id), max(len(revisions) - 2, 0)
        )
        use = partial(self._set_text, "restored", field)
        CompareForm(self._view, "Compare or restore", texts, (len(texts) - 1, chosen), use).ask()

    def _id(self) -> str:
        return self._current()[0].id

    def _do(self, deed: Callable[..., object], *arguments: object) -> None:
        self._session.act(deed, self._id(), *arguments)

    def _use_draft(self) -> None:
        self._set_text("draft", Field.TEXT, self._current()[1].text or "")

    def _set_text(self, origin: Origin, field: Field, text: str) -> None:
        self._do(writing.set_text, text, origin, field)

    def _submit(self) -> None:
        seen = self._current()[0]
        verdict = self._session.act(partial(review.submit, seen=seen), seen.id, self._session.style)
        if verdict.needs in (REASON, BLOCKED):
            tell(self._view, f"Submitted. {narration.outlook(verdict)}")
        elif verdict.doubts:
            self._session.announced.emit(
                f"Submitted. {narration.outlook(verdict)}".replace("\n", " ")
            )

    def _approve(self) -> None:
        seen = self._current()[0]

        def approve(reason: str = "", confirmed: bool = False) -> None:
            deed = partial(review.approve, confirmed=confirmed, seen=seen)
            self._session.act(deed, seen.id, self._session.style, reason)

        try:
            approve()
        except review.NeedsConfirming as needs:
            ConfirmForm(self._view, needs.verdict, lambda: approve(confirmed=True)).ask()
        except review.NeedsReason as needs:
            ReasonForm(
                self._view, needs.verdict, lambda text: approve(review.require_reason(text))
            ).ask()

    def _ask(self, title: str, advice: str, verb: str, deed: Callable[..., object]) -> None:
        ask_text(self._view, title, advice, verb, lambda text: self._do(deed, text))

    def _send_back(self) -> None:
        self._ask("Send back", "Say what needs to change.", "Send back", review.send_back)

    def _comment(self) -> None:
        self._ask(
            "Comment",
            "Comments stay in the history, and are never exported.",
            "Comment",
            review.comment,
        )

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
        lede = self._current()[0]
        self._session.act(triage.shortlist, [lede.id], not lede.shortlisted)

    def _copy(self) -> None:
        ids = [self._id()]
        text, _ = self._session.act(
            lambda store, person: export_to_clipboard(store, person, ids, with_cards=False)
        )
        QGuiApplication.clipboard().setText(text)

    def _settle(self) -> None:
        lede, _ = self._current()
        person, field = self._session.person, lede.in_conflict[0]
        mine = lede.revision_for(person, field)
        texts = [(narration.signature(e), e.body.text) for e in lede.rivals(field) if e is not mine]
        texts.append((narration.signature(mine) if mine else "Yours", lede.words(field, person)))
        use = partial(self._set_text, "resolved", field)
        CompareForm(self._view, "Choose a version", texts, (0, len(texts) - 1), use).ask()
