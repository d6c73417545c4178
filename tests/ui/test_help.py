import re

import pytest
from PySide6.QtCore import QUrl

from desk.paths import shipped
from desk.ui.help import Manual, anchor_of, manual_pages

DOCS = shipped("docs")


@pytest.fixture
def manual(open_window):
    manual = Manual(open_window())
    manual.show()
    return manual


def listed(manual):
    items = map(manual.contents.item, range(manual.contents.count()))
    return [item.text() for item in items if not item.isHidden()]


def test_every_page_of_the_manual_opens(manual):
    for number in range(len(manual_pages())):
        manual.contents.setCurrentRow(number)
        assert len(manual.page.toPlainText()) > 300


def test_the_pages_for_developers_are_listed_apart(manual):
    assert "Your first lede" in listed(manual) and "Architecture" not in listed(manual)
    manual.part.textActivated.emit("For developers")
    assert "Architecture" in listed(manual) and "Your first lede" not in listed(manual)


def test_a_link_is_followed_into_the_other_part_and_back(manual):
    manual.page.anchorClicked.emit(QUrl("developers/building.md"))
    assert manual.page.toPlainText().startswith("Building")
    assert manual.part.currentText() == "For developers"
    manual.page.anchorClicked.emit(QUrl("../install.md"))
    assert manual.page.toPlainText().startswith("Installing")
    assert "Installing" in listed(manual)


def test_a_link_to_a_heading_scrolls_to_it(manual):
    manual.page.anchorClicked.emit(QUrl("command-line.md#topics"))
    assert manual.page.verticalScrollBar().value() > 0


def test_the_index_lists_every_page():
    pages = {path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md")}
    assert set(manual_pages()) == pages - {"README.md"}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    dead = []
    for page in [*DOCS.rglob("*.md"), *DOCS.parent.glob("*.md")]:
        for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                dead.append((page.name, link))
    assert dead == []


def anchors_in(page):
    return map(anchor_of, re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE))


def test_a_pages_paragraphs_stand_apart(qtbot):
    manual = Manual(None)
    qtbot.addWidget(manual)
    assert manual.page.document().begin().next().blockFormat().topMargin() > 0
