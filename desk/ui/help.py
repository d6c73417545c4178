"""The manual, the log and About. None of it needs a network."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from desk import APP_NAME, __version__
from desk.paths import data_folder, log_file, shipped
from desk.ui.messages import tell
from desk.ui.widgets import row

_PICTURE_WIDTH = 680


def manual_pages() -> dict[str, str]:
    """Each page's file and title, in the order of the manual's own index."""
    index = shipped("docs", "README.md").read_text("utf-8")
    return {file: title for title, file in re.findall(r"\[([^\]]+)\]\(([\w-]+\.md)\)", index)}


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(str(shipped("docs", "images", QUrl(name).fileName())))
        image.setDevicePixelRatio(max(image.width() / _PICTURE_WIDTH, 1))
        return image


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{APP_NAME} manual")
        self._files = list(manual_pages())
        self.contents, self.page = QListWidget(), _Page()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems(list(manual_pages().values()))
        self.contents.setFixedWidth(250)
        self.page.setAccessibleName("Page")
        self.page.setOpenLinks(False)
        self.page.document().setDocumentMargin(18)
        self.setLayout(row(self.contents, self.page, margin=12))
        self.resize(1040, 660)
        self.contents.currentRowChanged.connect(self._show)
        self.page.anchorClicked.connect(self._follow)
        self.contents.setCurrentRow(0)

    def _show(self, number: int) -> None:
        self.page.setMarkdown(shipped("docs", self._files[number]).read_text("utf-8"))

    def _follow(self, link: QUrl) -> None:
        if link.fileName() in self._files:
            self.contents.setCurrentRow(self._files.index(link.fileName()))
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
