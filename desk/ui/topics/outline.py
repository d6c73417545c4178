"""Beside a story: how stories like it usually go on, and what it lacks. It also tags the story."""

from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desk.topics.seeded.model import SeededModel
from desk.topics.seeded.outline import Outline, Outliner, Step
from desk.ui.ledes.paragraphs_text import ParagraphsText
from desk.ui.theme import Colors
from desk.ui.topics.background import Latest
from desk.ui.topics.reading import ReadingPane, muted, prose, shortened
from desk.ui.widgets import button, column, label, row, tooltip


class OutlinePanel(QWidget):
    def __init__(self, store_path: Path, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._report, self._outliner = "", Outliner(store_path)
        self._paragraphs: ParagraphsText | None = None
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
        self._redraw = QTimer(self, singleShot=True, interval=300)  # never within a keystroke
        self._redraw.timeout.connect(self._draw)
        self._say("")

    def follow(self, paragraphs: ParagraphsText) -> None:
        self._paragraphs = paragraphs
        paragraphs.retagged.connect(self._redraw.start)

    def show_report(self, text: str) -> None:
        if text != self._report:
            self._report = text
            self._say("Looking for stories like this one…")
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()  # another corpus may have been chosen, or a type changed

    def _refresh(self) -> None:
        report, outliner = self._report, self._outliner
        self._latest.ask(lambda: outliner.outline(report), self._show)

    def _say(self, text: str) -> None:
        self.outline = None
        self.pane.say(text)
        self._source.clear()
        self.copy.hide()

    def _show(self, found: tuple[Outline, SeededModel]) -> None:
        outline, model = found
        if self._paragraphs:
            self._paragraphs.tag_with(model.names_for)
        if not outline.steps:
            self._say(outline.why_none)
        elif outline != self.outline:
            self.outline = outline
            self._source.setText(f"From {outline.near} articles like it")
            self._source.setToolTip(tooltip(f"The nearest in “{outline.corpus}”"))
            self.copy.show()
            self._draw()

    def _draw(self) -> None:
        if outline := self.outline:
            lacking = outline.lacking(self._paragraphs.tags if self._paragraphs else ())
            place = self.pane.verticalScrollBar().value()
            self.pane.display(lambda palette: _html(outline, lacking, palette))
            self.pane.verticalScrollBar().setValue(place)

    def _copy(self) -> None:
        if self.outline:
            QGuiApplication.clipboard().setText(self.outline.as_text())


def _html(outline: Outline, lacking: list[Step], palette: Colors) -> str:
    names = ", ".join(escape(step.name) for step in lacking)
    summary = f"Yours still lacks: <b>{names}</b>" if lacking else "Yours has every usual part."
    parts = [f'<p style="margin: 0">{summary}</p>']
    for number, step in enumerate(outline.steps, 2):
        mark = "" if step in lacking else " ✓"
        share = muted(f"in {step.articles} of {outline.near}", palette)
        parts.append(
            f'<p style="margin: 10px 0 0 0"><b>{number}. {escape(step.name)}{mark}</b> {share}</p>'
        )
        if step in lacking:
            parts += [f'<p style="margin: 2px 0 0 0">{escape(step.advice)}</p>'] * bool(step.advice)
            parts += [_example(each.text, each.title, palette) for each in step.examples]
    return "".join(parts)


def _example(text: str, title: str, palette: Colors) -> str:
    source = muted(f"Another article’s text, from “{shortened(title, 40)}”", palette)
    return (
        f'<p style="margin: 4px 0 0 16px"><span style="font-size: 11px">{source}</span>'
        f"<br>{prose(escape(shortened(text, 260)), 13)}</p>"
    )
