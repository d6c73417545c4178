"""Choosing what to export and how, with a preview of just what will leave."""

from datetime import date

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSpinBox, QWidget

from desk.english.grammar import day_text
from desk.errors import Cancelled
from desk.export import gate, send
from desk.newsroom.card_numbers import next_card_number
from desk.newsroom.statuses import approved_ids
from desk.ui import forms
from desk.ui.forms import Form, text_field
from desk.ui.session import Session
from desk.ui.widgets import button, choice, label, row

_PREVIEWED = 200


class ExportForm(Form):
    def __init__(
        self, parent: QWidget, session: Session, week: date | None, selected: list[str]
    ) -> None:
        self._session = session
        everything = approved_ids(session.store)
        scopes = {"Approved and not yet exported": approved_ids(session.store, only_new=True)}
        if week:
            scopes[f"Approved in the week of {day_text(week)}"] = approved_ids(session.store, week)
        scopes |= {
            "Selected in the queue": sorted({*selected} & {*everything}),
            "All approved": everything,
        }
        self._scopes = list(scopes.values())
        self.scope = choice(
            "Which ledes", [(f"{name} ({len(ids):,})", None) for name, ids in scopes.items()]
        )
        self.scope.setMinimumContentsLength(36)
        first_filled = next((n for n, ids in enumerate(self._scopes) if ids), 0)
        self.scope.setCurrentIndex(len(scopes) - 2 if len(selected) > 1 else first_filled)
        self.format = choice("Format", [(each.title, name) for name, each in send.FORMATS.items()])
        self.first_number = QSpinBox()
        self.first_number.setAccessibleName("Number for the next new card")
        self.first_number.setPrefix("Next card: ")
        self.first_number.setRange(next_card_number(session.store), 9_999_999)
        self.preview = text_field("Preview", read_only=True)
        self.preview.setPlaceholderText(
            "Nothing here is approved yet. An editor approves each lede before it can leave."
        )
        self.stopped = label(tone="bad", wrap=True)
        self.copy = button("Copy to clipboard", self._copy)
        super().__init__(
            parent,
            "Export approved ledes",
            "Only approved text leaves, and each lede is checked once more for privacy on its way.",
            "Save as…",
            *(row(self.scope, self.format, self.first_number), self.preview, self.stopped),
            on_accept=self._save,
        )
        self.buttons.insertWidget(2, self.copy)
        self.resize(820, 560)
        self.first_number.setKeyboardTracking(False)
        for signal in (self.scope.currentIndexChanged, self.first_number.valueChanged):
            signal.connect(lambda: self._clear())
        self.format.currentIndexChanged.connect(lambda: self._show_preview())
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
        form, cleared = self.format.currentData(), self._cleared
        shown = cleared._replace(pieces=cleared.pieces[:_PREVIEWED])
        more = (
            f"\n… and {len(cleared.pieces) - _PREVIEWED:,} more."
            if len(cleared.pieces) > _PREVIEWED
            else ""
        )
        self.preview.setPlainText(send.preview(shown, form) + more if cleared.pieces else "")
        self.stopped.setText(
            "\n".join(f"{n} stays behind. {why}" for n, why in list(cleared.stopped.items())[:5])
        )
        self.stopped.setVisible(bool(cleared.stopped))
        self.first_number.setVisible(send.FORMATS[form].numbered)
        for each in (self.confirm, self.copy):
            each.setEnabled(bool(cleared.pieces))

    def _save(self) -> None:
        session, form, ids, first = (
            self._session,
            self.format.currentData(),
            self._ids(),
            self.first_number.value(),
        )
        path = forms.pick_target(self, "Export", f"ledes-{date.today()}{send.FORMATS[form].suffix}")
        if path is None:
            raise Cancelled
        session.run(
            self,
            "Exporting",
            lambda store, progress: send.export_file(
                store, session.person, ids, form, path, first, progress
            ),
        )
        session.ledes_changed.emit()
        session.announced.emit(f"Exported to {path}")

    def _copy(self) -> None:
        session, ids = self._session, self._ids()
        text, _ = session.run(
            self,
            "Copying",
            lambda store, _: send.export_to_clipboard(store, session.person, ids, with_cards=True),
        )
        QGuiApplication.clipboard().setText(text)
        session.ledes_changed.emit()
        session.announced.emit("Copied to the clipboard")
        self.reject()
