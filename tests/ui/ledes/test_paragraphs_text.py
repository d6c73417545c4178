"""Writing the story under a lede, in the real window."""

from PySide6.QtCore import Qt

from desk.newsroom.pieces.loading import load_piece
from desk.ui.ledes.paragraphs_text import ParagraphsText
from desk.ui.topics.outline import OutlinePanel
from tests.made_up import write_export
from tests.newsroom.desks import FALSE, ONE, TWO
from tests.topics.seeded.stories import APPEAL, ROBBERY, SUSPECT, story_store
from tests.ui.steps import drop, notes, show


def test_paragraphs_are_tagged_checked_and_saved_as_they_are_typed(
    open_window, dialogs, tmp_path, qtbot
):
    window = open_window()
    drop(window, write_export(tmp_path / "a.csv", {}, {"TIME OCC": "0800"}))
    workbench = show(window, ONE)
    paragraphs = workbench.texts.paragraphs
    assert paragraphs.isHidden()
    workbench.texts.go_on.click()
    qtbot.waitUntil(lambda: bool(paragraphs.tags), timeout=20_000)
    qtbot.keyClicks(paragraphs, FALSE)
    qtbot.keyClick(paragraphs, Qt.Key.Key_Return)
    qtbot.keyClicks(paragraphs, APPEAL)
    assert paragraphs.tags[1] == "The appeal for tips"
    found = notes(workbench.texts.lower_tabs.checks)
    assert any(tag == "Contradiction" and "In the story" in text for tag, text in found)
    assert show(window, TWO).texts.paragraphs.isHidden()
    assert load_piece(window.session.store, ONE).paragraphs() == f"{FALSE}\n{APPEAL}"
    assert not show(window, ONE).texts.paragraphs.isHidden()


def test_the_outline_shows_what_is_lacking_with_examples_that_cannot_be_selected(tmp_path, qtbot):
    panel, paragraphs = OutlinePanel(story_store(tmp_path)), ParagraphsText()
    for widget in (panel, paragraphs):
        qtbot.addWidget(widget)
    panel.follow(paragraphs)
    panel.show_report(ROBBERY)
    qtbot.waitUntil(lambda: SUSPECT in panel.pane.toPlainText(), timeout=20_000)
    qtbot.keyClick(panel.pane, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    assert not panel.pane.textCursor().hasSelection()
    paragraphs.setPlainText("The gunman grabbed the cash and fled.")
    qtbot.waitUntil(lambda: "Yours still lacks: The appeal for tips" in panel.pane.toPlainText())
