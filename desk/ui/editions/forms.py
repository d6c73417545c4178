"""Starting an edition, and choosing how it leaves."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from desk.english.grammar import day_text
from desk.errors import Cancelled, DeskError
from desk.export.edition import EditionFiles, files_in_the_way, own_folder, write_to_folder
from desk.export.formats import FORMATS, WORDPRESS
from desk.formats.text import counted
from desk.newsroom.pieces.editions import Beat
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.pieces.stories import Story
from desk.newsroom.work import arranging
from desk.records.report import monday_of
from desk.ui import forms, preferences
from desk.ui.forms import Form
from desk.ui.messages import confirm
from desk.ui.session import Session
from desk.ui.widgets import choice, label, row, set_options

EVERY_NEIGHBORHOOD = "*"
_FORMATS_KEY, _USUAL_FORMATS = "edition formats", ["html", "email", "docx"]


def edition_name(beat: Beat) -> str:
    return f"{beat.place}, week of {day_text(beat.week)}"


class NewEditionForm(Form):
    def __init__(self, parent: QWidget, session: Session, approved: Sequence[Piece]) -> None:
        self._session, self._approved = session, approved
        self.beats: list[Beat] = []
        weeks = sorted(Counter(monday_of(piece.day) for piece in approved).items(), reverse=True)
        self.week = choice(
            "Week", [(f"Week of {day_text(day)} ({n:,} approved)", str(day)) for day, n in weeks]
        )
        made = {beat.week for beat in arranging.editions_in(session.store)}
        self.week.setCurrentIndex(next((n for n, w in enumerate(weeks) if w[0] not in made), 0))
        self.place = choice("Place")
        super().__init__(
            parent,
            "New edition",
            "It gathers what is approved for that week and place, with the most newsworthy first. "
            "A drafted headline leaves the neighborhood to the line above, and may add the street.",
            "Make the edition",
            row(self.week, self.place),
            on_accept=self._make,
        )
        self.setMinimumWidth(660)
        self.week.currentIndexChanged.connect(lambda: self._show_places())
        self._show_places()

    def _city(self) -> Beat:
        return Beat(date.fromisoformat(self.week.currentData()))

    def _show_places(self) -> None:
        pieces = arranging.pieces_for(self._session.store, self._city(), self._approved)
        places = Counter(filter(None, map(arranging.place_of, pieces)))
        stories = [each for each in pieces if isinstance(each, Story) and not each.neighborhood]
        places.update([name for name in places for s in stories if arranging.concerns(s, name)])
        options: list[tuple[str, object]] = [(f"The whole city ({len(pieces):,})", "")]
        if places:
            every = f"One for each neighborhood ({counted(len(places), 'edition')})"
            options.append((every, EVERY_NEIGHBORHOOD))
        options += [(f"{name} ({count:,})", name) for name, count in sorted(places.items())]
        set_options(self.place, options)

    def _make(self) -> None:
        person, week, place = self._session.person, self._city().week, self.place.currentData()
        self.beats = self._session.run(
            self,
            "Gathering",
            lambda store, _: (
                arranging.gather_neighborhoods(store, person, week)
                if place == EVERY_NEIGHBORHOOD
                else arranging.gather(store, person, [Beat(week, place)])
            ),
        )


class WriteForm(Form):
    def __init__(self, parent: QWidget, session: Session, beat: Beat) -> None:
        self._session = session
        self.written = EditionFiles([], [])
        of_the_week = [
            each for each in arranging.editions_in(session.store) if each.week == beat.week
        ]
        self._scopes = [[beat], of_the_week]
        scopes = [edition_name(beat), f"All {len(of_the_week)} editions of that week"]
        self.scope = choice("Which editions", [(name, None) for name in scopes])
        usual, grid = preferences.recall(_FORMATS_KEY, _USUAL_FORMATS), QGridLayout()
        self.formats = {name: QCheckBox(form.title) for name, form in FORMATS.items()}
        for place, (name, box) in enumerate(self.formats.items()):
            box.setChecked(name in usual)
            grid.addWidget(box, *divmod(place, 3))
        self.again = QCheckBox("For WordPress, include pieces that were sent before")
        super().__init__(
            parent,
            "Export the edition",
            "Each piece is checked once more on its way. The files go in a folder of their own.",
            "Choose where…",
            self.scope if len(of_the_week) > 1 else label(scopes[0], "heading"),
            *(grid, self.again),
            on_accept=self._write,
        )
        self.setMinimumWidth(540)
        self.again.setEnabled(self.formats[WORDPRESS].isChecked())
        self.formats[WORDPRESS].toggled.connect(self.again.setEnabled)

    def _write(self) -> None:
        chosen = [name for name, box in self.formats.items() if box.isChecked()]
        if not chosen:
            raise DeskError("Tick at least one format.")
        preferences.remember(_FORMATS_KEY, chosen)
        if (folder := forms.pick_folder(self, "Where to put the edition’s folder")) is None:
            raise Cancelled
        person, again = self._session.person, self.again.isChecked()
        beats = self._scopes[self.scope.currentIndex()]
        folder = own_folder(folder, beats)
        if there := files_in_the_way(folder, beats, chosen):
            question = f"Replace {there[0].name}{' and others' * (len(there) > 1)} in that folder?"
            if not confirm(self, question, "Replace", risky=True):
                raise Cancelled
        self.written = self._session.run(
            self,
            "Exporting",
            lambda store, progress: write_to_folder(
                store, person, beats, chosen, folder, progress, again=again
            ),
        )
