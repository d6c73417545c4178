"""The Export menu of a run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from desk.formats.sheets import write_csv
from desk.topics.explore.charts import ChartTable
from desk.topics.explore.documents import write_document_topics
from desk.topics.explore.edits import load_edits
from desk.topics.explore.fit import Fit
from desk.topics.store import TopicStore
from desk.ui.tasks import run_with_progress
from desk.ui.topics.exports import CSV, ask_save_path


class ExportMenu(QMenu):
    """It starts with the report and the table of documents. Each file is written on a thread."""

    def __init__(
        self, owner: QWidget, store_path: Path, fit: Fit, write_report: Callable[[Path], None]
    ) -> None:
        super().__init__(owner)
        self._owner, self._store_path, self._fit = owner, store_path, fit
        self.offer("Report (HTML)…", "report", {"HTML report": ".html"}, write_report)
        if not fit.corpus.needs_care:
            self.offer(f"Documents by {fit.noun} (CSV)…", "documents", CSV, self._write_documents)

    def offer(
        self, text: str, name: str, kinds: dict[str, str], write: Callable[[Path], None]
    ) -> None:
        self.addAction(text, partial(self._export, name, kinds, write))

    def offer_table(self, name: str, table: Callable[[], ChartTable]) -> None:
        self.offer(f"Table of {name} (CSV)…", name, CSV, lambda path: write_csv(path, *table()))

    def _export(self, name: str, kinds: dict[str, str], write: Callable[[Path], None]) -> None:
        window = self._owner.window()  # a job that ends meanwhile replaces the owner
        if path := ask_save_path(window, f"{self._fit.corpus.name} {name}", kinds):
            run_with_progress(window, f"Saving {path.name}", lambda progress: write(path))

    def _write_documents(self, path: Path) -> None:
        with TopicStore(self._store_path) as store:
            profiles = self._fit.profiles(load_edits(store, self._fit.run.id))
            write_document_topics(store, self._fit, profiles, path)
