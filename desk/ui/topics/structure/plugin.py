"""The story-structure model's place in the tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from desk.topics.corpus import Corpus
from desk.topics.runner import Work
from desk.topics.runs import Run
from desk.topics.store import TopicStore
from desk.topics.structure.settings import MODEL
from desk.topics.structure.training import train
from desk.ui.topics.plugin import Host, Model
from desk.ui.topics.structure.settings import SettingsDialog
from desk.ui.topics.structure.view import StructureView


def _ask(parent: QWidget, store: TopicStore, corpus: Corpus) -> Work | None:
    dialog = SettingsDialog(parent, corpus)
    accepted = dialog.exec()
    dialog.deleteLater()
    work = partial(train, store.path, corpus.id, dialog.settings(), dialog.seed.value())
    return work if accepted else None


def _view(host: Host, run: Run) -> QWidget:
    return StructureView(host, run)


STRUCTURE = Model(
    MODEL,
    "Story structure",
    "What kinds of paragraph do these articles have, and in what order?",
    _ask,
    _view,
    curve="Log likelihood of a word",
)
