"""The self-test's checks of the window."""

import logging
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QTabWidget, QWidget

from desk.newsroom import sample
from desk.newsroom.pieces.editions import Beat
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.work import review
from desk.newsroom.work.arranging import gather
from desk.paths import shipped, topics_store
from desk.records.report import monday_of
from desk.selftest.ledes import ASSAULT, EDITOR, TYPED
from desk.selftest.topics import corpus_store
from desk.selftest.trial import Check, Trial, expect, expect_equal, expect_words
from desk.ui.app import make_application
from desk.ui.charts import ChartView
from desk.ui.editions.tab import EditionsTab
from desk.ui.help import Manual, manual_pages
from desk.ui.loads.dialog import LoadsDialog
from desk.ui.session import Session
from desk.ui.trends.tab import TrendsTab
from desk.ui.window import MainWindow
from desk.ui.wording.dialog import WordingDialog

_log = logging.getLogger("desk")
_PATIENCE_SECONDS = 60
TakePicture = Callable[[QWidget, str], QImage]


def window_checks(screenshots: Path | None = None) -> list[Check]:
    look = partial(_look, screenshots)
    return [
        Check("window", "The window: write, approve and copy", partial(_ledes_tab, look)),
        Check("finding", "The window: search and the inbox", partial(_finding, look)),
        Check("trends", "The window: from a lead to a story", partial(_trends_tab, look)),
        Check("editions", "The window: an edition and its preview", partial(_editions_tab, look)),
        Check("files", "The window: the list of loads", partial(_loads, look)),
        Check("wording", "The window: the wording editor", partial(_wording, look)),
        Check("tab", "The window: the Topics tab", partial(_topics_tab, look)),
        Check("manual", "The manual", partial(_manual, look)),
    ]


@contextmanager
def _window() -> Iterator[MainWindow]:
    qInstallMessageHandler(_log_qt_message)
    make_application()
    # Qt hands an error in a slot to this hook, and carries on. Logging it fails the check.
    hook = sys.excepthook
    sys.excepthook = lambda _, error, __: _log.error("", exc_info=error)
    try:
        window = MainWindow(Session(sample.sample_store(), EDITOR))
        watch = QTimer(window, interval=200)
        watch.timeout.connect(_dismiss_message)
        watch.start()
        window.show()
        try:
            yield window
        finally:
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    finally:
        sys.excepthook = hook
        qInstallMessageHandler(None)


def _dismiss_message() -> None:
    """No check expects one, and nobody is there to close it."""
    if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
        _log.error("The window said: %s", box.text())
        box.reject()


def _log_qt_message(kind: QtMsgType, _: object, text: str) -> None:
    """Offscreen, Qt warns of much that does not matter. A fatal message is its last act."""
    if kind == QtMsgType.QtFatalMsg:
        print(text, file=sys.stderr, flush=True)
    _log.info(text)


def _wait(ready: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not ready():
        expect(time.monotonic() < deadline, f"{what} did not happen.")
        QApplication.processEvents()
        time.sleep(0.005)


def _look(folder: Path | None, widget: QWidget, name: str) -> QImage:
    settled = time.monotonic() + (0.4 if folder else 0.03)
    _wait(lambda: time.monotonic() > settled, "Painting")
    charts = [each for each in widget.findChildren(ChartView) if not each.visibleRegion().isEmpty()]
    _wait(lambda: all(each.is_drawn for each in charts), "Drawing the charts")
    picture = widget.grab().toImage()
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        picture.save(str(folder / f"{name}.png"))
    expect(len(set(bytes(picture.constBits()))) > 4, f"The view “{name}” is blank.")
    return picture


def _lightness(picture: QImage) -> int:
    average = picture.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation)
    return average.pixelColor(0, 0).lightness()


def _ledes_tab(look: TakePicture, trial: Trial) -> None:
    with _window() as window:
        expect(not window.windowIcon().pixmap(32).isNull(), "The icon cannot be drawn.")
        window.open_piece(ASSAULT)
        bench = window.ledes.workbench
        expect_words("The draft on screen", bench.texts.draft.view.toPlainText(), "44-year-old")

        def type_in(text: str) -> None:
            bench.texts.editor.selectAll()
            keys = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
            QApplication.sendEvent(bench.texts.editor, keys)

        def objections() -> list[str]:
            return [each.message for each in bench.texts.findings if each.level == "contradiction"]

        type_in(TYPED.replace("44", "54"))
        _wait(objections, "Noticing a wrong age")
        look(window, "ledes-check")
        type_in(TYPED)
        _wait(lambda: not objections(), "Accepting the right age")
        bench.commands.approve.trigger()
        window.open_piece(ASSAULT)  # approving moves on
        expect_equal("The status", bench.piece and bench.piece.status, Status.APPROVED)
        bench.commands.copy.trigger()
        expect_equal("The clipboard", QApplication.clipboard().text(), TYPED)
        shades = {}
        for appearance in ("dark", "light"):
            window.set_appearance(appearance)
            shades[appearance] = _lightness(look(window, f"ledes-{appearance}"))
        expect(shades["dark"] < 128 < shades["light"], f"The two looks are wrong: {shades}")
        window.ledes.show_glance.trigger()
        look(window, "ledes-week")


