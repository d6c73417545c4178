"""The Editions tab: an edition's pieces and words on the left, and the page on the right."""

from functools import partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedLayout, QTabWidget, QWidget

from desk.errors import DeskError
from desk.export.edition import copy_edition
from desk.newsroom.pieces.editions import EDITION, Beat, beat_of
from desk.newsroom.work import arranging
from desk.ui.editions.arrangement import Arrangement
from desk.ui.editions.contents import Contents, contents_of
from desk.ui.editions.forms import NewEditionForm, WriteForm, edition_name
from desk.ui.editions.words import EditionWordsPage
from desk.ui.lookup import Lookup, stop_if_unwanted
from desk.ui.messages import confirm, offer_folder, tell
from desk.ui.page_preview import MOST_PREVIEWED, PagePreview
from desk.ui.session import Session
from desk.ui.widgets import (
    action,
    action_button,
    button,
    choice,
    column,
    empty_state,
    label,
    panel,
    row,
    set_options,
)

_WORDS = "Title and introduction"


class EditionsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.lookup = session, Lookup(session)
        self.beat: Beat | None = None
        self.chooser = choice("Edition")
        self.chooser.setMinimumContentsLength(34)
        self.arrangement, self.words = Arrangement(session), EditionWordsPage(session)
        self.preview, self.caption = PagePreview(), label(role="muted")
        self.sides = QTabWidget()
        self.sides.addTab(self.arrangement, "Pieces")
        self.sides.addTab(self.words, _WORDS)
        self.sides.tabBar().setAccessibleName("Pieces, or title and introduction")
        self.sides.tabBar().setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # Tab then enters the page
        self.new = action(self, "New edition…", self._new, "Ctrl+N")
        self.copy = action(self, "Copy for an email", self._copy, "Ctrl+Shift+M")
        self.export = action(self, "Export the edition…", self._export, "Ctrl+Shift+E")
        self.addActions([self.new, self.copy, self.export])
        self._lay_out()
        self.chooser.currentIndexChanged.connect(lambda: self._choose())
        self.arrangement.others.toggled.connect(lambda: self._read())
        self.arrangement.went_to.connect(self.preview.go_to)
        self.words.saved.connect(self._read)
        for signal in (session.ledes_changed, session.reports_changed, session.person_changed):
            signal.connect(self.refresh)

    def _lay_out(self) -> None:
        for side in (self.arrangement, self.words):
            side.setContentsMargins(0, 10, 0, 0)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        splitter.addWidget(self.sides)
        splitter.addWidget(self.preview)
        splitter.setHandleWidth(12)
        splitter.setSizes([540, 700])
        splitter.setStretchFactor(1, 1)
        bar = row(
            *(self.chooser, action_button(self.new), button("Discard…", self._discard, "quiet")),
            *(None, self.caption, action_button(self.copy), action_button(self.export, "primary")),
        )
        working = column(bar, splitter, margin=12)
        working.setStretchFactor(splitter, 1)
        self._views = QStackedLayout(self)
        self._views.addWidget(
            empty_state(
                "No edition yet",
                "An edition gathers a week’s approved ledes and stories, for the city or a "
                "neighborhood, into a web page, an email, a document or a sheet of cards.",
                action_button(self.new, "primary"),
            )
        )
        self._views.addWidget(panel(working, ""))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self, wanted: Beat | None = None) -> None:
        if not self.isVisible():
            return
        beats = arranging.editions_in(self._session.store)
        set_options(self.chooser, [(edition_name(beat), beat.id_of(EDITION)) for beat in beats])
        if wanted:
            self.chooser.blockSignals(True)
            self.chooser.setCurrentIndex(beats.index(wanted))
            self.chooser.blockSignals(False)
        self._views.setCurrentIndex(bool(beats))
        self._choose()

    def _choose(self) -> None:
        chosen = self.chooser.currentData()
        beat = beat_of(chosen) if chosen else None
        if beat != self.beat:
            self._session.save_typing()
            self.arrangement.setEnabled(False)  # it still lists the last edition's pieces
            self.preview.verticalScrollBar().setValue(0)
        self.beat = beat
        self.words.show_edition(beat)
        for each in (self.copy, self.export):
            each.setEnabled(bool(beat))
        self._read()

    def _read(self) -> None:
        if beat := self.beat:
            others = self.arrangement.others.isChecked()
            work = partial(contents_of, beat=beat, progress=stop_if_unwanted, with_others=others)
            self.lookup.start(work, partial(self._show, beat))
        else:
            self.lookup.cancel()

    def _show(self, beat: Beat, contents: Contents) -> None:
        self.arrangement.setEnabled(True)
        self.arrangement.show_contents(beat, contents)
        self.words.show_check(contents.doubts, contents.awaits_approval)
        self.sides.setTabText(1, _WORDS + " (to approve)" * contents.awaits_approval)
        self.sides.setTabText(0, f"Pieces ({contents.leaving:,})")
        self.preview.show_page(contents.page)
        is_cut = contents.leaving > MOST_PREVIEWED
        self.caption.setText(f"The preview shows the first {MOST_PREVIEWED}." * is_cut)

    def _new(self) -> None:
        approved = self._session.run(
            self, "Finding what is approved", lambda store, _: arranging.approved_pieces(store)
        )
        if not approved:
            raise DeskError("Nothing is approved yet. An editor has to approve a lede or a story.")
        form = NewEditionForm(self, self._session, approved)
        if form.ask():
            self.refresh(form.beats[0])
            if len(form.beats) > 1:
                self._session.announced.emit(f"Made {len(form.beats)} editions.")

    def _discard(self) -> None:
        assert self.beat
        question = (
            f"Take “{edition_name(self.beat)}” off the list? Its pieces stay approved, and "
            "making it again brings back its words."
        )
        if confirm(self, question, "Discard"):
            self._session.act(arranging.discard, self.beat)

    def _export(self) -> None:
        assert self.beat
        if not self.words.approve_or_submit():
            return
        form = WriteForm(self, self._session, self.beat)
        if form.ask():
            files, notices = form.written.files, form.written.notices
            self._session.ledes_changed.emit()
            news = f"Exported to the folder “{files[0].parent.name}.”"
            self._session.offered.emit(news, offer_folder(files[0]))
            if notices:
                tell(self, "\n\n".join(["The edition was exported.", *notices[:5]]))

    def _copy(self) -> None:
        session, beat = self._session, self.beat
        assert beat
        if not self.words.approve_or_submit():
            return
        html, text = session.run(
            self, "Copying", lambda store, _: copy_edition(store, session.person, beat)
        )
        copied = QMimeData()
        copied.setHtml(html)
        copied.setText(text)
        QGuiApplication.clipboard().setMimeData(copied)
        session.ledes_changed.emit()
        session.announced.emit("Copied. Paste it into an email.")
