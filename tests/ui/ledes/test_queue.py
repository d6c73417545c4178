"""Finding the news, in the real window."""

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from desk.newsroom import sample
from desk.newsroom.finding import queue
from desk.ui.ledes import queue_view
from tests.lapd.samples import OFFENSE, save
from tests.made_up import write_export
from tests.newsroom.desks import ONE, TWO, elsewhere, many, queue_rows
from tests.ui.steps import drop, menu, narrow, settle, show


@pytest.fixture
def window(open_window, dialogs, tmp_path):
    opened = open_window()
    gun = {"Crm Cd": "230", "Mocodes": "0430", "Weapon Used Cd": "102"}
    drop(opened, write_export(tmp_path / "a.csv", {}, gun | elsewhere(2)))
    return opened


def pick(chip, text):
    chip.setCurrentText(text)
    chip.activated.emit(chip.currentIndex())


def test_the_empty_window_says_where_to_get_the_files(open_window):
    words = " ".join(each.text() for each in open_window().findChildren(QLabel) if each.isVisible())
    assert "data.lacity.org" in words


def test_a_search_lists_its_matches_and_says_how_it_was_read(window, qtbot):
    qtbot.keyClicks(window.ledes.queue.bar.search, "shooting")
    qtbot.waitUntil(lambda: window.ledes.queue.total == 1, timeout=20_000)
    assert window.ledes.workbench.piece.id == TWO
    assert window.ledes.queue.reading.text() == "Read “shooting” as shootings."


def test_chips_and_the_open_report_are_remembered(window, open_window):
    pick(window.ledes.queue.bar.chips["weapon"], "Force or threats")
    window.close()
    again = open_window().ledes
    assert again.queue.bar.chips["weapon"].currentText() == "Force or threats"
    assert (again.queue.total, again.workbench.piece.id) == (1, ONE)


def test_a_list_too_long_to_sort_at_once_is_counted_selected_and_scrolled_whole(
    open_window, dialogs, tmp_path, monkeypatch, qtbot
):
    monkeypatch.setattr(queue, "_MANY", 10)
    monkeypatch.setattr(queue, "FIRST", 20)
    monkeypatch.setattr(queue_view, "_PAGE", 4)
    opened = open_window()
    drop(opened, write_export(tmp_path / "a.csv", *many(45)))
    view = opened.ledes.queue
    qtbot.waitUntil(lambda: view.count.text() == "45 reports")
    every = [row.id for row in queue_rows(opened.session.store, view.filters)]
    view.list.selectAll()
    assert view.selected_ids() == every
    qtbot.waitUntil(lambda: view.model.fetchMore() or len(view.model.rows) == 45)
    assert [row.id for row in view.model.rows] == every


def test_any_dates_can_be_typed(window, dialogs):
    def type_days(form):
        form.first.setText("soon")
        form.confirm.click()
        assert "not a whole date" in form.problem.text()
        form.first.setText("Jan 1, 2018")
        form.last.setText("1/31/2018")
        form.confirm.click()

    dialogs.expect(type_days)
    pick(window.ledes.queue.bar.dates, "Choose dates…")
    assert window.ledes.queue.bar.dates.currentText() == "January 2018"
    assert window.ledes.queue.total == 0


def test_a_load_goes_to_what_is_new_whatever_the_filters(window, tmp_path):
    narrow(window, weapon="Gun")
    drop(window, write_export(tmp_path / "b.csv", {}, {"DR_NO": "3"} | elsewhere(3)))
    assert [row.id for row in window.ledes.queue.model.rows] == ["000000003"]
    assert window.ledes.queue.bar.dates.currentText() == "Just loaded"


def test_a_load_says_when_nibrs_cases_lack_a_half(window, dialogs, tmp_path):
    dialogs.expect(dialogs.cancel)
    drop(window, save(tmp_path / "o.csv", [OFFENSE]))
    assert "have no victims yet" in dialogs.messages[-1]


def test_the_table_sorts_by_a_column_and_is_saved_in_that_order(window, dialogs, tmp_path, qtbot):
    window.ledes.show_table.trigger()
    table = window.ledes.queue.table
    assert not window.ledes.workbench.commands.approve.isEnabled()
    for _ in range(2):
        table.horizontalHeader().sectionClicked.emit(1)
    dialogs.paths.append(tmp_path / "list.csv")
    menu(window, "Save the List as CSV…")
    with (tmp_path / "list.csv").open(encoding="utf-8-sig") as file:
        assert [row["Crime"] for row in csv.DictReader(file)] == ["Battery", "Aggravated assault"]
    qtbot.keyClick(table, Qt.Key.Key_Return)
    assert window.ledes.workbench.isVisible()


def test_a_long_list_comes_in_pages_and_select_all_means_every_match(
    open_window, dialogs, tmp_path, monkeypatch
):
    monkeypatch.setattr(queue, "is_quick", lambda *_: False)
    window = open_window()
    drop(window, write_export(tmp_path / "a.csv", *map(elsewhere, range(1, 251))))
    listed = window.ledes.queue
    assert (listed.count.text(), len(listed.model.rows)) == ("250 reports", 100)
    listed.list.select_row(99)
    assert listed.list.step(1)
    listed.list.selectAll()
    assert len(set(window.ledes.selected_ids())) == 250


def test_only_the_latest_of_several_searches_is_shown_even_across_a_write(window):
    for text in ("zzz", "battery", "shooting"):
        window.ledes.queue.bar.change(text=text)
    show(window, ONE).commands.shortlist.trigger()
    settle(window)
    assert [row.id for row in window.ledes.queue.model.rows] == [TWO]


def test_nearby_maps_a_report(open_window, dialogs, qtbot):
    window = open_window()
    window.stores.open(sample.sample_store())
    workbench = show(window, ONE)
    workbench.texts.right_tabs.setCurrentWidget(workbench.nearby)
    qtbot.waitUntil(workbench.nearby.map.isVisible, timeout=30_000)
    assert workbench.piece.basis.neighborhood in workbench.nearby.map.chart.alt_text()
