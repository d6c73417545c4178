"""The codebook editor, with the style's stock words and the codes that are in no list."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QSpinBox, QTreeWidgetItem, QWidget

from desk.drafting.draft import draft_lede
from desk.errors import DeskError
from desk.lapd.codebook import TABLES, UNKNOWN, Entry, shipped_codebook
from desk.newsroom.work.learning import MOST_EXAMPLES, code_usage
from desk.style import changes as style_changes
from desk.style.changes import CodeChange, PartValue
from desk.style.learn.clusters import suggest_cluster
from desk.style.parts import Code, Part, StockWord
from desk.ui.forms import line_field
from desk.ui.widgets import (
    button,
    choice,
    column,
    label,
    listing,
    number_field,
    panel,
    row,
    set_options,
    set_tone,
)
from desk.ui.wording.wording import Wording

_WORDS, _UNLISTED = "words", "unlisted"
_TITLES = {
    "crimes": "Crime codes",
    "offenses": "NIBRS offenses",
    "charges": "NIBRS charges",
    "mo": "MO codes",
    "premises": "Places",
    "weapons": "Weapons",
    "descents": "Descents",
    "statuses": "Statuses",
    "victims": "Kinds of victim",
    _WORDS: "Stock words",
}
_MOST_ROWS = 400


class CodebookPage(QWidget):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording
        self._entries: list[Entry] = []
        self.unsaved: dict[Part, Entry] = {}  # kept while other codes are looked at
        self.search = line_field("Search codes", hint="Search codes, labels and phrases")
        self.table = choice("List")
        self.table.setMinimumContentsLength(20)
        self.codes = listing("Codes", ["Code", "Meaning", "Cluster", "Phrase", "Reports"])
        for position, width in enumerate((60, 240, 130, 210)):
            self.codes.setColumnWidth(position, width)
        self.title, self.example = (
            label("", "heading", wrap=True),
            label("", wrap=True, tone="none"),
        )
        self.name, self.phrase = (
            line_field("Meaning"),
            line_field("Phrase", hint="Empty: left out of drafts"),
        )
        self.cluster, self.weight = choice("Cluster"), number_field("Weight", QSpinBox())
        self.weight.setRange(0, style_changes.MAX_WEIGHT)
        self._fields = QFormLayout()
        for field in (self.name, self.phrase, self.cluster, self.weight):
            self._fields.addRow(field.accessibleName(), field)
        self.save = button("Review and save…", lambda: self._propose(self._value()), "primary")
        self.default = button("Back to default", lambda: self._propose(None))
        advice = (
            "{victim} stands for the victim. Of several acts, those with more weight are "
            "told first."
        )
        side = panel(
            column(
                self.title,
                self._fields,
                label(advice, "muted", wrap=True),
                self.example,
                None,
                row(self.default, None, self.save),
                margin=12,
            )
        )
        side.setFixedWidth(390)
        self.setLayout(row(column(row(self.search, self.table), self.codes), side))
        self.search.textChanged.connect(lambda: self._list())
        self.table.currentIndexChanged.connect(lambda: self._list())
        self.codes.currentItemChanged.connect(lambda: self._open())
        edits = (self.name.textEdited, self.phrase.textEdited, self.weight.valueChanged)
        for signal in (*edits, self.cluster.activated):
            signal.connect(lambda: self._edited())
        self.phrase.returnPressed.connect(self.save.click)
        wording.saved.connect(self._reload)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.table.count():  # filled when first shown, so that the dialog opens quickly
            self._reload()

    def _reload(self) -> None:
        self._usage = code_usage(self._wording.dossiers, self._wording.style.codebook)
        waiting = (f"In no list ({len(self._usage.unlisted)})", _UNLISTED)
        set_options(
            self.table,
            [("All lists", ""), waiting, *((title, name) for name, title in _TITLES.items())],
        )
        self._list()

    def _all_entries(self) -> list[Entry]:
        style, table = self._wording.style, self.table.currentData()
        unlisted = [
            Entry(name, code, UNKNOWN, text.capitalize() or "In no list")
            for (name, code), text in self._usage.unlisted.items()
        ]
        listed = [entry for name in TABLES for entry in style.codebook.tables[name].values()]
        listed.sort(key=lambda entry: -self._usage.counts[entry.table, entry.code])
        stock = [Entry(_WORDS, "", "", name, text) for name, text in style.words.items()]
        return (
            unlisted
            if table == _UNLISTED
            else [e for e in (*unlisted, *listed, *stock) if table in ("", e.table)]
        )

    def _list(self) -> None:
        before, wanted = self._entry(), self.search.text().lower().split()
        self.codes.blockSignals(True)
        self.codes.clear()
        self._entries = [
            entry
            for entry in self._all_entries()
            if all(
                f" {word}" in f" {entry.code} {entry.label} {entry.cluster} {entry.phrase}".lower()
                for word in wanted
            )
        ][:_MOST_ROWS]
        for entry in self._entries:
            count = self._usage.counts[entry.table, entry.code]
            QTreeWidgetItem(
                self.codes,
                [
                    entry.code,
                    entry.label,
                    entry.cluster.replace("_", " "),
                    entry.phrase,
                    f"{count:,}" if count else "",
                ],
            )
        self.codes.blockSignals(False)
        registers = list(map(_part_of, self._entries))
        position = (
            registers.index(_part_of(before)) if before and _part_of(before) in registers else 0
        )
        self.codes.setCurrentIndex(self.codes.model().index(position, 0))
        self._open()

    def _entry(self) -> Entry | None:
        position = self.codes.currentIndex().row()
        return self._entries[position] if 0 <= position < len(self._entries) else None

    def _open(self) -> None:
        entry = self._entry()
        locked = (
            "No code matches."
            if entry is None
            else style_changes.why_locked(entry.table, entry.code)
        )
        for each in (self.name, self.phrase, self.cluster, self.weight, self.save, self.default):
            each.setEnabled(not locked)
        if entry is None:
            self.title.setText(locked)
            return
        is_word = entry.table == _WORDS
        is_new = (
            not is_word and shipped_codebook().entry(entry.table, entry.code).cluster == UNKNOWN
        )
        self.title.setText(f"{_TITLES[entry.table]}: {entry.code} {entry.label}")
        for field, shown in (
            (self.name, is_new),
            (self.cluster, not is_word),
            (self.weight, not is_word),
        ):
            self._fields.setRowVisible(field, shown)
        typed = self.unsaved.get(_part_of(entry), entry)
        self.name.setText(typed.label)
        self.phrase.setText(typed.phrase)
        self.weight.blockSignals(True)
        self.weight.setValue(typed.weight)
        self.weight.blockSignals(False)
        self.default.setEnabled(_part_of(entry) in self._wording.changes().parts())
        if not is_word:
            self._offer_clusters(entry, bool(locked))
            self.cluster.setCurrentIndex(max(self.cluster.findData(typed.cluster), 0))
        self._try(locked)

    def _offer_clusters(self, entry: Entry, locked: bool) -> None:
        fixed = locked or style_changes.cluster_is_fixed(entry.table, entry.code)
        options = [
            (name.replace("_", " "), name)
            for name in ([entry.cluster] if fixed else style_changes.clusters_of(entry.table))
        ]
        if entry.cluster == UNKNOWN:
            guess = suggest_cluster(
                entry.table,
                self._usage.unlisted[entry.table, entry.code],
                self._wording.style.codebook,
            )
            options.insert(0, (f"{guess} (suggested)" if guess else "Choose a cluster", guess))
        set_options(self.cluster, options)

    def _edited(self) -> None:
        if entry := self._entry():
            typed = replace(
                entry,
                cluster=entry.cluster if entry.table == _WORDS else self.cluster.currentData(),
                label=self.name.text(),
                phrase=self.phrase.text(),
                weight=self.weight.value(),
            )
            self.unsaved[_part_of(entry)] = typed
            if typed == entry:
                del self.unsaved[_part_of(entry)]
        self._try()

    def _value(self) -> PartValue:
        entry = self._entry()
        assert entry
        if entry.table == _WORDS:
            return self.phrase.text()
        name = self.name.text() if self._fields.isRowVisible(self.name) else ""
        return CodeChange(self.cluster.currentData(), self.phrase.text(), self.weight.value(), name)

    def _try(self, locked: str = "") -> None:
        """Shows a real draft with the change in it, or what is wrong with the change."""
        entry, wording = self._entry(), self._wording
        if entry is None:
            return
        text, tone = locked, "warn"
        if not locked:
            some = self._usage.examples.get((entry.table, entry.code), [])
            some = wording.dossiers[:MOST_EXAMPLES] if entry.table == _WORDS else some
            opening = self.phrase.text().partition("{")[0].partition("|")[0].strip().lower()
            try:
                style = wording.with_edits({_part_of(entry): self._value()})
                drafts = (draft_lede(dossier, style).text or "" for dossier in some)
                draft = next((each for each in drafts if each and opening in each.lower()), "")
                text, tone = (
                    f"For example: {draft}" if draft else "No draft here prints this phrase.",
                    "none",
                )
            except DeskError as error:
                text, tone = str(error), "bad"
        self.example.setText(text)
        set_tone(self.example, tone)
        self.save.setEnabled(tone == "none")

    def _propose(self, value: PartValue | None) -> None:
        entry = self._entry()
        if entry and self._wording.propose({_part_of(entry): value}):
            self.unsaved.pop(_part_of(entry), None)
            self._open()


def _part_of(entry: Entry) -> Part:
    return StockWord(entry.label) if entry.table == _WORDS else Code(entry.table, entry.code)
