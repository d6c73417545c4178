"""A list of pieces, as the queue, the inbox and the watch list show one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from desk.english.grammar import day_text
from desk.errors import DeskError
from desk.formats.text import join
from desk.newsroom.pieces.captions import style_under_review
from desk.newsroom.pieces.listing import ListedPiece, listed
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.piece import Status
from desk.ui.notes import Index, paint_pill, paint_selection
from desk.ui.session import Session
from desk.ui.theme import colors
from desk.ui.widgets import tooltip

TONES = {
    Status.IN_REVIEW: "accent",
    Status.SENT_BACK: "warn",
    Status.CONFLICT: "bad",
    Status.APPROVED: "good",
    Status.EXPORTED: "good",
}
COLUMNS: dict[str, Callable[[ListedPiece], str]] = {
    "Headline": lambda each: each.short_headline,
    "Crime": lambda each: each.what,
    "Neighborhood": lambda each: each.place,
    "Date": lambda each: day_text(each.day),
    "What stands out": lambda each: " · ".join([*(t for t, _ in _tags(each)), *each.apart]),
    "Status": lambda each: each.status.value,
    "Writer": lambda each: join(each.writers),
}
_ROOT = QModelIndex()
_AT_ONCE = 10  # pieces are read and drafted as they scroll into view
_LINES, _LINE, _TAG_ROOM = 4, 18, 76


class ListRow(NamedTuple):
    id: str
    tag: str = ""  # in place of its status
    tone: str = ""
    note: str = ""  # in place of what sets it apart


class PieceModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: list[ListRow] = []
        self.next_page: Callable[[], list[ListRow]] | None = None
        self._listed: dict[str, ListedPiece] = {}
        self._fresh: set[str] = set()
        for signal in (session.ledes_changed, session.style_changed, session.person_changed):
            signal.connect(self.refresh)
        session.typing_saved.connect(self.refresh)

    def set_rows(self, rows: Sequence[ListRow]) -> None:
        self.beginResetModel()
        self.rows, self._listed, self._fresh = list(rows), {}, set()
        self.endResetModel()

    def refresh(self, only: str = "") -> None:
        """After work on a piece. Rows stay put, so that none vanishes from under the keyboard."""
        self._fresh = self._fresh - {only} if only else set()
        self.dataChanged.emit(_ROOT, _ROOT)

    def listed(self, number: int) -> ListedPiece | None:
        """While the store cannot be read, a row stays as it was, or blank."""
        session, wanted = self._session, self.rows[number].id
        if wanted not in self._fresh and not session.busy:
            near = [row.id for row in self.rows[number : number + _AT_ONCE]]
            with suppress(DeskError):
                for piece in load_pieces(session.store, set(near) - self._fresh):
                    base = style_under_review(piece, session.person) or session.style.base
                    self._listed[piece.id] = listed(piece, session.style_named(base))
                    self._fresh.add(piece.id)
        return self._listed.get(wanted)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(COLUMNS)

    def canFetchMore(self, parent: Index = _ROOT) -> bool:
        return self.next_page is not None and not self._session.busy

    def fetchMore(self, parent: Index = _ROOT) -> None:
        if self.next_page and (more := self.next_page()):
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(more) - 1)
            self.rows += more
            self.endInsertRows()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        return list(COLUMNS)[section] if across and role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if role not in (roles.DisplayRole, roles.ToolTipRole, roles.AccessibleDescriptionRole):
            return None
        if (piece := self.listed(index.row())) is None:
            return None
        cells, row = [cell(piece) for cell in COLUMNS.values()], self.rows[index.row()]
        if role == roles.DisplayRole:
            return cells[index.column()]
        whole = " · ".join(filter(None, [*cells, row.tag, row.note]))
        return tooltip(whole) if role == roles.ToolTipRole else whole


class PieceList(QListView):
    chosen = Signal()  # the selection changed, other than by the rows being listed again

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.pieces = PieceModel(session)
        self._place = 0  # where the selection last was
        self._listing = False
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setModel(self.pieces)
        self.setItemDelegate(_RowPainter(self.pieces))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QListView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(lambda: self._selected())

    def selected_ids(self) -> list[str]:
        return [self.pieces.rows[number].id for number in self._selected_rows()]

    def show_rows(self, rows: Sequence[ListRow]) -> None:
        """What was selected stays so if it is still there. Either way, `chosen` is not sent."""
        before, scrolled = self.selected_ids()[:1], self.verticalScrollBar().value()
        self._listing = True
        self.pieces.set_rows(rows)
        if before and self.select_id(before[0]):
            self.verticalScrollBar().setValue(scrolled)
        self._listing = False

    def select_id(self, piece_id: str) -> bool:
        number = next((n for n, row in enumerate(self.pieces.rows) if row.id == piece_id), None)
        if number is not None:
            self.select_row(number)
        return number is not None

    def select_row(self, number: int) -> None:
        flags = QItemSelectionModel.SelectionFlag
        index = self.pieces.index(number, 0)
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        self.scrollTo(index)

    def select_none(self) -> None:
        self._listing = True
        self.clearSelection()
        self._listing = False

    def step(self, by: int) -> bool:
        """Whether there was a row to go to. One that has left the list is followed by the next."""
        wanted = self._place + (by if self._selected_rows() else min(by, 0))
        if wanted >= len(self.pieces.rows):
            self.pieces.fetchMore()
        if 0 <= wanted < len(self.pieces.rows):
            self.select_row(wanted)
            return True
        return False

    def _selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))  # far quicker than an index a row
        return sorted({n for each in ranges for n in range(each.top(), each.bottom() + 1)})

    def _selected(self) -> None:
        self._place = next(iter(self._selected_rows()), self._place)
        if not self._listing:
            self.chosen.emit()


def _tags(piece: ListedPiece) -> list[tuple[str, str]]:
    return [("Protected", "warn")] * piece.protected + [("Hate", "bad")] * piece.hate


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: PieceModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _LINES * _LINE + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        paint_selection(painter, option)
        row, piece = self._model.rows[index.row()], self._model.listed(index.row())
        if piece is None:
            return
        status = (row.tag or piece.status.value, row.tone or TONES.get(piece.status, ""))
        strong = QFont(option.font)
        strong.setWeight(QFont.Weight.DemiBold)
        headline = "★ " * piece.shortlisted + piece.short_headline
        where = " · ".join(filter(None, [day_text(piece.day), piece.place]))
        box, tags = option.rect.adjusted(10, 8, -8, -8), _tags(piece)
        # The headline and what sets it apart share three lines, and the headline comes first.
        heading = _in_two(headline, strong, box.width())
        room = box.width() - _TAG_ROOM * len(tags)
        about = [_about(row, piece)]
        about = about if len(heading) > 1 else _in_two(about[0], option.font, room)
        lines: Sequence[tuple[str, QFont, list[tuple[str, str]]]] = [
            *((text, strong, []) for text in heading),
            (where, option.font, [status] * (status[0] != Status.NEW)),
            *((text, option.font, [] if number else tags) for number, text in enumerate(about)),
        ]
        spare = (_LINES - len(lines)) * _LINE // 2
        for number, (text, font, pills) in enumerate(lines):
            top, right = box.top() + spare + number * _LINE, box.right()
            for pill, tone in pills:
                right -= paint_pill(painter, right, top, pill, tone, from_right=True) + 4
            line = QRect(box.left(), top, right - box.left() + 1, _LINE)
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.setFont(font)
            painter.setPen(QColor(colors().text if font is strong else colors().muted))
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)
        painter.setPen(QColor(colors().hover))
        painter.drawLine(box.left(), option.rect.bottom(), box.right(), option.rect.bottom())


def _about(row: ListRow, piece: ListedPiece) -> str:
    writers, assignees = join(piece.writers), join(piece.assignees)
    hands = f"By {writers}" if writers else f"For {assignees}" if assignees else ""
    notes = [row.note] if row.note else piece.beyond_headline or [piece.what]
    is_signed = bool(writers) and row.note.startswith(writers)
    return " ".join(" · ".join([hands, *notes] if hands and not is_signed else notes).split())


def _in_two(text: str, font: QFont, width: int) -> list[str]:
    """The words that fit on one line, and any others."""
    words, metrics = text.split(), QFontMetrics(font)
    fit = 1
    while fit < len(words) and metrics.horizontalAdvance(" ".join(words[: fit + 1])) < width:
        fit += 1
    parts = (words[:fit], words[fit:])
    return [" ".join(part).strip("· ") for part in parts if part] or [""]
