"""The pages that only show: order, the two kinds of word, and the run itself."""

from itertools import zip_longest

from PySide6.QtWidgets import QGridLayout, QWidget

from desk.charts.plain import Bars, Curve, Grid
from desk.topics.runs import comparison
from desk.topics.structure.results import Results
from desk.topics.structure.speech import PARTS_OF_SPEECH
from desk.ui.charts import chart_panel
from desk.ui.topics.exports import TablePanel
from desk.ui.widgets import panel


def _grid(*rows: list[QWidget], heights: tuple[int, ...] = (1,)) -> QWidget:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(10)
    for down, (widgets, height) in enumerate(zip(rows, heights, strict=True)):
        grid.setRowStretch(down, height)
        for across, widget in enumerate(widgets):
            grid.addWidget(widget, down, across, 1, 2 // len(widgets))
            grid.setColumnStretch(across, 1)
    return panel(grid, "")


def order_page(results: Results) -> QWidget:
    labels = results.labels()
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    maps, firsts = [], []
    for order, name, rows in (
        (results.summary["model"], "this model", labels),
        (results.summary["kmeans"], "k-means", [f"Cluster {number}" for number in numbers]),
    ):
        steps = Grid(f"What follows what: {name}", rows, numbers, order["transitions"])
        caption = f"Percent from row to column. {order['stays']:.0%} of steps stay put."
        maps.append(chart_panel(steps, caption))
        top = sorted(zip(order["first"], rows, strict=True), key=lambda each: -each[0])[:4]
        top = [each for each in top if each[0] > 0]
        shares = [("Share", [share for share, _ in top])]
        first = Bars(f"First paragraphs: {name}", [text for _, text in top], shares)
        knows_position = order is results.summary["model"] and results.run.settings["position"]
        reading = (
            "This model is told each position." if knows_position else "Lower is more consistent."
        )
        firsts.append(chart_panel(first, f"Entropy: {order['entropy']:.2f} bits. {reading}"))
    return _grid(maps, firsts, heights=(2, 1))


def words_page(results: Results) -> QWidget:
    words = results.summary["switch_words"]
    table = TablePanel("Most telling words", list(words))
    table.set_rows(list(zip_longest(*words.values(), fillvalue="")))
    speech = list(results.summary["speech"].items())
    chart = Bars("Parts of speech of those words", PARTS_OF_SPEECH, speech)
    caption = (
        "A paragraph-word comes from its paragraph’s type, and a document-word from its article’s "
        "subject. The paper found more adjectives among the first and more nouns among the "
        "second. Each word counts as its commonest part of speech in English."
    )
    return _grid([table, chart_panel(chart, caption)])


def run_page(results: Results) -> QWidget:
    table = TablePanel("Figures and settings", ["", "This run"])
    table.set_rows(comparison([results.run]))
    points = list(enumerate(results.summary["likelihoods"], 1))
    curve = Curve("How the fit improved", "Sweep", "Log likelihood of a word", points)
    top = [table, chart_panel(curve, "If it is still climbing at the end, run more sweeps.")]
    kinds = results.summary["kinds"]
    if len(kinds) == 1:
        return _grid(top)
    names = [f"Kind {n} ({each['documents']:,} articles)" for n, each in enumerate(kinds, 1)]
    mixes = Grid("Kinds of article", names, results.labels(), [each["types"] for each in kinds])
    return _grid(top, [chart_panel(mixes, "Each kind’s mix of types, in percent.")], heights=(3, 2))
