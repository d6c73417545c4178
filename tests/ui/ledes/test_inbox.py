"""The inbox, calls, comments, follow-ups and the watch list, on two laptops."""

from datetime import date
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desk.errors import DeskError
from desk.newsroom.events import Call, Confirmed
from desk.newsroom.history import STUDENT, Person
from desk.newsroom.pieces.editions import EDITION, Beat
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.records import loads
from desk.newsroom.work import reporting, review, triage
from desk.ui.tabs import TITLES
from desk.ui.widgets import button
from tests.made_up import write_export
from tests.newsroom.desks import AGELESS, ED, ONE, TRUE, TWO, elsewhere
from tests.ui.steps import (
    approve,
    drop,
    export,
    hand_off,
    menu,
    narrow,
    notes,
    settle,
    show,
    typing,
    write,
)

ROWS = ({}, AGELESS | elsewhere(2), elsewhere(3))
THREE = "000000003"


@pytest.fixture
def student(open_window, dialogs, tmp_path):
    window = open_window("student", Person("Ana", STUDENT))
    drop(window, write_export(tmp_path / "a_20190610.csv", *ROWS))
    return window


@pytest.fixture
def editor(open_window, dialogs):
    return open_window("editor")


def inbox(window):
    settle(window)
    return [(row.id, row.tag, row.note) for row in window.ledes.inbox.list.pieces.rows]


def test_a_hand_off_lists_what_arrived_and_approving_goes_down_it(
    student, editor, dialogs, tmp_path
):
    student.session.store.set_setting("style", "ap")
    student.session.reload_style()
    for number in (ONE, THREE):
        show(student, number).commands.submit.trigger()
    hand_off(student, editor, dialogs, tmp_path / "ana.handoff")
    his = editor.ledes.workbench
    assert editor.ledes.inbox.heading.text() == "2 pieces arrived in ana.handoff"
    assert inbox(editor)[0] == (ONE, "", "Ana submitted it.")
    assert his.byline.text() == f"By Ana · AP style · Report {ONE}"
    assert his.texts.draft.view.toPlainText() == his.texts.text()
    his.commands.approve.trigger()
    assert his.piece.id == THREE
    assert load_piece(editor.session.store, ONE).approval.body.style == "ap"
    editor.ledes.inbox.back.click()
    assert inbox(editor) == [(THREE, "Waiting", "")]
    his.commands.approve.trigger()
    assert (inbox(editor), his.isVisible()) == ([], False)


def test_approving_what_arrived_passes_over_what_is_decided(student, editor, dialogs, tmp_path):
    for number in (ONE, TWO, THREE):
        show(student, number).commands.submit.trigger()
    hand_off(student, editor, dialogs, tmp_path / "ana.handoff")
    approve(editor, THREE)
    show(editor, TWO).commands.approve.trigger()
    assert editor.ledes.workbench.piece.id == ONE


def test_looking_in_all_dates_drops_a_date_from_the_search(student):
    assert narrow(student, text="battery last week") == []
    student.ledes.queue.bar.choose_all_dates()
    assert student.ledes.queue.bar.search.text() == "battery"


def test_an_editor_sees_which_pieces_have_findings_first(student, editor, dialogs, tmp_path, qtbot):
    show(student, ONE).commands.submit.trigger()
    write(qtbot, show(student, TWO), TRUE)
    student.ledes.workbench.commands.submit.trigger()
    assert "asked to confirm" in student.news.text()
    hand_off(student, editor, dialogs, tmp_path / "a.handoff")
    assert [tag for _, tag, _ in inbox(editor)] == ["", "Has findings"]
    editor.ledes.inbox.back.click()
    assert [tag for _, tag, _ in inbox(editor)] == ["Has findings", "Waiting"]
    assert editor.ledes.lists.tabText(1) == "Inbox 2"


def test_a_pinned_comment_reaches_the_student_and_follows_its_words(
    student, editor, dialogs, tmp_path, qtbot
):
    drop(editor, tmp_path / "a_20190610.csv")
    write(qtbot, show(student, ONE), TRUE)
    hand_off(student, editor, dialogs, tmp_path / "1.handoff")
    his = editor.ledes.workbench
    his.texts.editor.select(TRUE.index("victim"), TRUE.index("victim") + 6)
    dialogs.expect(typing("Her job?"))
    his.commands.comment.trigger()
    editor.session.act(triage.assign, [THREE], "Ana")
    show(student, TWO)
    hand_off(editor, student, dialogs, tmp_path / "2.handoff")
    texts = student.ledes.workbench.texts
    assert texts.lower_tabs.comments.isVisible()
    texts.editor.replace(0, 0, "Police say: ")
    assert notes(texts.lower_tabs.comments)[0][1].startswith("On “victim”: Her job?")
    texts.lower_tabs.comments.setCurrentRow(0)
    assert texts.editor.textCursor().selectedText() == "victim"
    assert sorted(narrow(student, mine="Ana")) == [ONE, THREE]


def test_one_call_confirms_several_facts_and_only_those_that_are_ticked(student, dialogs, qtbot):
    workbench = show(student, TWO)
    write(qtbot, workbench, "A 51-year-old woman was hit outside Sample Works.")

    def call(form):
        assert not any(row.ticked.isChecked() for row in form.rows)
        form.who.setText("Det. Sample")
        for row in form.rows:
            row.ticked.click()
        form.confirm.click()

    dialogs.expect(call)
    workbench.commands.call.trigger()
    (entry,) = workbench.piece.of_kind(Call)
    assert {fact.kind for fact in entry.body.confirmed} == {"age", "place"}
    assert workbench.texts.findings == []
    beside = [fact.aside for fact in workbench.texts.report_view.facts if fact.confirmed]
    assert [aside.split(",")[0] for aside in beside] == ["By Det. Sample"] * 2


