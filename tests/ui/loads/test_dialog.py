from PySide6.QtCore import QDate, QTimer

from desk.lapd.boundaries import Boundaries
from desk.newsroom.records.neighborhoods import choose_boundaries, has_boundaries
from desk.newsroom.sharing.handoff import save_handoff
from desk.newsroom.store import Store
from desk.ui import files, preferences
from tests.made_up import write_export
from tests.newsroom.desks import ONE, TWO, elsewhere, load_report
from tests.records.test_places import MAP


def test_an_editor_settles_a_tie_as_soon_as_it_is_loaded(open_window, dialogs, tmp_path):
    window = open_window()
    window.open_files([write_export(tmp_path / "first.csv", {})])

    def choose_the_arrest(form):
        form.options[1].click()
        form.confirm.click()

    def settle(dialog):
        assert "arrest" in dialog.disputes.topLevelItem(0).text(2)
        dialog.settle.click()
        assert not dialog.disputes.isVisible()
        dialog.accept()

    dialogs.expect(dialogs.cancel, settle, choose_the_arrest)
    window.open_files([write_export(tmp_path / "second.csv", {"Status": "AA"})])
    assert load_report(window.session.store, ONE)[0].status == "AA"


def test_an_editor_marks_a_load_complete(open_window, dialogs, tmp_path):
    window = open_window()
    window.open_files([write_export(tmp_path / "first.csv", {})])
    later = {"DR_NO": TWO, "Date Rptd": "06/11/2019"} | elsewhere(2)
    window.open_files([write_export(tmp_path / "second.csv", later)])

    def mark(form):
        form.complete.setChecked(True)
        form.first.setDate(QDate(2019, 6, 1))
        form.confirm.click()

    def correct(dialog):
        dialog.correct.click()
        assert "All reports filed from June 1, 2019 to June 11, 2019" in dialog.chosen.text()
        assert "every division but Rampart" in dialog.gaps.text()
        dialog.accept()

    dialogs.expect(correct, mark)
    files.show_loads(window, window.session)
    assert load_report(window.session.store, ONE)[0].withdrawn


def test_first_start_asks_for_boundaries_once(open_window, dialogs, tmp_path, qtbot):
    (tmp_path / "map.geojson").write_text(MAP)
    preferences.remember(files.BOUNDARIES_DUE, True)
    dialogs.paths.append(tmp_path / "map.geojson")
    dialogs.expect(dialogs.agree, dialogs.cancel)
    window = open_window()
    qtbot.waitUntil(lambda: not dialogs.steps)
    assert has_boundaries(window.session.store)
    assert not preferences.recall(files.BOUNDARIES_DUE, False)


def test_a_first_hand_off_brings_its_boundaries_unasked(open_window, dialogs, tmp_path, qtbot):
    (tmp_path / "map.geojson").write_text(MAP)
    with Store(tmp_path / "hers.ledes", create=True) as hers:
        choose_boundaries(hers, Boundaries.read(tmp_path / "map.geojson"), "Ana")
        save_handoff(hers, tmp_path / "ana.handoff")
    preferences.remember(files.BOUNDARIES_DUE, True)
    window = open_window()
    QTimer.singleShot(0, lambda: window.open_files([tmp_path / "ana.handoff"]))
    qtbot.waitUntil(lambda: not preferences.recall(files.BOUNDARIES_DUE, False))
    assert has_boundaries(window.session.store)
