"""The inbox and the watch list: the pieces that want one person's attention."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desk.formats.text import counted
from desk.newsroom.finding import queue
from desk.newsroom.pieces.captions import OUTLOOK
from desk.newsroom.store import Store
from desk.newsroom.work import inbox, watching
from desk.newsroom.work.inbox import Arrival, InboxItem, Why
from desk.policy.approval import CLEAR
from desk.ui.ledes.queue_list import ListRow, PieceList
from desk.ui.lookup import Lookup
from desk.ui.session import Session
from desk.ui.widgets import button, column, label, row

_CHANGED = "Changed"
_TONES = {Why.CONFLICT: "bad", Why.SENT_BACK: "warn", Why.FINDINGS: "warn"}
_FEW = 12  # pieces that anyone has worked on, which are read without a wait


class AttentionList(QWidget):
    """It keeps itself up to date, so that its tab can always say how many there are."""

    counted = Signal(int)

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session, self._lookup = session, Lookup(session)
        self.list = PieceList(session, name)
        self.heading = label("", "muted", wrap=True)
        self.heading.setContentsMargins(8, 5, 0, 5)
        self.tools = row(self.heading)
        self.tools.setStretch(0, 1)
        self.setLayout(column(self.tools, self.list, spacing=2))
        for signal in (session.ledes_changed, session.person_changed):
            signal.connect(self.refresh)

    @property
    def pending(self) -> bool:
        return self._lookup.pending

    def view(self) -> QWidget:
        return self.list

    def selected_ids(self) -> list[str]:
        return self.list.selected_ids()

    def refresh(self) -> None:
        quick = not self.session.busy and queue.count_worked_on(self.session.store) <= _FEW
        self._lookup.start(self.read, self.show_rows, quick=quick)

    def read(self, store: Store) -> list[ListRow]:
        raise NotImplementedError

    def show_rows(self, rows: list[ListRow]) -> None:
        raise NotImplementedError


class InboxView(AttentionList):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Inbox")
        self._waiting: list[ListRow] = []
        self._arrived: list[ListRow] = []
        self._source = ""
        self.back = button("Whole inbox", lambda: self.show_arrivals("", []), "quiet")
        self.tools.addWidget(self.back)
        self.back.hide()

    def show_arrivals(self, source: str, arrivals: Sequence[Arrival]) -> None:
        """In place of the inbox, until the person asks for that again."""
        self._source = source
        waiting = {each.id for each in self._waiting}
        own_first = sorted(arrivals, key=lambda each: each.piece.id not in waiting)
        self._arrived = [ListRow(each.piece.id, note=str(each)) for each in own_first]
        self.list.select_none()
        self.show_rows(self._waiting)
        if self.list.pieces.rows:
            self.list.select_row(0)

    def move_on(self) -> bool:
        """To the next piece that waits. What arrived stays listed, even once it is decided."""
        if not self._arrived:
            return self.list.step(1)
        ids, waiting = [each.id for each in self._arrived], {each.id for each in self._waiting}
        here = self.selected_ids()[:1]
        start = ids.index(here[0]) if here else 0
        ahead = [each for each in ids[start:] + ids[:start] if each in waiting and each not in here]
        return bool(ahead) and self.list.select_id(ahead[0])

    def read(self, store: Store) -> list[ListRow]:
        return list(map(_row_of, inbox.inbox_of(store, self.session.person, self.session.style)))

    def show_rows(self, rows: list[ListRow]) -> None:
        self._waiting, count = rows, len(self._arrived or rows)
        pieces = counted(count, "piece")
        self.heading.setText(
            f"{pieces} arrived in {self._source}" if self._arrived else f"{pieces} for you"
        )
        self.heading.setVisible(bool(count))
        self.back.setVisible(bool(self._arrived))
        with_findings = {each.id: each for each in rows if each.tag in (Why.FINDINGS, _CHANGED)}
        shown = [with_findings.get(each.id, each) for each in self._arrived] or rows
        if self.list.pieces.rows != shown:
            self.list.show_rows(shown)
        self.counted.emit(len(rows))


class WatchView(AttentionList):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Watch list")

    def read(self, store: Store) -> list[ListRow]:
        watched = watching.watch_list(store, self.session.person, self.session.style.codebook)
        return [
            ListRow(piece.id, _CHANGED, "warn", _briefly(changes, piece.report_id))
            if changes
            else ListRow(piece.id)
            for piece, changes in watched
        ]

    def show_rows(self, rows: list[ListRow]) -> None:
        changed = sum(bool(each.tag) for each in rows)
        self.heading.setText(f"{len(rows):,} watched, {changed or 'none'} changed")
        if self.list.pieces.rows != rows:
            self.list.show_rows(rows)
        self.counted.emit(changed)


def _briefly(changes: list[str], report_id: str) -> str:
    """A row has room only for what changed."""
    return " ".join(changes).removeprefix(f"The LAPD revised report {report_id}. ")


def _row_of(item: InboxItem) -> ListRow:
    from_whom = item.event and item.why in (Why.SENT_BACK, Why.COMMENTED)
    note = f"{item.event.author}: {item.note}" if item.event and from_whom else item.note
    note = note or (OUTLOOK[item.needs] if item.why == Why.FINDINGS else "")
    only_changed = item.why == Why.FINDINGS and item.needs == CLEAR
    tag = _CHANGED if only_changed else item.why.value
    return ListRow(item.piece.id, tag, _TONES.get(item.why, "accent"), note)
