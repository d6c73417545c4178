"""Tables that can be read and saved as CSV."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QTreeWidgetItem, QWidget

from desk.formats.sheets import SheetCell, write_csv
from desk.ui.widgets import button, column, label, listing, row, tooltip

CSV = {"CSV table": ".csv"}


def ask_save_path(parent: QWidget, name: str, kinds: Mapping[str, str]) -> Path | None:
    """Asks where to save. `kinds` maps a description to its suffix, such as ".csv"."""
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    suffixes = {f"{kind} (*{suffix})": suffix[1:] for kind, suffix in kinds.items()}
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")
    dialog = QFileDialog(parent, f"Save {name}", str(Path(folder, stem)), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it also asks before replacing that file.
    dialog.setDefaultSuffix(next(iter(suffixes.values())))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


def export_table(
    parent: QWidget, name: str, header: Sequence[str], rows: Sequence[Sequence[SheetCell]]
) -> None:
    if path := ask_save_path(parent, name, CSV):
        write_csv(path, header, rows)


class TablePanel(QWidget):
    """A titled table with its Export button. `formats` maps a column to a spec such as ".0%"."""

    chosen = Signal(int)  # the row's place in `rows`

    def __init__(
        self, title: str, header: Sequence[str], formats: Mapping[int, str] | None = None
    ) -> None:
        super().__init__()
        self.header = list(header)
        self.rows: Sequence[Sequence[SheetCell]] = []
        self._formats = formats or {}
        self.list = listing(title, header)
        self.list.currentItemChanged.connect(self._announce)
        export = button(
            "Export CSV…", lambda: export_table(self, title, self.header, self.rows), "quiet"
        )
        export.setAccessibleName(f"Export {title} as CSV")
        self.setLayout(column(row(label(title, "heading"), None, export), self.list, spacing=4))

    def set_rows(self, rows: Sequence[Sequence[SheetCell]]) -> None:
        self.rows = rows
        self.list.clear()
        self.list.addTopLevelItems([self._item(cells) for cells in rows])
        for place in range(len(self.header) - 1):
            self.list.resizeColumnToContents(place)
            self.list.setColumnWidth(place, min(self.list.columnWidth(place) + 8, 300))

    def set_cell(self, place: int, column: int, text: str) -> None:
        rows = [list(cells) for cells in self.rows]
        rows[place][column], self.rows = text, rows
        if item := self.list.topLevelItem(place):
            item.setText(column, text)

    def current(self) -> int:
        """The chosen row, or -1."""
        return self.list.currentIndex().row()

    def choose(self, place: int) -> None:
        if item := self.list.topLevelItem(place):
            self.list.setCurrentItem(item)

    def _announce(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self.chosen.emit(self.list.indexOfTopLevelItem(item))

    def _item(self, cells: Sequence[SheetCell]) -> QTreeWidgetItem:
        item = QTreeWidgetItem()
        for place, cell in enumerate(cells):
            if isinstance(cell, str):
                item.setText(place, cell)
                item.setToolTip(place, tooltip(cell) if len(cell) > 30 else "")
            elif cell is not None:
                usual = ",.3f" if isinstance(cell, float) else ","
                item.setText(place, format(cell, self._formats.get(place, usual)))
                if place < len(cells) - 1:
                    right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    item.setTextAlignment(place, right)
        return item
