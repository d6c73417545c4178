"""One call with one source, and every fact that it confirmed."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from desk.drafting.slots import ACT_CLUSTERS
from desk.lapd.codebook import Codebook
from desk.newsroom.events import Confirmed
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.work import reporting
from desk.ui.forms import DayField, Form, line_field, text_field
from desk.ui.session import Session
from desk.ui.widgets import button, choice, column, label, row, set_options

_FACT_NAMES = {
    "detail": "A detail, best as a sentence",
    "age": "The victim’s age",
    "sex": "The victim’s sex",
    "descent": "The victim’s descent",
    "place": "The name of the place",
    "weapon": "The weapon",
    "code": "A bias or an act",
}
_MOST_OFFERED = 5


class FactRow(QWidget):
    def __init__(self, book: Codebook, kinds: Sequence[str], fact: Confirmed, ticked: bool) -> None:
        super().__init__()
        self._book = book
        self.ticked = QCheckBox()
        self.ticked.setAccessibleName("Confirmed on this call")
        self.ticked.setChecked(ticked)
        self.kind = choice("Kind of fact", [(_FACT_NAMES[kind], kind) for kind in kinds])
        self.kind.setMinimumContentsLength(20)
        self.typed, self.listed = line_field("The fact"), choice("The fact")
        layout = row(self.ticked, self.kind, self.typed, self.listed)
        for position in (2, 3):
            layout.setStretch(position, 1)
        self.setLayout(layout)
        self.kind.setCurrentIndex(max(self.kind.findData(fact.kind), 0))
        self.kind.currentIndexChanged.connect(lambda: self._offer(""))
        self._offer(fact.value)
        for edited in (self.typed.textEdited, self.listed.activated):
            edited.connect(lambda: self.ticked.setChecked(True))

    def fact(self) -> Confirmed | None:
        value = self.listed.currentData() if self.listed.count() else self.typed.text().strip()
        given = value and self.ticked.isChecked()
        return Confirmed(self.kind.currentData(), value) if given else None

    def _offer(self, value: str) -> None:
        kind = self.kind.currentData()
        table = reporting.CODE_TABLES.get(kind)
        clusters = ("bias", "language", "relationship", *ACT_CLUSTERS)
        entries = self._book.tables[table].values() if table else ()
        coded = sorted(
            (e.label, e.code)
            for e in entries
            if e.phrase and (table != "mo" or e.cluster in clusters)
        )
        options = [("Female", "F"), ("Male", "M")] if kind == "sex" else coded
        set_options(self.listed, [("Choose…", ""), *options] if options else [])
        self.listed.setCurrentIndex(max(self.listed.findData(value), 0))
        self.typed.setText("" if options else value)
        self.listed.setVisible(bool(options))
        self.typed.setVisible(not options)


class CallForm(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        piece: Piece,
        asked: Confirmed | None,
        doubted: Sequence[Confirmed],
    ) -> None:
        """The facts that the check doubts are offered too, but only `asked` starts ticked."""
        self._book = session.style.codebook
        self._kinds = list(_FACT_NAMES) if isinstance(piece, Lede) else reporting.IN_WORDS[::-1]
        self.who = line_field("Who confirmed it", hint="A name and a title")
        self.when = DayField("The day of the call")
        self.notes = text_field("Notes")
        self.notes.setPlaceholderText("Your notes, which are never published")
        self.notes.setFixedHeight(56)
        self.rows: list[FactRow] = []
        self._facts = column(spacing=6)
        source = QFormLayout()
        source.addRow("Source", self.who)
        source.addRow("Day", self.when)
        self.add = button("Add another fact", self._add_another, "quiet")
        super().__init__(
            parent,
            "Record a call",
            "For what you confirmed that the report lacks. The draft and the check then use it, "
            "and your editor sees who said so.",
            "Record",
            *(source, label("What the source confirmed", "heading"), self._facts),
            *(row(self.add, None), self.notes),
            on_accept=lambda: self._record(session, piece.id),
        )
        self.setMinimumWidth(620)
        offered = list(dict.fromkeys([*filter(None, [asked]), *doubted]))[:_MOST_OFFERED]
        for fact in offered or [Confirmed("detail", "")]:
            self._add(fact, ticked=fact == asked or not offered)
        self.who.setFocus()

    def _add(self, fact: Confirmed, ticked: bool) -> None:
        before: QWidget = self.rows[-1].listed if self.rows else self.when
        added = FactRow(self._book, self._kinds, fact, ticked)
        self.rows.append(added)
        self._facts.addWidget(added)
        for field in (added.ticked, added.kind, added.typed, added.listed):
            QWidget.setTabOrder(before, field)
            before = field

    def _add_another(self) -> None:
        self._add(Confirmed("detail", ""), ticked=True)
        self.rows[-1].kind.setFocus()

    def _record(self, session: Session, piece_id: str) -> None:
        facts = list(filter(None, (each.fact() for each in self.rows)))
        call = (self.who.text(), self.when.day(), facts, self._book, self.notes.toPlainText())
        session.act(reporting.record_call, piece_id, *call)
