import pytest
from PySide6.QtCore import Qt

from desk.topics.corpus import Document
from desk.topics.sources.detect import tables_in
from desk.topics.store import TopicStore
from desk.ui.topics.browse_dialog import BrowseDialog
from desk.ui.topics.import_dialog import ImportDialog

BOATS = ("ferry", "tug", "<b>barge</b>")


@pytest.fixture
def store(tmp_path):
    with TopicStore(tmp_path / "topics.sqlite", create=True) as opened:
        texts = (f"The {boat} is in the harbor.\n\nAdvertisement" for boat in BOATS)
        opened.add_corpus("News", [Document(str(n), text) for n, text in enumerate(texts)])
        yield opened


def browsing(store, qtbot):
    qtbot.addWidget(dialog := BrowseDialog(None, store, store.corpus()))
    dialog.reject = dialog.accept  # closing asks nothing
    qtbot.waitUntil(lambda: all(t.topLevelItemCount() for t in (dialog.documents, dialog.lines)))
    return dialog


def test_ticks_outlast_a_search_and_what_is_ticked_is_dropped(store, qtbot):
    dialog = browsing(store, qtbot)
    assert not dialog.save.isEnabled()
    qtbot.keyClick(dialog.documents, Qt.Key.Key_Space)
    dialog.search.setText("barge")
    qtbot.waitUntil(lambda: dialog.documents.topLevelItemCount() == 1)
    assert "<b>barge</b>" in dialog.text.text.toPlainText()
    dialog.lines.tick_all(True)
    assert "1 document and 1 repeated line" in dialog.status.text()
    dialog.save.click()
    assert [each.text for each in store.documents(dialog.trimmed.id)] == [
        f"The {boat} is in the harbor." for boat in BOATS[1:]
    ]


def test_text_that_needs_care_waits_behind_a_click(store, qtbot):
    store.mark_corpus(1, True)
    dialog = browsing(store, qtbot)
    assert dialog.documents.topLevelItem(0).text(0) == "Document 1"
    assert "ferry" not in dialog.text.text.toPlainText()
    dialog.text.reveal.click()
    assert "ferry" in dialog.text.text.toPlainText()


def test_an_import_offers_other_columns_but_no_user_names_and_covers_distress(
    store, qtbot, tmp_path
):
    (source := tmp_path / "a.csv").write_text("author,mood,text\ngull_9,low,I want to die.\n")
    qtbot.addWidget(dialog := ImportDialog(None, store.path, [source], tables_in(source)))
    assert [dialog.keep.item(at).text() for at in range(dialog.keep.count())] == ["mood"]
    dialog.keep.item(0).setCheckState(Qt.CheckState.Checked)
    qtbot.waitUntil(lambda: dialog.list.topLevelItemCount() == 1)
    assert "die" not in dialog.list.topLevelItem(0).text(0) + dialog.text.text.toPlainText()
    dialog.go.click()
    assert store.groups(dialog.imported[0].id) == {"mood": ["low"]}
