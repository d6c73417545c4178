"""What the tab needs from a model, and what it offers one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from desk.topics.corpus import Corpus
from desk.topics.runner import Work
from desk.topics.runs import Run
from desk.topics.store import TopicStore


class Host(Protocol):
    """The tab, as a model's views see it."""

    store: TopicStore  # for the window's thread only

    def start(self, title: str, work: Work, done: Callable[[Any], None], curve: str = "") -> None:
        """Runs `work` in a child process. `curve` names the values that it reports, if any."""

    def show_run(self, run_id: int) -> None:
        """Lists the runs again, and opens this one afresh."""


@dataclass(frozen=True)
class Model:
    key: str  # as in `Run.model`
    title: str
    question: str  # what it answers, in one sentence
    # Asks for settings. The work that it returns saves a run and returns the run's id.
    ask: Callable[[QWidget, TopicStore, Corpus], Work | None]
    view: Callable[[Host, Run], QWidget]
    curve: str = ""
