"""The weekly routine, in the real window."""

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from desk.errors import DeskError
from desk.newsroom import sample
from desk.newsroom.events import Comment
from desk.newsroom.history import STUDENT, Person
from tests.made_up import write_export
from tests.ui.steps import approve, drop, export, hand_off, menu, narrow, notes, show, typing, write

PUPIL = Person("Sample Student", STUDENT)
TRUE = "A 44-year-old woman was punched in a parking lot."


@pytest.fixture
def week(open_window, dialogs):
    window = open_window()
    drop(window, *sample.EXPORTS)
    return window


@pytest.fixture
def one(open_window, dialogs, tmp_path):
    window = open_window()
    drop(window, write_export(tmp_path / "a.csv", {}, {"TIME OCC": "0900", "Vict Age": "15"}))
    return window


def from_file_to_export(window, dialogs, qtbot, paths, out):
    drop(window, *paths)
    queue, workbench = window.ledes.queue, window.ledes.workbench
    first = workbench.piece.id
    draft = workbench.texts.draft.view.toPlainText()
    workbench.commands.use_draft.trigger()
    workbench.texts.editor.moveCursor(workbench.texts.editor.textCursor().MoveOperation.End)
    qtbot.keyClicks(workbench.texts.editor, " More to come.")
    workbench.commands.submit.trigger()
    assert workbench.status.text() == "In review"
    dialogs.expect(*[dialogs.agree] * (workbench.outlook.text() != "Ready to approve"))
    approve(window, first)
    assert f"{draft} More to come." in export(window, dialogs, out)
    assert f"{draft} More to come." in out.read_text("utf-8")
    assert workbench.status.text() == queue.model.listed(0).status == "Exported"


def test_the_sample_goes_from_file_to_an_exported_lede(open_window, dialogs, qtbot, tmp_path):
    from_file_to_export(open_window(), dialogs, qtbot, sample.EXPORTS, tmp_path / "out.txt")


@pytest.mark.parametrize(
    "names",
    [
        "lapd/portal-citywide.csv",
        "lapd/nibrs-victims.csv lapd/nibrs-offenses.csv",
        "crosstown/reports.csv",
    ],
)
def test_a_real_week_goes_from_file_to_an_exported_lede(
    open_window, dialogs, qtbot, tmp_path, shared, names
):
    paths = [shared / name for name in names.split()]
    dialogs.expect(*[dialogs.cancel] * ("nibrs" in names))  # few of its cases have both halves
    from_file_to_export(open_window(), dialogs, qtbot, paths, tmp_path / "out.txt")


def test_a_week_through_two_stores(open_window, dialogs, qtbot, tmp_path):
    student, editor = open_window("student", PUPIL), open_window("editor")
    drop(student, write_export(tmp_path / "week.csv", {}))
    hers = show(student, "000000001")
    write(qtbot, hers, TRUE.replace("44", "45"))
    assert not hers.commands.approve.isEnabled()
    dialogs.expect(dialogs.cancel, dialogs.agree)
    hers.commands.submit.trigger()
    assert hers.status.text() == "Drafting"
    hers.commands.submit.trigger()
    assert "will have to give a reason" in student.news.text()
    hand_off(student, editor, dialogs, tmp_path / "1.handoff")

    his = show(editor, "000000001")
    assert (his.status.text(), notes(his.texts.lower_tabs.checks)[0][0]) == (
        "In review",
        "Contradiction",
    )
    dialogs.expect(typing("Check her age."))
    his.commands.send_back.trigger()
    hand_off(editor, student, dialogs, tmp_path / "2.handoff")

    assert hers.alert.text() == "Sample Editor sent this back: Check her age."
    hers.texts.lower_tabs.checks.trigger(0)
    assert hers.texts.text() == TRUE
    hers.commands.submit.trigger()
    hand_off(student, editor, dialogs, tmp_path / "3.handoff")

    his.commands.approve.trigger()
    export(editor, dialogs, tmp_path / "cards.csv", "cards")
    with (tmp_path / "cards.csv").open(encoding="utf-8-sig") as file:
        (card,) = csv.DictReader(file)
    assert (card["Number"], card["@Photos"], card["Description"]) == ("1", "HC-1.png", TRUE)


