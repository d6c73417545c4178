"""Submitting, approving and sending back, and the rules for each."""

from collections.abc import Sequence

from desk.claims import NEEDS_REASON, Finding, check_lede
from desk.claims.finding import PRIVACY
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style, shipped_style
from desk.errors import DeskError, Progress, no_progress
from desk.newsroom.history import Person, append
from desk.newsroom.ledes import DONE, Lede, Status, load_lede
from desk.newsroom.store import Store
from desk.newsroom.writing import changing, check_length, set_text


class NeedsReason(DeskError):
    """The lede can be approved, but only with an editor's reason."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(" ".join(finding.message for finding in findings))
        self.findings = findings


def require_editor(person: Person, action: str) -> None:
    if not person.is_editor:
        raise DeskError(f"Only an editor can {action}.")


def require_reason(reason: str) -> str:
    if not reason.strip():
        raise DeskError("Give a reason. It is kept in the history.")
    check_length(reason)
    return reason.strip()


def leaks_in(lede: Lede) -> str:
    """What the text gives away, if anything. The newsroom's own wording has no say in this."""
    findings = check_lede(lede.text(), lede.dossier, shipped_style()) if lede.grounds else []
    return " ".join(finding.message for finding in findings if finding.level == PRIVACY)


def submit(store: Store, person: Person, report_id: str, style: Style) -> None:
    """Sends the lede for review; where nothing was written, the draft goes as it is."""
    with store.transaction():
        _ready_text(store, person, report_id, style)
        with changing(store, report_id) as lede:
            if lede.status in DONE:
                raise DeskError("This lede is already approved. An edit returns it to review.")
            if lede.status != Status.IN_REVIEW:
                _decide(store, person, lede, "submit")


def approve(store: Store, person: Person, report_id: str, style: Style, reason: str = "") -> None:
    """Freezes the text, the card, the report's version and the reported facts."""
    require_editor(person, "approve a lede")
    with store.transaction():
        _ready_text(store, person, report_id, style)
        with changing(store, report_id) as lede:
            if lede.status in DONE:
                return
            draft = draft_lede(lede.dossier, style)
            if held := [flag.message for flag in draft.flags if flag.kind == "held"]:
                raise DeskError(f"{held[0]} Release it first.")
            if leaks := leaks_in(lede):
                raise DeskError(
                    f"This lede gives away what protection withholds. {leaks} "
                    "Reword it, or lift the protection."
                )
            findings = check_lede(lede.text(), lede.dossier, style)
            overruled = [finding for finding in findings if finding.level in NEEDS_REASON]
            if overruled and not reason.strip():
                raise NeedsReason(overruled)
            _decide(
                store,
                person,
                lede,
                "approve",
                text=lede.text(),
                card=draft.card._asdict(),
                versions=lede.versions,
                facts=lede.fact_ids,
                grounds=sorted(lede.grounds),
                draft=draft.text,
                reason=reason.strip(),
                overruled=[finding.message for finding in overruled],
            )


def approve_several(
    store: Store,
    person: Person,
    report_ids: Sequence[str],
    style: Style,
    progress: Progress = no_progress,
) -> dict[str, str]:
    """Approves those that need no second look, and returns why each of the others does."""
    require_editor(person, "approve a lede")
    left = {}
    with store.transaction():
        for done, report_id in enumerate(report_ids):
            progress(done / len(report_ids), "Checking each lede")
            if doubt := _needs_a_second_look(load_lede(store, report_id)):
                left[report_id] = doubt
                continue
            try:
                with store.db.atomic():
                    approve(store, person, report_id, style)
            except DeskError as error:
                if error.__cause__:  # the disk or the store failed, not this lede
                    raise
                left[report_id] = str(error)
    return left


def send_back(store: Store, person: Person, report_id: str, reason: str) -> None:
    require_editor(person, "send a lede back")
    with changing(store, report_id) as lede:
        _decide(store, person, lede, "send_back", reason=require_reason(reason))


def withdraw(store: Store, person: Person, report_id: str) -> None:
    """Takes back a submission or an approval. The text stays."""
    with changing(store, report_id) as lede:
        if lede.status in DONE:
            require_editor(person, "withdraw an approval")
        elif lede.status != Status.IN_REVIEW:
            raise DeskError("Only a lede that is in review or approved can be withdrawn.")
        _decide(store, person, lede, "withdraw")


def comment(store: Store, person: Person, report_id: str, text: str) -> None:
    if text.strip():
        check_length(text)
        with changing(store, report_id):
            append(store, person, report_id, "comments", "comment", text=text.strip())


def _needs_a_second_look(lede: Lede) -> str:
    if lede.status == Status.SENT_BACK:
        return "It was sent back, and has not been submitted again."
    if lede.approval and lede.status == Status.IN_REVIEW:
        return "It, or its report, has changed since it was approved. Open it to see how."
    return ""


def _decide(store: Store, person: Person, lede: Lede, kind: str, **body: object) -> None:
    parents = [event.id for event in lede.heads("decision")]
    append(store, person, lede.id, "decision", kind, parents, **body)


def _ready_text(store: Store, person: Person, report_id: str, style: Style) -> None:
    lede = load_lede(store, report_id)
    if lede.status == Status.CONFLICT:
        raise DeskError("This lede has two versions. Choose the one to keep first.")
    if lede.status == Status.JOINED:
        raise DeskError(f"The lede of report {lede.joined_to} speaks for this report.")
    check_length(lede.text())
    if not lede.text().strip():
        draft = draft_lede(lede.dossier, style)
        if draft.text is None:
            raise DeskError(f"This report has no draft and no lede. {draft.flags[0].message}")
        set_text(store, person, report_id, draft.text, "draft")
