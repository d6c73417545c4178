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
        """Marks the line that has a mistake, counting from 1, or none."""
        self.setExtraSelections([self._mark(min(line, self.blockCount()) - 1)] if line else [])

    def _mark(self, block: int) -> QTextEdit.ExtraSelection:
        cursor, form = QTextCursor(self.document().findBlockByNumber(block)), QTextCharFormat()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        form.setBackground(QColor(colors().bad_wash))
        form.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = cursor, form
        return mark
