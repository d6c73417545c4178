"""The types that the newsroom defines, and an article in which to correct them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from desk.topics.care import may_show
from desk.topics.seeded import corpus_types, sets
from desk.topics.seeded.model import SeededModel, fit
from desk.topics.store import TopicStore
from desk.ui.forms import Form, line_field, text_field
from desk.ui.messages import confirm
from desk.ui.notes import Note, NoteList
from desk.ui.topics.background import Latest
from desk.ui.topics.exports import TablePanel
from desk.ui.topics.reading import named, shortened
from desk.ui.widgets import button, choice, column, label, number_field, panel, row, set_options

_MOST_PARAGRAPHS = 200
_WITHHELD = "This text may be distressing, so it is neither shown here nor kept as an example."


class SeededPage(QWidget):
    def __init__(self, store: TopicStore, corpus_id: int) -> None:
        super().__init__()
        self._store, self._corpus_id = store, corpus_id
        self.model: SeededModel | None = None
        self.table = TablePanel("Seeded types", ["Type", "Share", "Its words here"], {1: ".0%"})
        self.search = named(QLineEdit(placeholderText="Find an article"), "Find an article")
        most = store.corpus(corpus_id).documents
        self.number = number_field("Article", QSpinBox(minimum=1, maximum=most, prefix="Article "))
        self.paragraphs = NoteList("The article’s paragraphs", "Fitting the types…")
        self.target, self._status = choice("The type to move it to"), label("", "muted", wrap=True)
        self.target.setMinimumContentsLength(18)
        self.move_button = button("Move", self._move)
        changes = row(
            button("Add…", lambda: self.edit(None), "quiet"),
            button("Edit…", lambda: self.edit(self.table.current()), "quiet"),
            button("Remove", self._remove, "quiet"),
            None,
            button("Reset…", self._reset, "quiet"),
        )
        article = column(
            row(self.search, self.number),
            panel(column(self.paragraphs, margin=4)),
            row(label("Move the paragraph to"), self.target, self.move_button, None),
        )
        layout = row(column(self.table, changes, self._status), article, spacing=12)
        layout.setStretch(0, 4)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self._latest = Latest(self, self._status.setText)
        self.number.valueChanged.connect(lambda: self._show_article())
        self.search.returnPressed.connect(self._find)
        self.paragraphs.currentRowChanged.connect(lambda at: self.move_button.setEnabled(at >= 0))
        self._refit()

    def edit(self, t: int | None) -> None:
        if self.model and t != -1:
            TypeForm(self, self._store, t).ask()
            self._refit()

    def _refit(self) -> None:
        self._status.setText("Fitting the types…")
        self.move_button.setEnabled(False)
        path, corpus_id = self._store.path, self._corpus_id
        self._latest.ask(lambda: _fitted(path, corpus_id), self._show)

    def _show(self, fitted: tuple[SeededModel, list[corpus_types.TypeInCorpus]]) -> None:
        self.model, found = fitted
        self._status.setText("These types also tag the stories that you write under a lede.")
        self.table.set_rows([[each.name, each.share, ", ".join(each.learned)] for each in found])
        set_options(self.target, [(name, name) for name in self.model.types.names])
        self._show_article()

    def _show_article(self) -> None:
        if not self.model:
            return
        document = self._store.document(self._corpus_id, self.number.value() - 1)
        shown = may_show(self._store.corpus(self._corpus_id), document)
        texts = document.paragraphs[:_MOST_PARAGRAPHS] if shown else []
        self.paragraphs.when_empty = _WITHHELD
        self.paragraphs.show_notes(
            [
                Note(
                    "Example" if sets.one_line(text) in self.model.pinned else f"¶ {place}",
                    "accent" if sets.one_line(text) in self.model.pinned else "",
                    f"{(name or 'No type').upper()}\n{shortened(text, 600)}",
                )
                for place, (text, name) in enumerate(
                    zip(texts, self.model.names_for(texts), strict=True), 1
                )
            ]
        )
        self.move_button.setEnabled(self.paragraphs.currentRow() >= 0)

    def _find(self) -> None:
        """The next article that holds the words, going round to the first."""
        words, most = self.search.text().strip(), self.number.maximum()
        found = [n + 1 for n, _ in self._store.find_documents(self._corpus_id, words, most)]
        if found:
            self.number.setValue(next((n for n in found if n > self.number.value()), found[0]))
        else:
            self._status.setText("No article holds those words. Try fewer.")

    def _move(self) -> None:
        corpus, name = self._store.corpus(self._corpus_id), self.target.currentData()
        where = self.number.value() - 1, self.paragraphs.currentRow()
        corpus_types.move_paragraph(self._store, corpus, *where, name)
        self._refit()

    def _remove(self) -> None:
        types, t = sets.load_set(self._store), self.table.current()
        if t >= 0 and confirm(self, f"Remove “{types.names[t]}”?", "Remove", risky=True):
            sets.save_set(self._store, types.without(t))
            self._refit()

    def _reset(self) -> None:
        question = "Go back to the shipped types? Your own types, words and examples will be lost."
        if confirm(self, question, "Reset", risky=True):
            sets.save_set(self._store, sets.crime_set())
            self._refit()


def _fitted(path: Path, corpus_id: int) -> tuple[SeededModel, list[corpus_types.TypeInCorpus]]:
    with TopicStore(path) as store:
        sample = corpus_types.sample_of(store, store.corpus(corpus_id))
        model = fit(sets.load_set(store), sample)
    return model, corpus_types.overview(model, sample)


class TypeForm(Form):
    def __init__(self, parent: QWidget, store: TopicStore, t: int | None) -> None:
        self._store, self._t = store, t
        self._old = old = None if t is None else sets.load_set(store).types[t]
        self.name = line_field("Name", old.name if old else "")
        self.words, self.examples = text_field("Words"), text_field("Example paragraphs")
        self.words.setPlainText(sets.one_line(old.words) if old else "")
        self.examples.setPlainText("\n\n".join(old.examples) if old else "")
        super().__init__(
            parent,
            "Edit a type" if old else "Add a type",
            "A dozen words and a few examples are enough to start. Then move paragraphs to it.",
            "Save",
            self.name,
            column(label("Words that mark it", "heading"), self.words),
            column(label("Example paragraphs, one a line", "heading"), self.examples),
            on_accept=self._save,
        )
        self.resize(640, 560)

    def _save(self) -> None:
        name, words = sets.one_line(self.name.text()), self.words.toPlainText()
        examples = tuple(filter(None, map(sets.one_line, self.examples.toPlainText().split("\n"))))
        new = (
            replace(self._old, name=name, words=words, examples=examples)
            if self._old
            else sets.SeededType(name, words, examples)
        )
        sets.save_set(self._store, sets.load_set(self._store).with_type(new, self._t))
