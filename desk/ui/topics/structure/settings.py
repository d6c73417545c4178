"""Asking for a run's settings."""

from PySide6.QtWidgets import QCheckBox, QDialog, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from desk.topics.corpus import Corpus
from desk.topics.structure.settings import LIMITS, PRESETS, Settings, caution_for, preset
from desk.ui.widgets import button, choice, column, label, number_field, panel, row

_SIZES = {"types": "Paragraph types", "topics": "Topics", "iterations": "Sweeps"}
_SWITCHES = {
    "position": "Types depend on position",
    "transitions": "Types depend on the type before",
    "cues": "Types depend on quotes, tense, time and numbers",
    "function_words": "Keep function words, such as “we” and “will”",
    "learn_gamma": "Learn the share of paragraph-words",
}


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, corpus: Corpus) -> None:
        super().__init__(parent)
        self.setWindowTitle("Story structure")
        self.setMinimumWidth(440)
        self.preset = choice(
            "Method", [("Default", "default"), ("The published paper’s settings", "paper")]
        )
        self.numbers = {
            key: number_field(name, QSpinBox(minimum=LIMITS[key][0], maximum=LIMITS[key][1]))
            for key, name in {**_SIZES, "kinds": "Kinds of article"}.items()
        }
        self.switches = {key: QCheckBox(text) for key, text in _SWITCHES.items()}
        self.gamma = number_field(
            "Share of paragraph-words", QDoubleSpinBox(minimum=0.01, maximum=0.99, singleStep=0.05)
        )
        self.seed = number_field("Seed", QSpinBox(maximum=2**31 - 1, value=1))
        self.seed.setToolTip("The same seed and settings repeat a run exactly")
        self.caution = label(tone="warn", wrap=True)
        form, rest = QFormLayout(), QFormLayout()
        form.addRow("Method", self.preset)
        for key, name in _SIZES.items():
            form.addRow(name, self.numbers[key])
            self.numbers[key].setValue(getattr(PRESETS["default"], key))
        rest.setContentsMargins(0, 0, 0, 0)
        for switch in self.switches.values():
            rest.addRow(switch)
        for widget in (self.gamma, self.numbers["kinds"], self.seed):
            rest.addRow(widget.accessibleName(), widget)
        advanced = panel(rest, "")
        advanced.hide()
        more = button("More settings", lambda: advanced.setVisible(advanced.isHidden()), "quiet")
        more.setCheckable(True)
        start = button("Start", self.accept, "primary")
        start.setDefault(True)
        layout = column(
            label("Story structure", "title"),
            label(f"{corpus.name}: {corpus}.", "muted", wrap=True),
            label("You can keep working while the model finds its kinds of paragraph.", "muted"),
            form,
            self.caution,
            advanced,
            row(more, None, button("Cancel", self.reject), start),
            margin=20,
            spacing=10,
        )
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.preset.currentIndexChanged.connect(self._follow_preset)
        self._follow_preset()

    def settings(self) -> Settings:
        return preset(
            self.preset.currentData(),
            gamma=round(self.gamma.value(), 2),
            **{key: widget.value() for key, widget in self.numbers.items()},
            **{key: widget.isChecked() for key, widget in self.switches.items()},
        )

    def _follow_preset(self) -> None:
        chosen = PRESETS[self.preset.currentData()]
        self.caution.setText(caution_for(chosen))
        self.caution.setVisible(bool(caution_for(chosen)))
        self.gamma.setValue(chosen.gamma)
        self.numbers["kinds"].setValue(chosen.kinds)
        for key, switch in self.switches.items():
            switch.setChecked(getattr(chosen, key))
