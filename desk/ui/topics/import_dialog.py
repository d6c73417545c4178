"""Picking columns and filters for an import, beside a preview of what they give."""

from collections.abc import Mapping
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QTreeWidgetItem,
    QWidget,
)

from desk.errors import Cancelled, DeskError
from desk.formats.dates import typed_date
from desk.formats.tables import Table
from desk.topics import importing
from desk.topics.corpus import Corpus, Document, counted
from desk.topics.filters import DAYS, WEEKDAYS, Filters
from desk.topics.sources.columns import NAMES, find_columns
from desk.topics.sources.source import Columns
from desk.ui.messages import show_error
from desk.ui.tasks import run_with_progress
from desk.ui.topics.background import Latest
from desk.ui.topics.reading import ReadingPane, named, prose, shortened
from desk.ui.widgets import button, choice, column, label, listing, row, set_options, set_tone

_DAY_SETS = {
    "Any day": frozenset(),
    "Monday to Friday": WEEKDAYS,
    "Saturday and Sunday": frozenset({5, 6}),
    **{day: frozenset({number}) for number, day in enumerate(DAYS)},
}


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, store_path: Path, paths: list[Path], tables: Mapping[str, Table]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a corpus")
        self.resize(940, 580)
        self.imported: tuple[Corpus, importing.Account] | None = None
        self._store_path, self._paths, self._tables = store_path, paths, tables
        self._shown: list[Document] = []
        self._found = Columns()
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._preview)
        self._latest = Latest(self, self._refuse)

        self.name = named(QLineEdit(importing.name_for(paths)), "Name of the corpus")
        self.table = choice("Table", [(name, name) for name in tables])
        self.columns = {role: self._choice(f"{role.capitalize()} column") for role in NAMES}
        self.word = self._line("Holds the word", "such as crime")
        self.days = self._choice("Days of the week")
        set_options(self.days, [(name, name) for name in _DAY_SETS])
        self.since, self.until = self._line("From", "2024-01-31"), self._line("To", "2024-12-31")
        self.page = self._number("Printed page", 999)
        self.least = self._number("Least words", 1_000_000)
        self.most = self._number("Most words", 1_000_000)
        form = QFormLayout()
        form.addRow("Name", self.name)
        if tables:
            form.addRow(label("COLUMNS", "caption"))
            if "" not in tables:
                form.addRow("Table", self.table)
            for role, widget in self.columns.items():
                form.addRow("ID" if role == "id" else role.capitalize(), widget)
        form.addRow(label("KEEP ONLY", "caption"))
        form.addRow("With the word", self.word)
        form.addRow("Days", self.days)
        form.addRow("Dates", row(self.since, label("to"), self.until))
        form.addRow("Printed page", self.page)
        form.addRow("Words", row(self.least, label("to"), self.most))

        self.list = listing("Preview", ["Title", "Date", "Paragraphs"])
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setColumnWidth(0, 290)
        self.text = ReadingPane("Text of the chosen document")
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

    def _choice(self, name: str) -> QComboBox:
        widget = choice(name)
        widget.currentIndexChanged.connect(lambda: self._typing.start())
        return widget

    def _line(self, name: str, hint: str) -> QLineEdit:
        widget = named(QLineEdit(placeholderText=hint), name)
        widget.textChanged.connect(lambda: self._typing.start())
        return widget

    def _number(self, name: str, most: int) -> QSpinBox:
        widget = named(QSpinBox(maximum=most), name)
        widget.setSpecialValueText("any")
        widget.valueChanged.connect(lambda: self._typing.start())
        return widget

    def _list_columns(self) -> None:
        table = self.table.currentData()
        self._found = find_columns(self._tables, Columns(table), self._paths[0].name)
        names = [(name, name) for name in self._tables[table].header if name]
        for role, widget in self.columns.items():
            set_options(widget, [("Choose…" if role == "text" else "None", ""), *names])
            widget.setCurrentIndex(max(widget.findData(getattr(self._found, role)), 0))
        self._typing.start()

    def _picks(self) -> Columns:
        """Only what the user changed, so that other files' columns are still found by name."""
        picks = {role: widget.currentData() for role, widget in self.columns.items()}
        changed = {r: pick for r, pick in picks.items() if pick != (getattr(self._found, r) or "")}
        return Columns(self.table.currentData() or None, **changed)

    def _filters(self) -> Filters:
        return Filters(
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
            lambda: importing.preview(importing.read_sources(paths, picks), filters), self._show
        )

    def _refuse(self, message: str) -> None:
        self._fill([], message, "warn")
        self.go.setEnabled(False)

    def _show(self, seen: importing.Preview) -> None:
        kept, skipped = len(seen.documents), seen.account.skipped.counts
        read = counted(kept + skipped.total(), "record")
        message = f"Keeping {kept:,} of {read if seen.whole else f'the first {read}'}."
        message += "".join(f"\nSkipping {n:,}: {why}." for why, n in skipped.most_common(3))
        self._fill(seen.documents, message, "accent" if kept else "warn")
        self.go.setEnabled(bool(kept) or not seen.whole)

    def _fill(self, documents: list[Document], message: str, tone: str) -> None:
        self._shown = documents
        self.list.clear()
        self.text.say("")
        for each in documents:
            cells = [each.title or each.text[:80], str(each.date or ""), str(len(each.paragraphs))]
            self.list.addTopLevelItem(QTreeWidgetItem(cells))
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self.status.setText(message)
        set_tone(self.status, tone)

    def _show_text(self, item: QTreeWidgetItem | None) -> None:
        if item:
            text = shortened(self._shown[self.list.indexOfTopLevelItem(item)].text, 5000)
            html = "".join(f"<p>{prose(escape(each), 14)}</p>" for each in text.split("\n\n"))
            self.text.display(lambda palette: html)

    def _import(self) -> None:
        try:
            asked = self._store_path, self._paths, self.name.text(), self._picks(), self._filters()
            self.imported = run_with_progress(
                self, "Importing", lambda progress: importing.import_sources(*asked, progress)
            )
        except DeskError as error:
            show_error(self, error)
        except Cancelled:
            pass
        else:
            self.accept()
