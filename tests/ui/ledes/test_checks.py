"""The fact check in the real window: reasons, teaching a word, and a paste that is too long."""

import pytest
from PySide6.QtCore import QMimeData

from desk.english.read import MAX_LENGTH
from desk.newsroom.work.styles import load_style
from tests.made_up import write_export
from tests.newsroom.desks import ONE
from tests.ui.steps import drop, notes, show, write


@pytest.fixture
def workbench(open_window, dialogs, tmp_path):
    window = open_window()
    drop(window, write_export(tmp_path / "a.csv", {}))
    return show(window, ONE)


def test_the_window_says_why_a_phrase_is_supported(workbench, qtbot):
    write(qtbot, workbench, "A woman was punched.")
    texts = workbench.texts
    texts.lower_tabs.setCurrentWidget(texts.lower_tabs.supported)
    assert any(
        "“punched”: the report has code 0416" in why for _, why in notes(texts.lower_tabs.supported)
    )


def test_an_editor_teaches_a_word_and_it_is_kept_with_the_wording(workbench, dialogs, qtbot):
    write(qtbot, workbench, "Someone biffed a woman.")
    (note,) = [each for each in workbench.texts.lower_tabs.checks.notes if each.tag == "Unchecked"]

    def teach(form):
        form.same_as.setText("punched")
        form.confirm.click()

    dialogs.expect(teach)
    note.on_action()
    assert workbench.texts.findings == []
    assert load_style(workbench.window().session.store).taught == (("biffed", "act.beat"),)


def test_a_paste_past_the_limit_is_refused_and_the_lede_is_kept(workbench, dialogs, qtbot):
    write(qtbot, workbench, "A woman was hit.")
    paste = QMimeData()
    paste.setText("x" * MAX_LENGTH)
    dialogs.expect(lambda box: box.accept())
    workbench.texts.editor.insertFromMimeData(paste)
    assert workbench.texts.text() == "A woman was hit."
    assert "Nothing was pasted" in dialogs.messages[-1]