def test_two_edits_of_one_lede_are_a_conflict_settled_in_the_diff(
    open_window, dialogs, qtbot, tmp_path
):
    first, second = open_window("first", PUPIL), open_window("second")
    for window, text in ((first, "A woman was punched."), (second, "The victim was hit.")):
        drop(window, write_export(tmp_path / "week.csv", {}))
        write(qtbot, show(window, "000000001"), text)
    hand_off(first, second, dialogs, tmp_path / "1.handoff", dialogs.cancel)
    assert "1 piece has two versions." in dialogs.messages[-1]
    workbench = second.ledes.workbench
    assert workbench.status.text() == "Conflict"

    def take_her_subject(dialog):
        dialog.sides[0].clicked_at.emit(3)
        dialog.confirm.click()

    dialogs.expect(take_her_subject)
    workbench.commands.settle.trigger()
    assert (workbench.status.text(), workbench.texts.text()) == ("Drafting", "A woman was hit.")


def test_typing_is_saved_unasked_and_is_there_after_a_restart(one, open_window, qtbot):
    workbench = show(one, "000000001")
    write(qtbot, workbench, TRUE)
    qtbot.waitUntil(lambda: workbench.saved.text() == "Saved")
    qtbot.keyClicks(workbench.texts.editor, " Last words.")
    one.close()
    assert show(open_window(), "000000001").texts.text() == f"{TRUE} Last words."


def test_typing_stays_with_its_own_report(one, qtbot):
    write(qtbot, show(one, "000000001"), TRUE)
    other = show(one, "000000002")
    other.texts.editor.undo()
    assert other.texts.text() == ""
    assert show(one, "000000001").texts.text() == TRUE


def test_typing_that_cannot_be_saved_stays_on_screen_and_nothing_moves_on(one, qtbot, dialogs):
    workbench = show(one, "000000001")
    one.session.store.rows("PRAGMA query_only = ON")
    write(qtbot, workbench, TRUE)
    dialogs.expect(dialogs.cancel)
    with pytest.raises(DeskError, match="could not be saved"):
        workbench.show_piece("000000002")
    assert (workbench.saved.text(), workbench.texts.text()) == ("Not saved", TRUE)
    one.session.store.rows("PRAGMA query_only = OFF")
    qtbot.waitUntil(lambda: workbench.saved.text() == "Saved", timeout=4000)


def test_pointing_at_a_phrase_lights_its_source_and_the_other_way_round(one):
    texts = show(one, "000000001").texts
    draft = texts.draft.view.toPlainText()
    texts.draft.view.pointed_at.emit(draft.index("hit"))
    view = texts.report_view
    assert [view.facts[index.row()].aside for index in view.selectedIndexes()] == ["0416"]
    view.setCurrentRow([fact.aside for fact in view.facts].index("108"))
    formats = texts.draft.view.document().firstBlock().layout().formats()
    assert [draft[f.start : f.start + f.length] for f in formats] == ["in a parking lot"]


def test_a_click_takes_a_phrase_from_the_draft_and_undo_gives_it_back(one, qtbot):
    workbench = show(one, "000000001")
    texts = workbench.texts
    draft = texts.draft.view.toPlainText()
    texts.editor.setPlainText("😀 " + draft.replace("hit", "stabbed"))
    texts.draft.view.clicked_at.emit(draft.index("hit"))
    assert texts.text() == f"😀 {draft}"
    texts.editor.undo()
    assert "stabbed" in texts.text()


