"""The settings of a new run."""

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QSpinBox, QWidget

from desk.topics.corpus import Corpus
from desk.topics.informal.settings import MAX_CLUSTERS, PRESETS, SMALL_CORPUS, Settings, changed
from desk.ui.widgets import button, choice, column, label, number_field, row

_METHODS = {
    "default": "Quick, and groups words better. About a minute for three million words.",
    "paper": "The published settings. Training takes about 20 times as long.",
}
_LARGE_CORPUS = 10_000_000  # words; past this, stability takes minutes and is left for later


class NewRunDialog(QDialog):
    def __init__(self, parent: QWidget, corpus: Corpus) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find informal topics")
        self.setMinimumWidth(500)
        self._large = corpus.words > _LARGE_CORPUS
        self.method = choice("Method", [("Default", "default"), ("The paper's", "paper")])
        self._about = label("", "muted", wrap=True)
        self.clusters = number_field(
            "Number of clusters", QSpinBox(minimum=1, maximum=MAX_CLUSTERS)
        )
        self.clusters.setSpecialValueText("Automatic")
        self.seed = number_field("Seed", QSpinBox(minimum=0, maximum=999_999, value=1))
        self.seed.setToolTip("The same seed gives the same topics again")
        self.stability = QCheckBox("Measure how &stable each cluster is (trains three more times)")
        self.curve = QCheckBox("Draw the &error curve, to help choose the number of clusters")
        self.curve.setChecked(True)
        form = QFormLayout()
        form.addRow("&Method", self.method)
        form.addRow("", self._about)
        form.addRow("&Clusters", self.clusters)
        form.addRow("See&d", self.seed)
        start = button("Find topics", self.accept, "primary")
        start.setDefault(True)
        small = label(
            f"With fewer than {SMALL_CORPUS:,} words, many clusters will be chance.",
            wrap=True,
            tone="warn",
        )
        self.setLayout(
            column(
                label("Informal topics", "title"),
                label(f"{corpus.name}: {corpus}.", "muted", wrap=True),
                small,
                form,
                self.stability,
                self.curve,
                row(None, button("Cancel", self.reject), start),
                spacing=10,
                margin=20,
            )
        )
        small.setVisible(corpus.words < SMALL_CORPUS)
        self.method.currentIndexChanged.connect(self._describe)
        self._describe()

    def settings(self) -> Settings:
        clusters = self.clusters.value() if self.clusters.value() > 1 else None
        return changed(
            PRESETS[self.method.currentData()], clusters=clusters, seed=self.seed.value()
        )

    def extras(self) -> list[str]:
        boxes = {"stability": self.stability, "curve": self.curve}
        return [*(name for name, box in boxes.items() if box.isChecked()), "map"]

    def _describe(self) -> None:
        self._about.setText(_METHODS[self.method.currentData()])
        self.stability.setChecked(self.method.currentData() == "default" and not self._large)
