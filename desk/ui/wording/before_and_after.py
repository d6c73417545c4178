"""One draft, before and after a change of wording."""

from PySide6.QtWidgets import QWidget

from desk.claims.diff import diff
from desk.claims.differences import facts_that_differ
from desk.ui.ledes.marked_text import LEGEND, MarkedText, marks_of
from desk.ui.widgets import column, label, panel, row


class BeforeAndAfter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = (MarkedText(name, read_only=True) for name in ("Before", "After"))
        sides = (
            panel(column(label(view.accessibleName(), "heading"), view, margin=8))
            for view in (self.before, self.after)
        )
        self.setLayout(column(row(*sides), label(LEGEND, "muted")))

    def show_drafts(self, drafts: tuple[str, str] | None) -> None:
        before, after = drafts or ("", "")
        facts = facts_that_differ(before, after)
        changes = diff(before, after, facts)
        for view, text, side in ((self.before, before, "left"), (self.after, after, "right")):
            view.setPlaceholderText("" if drafts else "No report here is drafted differently.")
            view.setPlainText(text)
            view.set_marks(marks_of(facts, changes, side))
