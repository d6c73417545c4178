"""The manual, the log and About. None of it needs a network."""

import re
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from desk import APP_NAME, __version__
from desk.paths import data_folder, log_file, shipped
from desk.ui.messages import tell
from desk.ui.widgets import choice, column, row

_PICTURE_WIDTH = 680
_ABOVE_A_PARAGRAPH, _ABOVE_A_HEADING = 9, 22


class HelpPage(NamedTuple):
    title: str
    part: str  # the heading that it is listed under, which says who it is for


def manual_pages() -> dict[str, HelpPage]:
    """Each page by its path under docs/, in the order of the manual's own index."""
    pages = {}
    for section in shipped("docs", "README.md").read_text("utf-8").split("\n## ")[1:]:
        part = section.partition("\n")[0]
        for title, path in re.findall(r"\[([^\]]+)\]\(([\w/-]+\.md)\)", section):
            pages[path] = HelpPage(title, part)
    return pages


def anchor_of(heading: str) -> str:
    """How a link names a heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(str(shipped("docs", "images", QUrl(name).fileName())))
        sharpest = round(_PICTURE_WIDTH * self.devicePixelRatioF())
        if image.width() > sharpest:  # a page would shrink it by dropping pixels
            image = image.scaledToWidth(sharpest, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(max(image.width() / _PICTURE_WIDTH, 1))
        return image

    def show_markdown(self, text: str) -> None:
        """Qt spaces paragraphs by a font's size in points, and ours is given in pixels."""
        self.setMarkdown(text)
        block, batch = self.document().begin(), QTextCursor(self.document())
        batch.beginEditBlock()
        while block.isValid():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if not (cursor.currentTable() or spacing.nonBreakableLines()):
                above = _ABOVE_A_HEADING if spacing.headingLevel() > 1 else _ABOVE_A_PARAGRAPH
                spacing.setTopMargin(above)
                cursor.setBlockFormat(spacing)
            block = block.next()
        batch.endEditBlock()

    def scroll_to(self, anchor: str) -> None:
        """Qt makes no anchors of Markdown's headings."""
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(int(top))
                return
            block = block.next()


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{APP_NAME} manual")
        pages = manual_pages()
        self._files, self._entries = list(pages), list(pages.values())
        parts = dict.fromkeys(entry.part for entry in self._entries)
        self.part = choice("Part of the manual", ((part, part) for part in parts))
        self.contents, self.page = QListWidget(), _Page()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([entry.title for entry in self._entries])
        self.contents.setFixedWidth(250)
        self.page.setAccessibleName("Page")
        self.page.setOpenLinks(False)
        self.page.document().setDocumentMargin(18)
        layout = row(column(self.part, self.contents), self.page, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(1040, 640)
        self.part.textActivated.connect(self._open_part)
        self.contents.currentRowChanged.connect(self._show)
        self.page.anchorClicked.connect(self._follow)
        self.contents.setCurrentRow(0)

    def _open_part(self, part: str) -> None:
        self.contents.setCurrentRow([entry.part for entry in self._entries].index(part))

    def _show(self, number: int) -> None:
        part = self._entries[number].part
        self.part.setCurrentText(part)
        for at, entry in enumerate(self._entries):
            self.contents.setRowHidden(at, entry.part != part)
        self.page.show_markdown(shipped("docs", self._files[number]).read_text("utf-8"))

    def _follow(self, link: QUrl) -> None:
        here = QUrl("/" + self._files[self.contents.currentRow()])
        file = here.resolved(link).path().removeprefix("/")
        if link.isRelative() and file in self._files:
            self.contents.setCurrentRow(self._files.index(file))
            self.page.scroll_to(link.fragment())
        elif link.scheme() == "https":
            QDesktopServices.openUrl(link)


def open_log() -> None:
    log_file().touch()
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_file()))


def open_data_folder() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(data_folder()))


def about(parent: QWidget) -> None:
    tell(
        parent,
        f"{APP_NAME} {__version__}\n\nDrafts, checks and exports crime ledes from LAPD data. It "
        "works offline, and no language model writes its words.\n\nMIT license. It uses Qt and "
        "gensim under the LGPL. Neighborhoods follow the Los Angeles Times's Mapping L.A.\n\n"
        f"Your data is in {data_folder()}",
    )
