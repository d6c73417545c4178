"""What is in an edition, in what order, and with which pictures."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from desk.newsroom.pieces.editions import Beat
from desk.newsroom.work import arranging
from desk.ui.editions.contents import Contents
from desk.ui.editions.piece_list import ContentsList
from desk.ui.session import Session
from desk.ui.widgets import action, action_button, button, column, label, row

_BY_NEWS = "Top news first. Drag to reorder."
_NO_MAP = "A map needs a known neighborhood, and a boundaries file from the File menu."


class Arrangement(QWidget):
    went_to = Signal(int)  # a piece's place in the preview

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._beat: Beat | None = None
        self._new: list[str] = []
        self.pieces = ContentsList()
        self.add_new = button("", lambda: self._include(self._new, True))
        self.order = label(role="muted")
        self.by_news = button("Most newsworthy first", partial(self._set, by_hand=False), "quiet")
        self.up = action(self, "Move up", partial(self.pieces.move_by, -1), "Alt+Up")
        self.down = action(self, "Move down", partial(self.pieces.move_by, 1), "Alt+Down")
        for each in (self.up, self.down):
            each.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.addAction(each)
        self.edit = button("Edit…", self._open)
        self.edit.setToolTip("Change its headline or its words. It then needs approving again.")
        self.picture = QCheckBox("Show its map")
        self.bylines, self.corrections = QCheckBox("Bylines"), QCheckBox("Mark corrections")
        self.others = QCheckBox("Offer other weeks and places")
        self.setLayout(
            column(
                row(self.order, None, self.by_news, self.add_new),
                self.pieces,
                row(*map(action_button, (self.up, self.down)), self.edit, None, self.picture),
                row(self.bylines, self.corrections, None, self.others, spacing=12),
            )
        )
        self.pieces.ticked.connect(lambda piece, put_in: self._include([piece], put_in))
        self.pieces.reordered.connect(lambda ids: session.act(arranging.reorder, self._beat, ids))
        self.pieces.currentRowChanged.connect(lambda: self._show_chosen(go=True))
        self.pieces.itemActivated.connect(lambda: self._open())
        self.picture.clicked.connect(self._picture)
        self.bylines.clicked.connect(lambda on: self._set(bylines=on))
        self.corrections.clicked.connect(lambda on: self._set(marks_corrections=on))

    def show_contents(self, beat: Beat, contents: Contents) -> None:
        self._beat, self._new, arranged = beat, contents.new, contents.arrangement
        self.pieces.show_entries(contents.entries)
        order = "In your order" if arranged.by_hand else _BY_NEWS
        left_out = sum(each.id in arranged.left_out for each in contents.entries)
        self.order.setText(f"{left_out:,} left out, at the end of the list" if left_out else order)
        self.by_news.setVisible(arranged.by_hand)
        self.add_new.setText(f"Add {len(contents.new):,} new")
        self.add_new.setVisible(bool(contents.new))
        self.bylines.setChecked(arranged.bylines)
        self.corrections.setChecked(arranged.marks_corrections)
        self._show_chosen()

    def _show_chosen(self, go: bool = False) -> None:
        entry = self.pieces.chosen()
        self.edit.setEnabled(bool(entry))
        for each in (self.up, self.down):
            each.setEnabled(bool(entry and entry.included))
        self.picture.setEnabled(bool(entry and entry.picture))
        self.picture.setChecked(bool(entry and entry.pictured))
        self.picture.setText(f"Show its {(entry and entry.picture) or 'map'}")
        lacks_a_map = entry and entry.place is not None and not entry.picture
        self.picture.setToolTip(_NO_MAP if lacks_a_map else "")
        if go and entry and entry.place is not None:
            self.went_to.emit(entry.place)

    def _set(self, **changes: object) -> None:
        self._session.act(lambda *given: arranging.arrange(*given, **changes), self._beat)

    def _include(self, ids: list[str], put_in: bool) -> None:
        self._session.act(partial(arranging.include, put_in=put_in), self._beat, ids)

    def _picture(self, shown: bool) -> None:
        if entry := self.pieces.chosen():
            self._session.act(arranging.show_picture, self._beat, entry.id, shown)

    def _open(self) -> None:
        if entry := self.pieces.chosen():
            self._session.piece_wanted.emit(entry.id)
