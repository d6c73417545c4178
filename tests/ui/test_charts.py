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
