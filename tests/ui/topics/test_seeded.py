"""Seeding a type, and moving a paragraph to it, in the window."""

import pytest

from desk.topics.seeded.sets import load_set
from desk.topics.store import TopicStore
from desk.ui.topics.structure.seeded import SeededPage, TypeForm
from tests.topics.seeded.stories import SUSPECT, story_store


@pytest.fixture
def store(tmp_path):
    with TopicStore(story_store(tmp_path)) as opened:
        yield opened


def page_on(store, qtbot):
    page = SeededPage(store, 1)
    qtbot.addWidget(page)
    qtbot.waitUntil(lambda: page.model is not None, timeout=20_000)
    return page


def test_a_new_type_takes_a_paragraph_that_is_moved_to_it(store, qtbot):
    form = TypeForm(None, store, None)
    qtbot.addWidget(form)
    form.name.setText("The getaway")
    form.accept()
    assert "some words" in form.problem.text()
    form.words.setPlainText("sped")
    form.accept()
    page = page_on(store, qtbot)
    assert page.paragraphs.notes[2].text.startswith("THE SUSPECT")
    page.paragraphs.setCurrentRow(2)
    page.target.setCurrentText("The getaway")
    page.move_button.click()
    qtbot.waitUntil(lambda: page.paragraphs.notes[2].text.startswith("THE GETAWAY"), timeout=20_000)
    assert load_set(store).types[-1].examples == (SUSPECT,)


def test_a_guarded_corpus_shows_no_paragraph(store, qtbot):
    store.mark_corpus(1, True)
    page = page_on(store, qtbot)
    assert (list(page.paragraphs.notes), page.move_button.isEnabled()) == ([], False)
