"""The draft against the lede, in the real window."""

import pytest

from tests.made_up import write_export
from tests.newsroom.desks import ONE
from tests.ui.steps import drop, notes, show, write


@pytest.fixture
def workbench(open_window, dialogs, tmp_path):
    window = open_window()
    drop(window, write_export(tmp_path / "a.csv", {}))
    return show(window, ONE)


def test_wording_is_listed_only_once_it_is_switched_on(workbench, qtbot):
    texts = workbench.texts
    texts.editor.setPlainText(texts.draft.view.toPlainText().replace("The suspect", "Someone", 1))
    assert notes(texts.lower_tabs.differences) == []
    texts.draft.show_wording.setChecked(True)
    assert [tag for tag, _ in notes(texts.lower_tabs.differences)] == ["Wording"]


def test_no_mark_moves_the_text(workbench):
    editor = workbench.texts.editor
    workbench.texts.draft.show_wording.setChecked(True)
    editor.setPlainText("A wiry man, 91, was stabbed")
    editor.select(27, 27)
    marked = editor.cursorRect()
    editor.set_marks([])
    assert editor.cursorRect() == marked


def test_a_misspelling_is_fixed_with_one_click_and_the_words_are_counted(workbench, qtbot):
    write(qtbot, workbench, "A woman was atacked.")
    (note,) = [each for each in workbench.texts.lower_tabs.checks.notes if each.tag == "Style"]
    note.on_action()
    assert workbench.texts.text() == "A woman was attacked."
    assert workbench.texts.word_count.text() == "4 words"
