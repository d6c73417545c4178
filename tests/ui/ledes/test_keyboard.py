"""A week by keyboard alone. Keys go to whatever has the focus. Only file choosers are faked."""

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desk.newsroom.history import STUDENT, Person
from desk.ui.tabs import TITLES
from tests.made_up import write_export
from tests.newsroom.desks import AGELESS, TWO, elsewhere
from tests.ui.steps import settle

SHOOTING = AGELESS | {"Crm Cd": "230", "Mocodes": "0430", "Weapon Used Cd": "102"} | elsewhere(2)


class Keyboard:
    def __init__(self, qtbot, dialogs):
        self._qtbot, self._dialogs, self.window = qtbot, dialogs, None

    def sit_at(self, window):
        self.window = window
        self._activate(window)

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            QTest.keyClick(self._focus(), keys.key(), keys.keyboardModifiers())
            if not self._dialogs.steps and self._focus().window() is self.window:
                settle(self.window)

    def type(self, text):
        QTest.keyClicks(self._focus(), text)

    def answer(self, chord, *replies):
        """Presses a key that opens dialogs. In each, "<...>" is a key and the rest is typed."""

        def reply(dialog, steps):
            self._activate(dialog)
            for step in steps:
                self.press(step[1:-1]) if step.startswith("<") else self.type(step)

        self._dialogs.expect(
            *(lambda dialog, steps=steps: reply(dialog, steps) for steps in replies)
        )
        self.press(chord)
        self._activate(self.window)
        settle(self.window)

    def tab_to(self, name):
        passed = []
        while self._focus().accessibleName() != name:
            assert self._focus() not in passed, [each.accessibleName() or each for each in passed]
            passed.append(self._focus())
            self.press("Tab")

    def _focus(self):
        active = QApplication.activeWindow()
        if not (active and active.isVisible()):  # no window manager does this after a progress bar
            self._activate(self.window)
        return QApplication.focusWidget() or self.window

    def _activate(self, window):
        window.activateWindow()
        self._qtbot.waitUntil(lambda: QApplication.activeWindow() is window)


def test_a_week_is_done_by_keyboard_alone(open_window, dialogs, qtbot, tmp_path):
    keys = Keyboard(qtbot, dialogs)
    student, editor = open_window("student", Person("Ana", STUDENT)), open_window("editor")

    def hand_off(receiver, name):
        dialogs.paths += [tmp_path / name] * 2
        keys.answer("Ctrl+Shift+S", ["<Return>"])
        keys.sit_at(receiver)
        keys.press("Ctrl+Shift+O")

    keys.sit_at(student)
    dialogs.paths.append(write_export(tmp_path / "week.csv", {}, SHOOTING))
    keys.press("Ctrl+O", "Ctrl+Shift+F")
    keys.tab_to("Weapon")
    keys.type("G")
    assert student.ledes.queue.filters.weapon == "Gun"
    keys.press("Ctrl+F")
    keys.type("shooting")
    keys.press("Return", "Return")
    keys.type("A 51-year-old woman was shot on Friday.")
    keys.press("Ctrl+Shift+K", "Down")
    keys.answer("Return", ["Det. Sample", "<Ctrl+Return>"])
    keys.answer("Ctrl+Return", ["<Tab>", "<Return>"])
    assert "will have to give a reason" in student.news.text()

    hand_off(editor, "1.handoff")
    assert editor.ledes.workbench.piece.id == TWO
    keys.press("Ctrl+Shift+K")
    keys.answer("Ctrl+K", ["Which day?", "<Ctrl+Return>"])
    keys.answer("Ctrl+B", ["See my comment.", "<Ctrl+Return>"])

    hand_off(student, "2.handoff")
    assert student.ledes.workbench.texts.lower_tabs.comments.notes[0].text.startswith("On “Friday”")
    keys.press("Ctrl+Shift+K", "Return", "Ctrl+Return")

    hand_off(editor, "3.handoff")
    keys.press("Ctrl+Shift+Return")
    keys.press(f"Ctrl+{TITLES.index('Editions') + 1}")
    keys.answer("Ctrl+N", ["<Ctrl+Return>"])
    qtbot.waitUntil(lambda: not editor.show_tab("Editions").lookup.pending, timeout=30_000)
    (tmp_path / "edition").mkdir()
    dialogs.paths.append(tmp_path / "edition")
    keys.answer("Ctrl+Shift+E", ["<Ctrl+Return>"])
    page = min((tmp_path / "edition").glob("*/*.html"))
    assert "A 51-year-old woman was shot on Monday." in page.read_text("utf-8")
