"""The template editor."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from desk.drafting.sandbox import COUNTS, TemplateError
from desk.drafting.style import kind_name, shipped_style
from desk.errors import DeskError
from desk.policy.facts import facts_of
from desk.records.dossier import Dossier
from desk.style import previews
from desk.style.parts import Template
from desk.ui.notes import Note, NoteList
from desk.ui.widgets import button, column, label, panel, row, set_tone
from desk.ui.wording.source_editor import SourceEditor
from desk.ui.wording.wording import Wording

_NAME = Qt.ItemDataRole.UserRole
_PREVIEW_DELAY_MS = 200
_HOW = (
    "Change the plain words freely. {{ A slot }} is filled in from the report. Words between "
    "{% if slot %} and {% endif %} print only when that slot has something. An include "
    "line brings in a Shared template from the list. Verbs, such as “punched,” are under Codebook."
)


def template_title(name: str) -> str:
    if name.startswith(COUNTS):
        return f"Counts: {name.removeprefix(COUNTS).replace('_', ' ')}"
    part = name.removeprefix("parts/")
    return kind_name(name) if part == name else f"Shared: {part.replace('_', ' ')}"


class TemplatesPage(QWidget):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording
        self.unsaved: dict[str, str] = {}  # kept while other templates are looked at
        self._name = ""
        self.names = QListWidget()
        self.names.setAccessibleName("Templates")
        self.names.setFixedWidth(230)
        self.editor = SourceEditor("Template")
        self.verdict = label(_HOW, tone="none", wrap=True)
        self.preview = NoteList("Preview", "No report of this crime type is loaded.")
        self.slots = NoteList("Slots", "")
        self._side = QTabWidget()
        self._side.tabBar().setAccessibleName("Preview or slots")
        self._side.addTab(self.preview, "Preview")
        self._side.addTab(self.slots, "Slots")
        self.save = button("Review and save…", self._save, "primary")
        self.undo = button(
            "Discard changes", lambda: self._type(wording.style.templates[self._name])
        )
        self.default = button("Back to default", lambda: self._type(self._shipped() or ""))
        middle = column(self.editor, self.verdict, row(self.default, self.undo, None, self.save))
        self._source = panel(middle, "")
        self.edit = button("Edit this template…", lambda: self.show_source(True), "quiet")
        self._side.setCornerWidget(self.edit)
        layout = row(self.names, self._source, panel(column(self._side, margin=4)))
        layout.setStretch(1, 6)
        layout.setStretch(2, 5)
        self.setLayout(layout)
        self._pause = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY_MS)
        self._pause.timeout.connect(self.check)
        self.editor.textChanged.connect(self._typed)
        self.names.currentItemChanged.connect(lambda item: self._open(item.data(_NAME)))
        self._side.currentChanged.connect(lambda: self._list_slots())
        wording.saved.connect(self._list)
        self._list()
        self.show_source(False)

    def show_source(self, shown: bool) -> None:
        """Until someone asks to edit a template, only the drafts that it gives are shown."""
        self._source.setVisible(shown)
        self.edit.setVisible(not shown)
        self._side.setTabVisible(self._side.indexOf(self.slots), shown)
        if shown:
            self.editor.setFocus()

    def show_template(self, name: str) -> None:
        rows = [self.names.item(n).data(_NAME) for n in range(self.names.count())]
        self.names.setCurrentRow(rows.index(name) if name in rows else 0)

    def show_template_of(self, dossier: Dossier) -> None:
        self.show_template(facts_of(dossier, self._wording.style.codebook).crime.cluster)

    def check(self) -> None:
        """Explains a mistake, or shows the drafts. A template with a mistake is never used."""
        self._pause.stop()
        name, source = self._name, self.editor.toPlainText()
        self.undo.setEnabled(name in self.unsaved)
        self.default.setEnabled(self._shipped() not in (None, source))
        try:
            style = self._wording.with_edits({Template(name): source})
            shown = previews.preview_template(name, style, self._wording.dossiers)
        except DeskError as error:
            here = isinstance(error, TemplateError) and error.template == name
            self.editor.mark_line(error.line if isinstance(error, TemplateError) and here else None)
            self._say(
                f"Line {error.line}: {error.problem}"
                if isinstance(error, TemplateError) and here
                else str(error),
                "bad",
            )
            self.save.setEnabled(False)
            self.preview.setEnabled(False)
            return
        self.editor.mark_line(None)
        self._say(_HOW, "none")
        self.save.setEnabled(name in self.unsaved)
        self.preview.setEnabled(True)
        self.preview.show_notes(
            [
                Note(
                    each.report_id,
                    "warn" if each.lacks else "",
                    f"{each.text}\n(No {each.lacks}.)" if each.lacks else each.text,
                )
                for each in shown
            ]
        )

    def _say(self, text: str, tone: str) -> None:
        self.verdict.setText(text)
        set_tone(self.verdict, tone)

    def _shipped(self) -> str | None:
        return shipped_style(self._wording.style.base).templates.get(self._name)

    def _list(self) -> None:
        name, own = self._name or "battery", self._wording.changes().templates
        self.names.blockSignals(True)
        self.names.clear()
        for each in sorted(
            self._wording.style.templates, key=lambda n: ("/" in n, template_title(n))
        ):
            changed = " (changed)" * (each in own)
            QListWidgetItem(template_title(each) + changed, self.names).setData(_NAME, each)
        self.names.blockSignals(False)
        self.show_template(name)

    def _open(self, name: str) -> None:
        self._name = name
        self.editor.setPlainText(self.unsaved.get(name, self._wording.style.templates[name]))
        self._list_slots()
        self.check()

    def _list_slots(self) -> None:
        """Only while they are in sight, since finding their examples is slow."""
        name, wording = self._name, self._wording
        if self._side.currentWidget() is not self.slots:
            return
        self.slots.show_notes(
            [
                Note(
                    "Test" if each.is_test else "Slot",
                    "" if each.is_test else "accent",
                    f"{each.name}: {each.meaning}"
                    + (f"\nFor example: {each.example}" if each.example else ""),
                    "Insert",
                    partial(self._insert, each.markup),
                )
                for each in previews.slot_guide(name, wording.style, wording.dossiers)
            ]
        )

    def _typed(self) -> None:
        self.unsaved[self._name] = self.editor.toPlainText()
        if self.unsaved[self._name] == self._wording.style.templates[self._name]:
            del self.unsaved[self._name]
        self._pause.start()

    def _insert(self, markup: str) -> None:
        self.editor.insertPlainText(markup)
        self.editor.setFocus()

    def _type(self, source: str) -> None:
        self.editor.selectAll()
        self.editor.insertPlainText(source)  # so that Undo brings the old text back
        self.check()

    def _save(self) -> None:
        name, source = self._name, self.editor.toPlainText()
        self._wording.propose({Template(name): None if source == self._shipped() else source})
