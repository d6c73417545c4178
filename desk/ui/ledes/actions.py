"""What can be done with the lede on screen. Buttons, menus and shortcuts share these."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QWidget

from desk.drafting.draft import Draft
from desk.export.send import export_to_clipboard
from desk.newsroom import narration, review, triage, writing
from desk.newsroom.ledes import Lede, Status
from desk.policy.protection import incident_grounds
from desk.ui.forms import ask_text
from desk.ui.ledes.compare import CompareForm
from desk.ui.ledes.report_forms import AssignForm, FactForm, IncidentForm
from desk.ui.session import Session
from desk.ui.widgets import action

_DONE = (Status.APPROVED, Status.EXPORTED)


class LedeActions(QObject):
    def __init__(
        self, view: QWidget, session: Session, current: Callable[[], tuple[Lede, Draft]]
    ) -> None:
        super().__init__(view)
        self._view, self._session, self._current = view, session, current
        self.use_draft = action(view, "Use draft", self._use_draft, "Ctrl+D")
        self.submit = action(
            view, "Submit", lambda: self._do(review.submit, session.style), "Ctrl+Return"
        )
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
        self.update(None, None)

    def update(self, lede: Lede | None, draft: Draft | None) -> None:
        for each in (*self.main, *self.occasional):
            each.setEnabled(lede is not None)
        if lede is None or draft is None:
            return
        editor, status = self._session.person.is_editor, lede.status
        has_text = bool(draft.text or lede.text().strip()) and status not in (
            Status.CONFLICT,
            Status.JOINED,
        )
        guarded = bool(incident_grounds(lede.dossier))
        enabled: dict[QAction, bool] = {
            self.use_draft: bool(draft.text) and status != Status.JOINED,
            self.submit: has_text and status in (Status.NEW, Status.DRAFTING, Status.SENT_BACK),
            self.approve: has_text and editor,
            self.incident: bool(lede.dossier.incident) and not lede.joined_to,
            self.revisions: bool(lede.text() or lede.of_kind("revision")),
            self.lift: editor,
            self.release: editor,
        }
        shown: dict[QAction, bool] = {
            self.submit: status not in _DONE,
            self.approve: status not in _DONE,
            self.send_back: editor and status in (Status.IN_REVIEW, *_DONE),
            self.withdraw: status == Status.IN_REVIEW or (editor and status in _DONE),
            self.copy: status in _DONE,
            self.settle: status == Status.CONFLICT,
            self.lift: draft.protected,
            self.protect: guarded and not draft.protected,
            self.release: any(flag.kind == "held" for flag in draft.flags),
        }
        for each, value in enabled.items():
            each.setEnabled(value)
        for each, value in shown.items():
            each.setVisible(value)
        self.approve.setToolTip(
            "" if editor else "Only an editor approves. Your role is at the top right."
        )
        self.shortlist.setChecked(lede.shortlisted)

    def record_fact(self, kind: str, value: str) -> None:
        FactForm(self._view, self._session, self._id(), kind, value).ask()

    def compare(self, event_id: str = "") -> None:
        """Any two of the revisions, the draft and the text as it now stands."""
        lede, draft = self._current()
        revisions = lede.of_kind("revision")
        texts = [(narration.byline(event), event.body["text"]) for event in revisions]
        texts += [
            ("The draft", draft.text or ""),
            ("The lede now", lede.text(self._session.person)),
        ]
        chosen = next(
            (n for n, e in enumerate(revisions) if e.id == event_id), max(len(revisions) - 2, 0)
        )
        use = partial(self._set_text, "restored")
        CompareForm(self._view, "Compare or restore", texts, (len(texts) - 1, chosen), use).ask()

    def _id(self) -> str:
        return self._current()[0].id

    def _do(self, deed: Callable[..., object], *arguments: object) -> None:
        self._session.act(deed, self._id(), *arguments)

    def _use_draft(self) -> None:
        self._set_text("draft", self._current()[1].text or "")

    def _set_text(self, origin: str, text: str) -> None:
        self._do(writing.set_text, text, origin)

    def _approve(self) -> None:
        try:
            self._do(review.approve, self._session.style)
        except review.NeedsReason as needs:
            listed = "\n".join(f"• {finding.message}" for finding in needs.findings[:6])
            advice = (
                f"{listed}\n\nTo approve it anyway, give your reason. It is kept in the history."
            )

            def approve(reason: str) -> None:
                self._do(review.approve, self._session.style, review.require_reason(reason))

            ask_text(self._view, "Approve despite the check?", advice, "Approve", approve)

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
        mine = lede.revision_for(self._session.person)
        texts = [(narration.byline(e), e.body["text"]) for e in lede.rivals if e is not mine]
        texts.append((narration.byline(mine) if mine else "Yours", lede.text(self._session.person)))
        use = partial(self._set_text, "resolved")
        CompareForm(self._view, "Choose a version", texts, (0, len(texts) - 1), use).ask()
