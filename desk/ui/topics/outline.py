"""Beside a lede: how such a story usually goes on, under the run chosen in the Topics tab."""

from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desk.topics.structure.outline import Outline, Outliner
from desk.ui.theme import Colors
from desk.ui.topics.background import Latest
from desk.ui.topics.reading import ReadingPane, muted, prose, shortened
from desk.ui.widgets import button, column, label, row

_NO_LEDE = "Choose a report or write a lede to see how such a story usually goes on."
_NO_RUN = (
    "To see how such a story usually goes on, open the Topics tab and start a Story structure "
    "run. The sample corpus there takes a few seconds."
)
_NO_BODY = (
    "The articles of the chosen run end at their ledes. In the Topics tab, choose a Story "
    "structure run on whole articles."
)


class OutlinePanel(QWidget):
    def __init__(self, store_path: Path, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._lede = ""
        self._outliner = Outliner(store_path)
        self.outline: Outline | None = None
        self.pane = ReadingPane("How such a story usually goes on")
        self.pane.setProperty("role", "bare")
        self.pane.document().setDocumentMargin(4)
        # Other articles' words cannot be selected, so they cannot be copied or dragged to a draft.
        self.pane.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.pane.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.pane.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._source = label("", "muted")
        self._source.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.copy = button("Copy outline", self._copy, "quiet")
        self.copy.setToolTip("Copies the steps, without the examples")
        footer = row(self._source, self.copy)
        footer.setStretch(0, 1)
        self.setLayout(column(self.pane, footer, spacing=2, margin=4))
        self._latest = Latest(self, self._say)
        self._typing = QTimer(self, singleShot=True, interval=120)
        self._typing.timeout.connect(self._refresh)
        self._say(_NO_LEDE)

    def show_lede(self, text: str) -> None:
        self._lede = text.strip()
        self._typing.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._typing.start()  # another run may have been chosen, or a type renamed

    def _refresh(self) -> None:
        lede, outliner = self._lede, self._outliner
        self._latest.ask(lambda: outliner.outline(lede) if lede else None, self._show)

    def _say(self, text: str) -> None:
        self.outline = None
        self.pane.say(text)
        self._source.clear()
        self.copy.hide()

    def _show(self, outline: Outline | None) -> None:
        if not outline or not outline.steps:
            self._say(_NO_BODY if outline else _NO_RUN if self._lede else _NO_LEDE)
        elif outline != self.outline:
            self.outline = outline
            self.pane.display(lambda palette: _html(outline, palette))
            self._source.setText(f"Examples from {outline.source}")
            self.copy.show()

    def _copy(self) -> None:
        if self.outline:
            QGuiApplication.clipboard().setText(self.outline.as_text())


def _html(outline: Outline, palette: Colors) -> str:
    route = " → ".join(escape(step.name) for step in outline.steps)
    parts = [f'<p style="margin: 0">{muted("After the lede:", palette)} <b>{route}</b></p>']
    for number, step in enumerate(outline.steps, 2):
        share = muted(f"in {step.share:.0%} of similar articles", palette)
        parts.append(
            f'<p style="margin: 10px 0 0 0"><b>{number}. {escape(step.name)}</b> {share}</p>'
        )
        for example in step.examples:
            source = muted(
                f"Another article’s text, from “{shortened(example.title, 40)}”", palette
            )
            text = prose(escape(shortened(example.text, 260)), 13)
            parts.append(
                f'<p style="margin: 4px 0 0 16px"><span style="font-size: 11px">{source}</span>'
                f"<br>{text}</p>"
            )
    return "".join(parts)
