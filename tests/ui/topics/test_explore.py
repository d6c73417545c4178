import pytest
from PySide6.QtCore import QUrl

from desk.topics.explore.edits import Edits, load_edits
from desk.ui.topics.explore.browser import TopicBrowser
from desk.ui.topics.tab import TopicsTab
from tests.topics.stores import trained_store
from tests.topics.test_care import marked_store


@pytest.fixture
def open_topics(qtbot):
    def opened(path):
        tab = TopicsTab(path, list)
        qtbot.addWidget(tab, before_close_func=TopicsTab.shut_down)
        tab.show()
        view = tab.page()
        view.setCurrentIndex([view.tabText(n) for n in range(view.count())].index("Topics"))
        return tab, view.findChild(TopicBrowser)

    return opened


def test_topics_are_named_merged_hidden_and_brought_back(open_topics, qtbot, tmp_path):
    tab, page = open_topics(trained_store(tmp_path))
    page.show_topic(7)
    qtbot.keyClicks(page.name, "Fires")
    page.list.topLevelItem(24).setSelected(True)
    other = int(page.list.topLevelItem(24).text(0))
    page.merge.click()
    assert page.list.topLevelItemCount() == 24
    assert page.list.currentItem().text(1).startswith("Fires\nMerges")
    page.conceal.click()
    assert page.list.topLevelItemCount() == 23
    page.show_topic(min(7, other))
    page.conceal.click()
    page.separate.click()
    assert load_edits(tab.store, 1) == Edits({7: "Fires"})


def test_a_topic_opens_an_article_and_its_share_over_time(open_topics, qtbot, tmp_path):
    tab, page = open_topics(trained_store(tmp_path))
    details, text = page.details, page.details.articles.text
    details.setCurrentWidget(details.articles)
    qtbot.waitUntil(lambda: text.toPlainText().count("of its subject words · 2024-") == 10)
    text.anchorClicked.emit(QUrl("5"))
    assert tab.store.document(1, 5).paragraphs[-1] in text.toPlainText()
    details.setCurrentWidget(details.time)
    qtbot.waitUntil(lambda: "Share by week" in details.time.view.chart.title)
    details.setCurrentWidget(details.groups)
    qtbot.waitUntil(lambda: "no outlet" in details.groups.caption.text())


def test_a_guarded_corpus_keeps_top_articles_behind_a_click(open_topics, qtbot, tmp_path):
    tab, page = open_topics(marked_store(tmp_path))
    articles = page.details.articles
    page.details.setCurrentWidget(articles)
    qtbot.waitUntil(articles.reveal.isVisible)
    assert articles.text.toPlainText() == ""
    offered = [action.text() for action in tab.page().cornerWidget().menu().actions()]
    assert not any("Documents" in text for text in offered)
