"""The Topics tab: corpora and their runs on the left, the chosen run on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QScrollArea, QWidget

from desk.topics.care import notice_for
from desk.topics.runner import Work
from desk.topics.runs import Run, comparison
from desk.topics.store import TopicStore
from desk.ui.messages import confirm
from desk.ui.topics.corpora import CorpusPanel, ask_name
from desk.ui.topics.exports import TablePanel
from desk.ui.topics.models import MODELS
from desk.ui.topics.plugin import Model
from desk.ui.topics.progress import JobPanel
from desk.ui.topics.structure.plugin import STRUCTURE
from desk.ui.widgets import button, column, empty_state, label, panel, row, tooltip

_OFFERED = [STRUCTURE, *MODELS]
_RUN = Qt.ItemDataRole.UserRole


class TopicsTab(QWidget):
    def __init__(
        self,
        store_path: Path,
        own_ledes: Callable[[], list[tuple[str, str]]],
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.store = TopicStore(store_path, create=True)
        self._models = {model.key: model for model in _OFFERED}
        self.corpora = CorpusPanel(self.store, own_ledes)
        self.job = JobPanel()
        self.runs = QListWidget()
        self.runs.setAccessibleName("Runs")
        self.runs.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.runs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = QScrollArea(widgetResizable=True)
        self._page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._starters = [self._starter(model) for model in _OFFERED]
        self._compare = button("Compare", self.compare, "quiet")
        self._compare.setToolTip("Figures and settings of this corpus's runs, side by side")
        self._rename = button("Rename…", self._rename_run, "quiet")
        self._delete = button("Delete…", self._delete_runs, "quiet")
        for each in (self._compare, self._rename, self._delete):
            each.setAccessibleName(f"{each.text().rstrip('…')} runs")
        side = column(
            self.corpora,
            label("NEW RUN", "caption"),
            *self._starters,
            label("SAVED RUNS", "caption"),
            self.runs,
            row(self._compare, self._rename, self._delete, None, spacing=0),
            margin=12,
        )
        side.insertSpacing(1, 6)
        side.insertSpacing(3 + len(_OFFERED), 6)
        sidebar = panel(side)
        sidebar.setFixedWidth(272)
        self.notice = label("", wrap=True, tone="warn")
        main = column(self.job, self.notice, self._page, spacing=10)
        main.setStretch(2, 1)
        self.setLayout(row(sidebar, main, spacing=12, margin=12))
        self.corpora.changed.connect(self._list_runs)
        self.job.running_changed.connect(self._enable)
        self.runs.itemSelectionChanged.connect(self._open_chosen)
        self._list_runs()

    def is_running(self) -> bool:
        return self.job.is_running()

    def shut_down(self) -> None:
        self.job.cancel()
        self.corpora.stop()
        self.store.close()

    def start(self, title: str, work: Work, done: Callable[[Any], None], curve: str = "") -> None:
        self.job.start(title, work, done, curve)

    def show_run(self, run_id: int) -> None:
        self.store.set_preference("open run", run_id)
        self.corpora.choose(self.store.run(run_id).corpus_id)

    def page(self) -> QWidget | None:
        """What the right side shows."""
        return self._page.widget()

    def new_run(self, model: Model) -> None:
        corpus = self.corpora.current()
        if corpus and (work := model.ask(self, self.store, corpus)):
            self.start(f"{model.title}: {corpus.name}"[:60], work, self.show_run, model.curve)

    def compare(self) -> None:
        """The chosen runs side by side; with one chosen, every run of its model."""
        runs = self._chosen()
        if len(runs) == 1:
            runs = self.store.runs(runs[0].corpus_id, runs[0].model)
            self.runs.blockSignals(True)
            self.runs.clearSelection()  # so that a click on any run opens it again
            self.runs.blockSignals(False)
            self._enable()
        table = TablePanel("Runs compared", ["", *(f"{run.id}. {run.name}" for run in runs)])
        table.set_rows(comparison(runs))
        self._page.setWidget(table)

    def _starter(self, model: Model, role: str = "") -> QPushButton:
        starter = button(f"{model.title}…", partial(self.new_run, model), role)
        starter.setToolTip(tooltip(model.question))
        return starter

    def _chosen(self) -> list[Run]:
        return [self.store.run(item.data(_RUN)) for item in self.runs.selectedItems()]

    def _list_runs(self) -> None:
        corpus = self.corpora.current()
        self.notice.setText(notice_for(corpus) if corpus else "")
        self.notice.setVisible(bool(self.notice.text()))
        runs = self.store.runs(corpus.id) if corpus else []
        runs = [run for run in runs if run.model in self._models]
        last = self.store.preference("open run")
        self.runs.blockSignals(True)
        self.runs.clear()
        for run in runs:
            title = self._models[run.model].title
            item = QListWidgetItem(f"{run.id}. {run.name}\n{title} · {run.created}", self.runs)
            item.setData(_RUN, run.id)
        self.runs.setCurrentRow(next((n for n, run in enumerate(runs) if run.id == last), 0))
        self.runs.blockSignals(False)
        self._open_chosen()

    def _open_chosen(self) -> None:
        runs = self._chosen()
        self._enable()
        if len(runs) > 1:
            self.compare()
        elif runs:
            self.store.set_preference("open run", runs[0].id)
            self.store.set_preference(f"chosen {runs[0].model} run", runs[0].id)
            self._page.setWidget(self._models[runs[0].model].view(self, runs[0]))
        else:
            self._page.setWidget(self._welcome())

    def _welcome(self) -> QWidget:
        if self.corpora.preparing:
            return empty_state("One moment", "Writing a sample corpus for you to try.")
        if not self.corpora.current():
            return empty_state(
                "No corpus yet",
                "A corpus is a set of articles or posts to learn from. "
                "Choose Add on the left to bring one in.",
            )
        welcome = empty_state(
            "What would you like to learn from this corpus?",
            "\n".join(f"{model.title}: {model.question}" for model in _OFFERED),
            *(self._starter(model, "primary") for model in _OFFERED),
        )
        welcome.setObjectName("welcome")
        welcome.setEnabled(not self.is_running())
        return welcome

    def _enable(self) -> None:
        idle, chosen = not self.is_running(), len(self.runs.selectedItems())
        for starter in self._starters:
            starter.setEnabled(idle and self.corpora.current() is not None)
        self.corpora.set_locked(not idle)
        if (page := self.page()) and page.objectName() == "welcome":
            page.setEnabled(idle)
        self._compare.setEnabled(chosen > 0)
        self._rename.setEnabled(chosen == 1)
        self._delete.setEnabled(idle and chosen > 0)

    def _rename_run(self) -> None:
        run = self._chosen()[0]
        if name := ask_name(self, "Name of this run", run.name):
            self.store.rename_run(run.id, name)
            self._list_runs()

    def _delete_runs(self) -> None:
        runs = self._chosen()
        names = ", ".join(f"“{run.name}”" for run in runs)
        if confirm(self, f"Delete {names}, with any names and labels you gave?", "Delete"):
            for run in runs:
                self.store.delete_run(run.id)
            self._list_runs()
