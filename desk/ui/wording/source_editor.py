"""A text box for a template's source, with its tags colored and a mistake's line marked."""

import re

from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from desk.ui.theme import colors

_PARTS = ((r"\{\{.*?\}\}", "accent"), (r"\{%.*?%\}", "warn"), (r"\{#.*?#\}", "muted"))


class _Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for pattern, color in _PARTS:
            form = QTextCharFormat()
            form.setForeground(QColor(getattr(colors(), color)))
            form.setFontWeight(QFont.Weight.Bold if color == "accent" else QFont.Weight.Normal)
            form.setFontItalic(color == "muted")
            for found in re.finditer(pattern, text):
                self.setFormat(found.start(), len(found[0]), form)


class SourceEditor(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._highlighter = _Highlighter(self.document())

    def mark_line(self, line: int | None) -> None:
        lines = [min(line, self.blockCount()) - 1] if line else []
        self._mark(lines, colors().bad_wash, QTextCharFormat.UnderlineStyle.WaveUnderline)

    def mark_lines_not_in(self, other: str) -> None:
        known, own = other.split("\n"), self.toPlainText().split("\n")
        lines = [number for number, line in enumerate(own) if line not in known]
        self._mark(lines, colors().accent_wash, QTextCharFormat.UnderlineStyle.NoUnderline)

    def _mark(self, lines: list[int], wash: str, underline: QTextCharFormat.UnderlineStyle) -> None:
        marks = []
        for line in lines:
            cursor, form = QTextCursor(self.document().findBlockByNumber(line)), QTextCharFormat()
            cursor.movePosition(
                QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
            )
            form.setBackground(QColor(wash))
            form.setUnderlineStyle(underline)
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = cursor, form
            marks.append(mark)
        self.setExtraSelections(marks)
