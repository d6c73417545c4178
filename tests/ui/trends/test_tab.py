import shutil
import threading
import time

import pytest
from PySide6.QtWidgets import QApplication

from desk.newsroom.counting import tally
from desk.newsroom.events import ChartSaved
from desk.newsroom.history import events_of_kinds
from desk.newsroom.pieces.piece import Status
from desk.newsroom.sample import sample_store
from desk.ui import charts
from tests.ui.steps import notes, write


@pytest.fixture
def window(open_window, tmp_path):
    shutil.copy(sample_store(), tmp_path / "sample.ledes")
    return open_window("sample")


def settled(tab):
    while tab.leads.lookup.pending or tab.count.lookup.pending:
        QApplication.processEvents()
        time.sleep(0.005)  # qWait would keep the interpreter from the worker
    return tab


def ask(tab, crime, place, period):
    tab.show_count(None)
    page = tab.count
    for field, words in zip(
        (page.crime, page.place, page.period), (crime, place, period), strict=True
    ):
        field.setEditText(words)
    page.read()
    return settled(tab).count


def test_from_a_lead_to_an_approved_story_and_its_chart(window, dialogs, monkeypatch, tmp_path):
    tab = settled(window.show_tab("Trends"))
    assert "22 car break-ins in Van Nuys" in tab.leads.sentence.text()
    tab.leads.write.trigger()
    bench = tab.stories.workbench
    bench.commands.approve.trigger()
    assert bench.piece.status == Status.APPROVED
    assert tab.stories.export.isEnabled()
    for name, start in (("chart.png", b"\x89PNG"), ("chart.svg", b"<")):
        monkeypatch.setattr(charts, "ask_save_path", lambda *_, name=name: tmp_path / name)
        bench.exhibits.chart.export()
        assert (tmp_path / name).read_bytes().startswith(start)
    tab.leads.write.trigger()
    assert tab.stories.chooser.count() == 1


def test_a_wrong_number_is_marked_as_she_types_and_her_words_are_kept(window, qtbot):
    tab = settled(window.show_tab("Trends"))
    tab.leads.write.trigger()
    bench = tab.stories.workbench
    write(qtbot, bench, "Police recorded 912 car break-ins.")
    bench.save()
    assert "is 22" in str(notes(bench.texts.lower_tabs.checks))
    window.open_piece(bench.piece.id)
    assert window.ledes.workbench.texts.text() == "Police recorded 912 car break-ins."


def test_a_dismissed_lead_leaves_the_list_and_can_be_brought_back(window):
    page = settled(window.show_tab("Trends")).leads
    first, listed = page.lead, page.list.count()
    page.dismiss.trigger()
    page.read()
    assert settled(window.show_tab("Trends")).leads.list.count() == listed - 1
    page.with_dismissed.setChecked(True)
    assert page.lead.id == first.id
    page.dismiss.trigger()
    page.with_dismissed.setChecked(False)
    assert page.list.count() == listed


def test_a_figure_opens_its_reports_and_a_report_opens_its_lede(window, dialogs):
    page = ask(settled(window.show_tab("Trends")), "stolen cars", "koreatown", "last month")
    assert page.title.text() == "Vehicle thefts in Koreatown in September 2026"
    total, opened = page.answer.found.figure.count, []

    def look(dialog):
        assert dialog.list.topLevelItemCount() == total
        opened.append(dialog.list.currentItem().text(0))
        dialog.confirm.click()

    dialogs.expect(look)
    page.figures.itemActivated.emit(page.figures.topLevelItem(0), 0)
    assert window.ledes.workbench.piece.id == opened[0]


def test_a_count_that_is_not_loaded_names_its_file_and_starts_no_story(window):
    tab = settled(window.show_tab("Trends"))
    page = ask(tab, "burglary", "", "March 2023")
    assert "Crime Data from 2020 to 2024" in page.refusals.text()
    assert not page.write.isEnabled()
    assert "Did you mean “burglaries”" in ask(tab, "burglery", "", "").problem.text()


def test_an_empty_newsroom_says_what_to_load(open_window):
    tab = settled(open_window().show_tab("Trends"))
    assert "Load an LAPD file" in tab.leads.advice.text()
    assert not ask(tab, "", "", "").write.isEnabled()


def test_a_figure_on_a_storys_facts_tab_opens_its_reports(window, dialogs):
    tab = settled(window.show_tab("Trends"))
    tab.leads.write.trigger()
    view = tab.stories.workbench.texts.report_view
    row = next(at for at, fact in enumerate(view.facts) if fact.text.endswith(": 22"))

    def look(dialog):
        assert dialog.list.topLevelItemCount() == 22
        dialog.reject()

    dialogs.expect(look)
    view.activated.emit(view.model().index(row, 0))


@pytest.mark.parametrize("wanted", ["reports", "story"])
def test_reports_are_never_tallied_on_the_windows_thread(window, dialogs, monkeypatch, wanted):
    page, threads = settled(window.show_tab("Trends")).leads, []
    store, day = window.session.store, page.lead.period.last.toordinal()
    with store.transaction():
        store.write("INSERT INTO changed_days VALUES (?)", [(day,)])
    tally_day = tally._tally_days

    def watched(*arguments):
        threads.append(threading.current_thread())
        tally_day(*arguments)

    monkeypatch.setattr(tally, "_tally_days", watched)
    if wanted == "reports":
        dialogs.expect(lambda dialog: dialog.reject())
        page.reports.click()
    else:
        page.write.trigger()
    assert threads and threading.main_thread() not in threads


def test_each_chart_that_is_saved_counts_as_in_print(window, monkeypatch, tmp_path):
    tab, store = settled(window.show_tab("Trends")), window.session.store
    monkeypatch.setattr(charts, "ask_save_path", lambda *_: tmp_path / "chart.csv")
    tab.leads._save_chart()
    page = ask(tab, "robberies", "", "September 2026")
    for shown in range(page.shown.count()):
        page.shown.setCurrentIndex(shown)
        page.save.click()
    assert "Westlake" in (tmp_path / "chart.csv").read_text("utf-8")
    assert len(events_of_kinds(store, ChartSaved)) == 4


def test_a_storys_chart_is_saved_only_once_the_story_is_approved(window):
    tab = settled(window.show_tab("Trends"))
    tab.leads.write.trigger()
    bench = tab.stories.workbench
    assert not bench.exhibits.save.isEnabled()
    bench.commands.approve.trigger()
    assert bench.exhibits.save.isEnabled()
