"""Each paragraph type: its name, words, usual position and typical paragraphs."""

from html import escape

from PySide6.QtWidgets import QLineEdit, QWidget

from desk.charts.plain import Bars
from desk.topics.structure.results import Results
from desk.topics.structure.settings import POSITIONS, Settings, caution_for
from desk.topics.structure.summary import TypeSummary
from desk.ui.charts import ChartView, chart_panel
from desk.ui.theme import Colors
from desk.ui.topics.care import CoveredPane
from desk.ui.topics.exports import TablePanel
from desk.ui.topics.reading import muted, named, prose, shortened
from desk.ui.widgets import column, label, row

_PLACE = "Place in the article"


class TypesPage(QWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._types = results, results.summary["types"]
        self._shown = 0
        header = ["Type", "Share", "Most often", "Words"]
        self.table = TablePanel("Paragraph types", header, {1: ".0%"})
        self.name = named(QLineEdit(maxLength=40), "Your name for this type")
        self.details = CoveredPane("Words and typical paragraphs of this type")
        self.positions = ChartView(Bars(_PLACE))
        self.positions.setFixedHeight(132)
        left = column(self.table, chart_panel(self.positions))
        left.setStretch(0, 1)
        layout = row(
            left, column(row(label("Name", "heading"), self.name), self.details), spacing=12
        )
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.caution = label(caution_for(Settings(**results.run.settings)), tone="warn", wrap=True)
        page = column(self.caution, layout)
        page.setStretch(1, 1)
        self.setLayout(page)
        self.caution.setVisible(bool(self.caution.text()))
        self.table.chosen.connect(self._show)
        self.name.editingFinished.connect(self._rename)
        self._list()

    def _list(self) -> None:
        self.table.set_rows(
            [
                [name, each["share"], _usual_position(each), ", ".join(each["words"])]
                for name, each in zip(self._results.labels(), self._types, strict=True)
            ]
        )
        self.table.choose(self._shown)

    def _rename(self) -> None:
        if self.name.isModified():
            self._results.rename(self._shown, self.name.text())
            self.name.setModified(False)
            # Not by listing again: the click that ended the edit may be on its way to a row.
            self.table.set_cell(self._shown, 0, self._results.labels()[self._shown])

    def _show(self, t: int) -> None:
        self._rename()
        self._shown, each = t, self._types[t]
        name, examples = self._results.names()[t], self._results.examples(t)
        self.name.setText("" if name == each["name"] else name)
        self.name.setPlaceholderText(f"{each['name']} (suggested; type your own)")
        shares = [("Share of this type", each["positions"])]
        self.positions.show_chart(Bars(_PLACE, POSITIONS, shares))
        covered = self._results.corpus().needs_care
        self.details.display(lambda palette: _html(each, examples, palette), covered=covered)


def _usual_position(each: TypeSummary) -> str:
    positions = each["positions"]
    return POSITIONS[positions.index(max(positions))] if each["share"] else ""


def _html(each: TypeSummary, examples: list[tuple[str, str]], palette: Colors) -> str:
    if not examples:
        return muted("No paragraph has this type. The corpus needs fewer types.", palette)
    traits = " · ".join(f"{name} {share:.0%}" for name, share in each["traits"].items())
    sections = {"What marks it": traits, "Its words": ", ".join(each["words"])}
    return (
        "".join(f"<p><b>{h}</b><br>{escape(text)}</p>" for h, text in sections.items() if text)
        + "<p><b>Typical paragraphs</b></p>"
        + "".join(
            f"<p>{prose(escape(shortened(text, 600)), 14)}<br>"
            f'<span style="font-size: 11px">{muted(shortened(title, 80), palette)}</span></p>'
            for text, title in examples
        )
    )
