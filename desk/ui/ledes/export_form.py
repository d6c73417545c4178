"""Choosing what to export and how, with a preview of just what will leave."""

from dataclasses import replace
from datetime import date

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from desk.english.grammar import day_text
from desk.errors import Cancelled, Progress
from desk.export import gate, html, send
from desk.export.formats import FORMATS, WORDPRESS
from desk.newsroom.events import STORY
from desk.newsroom.pieces.loading import kind_of
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.store import Store
from desk.newsroom.work.card_numbers import next_card_number
from desk.ui import forms
from desk.ui.forms import Form
from desk.ui.messages import offer_folder
from desk.ui.page_preview import MOST_PREVIEWED, PagePreview
from desk.ui.session import Session
from desk.ui.widgets import button, choice, label, number_field, row


class ExportForm(Form):
    def __init__(
        self, parent: QWidget, session: Session, week: date | None, selected: list[str]
    ) -> None:
        self._session = session
        everything = approved_ids(session.store)
        scopes = {"Approved and not yet exported": approved_ids(session.store, only_new=True)}
        if week:
            scopes[f"Approved in the week of {day_text(week)}"] = session.run(
                parent, "Finding what is approved", lambda store, _: approved_ids(store, week)
            )
        scopes |= {
            "Selected in the list": sorted({*selected} & {*everything}),
            "All approved": everything,
        }
        if stories := [each for each in selected if kind_of(each) == STORY]:
            scopes = {"This story": stories}
        self._scopes = list(scopes.values())
        self.scope = choice(
            "Which ledes", [(f"{name} ({len(ids):,})", None) for name, ids in scopes.items()]
        )
        self.scope.setMinimumContentsLength(36)
        first_filled = next((n for n, ids in enumerate(self._scopes) if ids), 0)
        self.scope.setCurrentIndex(
            len(scopes) - 2 if len(selected) > 1 and not stories else first_filled
        )
        self.format = choice("Format", [(each.title, name) for name, each in FORMATS.items()])
        self.first_number = number_field("Number for the next new card", QSpinBox())
        self.first_number.setPrefix("Next card: ")
        self.first_number.setRange(next_card_number(session.store), 9_999_999)
        self.preview = PagePreview()
        self.again = QCheckBox("Include what was sent before")
        self.preview.setPlaceholderText(
            "Nothing here is approved yet. An editor approves each lede before it can leave."
        )
        self.stopped = label(tone="bad", wrap=True)
        self.more = label(role="muted")
        self.copy = button("Copy to clipboard", self._copy)
        super().__init__(
            parent,
            "Export the story" if stories else "Export approved ledes",
            "Only approved text leaves, and each lede is checked once more for privacy on its way.",
            "Save as…",
            *(
                row(self.scope, self.format, self.first_number, self.again),
                self.preview,
                self.stopped,
            ),
            self.more,
            on_accept=self._save,
        )
        self.add_button(self.copy)
        self.resize(820, 560)
        self.first_number.setKeyboardTracking(False)
        for signal in (self.scope.currentIndexChanged, self.first_number.valueChanged):
            signal.connect(lambda: self._clear())
        for signal in (self.format.currentIndexChanged, self.again.toggled):
            signal.connect(lambda: self._show_preview())
        self._clear()

    def _ids(self) -> list[str]:
        return self._scopes[self.scope.currentIndex()]

    def _clear(self) -> None:
        ids, first = self._ids(), self.first_number.value()
        self._cleared = self._session.run(
            self,
            "Preparing the preview",
            lambda store, progress: gate.clear(store, ids, first, progress),
        )
        self._show_preview()

    def _show_preview(self) -> None:
        form, cleared, again = self.format.currentData(), self._cleared, self.again.isChecked()

        def prepared(store: Store, _: Progress) -> tuple[int, str]:
            whole = send.parcel_of(store, cleared)
            leaving = send.as_it_leaves(store, whole, form, again=again).publication
            shown = replace(leaving, items=leaving.items[:MOST_PREVIEWED])
            return len(leaving.items), html.preview(shown, form) if shown.items else ""

        count, page = self._session.run(self, "Preparing the preview", prepared)
        self.preview.show_page(page)
        notes = [f"{n} stays behind. {why}" for n, why in list(cleared.stopped.items())[:5]]
        if cleared.pieces and not count:
            notes.append(send.why_empty(form))
        self.stopped.setText("\n".join(notes))
        self.stopped.setVisible(bool(notes))
        self.more.setText(f"The preview shows {MOST_PREVIEWED} of {count:,}.")
        self.more.setVisible(count > MOST_PREVIEWED)
        self.first_number.setVisible(FORMATS[form].numbered)
        self.again.setVisible(form == WORDPRESS)
        self.confirm.setEnabled(bool(count))
        self.copy.setEnabled(bool(cleared.pieces))

    def _save(self) -> None:
        session, form, ids, first = (
            self._session,
            self.format.currentData(),
            self._ids(),
            self.first_number.value(),
        )
        path = forms.pick_target(self, "Export", f"ledes-{date.today()}{FORMATS[form].suffix}")
        if path is None:
            raise Cancelled
        again = self.again.isChecked()
        session.run(
            self,
            "Exporting",
            lambda store, progress: send.export_file(
                store, session.person, ids, form, path, first, progress, again=again
            ),
        )
        session.ledes_changed.emit()
        session.offered.emit(f"Exported to {path.name}.", offer_folder(path))

    def _copy(self) -> None:
        session, ids = self._session, self._ids()
        text, _ = session.run(
            self,
            "Copying",
            lambda store, _: send.export_to_clipboard(store, session.person, ids, with_cards=True),
        )
        QGuiApplication.clipboard().setText(text)
        session.ledes_changed.emit()
        session.announced.emit("Copied to the clipboard.")
        self.reject()
