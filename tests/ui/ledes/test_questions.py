from tests.made_up import write_export
from tests.ui.steps import drop, show


def test_recording_an_answer_puts_it_in_the_draft_and_ends_the_question(
    open_window, dialogs, tmp_path
):
    window = open_window()
    drop(window, write_export(tmp_path / "a.csv", {"Vict Age": "0"}))
    texts = show(window, "000000001").texts

    def answer(form):
        assert form.rows[0].kind.currentData() == "age"
        form.rows[0].typed.setText("51")
        form.who.setText("A. Source")
        form.confirm.click()

    dialogs.expect(answer)
    next(note for note in texts.lower_tabs.questions.notes if "How old" in note.text).on_action()
    assert "51-year-old" in texts.draft.view.toPlainText()
    assert not any("How old" in note.text for note in texts.lower_tabs.questions.notes)
