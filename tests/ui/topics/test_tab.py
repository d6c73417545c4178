import csv
from functools import partial
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QWidget

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.sample import NAME
from desk.topics.sources.detect import tables_in
from desk.topics.store import TopicStore
from desk.topics.structure.settings import PRESETS, preset
from desk.topics.structure.training import train
from desk.ui.charts import ChartView
from desk.ui.topics.import_dialog import ImportDialog
from desk.ui.topics.stop_words import StopWordsDialog
from desk.ui.topics.structure.plugin import STRUCTURE
from desk.ui.topics.structure.settings import SettingsDialog
from desk.ui.topics.tab import TopicsTab
from tests.topics import works
from tests.topics.stores import trained_store

LEDE = "A fire destroyed a garage Monday night in Millrace, fire officials said."


@pytest.fixture
def open_tab(qtbot):
    def make(path, ledes=()):
        tab = TopicsTab(path, lambda: list(ledes))
        qtbot.addWidget(tab, before_close_func=TopicsTab.shut_down)
        tab.resize(1280, 640)
        tab.show()
        return tab

    return make


@pytest.fixture
def tab(open_tab, tmp_path):
    return open_tab(trained_store(tmp_path))


def test_the_first_start_offers_the_sample_and_a_run_on_it_opens(
    open_tab, tmp_path, qtbot, monkeypatch
):
    tab = open_tab(tmp_path / "new.sqlite")
    qtbot.waitUntil(lambda: tab.corpora.current() is not None)
    assert tab.corpora.current().name == NAME
    monkeypatch.setattr(SettingsDialog, "exec", lambda dialog: True)
    tab.new_run(STRUCTURE)
    assert tab.is_running()
    qtbot.waitUntil(lambda: not tab.is_running(), timeout=120_000)
    assert len(tab.job.values) == 150
    assert tab.page().page().table.rows[0][0] == "1. Lede"


def test_cancel_ends_a_run_and_saves_nothing(tab, qtbot):
    tab.start(
        "Long", partial(train, tab.store.path, 1, preset("paper", iterations=10_000), 1), print
    )
    qtbot.waitUntil(lambda: len(tab.job.values) > 1, timeout=120_000)
    with pytest.raises(DeskError, match="Another run"):
        tab.start("Second", works.count, print)
    tab.job.cancel_button.click()
    assert not tab.is_running()
    assert len(tab.store.runs()) == 1


def test_a_crash_is_told_and_the_tab_goes_on(tab, qtbot, monkeypatch):
    told = []
    monkeypatch.setattr("desk.ui.topics.progress.show_error", lambda _, error: told.append(error))
    tab.start("Doomed", works.die, print)
    qtbot.waitUntil(lambda: bool(told), timeout=30_000)
    assert "stopped unexpectedly" in str(told[0])
    assert not tab.is_running()


def test_a_typed_name_stays_text_and_reaches_the_other_pages(tab, qtbot):
    view = tab.page()
    qtbot.keyClicks(view.page().name, "<b>Top</b>")
    view.page().table.choose(1)
    assert view.page().table.rows[0][0] == "1. <b>Top</b>"
    view.setCurrentIndex(1)
    qtbot.waitUntil(lambda: "1. <b>Top</b>" in view.page().article.text.toPlainText())


def test_a_pasted_article_is_tagged_with_all_its_text(tab, qtbot):
    tab.page().setCurrentIndex(1)
    page = tab.page().page()
    qtbot.waitUntil(lambda: page.list.count() == 240)
    page.tag_text(f"{LEDE}\n“We <i>lost</i> everything & more,” she said.")
    qtbot.waitUntil(
        lambda: "“We <i>lost</i> everything & more,” she" in page.article.text.toPlainText()
    )
    assert "Quote" in page.article.text.toPlainText()


def test_every_page_fits_names_its_controls_and_exports_its_charts(tab, tmp_path, qtbot):
    view = tab.page()
    for number in range(view.count()):
        view.setCurrentIndex(number)
        qtbot.wait(1)
        assert view.page().height() <= view.height()
        assert view.page().width() <= view.width()
    for widget in tab.findChildren(QWidget):
        inner = isinstance(widget.parent(), QComboBox | QAbstractSpinBox) or widget.window() != tab
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not inner:
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            assert widget.accessibleName() or text, widget
    charts = [each for each in view.findChildren(ChartView) if each.chart.title]
    assert len(charts) == 8
    for chart in charts:
        for suffix in ("png", "svg", "csv"):
            chart.save(tmp_path / f"chart.{suffix}")
        assert QImage(str(tmp_path / "chart.png")).width() > 1000
        assert chart.chart.title in "".join(
            ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()
        )
        assert len((tmp_path / "chart.csv").read_text("utf-8").splitlines()) > 1


def test_all_paragraphs_export_with_their_types(tab, tmp_path, monkeypatch):
    target = tmp_path / "all.csv"
    monkeypatch.setattr("desk.ui.topics.structure.articles.ask_save_path", lambda *_: target)
    tab.page().setCurrentIndex(1)
    tab.page().page().export()
    rows = list(csv.DictReader(target.read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["Name"]) == (tab.store.corpus().paragraphs, "Lede")


def test_runs_compare_side_by_side(tab):
    tab.show_run(train(tab.store.path, 1, preset("paper", iterations=2, kinds=2), 5))
    tab.page().setCurrentIndex(5)
    tab.compare()
    assert ["Seed", "5", "1"] in tab.page().rows


def test_the_desks_own_ledes_become_a_corpus_in_one_click(open_tab, tmp_path):
    tab = open_tab(trained_store(tmp_path), [("1", LEDE)])
    tab.corpora.add_own_ledes()
    assert list(tab.store.documents(tab.corpora.current().id)) == [Document("1", LEDE)]


def test_the_preview_follows_picks_and_filters_and_the_import_matches_it(tab, tmp_path, qtbot):
    (source := tmp_path / "a.csv").write_text("ref,words\n1,A crime\n2,A fire\n")
    dialog = ImportDialog(tab, tab.store.path, [source], tables_in(source))
    qtbot.waitUntil(lambda: "Pick the column" in dialog.status.text())
    assert not dialog.go.isEnabled()
    dialog.columns["text"].setCurrentText("words")
    dialog.word.setText("fire")
    qtbot.waitUntil(lambda: "Keeping 1 of 2" in dialog.status.text())
    dialog.go.click()
    with TopicStore(tab.store.path) as store:
        assert [each.text for each in store.documents(dialog.imported[0].id)] == ["A fire"]


def test_typed_and_ticked_stop_words_are_saved(tab, qtbot):
    dialog = StopWordsDialog(tab, tab.store, tab.store.corpus())
    qtbot.waitUntil(lambda: dialog.suggested.topLevelItemCount() > 0)
    dialog.suggested.topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
    dialog.words.setPlainText("Gazette, don’t")
    dialog.accept()
    assert tab.store.stop_words(1) == {"gazette", "don't", "said"}


def test_the_settings_dialog_gives_each_preset_exactly(tab):
    dialog = SettingsDialog(tab, tab.store.corpus())
    assert dialog.settings() == PRESETS["default"]
    dialog.preset.setCurrentIndex(1)
    assert dialog.settings() == PRESETS["paper"]
