"""An editor who has never seen Jinja changes the wording, in the real window."""

import pytest
from PySide6.QtWidgets import QLineEdit

from desk.newsroom import sample
from desk.ui.wording.dialog import WordingDialog
from tests.made_up import write_export
from tests.ui.steps import drop, hand_off, show


@pytest.fixture
def window(open_window, dialogs, tmp_path):
    window = open_window()
    drop(
        window,
        write_export(tmp_path / "a.csv", {"Mocodes": "0416 2035 0853"}, {"TIME OCC": "0900"}),
    )
    return window


def wording_of(window):
    dialog = WordingDialog(window, window.session)
    dialog.show()
    return dialog


def codebook_of(dialog):
    dialog.tabs.setCurrentWidget(dialog.codebook)
    return dialog.codebook


def draft(window, report_id="000000001"):
    return show(window, report_id).texts.draft.view.toPlainText()


def change_the_phrase(dialog, dialogs, qtbot):
    page = codebook_of(dialog)
    page.search.setText("0416")
    page.phrase.selectAll()
    qtbot.keyClicks(page.phrase, "struck {victim}")
    assert "The suspect struck the" in page.example.text()
    dialogs.expect(dialogs.agree)
    page.save.click()


def test_change_a_phrase_and_a_sentence_break_it_recover_and_pass_it_on(
    window, open_window, dialogs, qtbot, tmp_path
):
    approved = show(window, "000000002")
    approved.commands.approve.trigger()
    frozen = approved.texts.text()
    dialog = wording_of(window)
    change_the_phrase(dialog, dialogs, qtbot)

    page = dialog.templates
    page.show_template("parts/language")
    good = page.editor.toPlainText().replace("using", "shouting")
    page.editor.setPlainText(good.replace("{{ language }}", "{{ langauge }}"))
    page.check()
    assert (
        page.verdict.text()
        == "Line 2: There is no slot called “langauge”. Did you mean “language”?"
    )
    assert not page.save.isEnabled()
    assert "while using" in draft(window)
    page.editor.setPlainText(good)
    page.check()
    assert any("while shouting racial slurs" in note.text for note in page.preview.notes)

    def review(form):
        assert (len(form.drafts.notes), "using" in form.shown.before.toPlainText()) == (1, True)
        form.confirm.click()

    dialogs.expect(review)
    page.save.click()
    assert not page.unsaved
    assert "struck" in draft(window)
    assert (show(window, "000000002").status.text(), approved.texts.text()) == ("Approved", frozen)

    second = open_window("second")
    drop(second, tmp_path / "a.csv")
    hand_off(window, second, dialogs, tmp_path / "style.handoff", dialogs.cancel)
    assert "2 changes to the wording" in dialogs.messages[-1]
    assert draft(second) == draft(window)
    assert "while shouting" in draft(second)


def test_a_change_can_be_undone_saved_to_a_folder_and_loaded_again(
    window, dialogs, qtbot, tmp_path
):
    dialog = wording_of(window)
    change_the_phrase(dialog, dialogs, qtbot)
    dialogs.paths += [tmp_path / "style"] * 2
    dialogs.expect(dialogs.cancel, dialogs.agree, dialogs.agree, dialogs.agree)
    dialog._save_folder()
    dialog.tabs.setCurrentWidget(dialog.history)
    shown = dialog.history.drafts
    assert "suspect hit the" in shown.before.toPlainText()
    assert "suspect struck the" in shown.after.toPlainText()
    assert "{" not in dialog.history.list.notes[0].text
    dialog.history.list.trigger(0)
    assert "hit" in draft(window)
    dialog._load_folder()
    assert "struck" in draft(window)
    dialog.reset.click()
    assert "hit" in draft(window)


def test_a_code_in_no_list_waits_here_and_a_protected_one_is_locked(window, dialogs, qtbot):
    page = codebook_of(wording_of(window))
    page.search.setText("1218")
    assert not page.phrase.isEnabled()
    page.search.clear()
    page.table.setCurrentIndex(1)
    assert (page.table.currentText(), page.codes.topLevelItem(0).text(0)) == (
        "In no list (1)",
        "0853",
    )
    page.cluster.setCurrentIndex(page.cluster.findData("force"))
    qtbot.keyClicks(page.phrase, "tripped {victim}")
    dialogs.expect(dialogs.agree)
    page.save.click()
    assert "hit and tripped" in draft(window)
    assert page.table.currentText() == "In no list (0)"


def test_suggestions_from_old_cards_can_be_accepted_changed_or_dropped(open_window, dialogs):
    window = open_window()
    drop(window, *sample.EXPORTS)

    def learn(dialog):
        page = dialog.learning
        page.learn.click()
        titles = [page.list.item(n).text() for n in range(page.list.count())]
        page.list.item(titles.index("Code 0444: Victim was pushed")).setCheckState(
            page.list.item(0).checkState().Unchecked
        )
        page.list.setCurrentRow(titles.index("Your words for the bias"))
        assert "16 of 16 ledes" in page.evidence.text()
        assert "The crime was logged as" in page.drafts.before.toPlainText()
        assert "Detectives filed it as a hate crime" in page.drafts.after.toPlainText()
        page.alter.click()
        assert "Officers filed it" in page.drafts.after.toPlainText()
        page.accept.click()
        dialog.tabs.setCurrentWidget(dialog.evaluation)
        assert dialog.evaluation.kinds.topLevelItem(0).text(0) == "Battery"
        dialog.reject()

    def alter(form):
        words = form.findChild(QLineEdit)
        words.setText(words.text().replace("Detectives", "Officers"))
        form.confirm.click()

    dialogs.expect(dialogs.agree, dialogs.agree, learn, alter, dialogs.agree)
    drop(window, sample.CARDS)
    text = draft(window, "000000005")
    assert "pushed" in text
    assert "while shouting racial slurs" in text
    assert "Officers filed it as a hate crime, citing anti-Asian bias." in text


def test_a_phrase_that_is_not_saved_waits_and_closing_asks_first(window, dialogs, qtbot):
    dialog = wording_of(window)
    page = codebook_of(dialog)
    page.search.setText("0416")
    qtbot.keyClicks(page.phrase, " hard")
    page.search.setText("0417")
    page.search.setText("0416")
    assert page.phrase.text() == "hit {victim} hard"
    dialogs.expect(dialogs.cancel)
    dialog.reject()
    assert dialog.isVisible()
    assert "Code 0416" in dialogs.messages[-1]


def test_single_braces_are_explained_and_a_lost_detail_is_counted(window, dialogs):
    page = wording_of(window).templates
    page.editor.setPlainText("{{ suspect }}\nhit {victim}.")
    page.check()
    assert page.verdict.text().startswith("Line 2: A slot in a template takes double braces")
    page.editor.setPlainText("{{ suspect }} {{ acts('force') }}.")
    page.check()

    def review(form):
        assert "Loses: in a parking lot" in form.drafts.notes[0].text
        form.reject()

    dialogs.expect(review)
    page.save.click()
