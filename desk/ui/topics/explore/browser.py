"""A list in which topics are named, merged and hidden, with the chosen one beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from desk.topics.explore.edits import MAX_NAME, Edits, edit, load_edits
from desk.topics.explore.fit import Fit, Profile
from desk.topics.explore.quality import UNSTABLE, grade, steadiness
from desk.topics.store import TopicStore
from desk.ui.topics.explore.details import Details
from desk.ui.topics.explore.two_lines import TwoLines
from desk.ui.widgets import button, choice, column, label, listing, row, tooltip

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
DATA = Qt.ItemDataRole.UserRole
_ONLY_THIS_ROW = (
    QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
)
_STABILITY_HELP = (
    "How much of it comes back when the model is trained from other seeds. "
    "Steady: 50% or more. Shifting: 30% or more. An unstable one may be chance."
)
_COHERENCE_HELP = "How often its ten heaviest words share a document: 0 is chance, and 1 is always."


class TopicBrowser(QWidget):
    """`compute` is called with "stability" or "documents", to add that to the run."""

    edited = Signal(Edits)
    opened = Signal(int)  # a topic's id

    def __init__(self, store: TopicStore, fit: Fit, compute: Callable[[str], None]) -> None:
        super().__init__()
        self._store, self._fit, self._edits = store, fit, load_edits(store, fit.run.id)
        self._items: dict[int, QTreeWidgetItem] = {}
        self._shown = 0
        self.ranks: dict[str, Callable[[Profile], tuple[float, ...]]] = {
            "Largest first": lambda _: ()
        }
        if fit.stability:
            self.ranks["Steadiest first"] = lambda each: (-(each.stability or 0),)
        if fit.coherence:
            self.ranks["Most coherent first"] = lambda each: (-(each.coherence or 0),)
        self.order = choice("Order of the list", [(name, name) for name in self.ranks])
        self.order.setMinimumContentsLength(14)
        self.controls = row(self.order)  # a model may add its own
        self.list = _topic_list(fit)
        self.merge = button("&Merge", self._merge, "quiet")
        self.merge.setToolTip("Choose two or more first, with Ctrl or Shift")
        self.separate = button("Se&parate", self._separate, "quiet")
        self.conceal = button("H&ide", self._hide, "quiet")
        self.with_hidden = QCheckBox()
        actions = row(self.merge, self.separate, self.conceal, None, self.with_hidden, spacing=2)
        left = self.left = column(self.controls, self.list, actions, spacing=6)
        if not fit.stability:
            self.measure = button("Measure stability", partial(compute, "stability"))
            self.measure.setToolTip(tooltip(_STABILITY_HELP))
            left.addLayout(row(label("Some of these may be chance.", "muted"), None, self.measure))
        self._number = label("", "heading")
        self.name = QLineEdit(maxLength=MAX_NAME)
        self.name.setAccessibleName(f"Name of the {fit.noun}")
        self.facts = label("", "muted", wrap=True)
        self.facts.setToolTip(tooltip(f"Coherence: {_COHERENCE_HELP}"))
        self.details = Details(store.path, fit, partial(compute, "documents"))
        right = column(row(self._number, self.name), self.facts, self.details, spacing=6)
        layout = row(left, right, spacing=14)
        layout.setStretch(0, 4)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self.order.activated.connect(lambda: self.fill())
        self.with_hidden.clicked.connect(lambda: self.fill(self._shown))
        self.list.currentItemChanged.connect(self._open)
        self.list.itemSelectionChanged.connect(self._enable)
        self.name.textEdited.connect(self._save_name)
        self.name.editingFinished.connect(self._retitle_details)

    def fill(self, chosen: int = 0) -> None:
        """Lists the topics afresh, and opens the chosen one if it is listed, or else the first."""
        self.list.blockSignals(True)  # or each row that goes would open the next
        self.list.clear()
        self.list.blockSignals(False)
        self._items.clear()
        hidden = len(self._edits.hidden)
        self.with_hidden.setText(f"Show {hidden} hidden")
        self.with_hidden.setHidden(not hidden)
        profiles = self._fit.profiles(self._edits, hidden=self.with_hidden.isChecked())
        for each in sorted(profiles, key=self.ranks[self.order.currentData()]):
            cells = [str(each.id), "", f"{each.makeup.share:.1%}", steadiness(each.stability)]
            item = self._items[each.id] = QTreeWidgetItem(self.list, cells)
            item.setData(0, DATA, each.id)
            item.setTextAlignment(2, RIGHT)
            self.describe(each.id)
        self.show_topic(chosen if chosen in self._items else next(iter(self._items), 1))

    def describe(self, topic: int) -> None:
        """Writes one row again. Listing all would swallow a click that is on its way to a row."""
        profile = self._fit.profile(topic, self._edits)
        remarks = ["Hidden" * profile.hidden, _merged(profile), profile.makeup.remark]
        words = ", ".join(profile.makeup.weights)
        lines = [profile.title(6), " · ".join(filter(None, remarks)) or words]
        self._items[topic].setText(1, "\n".join(lines))
        self._items[topic].setToolTip(1, "".join(map(tooltip, lines)))

    def show_topic(self, topic: int) -> None:
        if topic not in self._items:
            self.with_hidden.setChecked(True)
            self.fill(topic)
        self.list.setCurrentItem(self._items[topic], 0, _ONLY_THIS_ROW)

    def _open(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            profile = self._fit.profile(item.data(0, DATA), self._edits)
            self._shown = profile.id
            self._number.setText(f"{self._fit.noun.capitalize()} {profile.id}")
            self.name.setText(profile.name)
            self.name.setPlaceholderText(f"{', '.join(profile.makeup.headline[:3])} (type a name)")
            self.facts.setText(_facts(profile))
            self.details.show_topic(profile)
            self.opened.emit(profile.id)

    def _chosen(self) -> list[int]:
        return [item.data(0, DATA) for item in self.list.selectedItems()]

    def _all_hidden(self) -> bool:
        return bool(self._chosen()) and self._edits.hidden.issuperset(self._chosen())

    def _enable(self) -> None:
        chosen = self._chosen()
        self.merge.setEnabled(len(chosen) > 1)
        self.separate.setEnabled(len(chosen) == 1 and len(self._edits.parts(chosen[0])) > 1)
        self.conceal.setEnabled(bool(chosen))
        self.conceal.setText("Unh&ide" if self._all_hidden() else "H&ide")

    def _change(self, change: Callable[[Edits], Edits]) -> None:
        self._edits = edit(self._store, self._fit.run.id, change)
        self.edited.emit(self._edits)

    def _save_name(self, name: str) -> None:
        """At each keystroke, since a job that ends replaces this page without warning."""
        self._change(lambda edits: edits.renaming(self._shown, name))
        if self._shown in self._items:
            self.describe(self._shown)

    def _retitle_details(self) -> None:
        if self.name.isModified():
            self.details.show_topic(self._fit.profile(self._shown, self._edits))

    def _merge(self) -> None:
        chosen = self._chosen()
        self._change(lambda edits: edits.merging(chosen))
        self.fill(min(chosen))

    def _separate(self) -> None:
        (topic,) = self._chosen()
        self._change(lambda edits: edits.separating(topic))
        self.fill(topic)

    def _hide(self) -> None:
        chosen, hidden = self._chosen(), not self._all_hidden()
        below = self.list.itemBelow(self._items[chosen[-1]])
        then = below.data(0, DATA) if below and hidden else chosen[0]
        self._change(lambda edits: edits.hiding(chosen, hidden))
        self.fill(then)


def _topic_list(fit: Fit) -> QTreeWidget:
    noun = fit.noun.capitalize()
    topics = listing(f"{noun}s", ["No.", noun, "Share", "Stability"])
    topics.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
    topics.setItemDelegateForColumn(1, TwoLines(topics))
    topics.headerItem().setToolTip(3, tooltip(_STABILITY_HELP))
    topics.header().setStretchLastSection(False)
    topics.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
    for place, width in ((0, 42), (2, 56), (3, 100)):
        topics.setColumnWidth(place, width)
    topics.setColumnHidden(3, not fit.stability)
    return topics


def _merged(profile: Profile) -> str:
    return f"Merges {', '.join(map(str, profile.parts))}" if len(profile.parts) > 1 else ""


def _facts(profile: Profile) -> str:
    coherence = "not measured" if profile.coherence is None else f"{profile.coherence:.2f}"
    facts = (
        f"Share {profile.makeup.share:.2%} · coherence {coherence} · "
        f"stability {steadiness(profile.stability)}"
    )
    unstable = grade(profile.stability) == UNSTABLE
    return f"{facts}\nIt may be chance, so do not report it or its share." if unstable else facts
