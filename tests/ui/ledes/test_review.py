"""Approving, headlines, and a store that changes under the real window."""

import shutil

import pytest
from click.testing import CliRunner
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from desk.cli.main import desk
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.listing import listed
from desk.newsroom.store import Store
from desk.newsroom.work import styles, writing
from desk.style.parts import Template
from tests.made_up import write_export
from tests.newsroom.desks import AGELESS, BEN, DISCREET, FALSE, ONE, TRUE, TWO, elsewhere
from tests.ui.steps import drop, export, narrow, notes, show, typing, write


@pytest.fixture
def window(open_window, dialogs, tmp_path):
    opened = open_window()
    drop(opened, write_export(tmp_path / "a.csv", {}, AGELESS | elsewhere(2)))
    return opened


def on_disk(window, report_id=ONE):
    with Store(window.session.store.path) as store:
        return load_lede(store, report_id)


def test_an_unsupported_detail_is_shown_and_confirmed_with_one_key(window, dialogs, qtbot):
    def press_enter(dialog):
        assert "44-year-old" in dialog.findings.notes[0].text
        qtbot.keyClick(dialog, Qt.Key.Key_Return)

    workbench = show(window, TWO)
    write(qtbot, workbench, TRUE)
    dialogs.expect(press_enter)
    workbench.commands.approve.trigger()
    assert on_disk(window, TWO).approval.body.given == "confirm"


def test_a_contradiction_is_approved_only_with_a_typed_reason(window, dialogs, qtbot):
    def try_without_one(dialog):
        dialog.confirm.click()
        assert "Give a reason" in dialog.problem.text()
        typing("She told us herself.")(dialog)

    workbench = show(window, ONE)
    write(qtbot, workbench, FALSE)
    dialogs.expect(try_without_one)
    workbench.commands.approve.trigger()
    assert on_disk(window).approval.body.reason == "She told us herself."


def test_a_headline_is_checked_saved_and_exported(window, dialogs, qtbot, tmp_path):
    workbench = show(window, ONE)
    qtbot.keyClicks(workbench.texts.headline, "Suspect hit a 51-year-old woman")
    assert notes(workbench.texts.lower_tabs.checks)[0][1].startswith("In the headline")
    workbench.texts.lower_tabs.checks.trigger(0)
    workbench.commands.approve.trigger()
    assert "Suspect hit a 44-year-old woman" in export(window, dialogs, tmp_path / "out.txt")


def test_the_drafts_headline_can_be_edited_and_is_not_saved_until_it_is(window, qtbot):
    workbench = show(window, ONE)
    texts, drafted = workbench.texts, workbench.texts.draft.headline.toPlainText()
    with qtbot.waitActive(window):
        window.activateWindow()
    texts.headline.setFocus()
    assert texts.headline.toPlainText() == drafted
    texts.editor.setFocus()
    workbench.save()
    assert on_disk(window).status == "New"
    texts.headline.setFocus()
    qtbot.keyClick(texts.headline, Qt.Key.Key_End)
    qtbot.keyClicks(texts.headline, " lot")
    workbench.save()
    assert on_disk(window).headline() == f"{drafted} lot"


def test_a_click_and_typing_replace_the_drafts_headline_and_the_list_shows_all_of_it(window, qtbot):
    workbench = show(window, ONE)
    box = workbench.texts.headline
    with qtbot.waitActive(window):
        window.activateWindow()
    QTest.mouseClick(
        window.windowHandle(), Qt.MouseButton.LeftButton, pos=box.mapTo(window, QPoint(60, 15))
    )
    typed = f"Woman hit in {listed(workbench.piece, window.session.style).place} parking lot"
    qtbot.keyClicks(box, typed)
    workbench.save()
    assert listed(on_disk(window), window.session.style).short_headline == typed


def test_approve_never_freezes_a_card_that_an_import_has_changed_behind_the_window(
    window, qtbot, tmp_path
):
    workbench = show(window, ONE)
    revised = write_export(tmp_path / "b_20190701.csv", elsewhere(9))
    CliRunner().invoke(desk, ["import", str(revised), "--store", str(window.session.store.path)])
    with qtbot.captureExceptions() as raised:
        workbench.commands.approve.trigger()
    assert "changed while it was on screen" in str(raised[0][1])
    assert on_disk(window).approval is None
    assert any("900 block" in fact.text for fact in workbench.texts.report_view.facts)


def test_typing_survives_a_sync_and_the_other_laptops_work_shows(window, qtbot, tmp_path):
    path, workbench = window.session.store.path, show(window, ONE)
    theirs = shutil.copy(path, tmp_path / "theirs.ledes")
    with Store(theirs) as other:
        writing.autosave(other, BEN, TWO, DISCREET)
    write(qtbot, workbench, "The suspect hit")
    workbench.save()
    path.write_bytes(theirs.read_bytes())
    qtbot.keyClicks(workbench.texts.editor, " the victim twice.")
    window.session.catch_up()
    assert (workbench.saved.text(), workbench.status.text()) == ("Saved", "Drafting")
    assert on_disk(window).text() == "The suspect hit the victim twice."
    assert show(window, TWO).texts.text() == DISCREET


def test_saved_is_taken_back_while_the_file_is_half_synced(window, qtbot):
    path, workbench = window.session.store.path, show(window, ONE)
    before = path.read_bytes()
    write(qtbot, workbench, TRUE)
    workbench.save()
    path.write_bytes(before[:20_000])
    qtbot.waitUntil(lambda: workbench.saved.text() == "Not saved")
    path.write_bytes(before)
    qtbot.waitUntil(lambda: workbench.saved.text() == "Saved")
    assert on_disk(window).text() == TRUE


def test_another_programs_write_never_moves_the_lede_from_under_the_keyboard(window, qtbot):
    narrow(window, status="New")
    workbench = show(window, ONE)
    write(qtbot, workbench, TRUE)
    with Store(window.session.store.path) as other:
        other.set_setting("anything", 1)
    assert window.session.catch_up()
    assert (workbench.piece.id, workbench.texts.text()) == (ONE, TRUE)


def test_an_approved_lede_shows_the_headline_that_was_approved_after_the_wording_changes(window):
    show(window, ONE).commands.approve.trigger()
    session, approved = window.session, on_disk(window).approval.body.headline
    reworded = {Template("parts/headline"): "Crime reported"}
    session.act(styles.change_style, session.style.base, reworded)
    session.reload_style()
    assert on_disk(window).draft(session.style).headline != approved
    assert show(window, ONE).texts.headline.placeholderText() == approved
    assert listed(on_disk(window), session.style).headline == approved