def test_a_contradiction_needs_a_reason_and_an_edit_undoes_the_approval(one, qtbot, dialogs):
    workbench = show(one, "000000001")
    write(qtbot, workbench, TRUE.replace("44", "45"))
    dialogs.expect(typing("She told us herself."))
    approve(one, "000000001")
    workbench.commands.copy.trigger()
    assert QGuiApplication.clipboard().text() == TRUE.replace("44", "45")
    write(qtbot, workbench, TRUE)
    workbench.save()
    assert workbench.status.text() == "In review"
    assert "a correction may be due" in workbench.alert.text()


def test_a_privacy_finding_blocks_approval_until_an_editor_lifts_the_protection(
    one, qtbot, dialogs
):
    workbench = show(one, "000000002")
    write(qtbot, workbench, "A 15-year-old girl was hit.")
    with qtbot.captureExceptions() as refused:
        workbench.commands.approve.trigger()
    assert "protection withholds" in str(refused[0][1])
    dialogs.expect(typing("Her family has spoken publicly."))
    workbench.commands.lift.trigger()
    assert approve(one, "000000002").status.text() == "Approved"


def test_a_reported_fact_clears_its_finding_and_reaches_the_draft(one, qtbot, dialogs):
    workbench = show(one, "000000001")
    write(qtbot, workbench, "A woman was hit outside Sample Works.")

    def confirm(dialog):
        dialog.who.setText("The owner")
        dialog.confirm.click()

    dialogs.expect(confirm)
    workbench.texts.lower_tabs.checks.trigger(0)
    assert workbench.texts.findings == []
    assert "near Sample Works" in workbench.texts.draft.view.toPlainText()


def test_a_revision_can_be_restored(one, qtbot, dialogs):
    workbench = show(one, "000000001")
    write(qtbot, workbench, TRUE)
    workbench.commands.use_draft.trigger()
    dialogs.expect(dialogs.agree)
    workbench.history.trigger(1)
    assert workbench.texts.text() == TRUE


def test_filters_search_and_the_glance_narrow_the_queue(week):
    queue = week.ledes.queue
    assert len(queue.model.rows) == 40
    queue.bar.toggles["hate_only"].click()
    assert len(queue.model.rows) == 21
    assert {number[-2:] for number in narrow(week, text="graffiti")} == {"02", "07", "19"}
    queue.bar.clear()
    week.ledes.show_glance.trigger()
    chart = week.ledes.glance.charts["bias"]
    chart.picked.emit([mark.label for mark in chart.chart.marks].index("Anti-Jewish"))
    assert all("Anti-Jewish" in queue.model.listed(n).apart for n in range(queue.total))
    assert queue.bar.chips["bias"].currentText() == "Anti-Jewish"


def test_reports_are_assigned_joined_and_approved_several_at_once(week, dialogs):
    workbench = show(week, "000000005")
    dialogs.expect(dialogs.agree, dialogs.agree)
    workbench.commands.assign.trigger()
    [shared] = [each for each in workbench.texts.lower_tabs.checks.notes if "incident" in each.text]
    shared.on_action()
    assert "Assigned to Sample Editor" in workbench.byline.text()
    assert "19-year-old" in workbench.texts.draft.view.toPlainText()
    week.ledes.queue.list.selectAll()
    dialogs.expect(dialogs.agree, dialogs.cancel)
    week.ledes.several.approve.click()
    # The joined report, the held one and the unfounded one.
    assert dialogs.messages[-1] == "Approved 33 ledes. 6 need a closer look."
    assert workbench.isVisible()
    assert not workbench.piece.approval


def test_dropped_cards_are_matched_checked_and_offered_for_learning(week, dialogs):
    dialogs.expect(dialogs.agree, dialogs.cancel)
    drop(week, sample.CARDS)
    assert "can learn" in dialogs.messages[-1]
    assert notes(show(week, "000000013").texts.lower_tabs.checks)[0] == (
        "Contradiction",
        "“32”: the report gives the victim's age as 23.",
    )


