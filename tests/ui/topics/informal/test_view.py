import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QSpinBox,
)

from desk.topics.informal import saved
from desk.topics.informal.charts import in_map_order
from desk.topics.informal.label_sets import RISK_FACTORS
from desk.ui.topics.explore import exports
from desk.ui.topics.informal.label_set_editor import LabelSetEditor
from desk.ui.topics.informal.map_page import TopicMap
from desk.ui.topics.informal.plugin import INFORMAL, RunPage
from desk.ui.topics.tab import TopicsTab
from tests.topics.informal.forum import HOBBIES, THEMES, make_run, make_store, topic_with

PAGES = [
    "Clusters",
    "Findings",
    "Categories",
    "LDA and LSI",
    "Map",
    "Nearest words",
    "Number of clusters",
]


@pytest.fixture
def open_tab(qtbot):
    tabs = []

    def opened(path):
        tabs.append(tab := TopicsTab(path, list))
        qtbot.addWidget(tab)
        tab.resize(1280, 640)
        tab.show()
        return tab

    yield opened
    for tab in tabs:
        tab.shut_down()


@pytest.fixture
def tab(open_tab, tmp_path):
    make_run(tmp_path / "topics.sqlite", extras=["curve", "map"])
    return open_tab(tmp_path / "topics.sqlite")


def view_of(qtbot, tab, after=None):
    def ready():
        return isinstance(tab.page(), RunPage) and tab.page().view not in (None, after)

    qtbot.waitUntil(ready, timeout=60_000)
    return tab.page().view


def find(qtbot, view, word):
    page = view.page("Clusters")
    page.search.setText(word)
    qtbot.keyClick(page.search, Qt.Key.Key_Return)
    return page


def in_dialog(action):
    QTimer.singleShot(0, lambda: action(QApplication.activeModalWidget()))


def menu_item(view, text):
    actions = (action for menu in view.findChildren(QMenu) for action in menu.actions())
    return next(action for action in actions if action.text().startswith(text))


def test_a_new_run_trains_in_the_background_and_opens_with_its_stability(qtbot, open_tab, tmp_path):
    make_store(tmp_path / "topics.sqlite")
    tab = open_tab(tmp_path / "topics.sqlite")
    in_dialog(lambda dialog: (dialog.clusters.setValue(6), dialog.accept()))
    tab.new_run(INFORMAL)
    assert tab.is_running()
    clusters = view_of(qtbot, tab).page("Clusters").list
    assert [clusters.topLevelItem(n).text(3) for n in range(6)] == ["100% steady"] * 6


def test_searching_shows_a_words_cluster_and_context_or_words_to_try(qtbot, tab):
    view = view_of(qtbot, tab)
    page = find(qtbot, view, "Banjo")
    assert page.topic.words.currentItem().text(0) == "banjo"
    assert page.topic.context.text.toPlainText().count("banjo") >= 10
    assert not tab.notice.isVisible()
    assert "Try guitar" in find(qtbot, view, "gitar").answer.text()


def test_with_the_risk_factors_the_notice_shows_and_each_word_needs_a_click(qtbot, tab):
    view = view_of(qtbot, tab)
    view.label_sets.setCurrentIndex(place := view.label_sets.findData(RISK_FACTORS))
    view.label_sets.activated.emit(place)
    view = view_of(qtbot, tab, after=view)
    context = find(qtbot, view, "banjo").topic.context
    assert tab.notice.isVisible() and "988" in tab.notice.text()
    assert context.text.toPlainText() == ""
    context.reveal.click()
    assert "banjo" in context.text.toPlainText()
    find(qtbot, view, "rain")
    assert context.text.toPlainText() == ""


def test_confirming_adding_and_removing_labels_is_saved_and_changes_the_findings(qtbot, tab):
    view = view_of(qtbot, tab)
    assert "3 of 13 categories (3 by suggestion only)" in view.page("Findings").summary.text()
    page = find(qtbot, view, "jury")
    assert page.list.currentItem().text(1).endswith("Suggested: Courts")
    page.topic.confirm.click()
    menu_item(view, "Policing").trigger()
    assert page.list.currentItem().text(1).endswith("\nPolicing; Courts")
    find(qtbot, view, "heroin").topic.remove.click()
    assert "3 of 13 categories (1 by suggestion only)" in view.page("Findings").summary.text()
    assert saved.load_results(tab.store, 1).findings() == view.run.results.findings()


