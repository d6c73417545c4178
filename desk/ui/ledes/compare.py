"""Two texts side by side, with a third built from them a phrase at a time."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from desk.claims.diff import FACT, Change, blend, diff
from desk.claims.differences import Difference, facts_that_differ
from desk.ui.forms import Form
from desk.ui.ledes.marked_text import LEGEND, MarkedText, marks_of
from desk.ui.notes import Note, NoteList
from desk.ui.widgets import choice, column, label, panel, row

_ONE_LINE = 60  # characters


def difference_note(
    change: Change | Difference,
    texts: tuple[str, str],
    names: tuple[str, str],
    action: str,
    take: Callable[[], object] | None,
) -> Note:
    phrases = (texts[0][slice(*change.left)], texts[1][slice(*change.right)])
    lines = [
        f"{name}: {f'“{words}”' if words else 'nothing'}"
        for name, words in zip(names, phrases, strict=True)
    ]
    return Note(
        change.kind.capitalize(),
        "warn" if isinstance(change, Difference) or change.kind == FACT else "",
        ("   " if sum(map(len, lines)) < _ONE_LINE else "\n").join(lines),
        action if take else "",
        take,
    )


def change_at(changes: Sequence[Change], side: str, position: int) -> Change | None:
    spans = ((change, getattr(change, side)) for change in changes)
    return next((c for c, (start, end) in spans if start < end and start <= position <= end), None)


class CompareForm(Form):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        texts: Sequence[tuple[str, str]],
        shown: tuple[int, int],
        use: Callable[[str], object],
    ) -> None:
        """`texts` are (name, text), and `shown` picks the two to start with."""
        self.pickers: list[QComboBox] = [
            choice(f"{side} text", texts) for side in ("Left", "Right")
        ]
        self.sides = [MarkedText(f"{side} text", read_only=True) for side in ("Left", "Right")]
        self.outcome = MarkedText("Result")
        self.differences = NoteList("Differences", "The two are the same.")
        self._changes: list[Change] = []
        self._taken: list[Change] = []
        super().__init__(
            parent,
            title,
            "The result starts as the right-hand text. Click a marked phrase on either "
            f"side to take it. {LEGEND}",
            "Use the result",
            row(
                *(
                    panel(column(p, s, margin=8))
                    for p, s in zip(self.pickers, self.sides, strict=True)
                )
            ),
            row(
                panel(column(label("Differences", "heading"), self.differences, margin=8)),
                panel(column(label("Result", "heading"), self.outcome, margin=8)),
            ),
            on_accept=lambda: use(self.outcome.toPlainText()),
        )
        self.resize(980, 620)
        for picker, index in zip(self.pickers, shown, strict=True):
            picker.setCurrentIndex(index)
            picker.currentIndexChanged.connect(lambda: self._compare())
        self.sides[0].clicked_at.connect(
            lambda at: self._take(change_at(self._changes, "left", at), True)
        )
        self.sides[1].clicked_at.connect(
            lambda at: self._take(change_at(self._changes, "right", at), False)
        )
        self._compare()

    def _texts(self) -> tuple[str, str]:
        return self.pickers[0].currentData(), self.pickers[1].currentData()

    def _compare(self) -> None:
        facts = facts_that_differ(*self._texts())
        self._changes, self._taken = diff(*self._texts(), facts), []
        for view, text, side in zip(self.sides, self._texts(), ("left", "right"), strict=True):
            view.setPlainText(text)
            view.set_marks(marks_of(facts, self._changes, side))
        self._show_result()

    def _take(self, change: Change | None, from_left: bool) -> None:
        if change:
            self._taken = [each for each in self._taken if each != change] + [change] * from_left
            self._show_result()

    def _show_result(self) -> None:
        # Through the cursor, so that Undo brings back anything typed into the result.
        self.outcome.replace(0, len(self.outcome.toPlainText()), blend(*self._texts(), self._taken))
        self.differences.show_notes([self._note(change) for change in self._changes])

    def _note(self, change: Change) -> Note:
        left = change not in self._taken
        action = f"Take the {'left' if left else 'right'}"
        return difference_note(
            change, self._texts(), ("Left", "Right"), action, lambda: self._take(change, left)
        )
