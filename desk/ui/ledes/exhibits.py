"""What is published with a story: its charts, their alternative text, and "How we did it"."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desk.charts.plain import Chart, Series
from desk.drafting.style import Style
from desk.newsroom.events import STORY
from desk.newsroom.pieces.loading import kind_of
from desk.newsroom.pieces.piece import DONE, Piece
from desk.ui.charts import ChartView
from desk.ui.widgets import button, choice, column, row, set_options


class ExhibitsPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._charts, self._method = list[Chart](), ""
        self.chooser, self.chart = choice("Chart"), ChartView(Series("", []))
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("How we did it, and the chart’s alternative text")
        self.notes.setProperty("role", "bare")
        self.notes.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.save = button("Save…", self.chart.export, "quiet")
        self.save.setToolTip("Once the story is approved: as a PNG picture, an SVG or a CSV table")
        heading = row(self.chooser, self.save)
        heading.setStretch(0, 1)
        layout = column(heading, self.chart, self.notes, margin=8)
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)
        self.chooser.currentIndexChanged.connect(lambda: self._show_chart())

    def show_piece(self, piece: Piece | None, style: Style) -> bool:
        """Returns whether it is a story from counts, and so has any."""
        if not piece or kind_of(piece.id) != STORY:
            return False
        from desk.newsroom.pieces.stories import Story  # deferred: it loads NumPy

        assert isinstance(piece, Story)
        self.save.setEnabled(piece.status in DONE)
        exhibits = piece.exhibits(style)
        if exhibits != (self._charts, self._method):
            self._charts, self._method = exhibits
            set_options(self.chooser, [(chart.title, n) for n, chart in enumerate(self._charts)])
            self._show_chart()
        return True

    def _show_chart(self) -> None:
        if self._charts:
            chart = self._charts[self.chooser.currentIndex()]
            self.chart.show_chart(chart)
            self.notes.setPlainText(
                f"How we did it: {self._method}\n\nAlternative text: {chart.alt_text()}"
            )
