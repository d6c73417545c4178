"""Making a label set of one's own."""

from collections.abc import Callable, Sequence
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from desk.errors import DeskError
from desk.topics.informal.label_sets import (
    Category,
    LabelSet,
    read_label_set,
    split_seeds,
    write_label_set,
)
from desk.ui.topics.exports import CSV, ask_save_path
from desk.ui.widgets import button, column, label, row

_KEY = Qt.ItemDataRole.UserRole
_ADVICE = (
    "Give each category five to ten seed words, between commas, as people would write them. "
    "A catch-all, such as “Other important”, holds what lies outside the categories."
)


class LabelSetEditor(QDialog):
    """Stays open until `save` takes the set, so that a slip loses no typing."""

    def __init__(
        self,
        parent: QWidget,
        original: LabelSet | None,
        as_copy: bool,
        save: Callable[[LabelSet], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Label set")
        self.resize(860, 540)
        self._save = save
        self.key = original.key if original and not as_copy else uuid4().hex
        self.name = QLineEdit(placeholderText="Name of the label set", maxLength=80)
        self.name.setAccessibleName("Name of the label set")
        self.sensitive = QCheckBox("Show the 988 notice, and keep &posts behind a click")
        self.table = QTableWidget(0, 3)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Categories")
        self.table.setHorizontalHeaderLabels(["Category", "Seed words", "Catch-all"])
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.setColumnWidth(0, 220)
        self.table.setColumnWidth(2, 84)
        self.problem = label("", wrap=True, tone="bad")
        actions = row(
            button("&Add category", self._add_blank),
            button("&Remove", lambda: self.table.removeRow(self.table.currentRow())),
            button("&Import…", self._import),
            button("&Export…", self._export),
            None,
            button("Cancel", self.reject),
            button("&Save", self.accept, "primary"),
        )
        parts = (self.name, label(_ADVICE, "muted", wrap=True), self.table, self.sensitive)
        self.setLayout(column(*parts, self.problem, actions, spacing=10, margin=20))
        self.problem.hide()
        if original:
            self.name.setText(original.name + " (copy)" * as_copy)
            self.sensitive.setChecked(original.sensitive)
        blank = [Category(uuid4().hex, "", ()) for _ in range(5)]
        self._append(original.categories if original else blank)

    def accept(self) -> None:
        name, sensitive = self.name.text().strip(), self.sensitive.isChecked()
        try:
            self._save(LabelSet(self.key, name, self._categories(), sensitive=sensitive))
        except DeskError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            super().accept()

    def add_from(self, path: Path) -> None:
        """Adds a file's categories to those here; one of the same name takes the file's seeds."""
        imported = read_label_set(path)
        merged = {each.name.casefold() or each.key: each for each in self._categories()}
        for each in imported.categories:
            key = merged[each.key].key if each.key in merged else uuid4().hex
            merged[each.key] = Category(key, each.name, each.seeds, each.outside)
        self.table.setRowCount(0)
        self._append(list(merged.values()))
        self.name.setText(self.name.text() or imported.name)

    def _categories(self) -> tuple[Category, ...]:
        self.name.setFocus()  # ends the editing of a cell
        found = []
        for place in range(self.table.rowCount()):
            name, seeds, outside = (self.table.item(place, at) for at in range(3))
            assert name and seeds and outside
            text, words = " ".join(name.text().split()), split_seeds(seeds.text())
            if text or words:
                ticked = outside.checkState() == Qt.CheckState.Checked
                found.append(Category(name.data(_KEY), text, words, ticked))
        return tuple(found)

    def _append(self, categories: Sequence[Category]) -> None:
        for each in categories:
            name, outside = QTableWidgetItem(each.name), QTableWidgetItem()
            name.setData(_KEY, each.key)
            outside.setFlags(outside.flags() & ~Qt.ItemFlag.ItemIsEditable)
            outside.setCheckState(
                Qt.CheckState.Checked if each.outside else Qt.CheckState.Unchecked
            )
            self.table.insertRow(place := self.table.rowCount())
            for at, item in enumerate((name, QTableWidgetItem(", ".join(each.seeds)), outside)):
                self.table.setItem(place, at, item)

    def _add_blank(self) -> None:
        self._append([Category(uuid4().hex, "", ())])
        self.table.setCurrentCell(self.table.rowCount() - 1, 0)
        self.table.edit(self.table.currentIndex())

    def _import(self) -> None:
        kinds = "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Import categories", "", kinds)[0]:
            self.add_from(Path(name))

    def _export(self) -> None:
        if path := ask_save_path(self, self.name.text() or "label set", CSV):
            write_label_set(self._categories(), path)