def _trends_tab(look: TakePicture, trial: Trial) -> None:
    with _window() as window:
        tab = window.show_tab("Trends")
        assert isinstance(tab, TrendsTab)
        _wait(lambda: tab.leads.lead, "Finding the leads")
        look(window, "leads")
        tab.show_count(None)
        _wait(lambda: tab.count.answer.found and tab.count.write.isEnabled(), "Counting")
        look(window, "count")
        tab.count.write.trigger()
        bench = tab.stories.workbench
        bench.commands.approve.trigger()
        expect_equal("The story's status", bench.piece and bench.piece.status, Status.APPROVED)
        look(window, "story")
        bench.exhibits.chart.save(drawing := trial.folder / "chart.svg")
        expect_words("Its chart", drawing.read_text("utf-8"), "<svg", "Crimes in Los Angeles")


def _editions_tab(look: TakePicture, trial: Trial) -> None:
    with _window() as window:
        session = window.session
        session.act(review.approve, ASSAULT, session.style)
        session.act(gather, [Beat(monday_of(load_lede(session.store, ASSAULT).day))])
        tab = window.show_tab("Editions")
        assert isinstance(tab, EditionsTab)
        _wait(tab.preview.toPlainText, "Showing the preview")
        expect_words("The preview", tab.preview.toPlainText(), "44-year-old", never=["<p"])
        look(window, "edition")
        tab.copy.trigger()
        expect_words("The clipboard", QApplication.clipboard().mimeData().html(), "44-year-old")
        QApplication.clipboard().clear()


def _finding(look: TakePicture, trial: Trial) -> None:
    with _window() as window:
        ledes, session = window.ledes, window.session
        ledes.queue.bar.change(text="shooting")
        _wait(lambda: not ledes.queue.pending, "Searching")
        expect_words("How the search was read", ledes.queue.reading.text(), "as shootings")
        expect(ledes.queue.total > 0, "The search found no shooting.")
        session.act(review.submit, ASSAULT, session.style)
        ledes.go_to(ledes.inbox)
        _wait(lambda: ledes.inbox.selected_ids() == [ASSAULT], "Listing the inbox")
        look(window, "inbox")


def _loads(look: TakePicture, _trial: Trial) -> None:
    with _window() as window:
        dialog = LoadsDialog(window, window.session)
        dialog.show()
        look(dialog, "loads")
        expect(dialog.loads.topLevelItemCount() >= len(sample.EXPORTS), "A load is not listed.")
        dialog.hide()


def _wording(look: TakePicture, trial: Trial) -> None:
    with _window() as window:
        dialog = WordingDialog(window, window.session)
        dialog.show()
        for number in range(dialog.tabs.count()):
            dialog.tabs.setCurrentIndex(number)
            look(dialog, f"wording-{number + 1}")
        page = dialog.templates
        page.show_template("vandalism")
        page.editor.appendPlainText("Police are investigating.")
        _wait(page.save.isEnabled, "Accepting a sound template")
        page.editor.appendPlainText("{{ no_such_slot }}")
        _wait(lambda: not page.save.isEnabled(), "Refusing a template with a mistake")
        expect_words("The reason given", page.verdict.text(), "no_such_slot")
        dialog.hide()


def _topics_tab(look: TakePicture, trial: Trial) -> None:
    """Opens every page of the runs that the models' checks saved."""
    shutil.copyfile(corpus_store(trial), topics_store())
    with _window() as window:
        window.show_tab("Topics")
        tab = window.topics
        assert tab
        _wait(tab.corpora.current, "Listing the corpus")
        look(window, "topics")
        for run in tab.store.runs(1):
            tab.show_run(run.id)
            _wait(lambda: tab.findChildren(QTabWidget), "Opening a run")
            pages = tab.findChildren(QTabWidget)[0]
            for number in range(pages.count()):
                pages.setCurrentIndex(number)
                look(window, f"{run.model}-{number + 1}")
            filled = (view for view in pages.findChildren(ChartView) if view.chart.title)
            next(filled).save(drawing := trial.folder / "chart.svg")
            expect_words("A saved chart", drawing.read_text("utf-8"), "<svg", "<text")


def _manual(look: TakePicture, trial: Trial) -> None:
    with _window() as window:
        manual = Manual(window)
        manual.show()
        expect(manual_pages(), "The manual has no pages.")
        look(manual, "manual")
        for number, file in enumerate(manual_pages()):
            manual.contents.setCurrentRow(number)
            expect(len(manual.page.toPlainText()) > 100, f"The page {file} is empty.")
        for picture in shipped("docs").rglob("*.png"):
            expect(not QImage(str(picture)).isNull(), f"{picture.name} cannot be shown.")
