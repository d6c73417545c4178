"""Picking columns and filters for an import, beside a preview of what they give."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QTreeWidgetItem,
    QWidget,
)

from desk.errors import DeskError
from desk.formats.dates import DAY_NAMES, typed_date
from desk.formats.tables import Table
from desk.formats.text import counted
from desk.topics import importing
from desk.topics.corpus import Corpus
from desk.topics.filters import WEEKDAYS, DocumentFilters
from desk.topics.sources.columns import NAMES, find_columns
from desk.topics.sources.source import Columns
from desk.topics.sources.users import names_who_posted
from desk.ui.messages import errors_shown
from desk.ui.tasks import run_with_progress
from desk.ui.topics.background import Latest
from desk.ui.topics.care import CoveredPane
from desk.ui.topics.reading import document_html, named
from desk.ui.widgets import (
    button,
    choice,
    column,
    label,
    listing,
    number_field,
    row,
    set_options,
    set_tone,
)

_DAY_SETS = {
    "Any day": frozenset(),
    "Monday to Friday": WEEKDAYS,
    "Saturday and Sunday": frozenset({5, 6}),
    **{day: frozenset({number}) for number, day in enumerate(DAY_NAMES)},
}
_NOTHING = importing.Preview([], importing.Account(), whole=True)
_ROLE_NAMES = {"id": "ID", "url": "Link"}


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, store_path: Path, paths: list[Path], tables: Mapping[str, Table]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a corpus")
        self.resize(1080, 620)
        self.imported: tuple[Corpus, importing.Account] | None = None
        self._store_path, self._paths, self._tables = store_path, paths, tables
        self._seen = _NOTHING
        self._found = Columns()
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._preview)
        self._latest = Latest(self, self._refuse)

        self.name = named(QLineEdit(importing.name_for(paths)), "Name of the corpus")
        self.table = choice("Table", [(name, name) for name in tables])
        self.columns = {role: self._choice(f"{role.capitalize()} column") for role in NAMES}
        self.keep = named(QListWidget(), "Other columns to keep")
        self.keep.setMaximumHeight(76)
        self.keep.itemChanged.connect(lambda: self._typing.start())
        self.one_per_line = QCheckBox("Each line of a text file is a document")
        self.one_per_line.toggled.connect(lambda: self._typing.start())
        self.word = self._line("Holds the word", "such as crime")
        self.days = self._choice("Days of the week")
        set_options(self.days, [(name, name) for name in _DAY_SETS])
        self.since, self.until = self._line("From", "2024-01-31"), self._line("To", "2024-12-31")
        self.page = self._number("Printed page", 999)
        self.least = self._number("Least words", 1_000_000)
        self.most = self._number("Most words", 1_000_000)
        form = self._form = QFormLayout()
        form.setVerticalSpacing(8)
        form.addRow("Name", self.name)
        if tables:
            form.addRow(label("COLUMNS", "caption"))
            if "" not in tables:
                form.addRow("Table", self.table)
            self._add_column_rows(form)
        else:
            form.addRow(self.one_per_line)
        form.addRow(label("KEEP ONLY", "caption"))
        form.addRow("With the word", self.word)
        form.addRow("Days", self.days)
        form.addRow("Dates", row(self.since, label("to"), self.until))
        form.addRow("Printed page", self.page)
        form.addRow("Words", row(self.least, label("to"), self.most))

        self.list = listing("Preview", ["Title", "Date", "Outlet", "Paragraphs"])
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setColumnWidth(0, 270)
        self.text = CoveredPane("Text of the chosen document")
        self.status = label("Reading…", wrap=True, tone="accent")
        self.go = button("Import", self._import, "primary")
        self.go.setDefault(True)
        body = row(
            form, column(label("PREVIEW", "caption"), self.list, self.text, self.status), spacing=20
        )
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        self.setLayout(column(body, row(None, button("Cancel", self.reject), self.go), margin=16))
        self.list.currentItemChanged.connect(self._show_text)
        if tables:
            likely = find_columns(tables, Columns(), paths[0].name).table
            self.table.setCurrentIndex(max(self.table.findData(likely), 0))
            self.table.currentIndexChanged.connect(self._list_columns)
            self._list_columns()
        self._preview()

    def _add_column_rows(self, form: QFormLayout) -> None:
        """Two to a row, so that the dialog fits a small screen."""
        named_roles = [(_ROLE_NAMES.get(r, r.capitalize()), w) for r, w in self.columns.items()]
        for (left_name, left), (right_name, right) in zip(
            named_roles[::2], named_roles[1::2], strict=True
        ):
            between = label(right_name)
            between.setFixedWidth(between.fontMetrics().horizontalAdvance("Section") + 8)
            form.addRow(left_name, row(left, between, right))
        form.addRow("Also keep", self.keep)

    def _choice(self, name: str) -> QComboBox:
        widget = choice(name)
        widget.currentIndexChanged.connect(lambda: self._typing.start())
        return widget

    def _line(self, name: str, hint: str) -> QLineEdit:
        widget = named(QLineEdit(placeholderText=hint), name)
        widget.textChanged.connect(lambda: self._typing.start())
        return widget

    def _number(self, name: str, most: int) -> QSpinBox:
        widget = number_field(name, QSpinBox(maximum=most))
        widget.setSpecialValueText("any")
        widget.valueChanged.connect(lambda: self._typing.start())
        return widget

    def _list_columns(self) -> None:
        table = self.table.currentData()
        self._found = find_columns(self._tables, Columns(table), self._paths[0].name)
        names = [(name, name) for name in self._tables[table].header if name]
        impersonal = [(name, name) for name, _ in names if not names_who_posted(name)]
        for role, widget in self.columns.items():
            options = [("Choose…", ""), *names] if role == "text" else [("None", ""), *impersonal]
            set_options(widget, options)
            widget.setCurrentIndex(max(widget.findData(getattr(self._found, role)), 0))
        self.keep.clear()
        in_use = {getattr(self._found, role) for role in self.columns}
        for name in dict.fromkeys(name for name, _ in impersonal if name not in in_use):
            QListWidgetItem(name, self.keep).setCheckState(Qt.CheckState.Unchecked)
        self._form.setRowVisible(self.keep, self.keep.count() > 0)
        self._typing.start()

    def _picks(self) -> Columns:
        """Only what the user changed, so that other files' columns are still found by name."""
        picks = {role: widget.currentData() for role, widget in self.columns.items()}
        changed = {r: pick for r, pick in picks.items() if pick != (getattr(self._found, r) or "")}
        others = map(self.keep.item, range(self.keep.count()))
        return Columns(
            self.table.currentData() or None,
            **changed,
            keep=tuple(
                each.text() for each in others if each.checkState() == Qt.CheckState.Checked
            ),
            one_per_line=self.one_per_line.isChecked(),
        )

    def _filters(self) -> DocumentFilters:
        return DocumentFilters(
            self.word.text(),
            _DAY_SETS[self.days.currentData()],
            typed_date(self.since.text()),
            typed_date(self.until.text()),
            *(each.value() or None for each in (self.page, self.least, self.most)),
        )

    def _preview(self) -> None:
        try:
            paths, picks, filters = self._paths, self._picks(), self._filters()
        except DeskError as error:
            self._refuse(str(error))
            return
        self._latest.ask(
            lambda: importing.preview_import(importing.read_sources(paths, picks), filters),
            self._show,
        )

    def _refuse(self, message: str) -> None:
        self._fill(_NOTHING, message, "warn")
        self.go.setEnabled(False)

    def _show(self, seen: importing.Preview) -> None:
        kept, skipped = len(seen.documents), seen.account.skipped.counts
        read = counted(kept + skipped.total(), "record")
        message = f"Keeping {kept:,} of {read if seen.whole else f'the first {read}'}."
        message += "".join(f"\nSkipping {n:,}: {why}." for why, n in skipped.most_common(3))
        self._fill(seen, message, "accent" if kept else "warn")
        self.go.setEnabled(bool(kept) or not seen.whole)

    def _fill(self, seen: importing.Preview, message: str, tone: str) -> None:
        self._seen = seen
        self.list.clear()
        self.text.say("")
        for number, each in enumerate(seen.documents, 1):
            title = (each.title or each.text[:80]) if seen.may_show(each) else f"Document {number}"
            cells = [title, str(each.date or ""), each.outlet, str(len(each.paragraphs))]
            self.list.addTopLevelItem(QTreeWidgetItem(cells))
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self.status.setText(message)
        set_tone(self.status, tone)

    def _show_text(self, item: QTreeWidgetItem | None) -> None:
        if item:
            document = self._seen.documents[self.list.indexOfTopLevelItem(item)]
            covered = not self._seen.may_show(document)
            self.text.display(partial(document_html, document), covered=covered)

    def _import(self) -> None:
        with errors_shown(self):
            asked = self._store_path, self._paths, self.name.text(), self._picks(), self._filters()
            self.imported = run_with_progress(
                self, "Importing", lambda progress: importing.import_sources(*asked, progress)
            )
            self.accept()
