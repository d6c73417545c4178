import ctypes
import socket
import threading
import time

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from desk.errors import Cancelled, DeskError
from desk.newsroom import sample
from desk.newsroom.history import Person
from desk.newsroom.sharing import backups
from desk.ui import app, preferences, system
from desk.ui.forms import PersonForm
from desk.ui.help import Manual
from desk.ui.stores import first_session
from desk.ui.tasks import ProgressDialog, run_with_progress
from desk.ui.wording.dialog import WordingDialog
from tests.ui.steps import drop, export, show


def test_first_start_asks_for_a_name_and_offers_the_sample(qtbot):
    form = PersonForm(None, None, offer_sample=True)
    form.show()
    form.confirm.click()
    assert form.problem.text() == "Type your name."
    form.name.setText("Sample Editor")
    form.editor.click()
    form.start_empty.click()
    assert not form.wants_sample
    assert preferences.person() == form.person()
    assert form.person().is_editor


def test_a_missing_system_library_is_named_by_its_package(monkeypatch):
    def load(name):
        if "xcb-cursor" in name:
            raise OSError(name)

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(system.sys, "platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(DeskError, match=r"apt install libxcb-cursor0\n"):
        system.check_system()


def test_a_second_launch_hands_its_files_to_the_first(qtbot, tmp_path):
    assert not app.hand_to_first_window([])
    instance, received = app.SingleInstance(QApplication.instance()), []
    instance.deliver_to(received.extend, [])
    assert app.hand_to_first_window([tmp_path / "week.csv"])
    qtbot.waitUntil(lambda: received == [tmp_path / "week.csv"])
    instance.deleteLater()


def test_a_store_cannot_be_open_in_two_windows(open_window):
    open_window()
    with pytest.raises(DeskError, match="open in another window"):
        open_window()


def test_a_lost_store_is_offered_its_backup_before_an_empty_one_is_made(qtbot, dialogs):
    person = Person("Sample Editor", "editor")
    session = first_session(person, None)
    assert session.style.base == "ap"
    session.store.set_setting("style", "crosstown")
    backups.back_up(session.store)
    session.close()
    session.store.path.unlink()
    dialogs.expect(dialogs.agree, dialogs.agree)
    restored = first_session(person, None)
    assert restored.style.base == "crosstown"
    restored.close()


def test_the_layout_and_recent_files_are_remembered(open_window, dialogs):
    window = open_window()
    drop(window, *sample.EXPORTS)
    window.ledes.splitter.setSizes([420, 800])
    sizes = window.ledes.splitter.saveState()
    window.close()
    assert open_window().ledes.splitter.saveState() == sizes
    assert set(preferences.recent_files()) == set(sample.EXPORTS)


def test_a_long_task_has_a_progress_bar_and_stops_on_cancel(qtbot):
    parent = QWidget()

    def forever(progress):
        assert threading.current_thread() is not threading.main_thread()
        while True:
            progress(0.5, "Working")
            time.sleep(0.01)

    QTimer.singleShot(300, lambda: parent.findChild(ProgressDialog).reject())
    with pytest.raises(Cancelled):
        run_with_progress(parent, "A test", forever)


def test_the_week_needs_no_network(open_window, dialogs, monkeypatch, tmp_path):
    attempts = []
    monkeypatch.setattr(socket.socket, "__init__", lambda *args, **kwargs: attempts.append(args))
    window = open_window()
    drop(window, *sample.EXPORTS)
    show(window, "000000001").commands.approve.trigger()
    export(window, dialogs, tmp_path / "out.docx", "docx")
    window.show_tab("Topics")
    Manual(window)
    window.topics.shut_down()
    assert attempts == []
    # Qt has its own sockets, and the only class of them in use is the pipe between launches.
    sources = "".join(
        path.read_text("utf-8") for path in sample.CARDS.parents[2].glob("desk/**/*.py")
    )
    assert [line for line in sources.splitlines() if "QtNetwork import" in line] == [
        "from PySide6.QtNetwork import QLocalServer, QLocalSocket"
    ]


def test_every_control_has_a_name_and_no_label_reads_markup(open_window, dialogs):
    window = open_window()
    drop(window, *sample.EXPORTS)
    WordingDialog(window, window.session)
    controls = (
        QAbstractButton,
        QAbstractItemView,
        QAbstractSpinBox,
        QComboBox,
        QLineEdit,
        QPlainTextEdit,
    )
    for widget in window.findChildren(QWidget):
        inner = isinstance(widget.parent(), controls) or isinstance(
            widget.parent().parent(), QComboBox
        )
        reachable = widget.focusPolicy() & widget.focusPolicy().TabFocus and not isinstance(
            widget, QHeaderView
        )
        if isinstance(widget, controls) and reachable and not inner:
            name = widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(
                QAccessible.Text.Name
            )
            assert name, widget
    assert {each.textFormat().name for each in window.ledes.findChildren(QLabel)} == {"PlainText"}


def test_the_window_is_whole_at_1280_by_720(open_window, dialogs):
    window = open_window()
    drop(window, *sample.EXPORTS)
    window.ledes.workbench.commands.submit.trigger()
    for view in (window, WordingDialog(window, window.session)):
        assert view.minimumSizeHint().width() <= 1280
        assert view.minimumSizeHint().height() <= 660