def test_a_watched_arrest_is_told_and_followed_up_without_a_correction(editor, dialogs, tmp_path):
    drop(editor, write_export(tmp_path / "a_20190610.csv", *ROWS))
    approve(editor, ONE).commands.watch.trigger()
    export(editor, dialogs, tmp_path / "out.txt")
    drop(editor, write_export(tmp_path / "b_20190701.csv", {"Status": "AA"}))
    assert editor.ledes.lists.tabText(2) == "Watching 1"
    menu(editor, "Go to the Watch List")
    workbench = editor.ledes.workbench
    assert "Write a follow-up" in workbench.alert.text()
    workbench.commands.seen.trigger()
    assert editor.ledes.lists.tabText(2) == "Watching"
    dialogs.expect(dialogs.agree)
    workbench.commands.follow_up.trigger()
    assert workbench.siblings.currentText().startswith("Follow-up")
    assert (workbench.piece.day, workbench.siblings.count()) == (date.today(), 2)
    assert show(editor, ONE).status.text() == "Exported"


def test_a_piece_with_no_report_is_written_and_reviewed_on_the_same_screen(editor, qtbot):
    piece = Beat(date(2019, 6, 3)).id_of(EDITION)
    editor.session.piece_wanted.emit(piece)
    workbench = editor.ledes.workbench
    write(qtbot, workbench, "Here is the week.")
    workbench.save()
    workbench.commands.submit.trigger()
    assert [row[0] for row in inbox(editor)] == [piece]
    assert not workbench.commands.follow_up.isVisible()


def test_no_key_acts_on_a_piece_that_is_out_of_sight(student):
    student.session.act(review.submit, ONE, student.session.style)
    workbench = show(student, ONE)
    student.ledes.hide()
    assert not workbench.commands.comment.isEnabled()
    student.ledes.show()
    assert workbench.commands.comment.isEnabled()


def test_a_double_click_presses_a_main_button_once(qtbot):
    presses = []
    main = button("Approve", lambda: presses.append(1), "primary")
    qtbot.addWidget(main)
    main.show()
    qtbot.waitExposed(main)
    QTest.mouseDClick(main.windowHandle(), Qt.MouseButton.LeftButton)
    assert presses == [1]


def test_the_text_can_be_resized_and_stays_so(student, open_window):
    before = student.ledes.workbench.texts.editor.font().pixelSize()
    menu(student, "Larger Text")
    editor = open_window("other").ledes.workbench.texts.editor
    editor.ensurePolished()
    assert editor.font().pixelSize() == before + 1


def test_a_load_is_told_without_its_zeros(student):
    assert student.news.text().startswith("Loaded 3 new reports. The data is as of")


def test_whoever_opens_a_file_can_give_its_date_but_not_overrule_a_person(student, dialogs):
    def give(form):
        form.as_of.setDate(date(2019, 6, 14))
        form.confirm.click()

    dialogs.expect(give)
    student.news.offered.click()
    store = student.session.store
    (load,) = loads.listed_loads(store)
    assert (load.as_of, load.dated_by) == (date(2019, 6, 14), "given")
    with pytest.raises(DeskError, match="editor"):
        loads.give_date(store, student.session.person, [load.id], date(2019, 6, 20))


def test_the_menu_of_weeks_says_how_many_reports_each_has(student, qtbot):
    dates = student.ledes.queue.bar.dates
    dates.opened.emit()
    count = partial(dates.itemData, dates.count() - 1, Qt.ItemDataRole.AccessibleDescriptionRole)
    qtbot.waitUntil(lambda: count() == "3 reports")


def test_her_own_call_is_no_change_to_a_report_that_she_watches(student):
    session, workbench = student.session, show(student, ONE)
    workbench.commands.watch.trigger()
    call = ("Det. Sample", date(2019, 6, 5), [Confirmed("detail", "a bakery")])
    session.act(reporting.record_call, ONE, *call, session.style.codebook)
    assert workbench.alert.isHidden()


def test_typing_a_name_to_assign_replaces_the_one_that_is_offered(student, dialogs, qtbot):
    def type_a_name(form):
        qtbot.keyClicks(form.name, "Sam")
        form.confirm.click()

    dialogs.expect(type_a_name)
    show(student, ONE).commands.assign.trigger()
    assert load_piece(student.session.store, ONE).assignees == ["Sam"]


def test_approving_says_that_it_has_moved_on(student):
    student.session.set_person(ED)
    student.ledes.queue.list.select_row(0)
    student.ledes.workbench.commands.approve.trigger()
    assert student.news.text().startswith("Approved “")
    assert student.news.text().endswith("You are now on the next one.")


def test_an_editors_list_has_the_headline_of_the_style_that_was_submitted(student):
    session, model = student.session, student.ledes.queue.model
    session.act(review.submit, ONE, session.style_named("ap"))
    session.set_person(ED)
    row = [each.id for each in model.rows].index(ONE)
    submitted = load_piece(session.store, ONE).draft(session.style_named("ap"))
    assert model.listed(row).headline == submitted.headline


def test_the_window_fits_a_small_screen_with_its_title_bar(open_window):
    window = open_window("empty")
    for title in TITLES:
        window.show_tab(title)
    assert window.minimumSizeHint().height() <= 650
