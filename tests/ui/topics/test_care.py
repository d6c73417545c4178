from PySide6.QtWidgets import QPushButton

from desk.ui.topics.tab import TopicsTab
from tests.topics.test_care import NEWS, marked_store


def test_story_structure_gives_the_notice_and_keeps_each_text_behind_a_click(qtbot, tmp_path):
    tab = TopicsTab(marked_store(tmp_path), list)
    qtbot.addWidget(tab, before_close_func=TopicsTab.shut_down)
    tab.show()
    view = tab.page()
    assert tab.notice.isVisible() and "988" in tab.notice.text()
    assert view.page().details.text.toPlainText() == ""
    view.setCurrentIndex(1)
    page = view.page()
    qtbot.waitUntil(page.article.reveal.isVisible)
    assert (page.list.item(0).text(), page.article.text.toPlainText()) == ("Document 1", "")
    assert not any("Export" in each.text() for each in page.findChildren(QPushButton))
    page.article.reveal.click()
    assert NEWS[0].title in page.article.text.toPlainText()
    page.list.setCurrentRow(1)
    qtbot.waitUntil(lambda: page.article.text.toPlainText() == "")