def test_a_name_that_is_being_typed_stays_with_its_own_cluster(qtbot, tab):
    view = view_of(qtbot, tab)
    qtbot.keyClicks(find(qtbot, view, "rain").name, "Weather")
    find(qtbot, view, "pizza")
    results = saved.load_results(tab.store, 1)
    assert results.edits.names == {topic_with(results.topics, "rain").id: "Weather"}


def test_the_map_opens_a_cluster_by_mouse_or_keys_and_saves_as_a_picture(qtbot, tab, tmp_path):
    view = view_of(qtbot, tab)
    chart = view.page("Map").findChild(TopicMap)
    qtbot.wait(20)
    topic, center = in_map_order(view.run.results)[4], chart.center_of(4)
    qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=center.toPoint())
    assert view.tabs.currentIndex() == 0
    assert view.page("Clusters").list.currentItem().text(0) == str(topic.id)
    qtbot.keyClick(chart, Qt.Key.Key_Left if center.x() > chart.width() / 2 else Qt.Key.Key_Right)
    qtbot.keyClick(chart, Qt.Key.Key_Return)
    assert view.page("Clusters").list.currentItem().text(0) != str(topic.id)
    chart.save(tmp_path / "map.svg")
    assert topic.headline[0] in (tmp_path / "map.svg").read_text("utf-8")


def test_nearest_words_answer_a_word_a_sum_and_a_slip(qtbot, tab):
    page = view_of(qtbot, tab).page("Nearest words")
    for query, theme in [("fog", "weather"), ("fog - rain + soup", "food")]:
        page.query.setText(query)
        page.look_up()
        assert page.table.rows[0][0] in THEMES[theme]
    page.query.setText("zzz")
    page.look_up()
    assert "not known" in page.answer.text() and not page.table.rows


def test_moving_the_knee_makes_a_new_run_with_that_many_clusters(qtbot, tab):
    view = view_of(qtbot, tab)
    page = view.page("Number of clusters")
    knee = page.chart.chart.marker
    qtbot.keyClick(page.chart, Qt.Key.Key_Right)
    chosen = page.k.value()
    assert chosen == page.chart.chart.marker > knee
    page.make.click()
    assert len(view_of(qtbot, tab, after=view).run.results.topics) == chosen


def test_an_edited_copy_of_a_label_set_keeps_the_labels_already_given(qtbot, tab):
    view = view_of(qtbot, tab)
    find(qtbot, view, "jury").topic.confirm.click()

    def rename(editor):
        editor.table.item(10, 0).setText("Trials")
        editor.accept()

    in_dialog(rename)
    menu_item(view, "Edit a copy").trigger()
    view = view_of(qtbot, tab, after=view)
    assert view.label_sets.currentText() == "Crime coverage (copy)"
    assert find(qtbot, view, "jury").list.currentItem().text(1).endswith("\nTrials")


def test_the_editor_stays_open_on_a_slip_and_merges_an_imported_table(qtbot, tmp_path):
    kept = []
    qtbot.addWidget(editor := LabelSetEditor(None, HOBBIES, False, kept.append))
    editor.table.item(1, 0).setText("cooking")
    editor.accept()
    assert "Two categories" in editor.problem.text() and not kept
    editor.table.item(1, 0).setText("Strings")
    (tmp_path / "more.csv").write_text("category,seeds\nSailing,boat\nChess,rook\n")
    editor.add_from(tmp_path / "more.csv")
    editor.accept()
    seeds = {each.name: each.seeds for each in kept[0].categories}
    assert (len(seeds), seeds["Sailing"], seeds["Chess"]) == (6, ("boat",), ("rook",))


@pytest.mark.parametrize(
    ("item", "start"),
    [("Report", "<!DOCTYPE"), ("Table of words", "cluster,word"), ("Word vectors", "60 24")],
)
def test_each_export_writes_its_file(qtbot, tab, tmp_path, monkeypatch, item, start):
    monkeypatch.setattr(exports, "ask_save_path", lambda *_: tmp_path / "out")
    menu_item(view_of(qtbot, tab), item).trigger()
    assert (tmp_path / "out").read_text("utf-8-sig").startswith(start)


def test_every_page_fits_the_window_and_names_its_controls(qtbot, tab):
    view = view_of(qtbot, tab)
    for name in PAGES:
        view.page(name)
    assert view.minimumSizeHint().width() <= 970 and view.minimumSizeHint().height() <= 520
    for kind in (QAbstractItemView, QComboBox, QLineEdit, QSpinBox):
        for control in view.findChildren(kind):
            inner = isinstance(control, QHeaderView) or isinstance(control.parent(), QSpinBox)
            assert inner or control.window() is not tab or control.accessibleName(), control
