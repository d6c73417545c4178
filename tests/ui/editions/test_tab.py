import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desk.errors import DeskError
from desk.newsroom.pieces.editions import EDITION, load_edition
from desk.newsroom.pieces.piece import Status
from desk.newsroom.work import review, writing
from tests.newsroom.desks import ANA, ED, MINOR, ONE, STYLE, THREE, TWO, elsewhere, load
from tests.newsroom.work.test_arranging import CITY, HOMICIDE, order


def settled(tab):
    while tab.lookup.pending:
        QTest.qWait(5)
    return tab


@pytest.fixture
def tab(open_window, dialogs):
    """With an edition of a killing and a protected report. A third lede is not approved yet."""
    window = open_window()
    store = window.session.store
    load(store, MINOR, elsewhere(2) | HOMICIDE, elsewhere(3) | {"Rpt Dist No": "1431"})
    review.approve_several(store, ED, [ONE, TWO], STYLE)
    tab = window.show_tab("Editions")
    dialogs.expect(dialogs.agree)
    tab.new.trigger()
    return settled(tab)


def store_of(tab):
    return tab.window().session.store


def listed(tab):
    return [(entry.id, entry.included) for entry in settled(tab).arrangement.pieces.entries()]


def test_a_new_edition_is_previewed_as_a_page_with_the_gravest_news_first(tab):
    assert listed(tab) == [(TWO, True), (ONE, True)]
    page = tab.preview.toPlainText()
    assert page.index("Los Angeles crime report") < page.index("killed")
    assert "<" not in page


def test_keys_move_a_piece_and_leave_it_out(tab, qtbot):
    pieces = tab.arrangement.pieces
    tab.window().activateWindow()
    pieces.setFocus()
    qtbot.waitUntil(pieces.hasFocus)
    QTest.keyClick(pieces, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert order(store_of(tab)) == [ONE, TWO]
    assert settled(tab).arrangement.pieces.chosen().id == TWO
    QTest.keyClick(pieces, Qt.Key.Key_Space)
    assert listed(tab) == [(ONE, True), (TWO, False)]
    assert "killed" not in tab.preview.toPlainText()


def test_a_piece_approved_later_is_offered_and_not_slipped_in(tab):
    tab.window().session.act(review.approve, THREE, STYLE)
    assert listed(tab)[-1] == (THREE, False)
    tab.arrangement.add_new.click()
    assert (THREE, True) in listed(tab)


def test_an_editors_own_words_are_confirmed_and_then_leave_in_each_format(tab, dialogs, tmp_path):
    tab.words.title.selectAll()
    QTest.keyClicks(tab.words.title, "<b>The blotter</b>")
    dialogs.expect(dialogs.agree, dialogs.agree)  # the words, and then the formats
    (tmp_path / "out").mkdir()
    dialogs.paths.append(tmp_path / "out")
    tab.export.trigger()
    assert "<b>The blotter</b>" in settled(tab).preview.toPlainText()
    (folder,) = (tmp_path / "out").iterdir()
    assert sorted(path.suffix for path in folder.iterdir()) == [
        ".docx",
        ".html",
        ".html",
    ]
    assert "&lt;b&gt;The blotter" in next(folder.glob("*.html")).read_text("utf-8")


def test_an_introduction_that_gives_a_victim_away_cannot_be_approved(tab):
    tab.words.introduction.setPlainText("A 15-year-old was hit.")
    with pytest.raises(DeskError, match="gives away"):
        tab.words.approve_or_submit()


def test_a_students_words_are_submitted_and_not_approved(tab):
    tab.window().session.set_person(ANA)
    tab.words.introduction.setPlainText("Welcome back.")
    assert not tab.words.approve_or_submit()
    assert load_edition(store_of(tab), CITY)[0].status == Status.IN_REVIEW


def test_typing_never_overwrites_words_that_arrived_meanwhile(tab):
    tab.words.introduction.setPlainText("Mine.")
    writing.autosave(store_of(tab), ANA, CITY.id_of(EDITION), "Hers.")
    tab.words.save()
    rivals = load_edition(store_of(tab), CITY)[0].rivals()
    assert {each.body.text for each in rivals} == {"Mine.", "Hers."}
    assert tab.words.history.text() == "Choose a version…"


def test_the_clipboard_gets_a_page_for_an_email_and_plain_text(tab):
    tab.copy.trigger()
    copied = QApplication.clipboard().mimeData()
    assert "<h1" in copied.html() and copied.text().startswith("Los Angeles crime report")
    QApplication.clipboard().clear()


def test_one_step_makes_an_edition_for_each_neighborhood(tab, dialogs):
    def every_one(form):
        form.place.setCurrentIndex(1)
        form.confirm.click()

    tab.window().session.act(review.approve, THREE, STYLE)
    dialogs.expect(every_one)
    tab.new.trigger()
    places = [tab.chooser.itemText(n).partition(",")[0] for n in range(tab.chooser.count())]
    assert places == ["Los Angeles", "Venice", "Westlake"]
    assert listed(tab) == [(THREE, True)]