def test_rows_set_aside_are_listed_and_a_wrong_file_changes_nothing(one, dialogs, qtbot, tmp_path):
    dialogs.expect(dialogs.cancel)
    drop(
        one,
        write_export(
            tmp_path / "b.csv", {}, {"DR_NO": "3", "DATE OCC": "soon", "LOCATION": "1 OTHER ST"}
        ),
    )
    assert "1 row was set aside" in dialogs.messages[-1]
    (tmp_path / "c.csv").write_text("a,b\n1,2\n")
    with pytest.raises(DeskError, match="no column for"):
        one.open_files([tmp_path / "c.csv"])
    assert len(one.ledes.queue.model.rows) == 2


def test_a_backup_is_restored_from_the_window(one, dialogs, qtbot):
    write(qtbot, show(one, "000000001"), TRUE)
    menu(one, "Back Up Now")
    write(qtbot, one.ledes.workbench, "Oops.")
    dialogs.expect(dialogs.agree)
    menu(one, "Restore a Backup…")
    assert show(one, "000000001").texts.text() == TRUE


def test_real_and_invented_reports_never_share_a_store(open_window, dialogs, tmp_path):
    window = open_window()
    menu(window, "Open the Sample Week")
    assert len(window.ledes.queue.model.rows) == 40
    window.ledes.workbench.commands.submit.trigger()
    hand_off(window, window, dialogs, tmp_path / "renamed.handoff")
    assert window.session.store.path == sample.sample_path()
    drop(window, write_export(tmp_path / "a.csv", {}))
    real = window.session.store.path
    assert (real != sample.sample_path(), len(window.ledes.queue.model.rows)) == (True, 1)
    hand_off(window, window, dialogs, tmp_path / "real.handoff")
    drop(window, tmp_path / "renamed.handoff")
    assert window.session.store.path == sample.sample_path()
    drop(window, tmp_path / "real.handoff")
    assert (window.session.store.path, len(window.ledes.queue.model.rows)) == (real, 1)


def test_enter_on_cancel_cancels(one, dialogs, qtbot):
    def change_of_mind(form):
        form.findChild(QPlainTextEdit).setPlainText("Never mind.")
        qtbot.keyClick(form.buttons.itemAt(1).widget(), Qt.Key.Key_Return)

    workbench = show(one, "000000001")
    dialogs.expect(change_of_mind)
    workbench.commands.comment.trigger()
    assert not workbench.piece.events


def test_enter_goes_down_the_checks_fixing_each(one, qtbot):
    workbench = show(one, "000000001")
    write(qtbot, workbench, "The suspect hit a 45-year-old man.")
    one.activateWindow()
    menu(one, "Go to the Checks")
    qtbot.waitUntil(workbench.texts.lower_tabs.checks.hasFocus)
    for _ in range(2):
        qtbot.keyClick(workbench.texts.lower_tabs.checks, Qt.Key.Key_Return)
    assert workbench.texts.text() == "The suspect hit a 44-year-old woman."


def test_keys_leave_the_glance_act_on_several_and_confirm_a_form(week, dialogs, qtbot):
    def press(key, modifiers=Qt.KeyboardModifier.NoModifier):
        qtbot.keyClick(QApplication.focusWidget(), key, modifiers)

    def comment(form):
        form.activateWindow()
        qtbot.waitUntil(form.isActiveWindow)
        qtbot.keyClicks(QApplication.focusWidget(), "Check the age.")
        press(Qt.Key.Key_Return, control)

    ledes, control = week.ledes, Qt.KeyboardModifier.ControlModifier
    week.activateWindow()
    qtbot.waitUntil(week.isActiveWindow)
    press(Qt.Key.Key_G, control)
    assert ledes.glance.charts["status"].hasFocus()
    press(Qt.Key.Key_Escape)
    assert ledes.workbench.isVisible()
    press(Qt.Key.Key_A, control)
    press(Qt.Key.Key_L, control | Qt.KeyboardModifier.ShiftModifier)
    qtbot.waitUntil(lambda: all(ledes.queue.model.listed(n).shortlisted for n in range(40)))
    dialogs.expect(comment)
    show(week, "000000001").commands.comment.trigger()
    assert ledes.workbench.piece.of_kind(Comment)
