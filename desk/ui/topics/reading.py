"""Text for people to read: a pane that follows the theme, and names for screen readers."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from desk.topics.corpus import Document
from desk.ui.theme import Colors, colors, reading_font

_MOST_SHOWN = 30_000  # characters of a document
_W = TypeVar("_W", bound=QWidget)


def named(widget: _W, name: str) -> _W:
    widget.setAccessibleName(name)
    return widget


def prose(html: str, size: int = 15) -> str:
    """Escaped text of an article, in the reading face."""
    families = ", ".join(f"'{name}'" for name in reading_font().families())
    return f'<span style="font-family: {families}; font-size: {size}px">{html}</span>'


def muted(text: str, palette: Colors) -> str:
    return f'<span style="color: {palette.muted}">{escape(text)}</span>'


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]} …"


def document_html(document: Document, palette: Colors) -> str:
    about = [document.source, document.url, *(f"{k}: {v}" for k, v in document.extras.items())]
    heading = f"<h3>{escape(document.title)}</h3>" if document.title else ""
    paragraphs = shortened(document.text, _MOST_SHOWN).split("\n\n")
    return (
        heading
        + (f"<p>{'<br>'.join(muted(a, palette) for a in about if a)}</p>" if any(about) else "")
        + "".join(f"<p>{prose(escape(each), 14)}</p>" for each in paragraphs)
    )


class ReadingPane(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._render: Callable[[Colors], str] = lambda palette: ""
        self._palette = colors()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(10)

    def display(self, render: Callable[[Colors], str]) -> None:
        """`render` makes HTML, in which it has escaped everything that people wrote."""
        self._render, self._palette = render, colors()
        self.setHtml(render(self._palette))

    def say(self, text: str) -> None:
        self.display(lambda palette: muted(text, palette))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._palette is not colors():
            self.display(self._render)
