"""What the pages of the Wording dialog share: the reports to try things on, and saving."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desk.drafting.style import Style
from desk.errors import Progress
from desk.newsroom.store import Store
from desk.newsroom.work import learning, styles
from desk.newsroom.work.actions import require_editor
from desk.policy.approval import REASON
from desk.records.dossier import Dossier
from desk.style.changes import PartEdits, StyleChanges, restyled
from desk.style.impact import ChangedDraft, Impact
from desk.ui.forms import Form, line_field
from desk.ui.notes import Note, NoteList
from desk.ui.session import Session
from desk.ui.widgets import column, panel
from desk.ui.wording.before_and_after import BeforeAndAfter

_MOST_LISTED = 200


class Wording(QObject):
    saved = Signal()

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.session, self._view = session, parent

        def gather(store: Store, _: Progress) -> tuple[list[Dossier], list[tuple[Dossier, str]]]:
            return learning.newest_dossiers(store), learning.people_ledes(store)

        self.dossiers, self.ledes = session.run(parent, "Reading the newest reports", gather)

    @property
    def style(self) -> Style:
        return self.session.style

    def changes(self, base: str = "") -> StyleChanges:
        """The newsroom's own."""
        return styles.style_changes(self.session.store, base or self.style.base)

    def with_edits(self, edits: PartEdits) -> Style:
        """For a preview: a mistake in a template shows only when that template is used."""
        return restyled(self.changes().edited(edits), check=False)

    def propose(self, edits: PartEdits, note: str = "", base: str = "") -> bool:
        """Shows what the change would do, and saves it if the editor agrees. Whether it did."""
        session, base = self.session, base or self.style.base
        require_editor(session.person, "change the wording")

        def try_out(store: Store, progress: Progress) -> Impact:
            return styles.try_wording(store, base, edits, progress)

        def save(reason: str) -> None:
            with session.store.transaction():
                styles.change_style(
                    session.store, session.person, base, edits, note, reason, impact
                )
                session.store.set_setting("style", base)

        impact = session.run(self._view, "Trying the change", try_out)
        form = ImpactForm(self._view, impact, save)
        if not form.ask():
            return False
        session.reload_style()
        self.saved.emit()
        return True


class ImpactForm(Form):
    def __init__(self, parent: QWidget, impact: Impact, save: Callable[[str], object]) -> None:
        self.drafts = NoteList("Drafts that change", "No draft of the reports here changes.")
        self.shown = BeforeAndAfter()
        self.reason = line_field(
            "Your reason", hint="The check doubts these drafts. Give your reason for saving."
        )
        super().__init__(
            parent,
            "Before you save",
            f"{impact} Approved ledes never change.",
            "Save the wording",
            panel(column(self.drafts, margin=4)),
            self.shown,
            self.reason,
            on_accept=lambda: save(self.reason.text()),
        )
        self.reason.setVisible(impact.needs == REASON)
        self.resize(960, 620)
        self.drafts.show_notes(list(map(self._note, impact.changed[:_MOST_LISTED])))
        self.drafts.setCurrentRow(0)

    def _note(self, changed: ChangedDraft) -> Note:
        doubts = [f"{each.level.capitalize()}: {each.message}" for each in changed.new_findings]
        lost = [f"Loses: {'; '.join(changed.lost)}"] * bool(changed.lost)
        text = "\n".join([changed.after, *doubts, *lost])
        tone = "bad" if doubts else "warn" if lost else ""
        show = partial(self.shown.show_drafts, (changed.before, changed.after))
        return Note(changed.report_id, tone, text, on_select=show)
