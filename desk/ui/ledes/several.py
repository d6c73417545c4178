"""What can be done with several pieces at once."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desk.formats.text import counted
from desk.newsroom.work import review, triage
from desk.ui.ledes.actions import LedeActions
from desk.ui.ledes.report_forms import AssignForm
from desk.ui.messages import confirm, tell
from desk.ui.session import Session
from desk.ui.widgets import button, column, empty_state, label

_MOST_LISTED = 500


class Several(QWidget):
    def __init__(
        self,
        session: Session,
        selected: Callable[[], list[str]],
        export: Callable[[], object],
        keys_of: LedeActions,
    ) -> None:
        super().__init__()
        self._session, self._selected = session, selected
        self.approve = button("Approve…", self._approve, "primary")
        assign = button("Assign…", lambda: AssignForm(self, session, selected()).ask())
        shortlist = button("Shortlist", self._shortlist)
        # The Lede menu is off while these show, so they can have its keys.
        assign.setShortcut(keys_of.assign.shortcut())
        shortlist.setShortcut(keys_of.shortlist.shortcut())
        self.approve.setShortcut(keys_of.approve.shortcut())
        self.title = label("", "title")
        advice = "What you choose applies to all of them. Click one to read it."
        buttons = (assign, shortlist, button("Export…", export), self.approve)
        self.setLayout(column(empty_state(self.title, advice, *buttons)))

    def show_count(self, count: int) -> None:
        self.title.setText(f"{count:,} selected")
        self.approve.setEnabled(self._session.person.is_editor)
        self.approve.setVisible(self._session.person.is_editor)

    def _shortlist(self) -> None:
        session, ids = self._session, self._selected()
        session.run(
            self,
            "Shortlisting",
            lambda store, _: triage.shortlist(store, session.person, ids, True),
        )
        session.ledes_changed.emit()

    def _approve(self) -> None:
        self._session.catch_up()
        session, ids = self._session, self._selected()
        question = (
            f"Approve {len(ids):,} ledes? Where nobody has written one, the draft is approved "
            "as it is. A protected draft, or a lede that the check doubts, is left for a closer "
            "look."
        )
        if not confirm(self, question, "Approve"):
            return
        count, left = session.run(
            self,
            "Approving",
            lambda store, progress: review.approve_selection(
                store, session.person, ids, session.style, progress
            ),
        )
        session.ledes_changed.emit()
        approved = f"Approved {counted(count, 'lede')}."
        session.announced.emit(approved)
        if left:
            reasons = [f"{number}: {reason}" for number, reason in left.items()][:_MOST_LISTED]
            others = f"{counted(len(left), 'needs', 'need')} a closer look."
            tell(self, f"{approved} {others}", "\n\n".join(reasons))
            session.piece_wanted.emit(next(iter(left)))
