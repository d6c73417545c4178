import time

from PySide6.QtCore import Qt

from desk.charts.plain import Mark, Ranking
from desk.ui.charts import ChartView


def test_a_mark_is_picked_by_a_click_or_by_the_arrows_and_enter(qtbot):
    view = ChartView(Ranking("Top", [Mark("a", 3), Mark("b", 2), Mark("c", 1)]), clickable=True)
    qtbot.addWidget(view)
    view.resize(400, 200)
    picked = []
    view.picked.connect(picked.append)
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.center_of(1).toPoint())
    qtbot.keyClick(view, Qt.Key.Key_Down)
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert picked == [1, 2]
    assert view.accessibleDescription() == "c: 1"


def test_a_chart_that_is_replaced_while_it_is_drawn_never_shows(qtbot):
    view = ChartView(Ranking("Old", [Mark("a", 3)]))
    qtbot.addWidget(view)
    view.grab()
    view.show_chart(Ranking("New", [Mark("b", 2), Mark("c", 1)]))
    view.show()
    qtbot.waitUntil(lambda: time.sleep(0.01) or view.is_drawn, timeout=60_000)
    assert [each.text for each in view.drawn_marks()] == ["b: 2", "c: 1"]
