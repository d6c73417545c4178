"""A saved run, opened again without training."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from desk.errors import DeskError, Progress
from desk.formats.sheets import SheetCell
from desk.topics.care import WITHHELD, check_exportable, may_show, title_of
from desk.topics.corpus import Corpus, Document
from desk.topics.runs import Run
from desk.topics.store import TopicStore
from desk.topics.structure.cues import Array
from desk.topics.structure.encoding import starts_of
from desk.topics.structure.fitted import Fitted
from desk.topics.structure.settings import MODEL, Settings
from desk.topics.structure.summary import RunSummary

FITTED_ARRAYS = ("word_topic", "type_topic", "cue_type", "follows", "kinds")
PARAGRAPH_HEADER = ("Document", "Title", "Paragraph", "Type", "Name", "Text")


def chosen_run(store: TopicStore) -> Run | None:
    """The structure run opened last in the Topics tab, or else the newest."""
    runs, chosen = store.runs(model=MODEL), store.preference(f"chosen {MODEL} run")
    return next((run for run in runs if run.id == chosen), runs[0] if runs else None)


class Results:
    """Types count from 0 here; readers see them from 1.

    Each large part loads when first needed. No connection is kept, so any thread may ask.
    """

    def __init__(self, store_path: Path, run: Run) -> None:
        if run.model != MODEL:
            raise DeskError(f"Run {run.id} is not a story-structure run.")
        self._path, self.run = store_path, run
        self.summary: RunSummary = self.part("summary")

    def part(self, name: str) -> Any:
        with TopicStore(self._path) as store:
            return store.part(self.run.id, name)

    def document(self, number: int) -> Document:
        with TopicStore(self._path) as store:
            return store.document(self.run.corpus_id, number)

    def find(self, words: str, limit: int) -> list[tuple[int, str]]:
        """The number of each document that holds the words, and what to call it in a list."""
        with TopicStore(self._path) as store:
            corpus = store.corpus(self.run.corpus_id)
            found = store.find_documents(corpus.id, words, limit)
            return [(n, title_of(corpus, store.document(corpus.id, n), n)) for n, _ in found]

    def corpus(self) -> Corpus:
        """Read afresh each time, since someone may have marked it as distressing."""
        with TopicStore(self._path) as store:
            return store.corpus(self.run.corpus_id)

    @cached_property
    def fitted(self) -> Fitted:
        arrays = {name: self.part(name) for name in FITTED_ARRAYS}
        settings = Settings(**self.run.settings)
        return Fitted(settings, self.part("vocabulary"), self.summary["gamma"], **arrays)

    @cached_property
    def types(self) -> Array:
        """By paragraph of the corpus; -1 where it has no words."""
        types: Array = self.part("types")
        return types

    @cached_property
    def starts(self) -> Array:
        return starts_of(self.part("paragraph_counts"))

    def types_of(self, document: int) -> list[int | None]:
        types = self.types[self.starts[document] : self.starts[document + 1]]
        return [t if t >= 0 else None for t in types.tolist()]

    def names(self) -> list[str]:
        """The user's names, and for the other types the ones suggested by their cues."""
        with TopicStore(self._path) as store:
            given = store.note(self.run.id, "names", {})
        return [given.get(str(t)) or each["name"] for t, each in enumerate(self.summary["types"])]

    def labels(self) -> list[str]:
        return [f"{t}. {name}" for t, name in enumerate(self.names(), 1)]

    def rename(self, t: int, name: str) -> None:
        """An empty name brings back the suggested one."""
        with TopicStore(self._path) as store:
            given = store.note(self.run.id, "names", {})
            store.set_note(self.run.id, "names", {**given, str(t): " ".join(name.split())})

    def examples(self, t: int, most: int = 6) -> list[tuple[str, str]]:
        """Typical paragraphs, none twice, each with its article's title.

        Those of a corpus that needs care must go behind a click.
        """
        found: dict[str, str] = {}
        corpus = self.corpus()
        for number, place in self.summary["types"][t]["examples"]:
            document = self.document(number)
            if corpus.needs_care or may_show(corpus, document):
                found.setdefault(document.paragraphs[place], document.title or document.id)
        return list(found.items())[:most]

    def paragraph_rows(self, progress: Progress) -> Iterator[list[SheetCell]]:
        names, corpus = self.names(), self.corpus()
        check_exportable(corpus)
        with TopicStore(self._path) as store:
            for number, document in enumerate(store.documents(self.run.corpus_id)):
                if number % 100 == 0:
                    progress(number / len(self.starts), "Writing paragraphs")
                typed = zip(document.paragraphs, self.types_of(number), strict=True)
                withheld = not may_show(corpus, document)
                title = "" if withheld else document.title
                for place, (text, t) in enumerate(typed, 1):
                    shown: list[SheetCell] = [None, None] if t is None else [t + 1, names[t]]
                    yield [document.id, title, place, *shown, WITHHELD if withheld else text]
