"""Takes the manual's pictures, on the invented sample week: `python -m tests.screenshots`."""

import os
import tempfile
import time

from PySide6.QtWidgets import QApplication

from desk.cards.files import read_ledes
from desk.newsroom import sample
from desk.newsroom.history import EDITOR, STUDENT, Person
from desk.newsroom.work import review, writing
from desk.newsroom.work.imported_cards import add_ledes, match_in_store
from desk.paths import shipped
from desk.ui.app import make_application
from desk.ui.ledes.export_form import ExportForm
from desk.ui.session import Session
from desk.ui.window import MainWindow
from desk.ui.wording.dialog import WordingDialog

LEDE = (
    "A stranger shoved and threatened to kill a 45-year-old Latina woman outside Sample Bakery "
    "while yelling racial slurs. Police recorded it as an anti-Hispanic hate crime."
)
OTHER = "A gang of men attacked two people on a sidewalk, according to the LAPD."


def picture(view, name):
    view.show()
    for _ in range(200):
        time.sleep(0.01)  # unlike Qt's wait, this lets the workers run
        QApplication.processEvents()
    view.grab().save(str(shipped("docs", "images", f"{name}.png")))


def main():
    shipped("docs", "images").mkdir(exist_ok=True)
    make_application()
    session = Session(sample.sample_store(), Person("Sample Editor", EDITOR))
    window = MainWindow(session)
    window.set_appearance("light")
    window.resize(1280, 720)
    for number in ("000000002", "000000009", "000000008"):
        session.act(review.approve, number, session.style)
    session.act(review.submit, "S00000101", session.style)
    window.open_piece("000000001")
    window.ledes.workbench.texts.editor.setPlainText(LEDE)
    session.save_typing()
    picture(window, "ledes")
    session.set_person(Person("Sample Student", STUDENT))
    session.act(writing.set_text, "000000005", OTHER, "typed")
    for number in ("000000005", "000000007", "000000013"):
        session.act(review.submit, number, session.style)
    session.set_person(Person("Sample Editor", EDITOR))
    session.act(review.comment, "000000005", "Did the police say this?", (0, 13))
    window.ledes.go_to(window.ledes.inbox)
    window.open_piece("000000005")
    window.ledes.workbench.texts.lower_tabs.show_comments()
    picture(window, "inbox")
    picture(ExportForm(window, session, None, []), "export")
    wording = WordingDialog(window, session)
    wording.templates.show_template("vandalism")
    wording.templates.show_source(True)
    picture(wording, "wording")
    wording.hide()
    window.set_appearance("dark")
    window.ledes.show_glance.trigger()
    picture(window, "glance")
    window.set_appearance("light")
    cards = read_ledes(sample.CARDS)
    matched = [each for each in match_in_store(session.store, cards) if each.report]
    session.act(add_ledes, [(each.report.id, each.written) for each in matched])
    picture(WordingDialog(window, session, learn=True), "learn")
    session.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DESK_HOME"] = home
        main()
