"""An article with its paragraphs typed and its words marked."""

from collections import defaultdict
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QLineEdit, QListWidget, QWidget

from desk.formats.sheets import write_csv
from desk.topics.care import may_show
from desk.topics.corpus import Document, tidy
from desk.topics.structure.fitted import Tagging, Word
from desk.topics.structure.results import PARAGRAPH_HEADER, Results
from desk.ui.charts import chart_look
from desk.ui.tasks import run_with_progress
from desk.ui.theme import Colors
from desk.ui.topics.background import Latest
from desk.ui.topics.care import CoveredPane
from desk.ui.topics.exports import CSV, ask_save_path
from desk.ui.topics.reading import muted, named, prose, shortened
from desk.ui.widgets import button, column, label, panel, row

_LISTED = 500
_SHOWN = 20_000  # characters; laying out more would hold up the window


class ArticlesPage(QWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._labels = results, results.labels()
        self._numbers: list[int] = []
        self.search = named(QLineEdit(placeholderText="Search"), "Search the articles")
        self.list = named(QListWidget(), "Articles")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._count = label("", "muted")
        self.article = CoveredPane("The article")
        self._finding, self._tagging = (
            Latest(self, self.article.say),
            Latest(self, self.article.say),
        )
        side = panel(column(self.search, self.list, self._count), "")
        side.setFixedWidth(250)
        actions = row(None, button("Tag a new article…", self._paste, "quiet"))
        if not results.corpus().needs_care:
            actions.addWidget(button("Export all paragraphs as CSV…", self.export, "quiet"))
        self.setLayout(row(side, column(self.article, actions, spacing=2), spacing=12))
        self.search.textChanged.connect(self._find)
        self.list.currentRowChanged.connect(self._open)
        self._find("")

    def tag_text(self, text: str) -> None:
        self.list.setCurrentRow(-1)
        results, document = self._results, Document("", tidy(text), "Your article")
        self._tagging.ask(lambda: (document, results.fitted.tag(document)), self._show)

    def _find(self, words: str) -> None:
        results = self._results
        self._finding.ask(lambda: results.find(words.strip(), _LISTED), self._list)

    def _list(self, found: list[tuple[int, str]]) -> None:
        self.list.clear()
        self._numbers = [number for number, _ in found]
        self.list.addItems([" ".join(title.split()) for _, title in found])
        self.list.setCurrentRow(0)
        full = len(found) == _LISTED
        self._count.setText(
            f"The first {_LISTED}; search for others" if full else f"{len(found)} found"
        )
        if not found:
            self.article.say("No article holds those words. Try fewer.")

    def _open(self, place: int) -> None:
        if place < 0:
            return
        results, number = self._results, self._numbers[place]

        def work() -> tuple[Document, Tagging]:
            document = results.document(number)
            return document, results.fitted.tag(document, results.types_of(number))

        self._tagging.ask(work, self._show)

    def _show(self, tagged: tuple[Document, Tagging]) -> None:
        pasted = not tagged[0].id  # the user's own text
        covered = not (pasted or may_show(self._results.corpus(), tagged[0]))
        self.article.display(
            lambda palette: article_html(*tagged, self._labels, palette), covered=covered
        )

    def _paste(self) -> None:
        question = "Paste an article, with a blank line between paragraphs."
        text, accepted = QInputDialog.getMultiLineText(self, "Tag a new article", question)
        if accepted and text.strip():
            self.tag_text(text)

    def export(self) -> None:
        rows = self._results.paragraph_rows
        if path := ask_save_path(self, "Paragraphs", CSV):
            run_with_progress(
                self,
                "Exporting",
                lambda progress: write_csv(path, PARAGRAPH_HEADER, rows(progress)),
            )


def article_html(document: Document, tagging: Tagging, labels: list[str], palette: Colors) -> str:
    words = defaultdict(list)
    for word in tagging.words:
        words[word.paragraph].append(word)
    rows, room = [], _SHOWN
    for place, (text, t) in enumerate(zip(document.paragraphs, tagging.types, strict=True)):
        if room <= 0:
            rows.append(
                f"<tr><td></td><td>{muted('The rest is too long to show.', palette)}</td></tr>"
            )
            break
        wash = palette.surface if t is None else chart_look().category(t, wash=True)
        name = "No words" if t is None else escape(labels[t])
        marked = _marked(shortened(text, max(room, 2000)), words[place], palette)
        rows.append(
            f'<tr bgcolor="{wash}"><td width="118" style="font-size: 12px">{name}</td>'
            f"<td>{prose(marked, 14)}</td></tr>"
        )
        room -= len(text) + 40
    return (
        f'<p style="font-size: 17px; font-weight: 600; margin: 0">'
        f"{escape(shortened(document.title or document.id, 200))}</p>"
        '<p style="font-size: 12px; margin: 4px 0 6px 0"><b>Bold: a document-word,</b> from this '
        "article’s subject. Plain: a paragraph-word, from its paragraph’s type. "
        f"<i>{muted('Italic: not counted.', palette)}</i></p>"
        f'<table width="100%" cellspacing="2" cellpadding="6">{"".join(rows)}</table>'
    )


def _marked(text: str, words: list[Word], palette: Colors) -> str:
    def between(gap: str) -> str:
        return f"<i>{muted(gap, palette)}</i>" if any(map(str.isalnum, gap)) else escape(gap)

    parts, at = [], 0
    for word in words:
        if word.end <= len(text):
            spelled = escape(text[word.start : word.end])
            parts += [
                between(text[at : word.start]),
                spelled if word.of_paragraph else f"<b>{spelled}</b>",
            ]
            at = word.end
    return "".join([*parts, between(text[at:])])
