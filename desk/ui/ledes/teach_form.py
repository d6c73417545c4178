"""The form in which an editor teaches the fact check a word."""

from PySide6.QtWidgets import QRadioButton, QWidget

from desk.claims.teaching import meaning_to_teach
from desk.newsroom.work.styles import change_style
from desk.style.parts import TaughtWord
from desk.ui.forms import Form, line_field
from desk.ui.session import Session

_ADVICE = (
    "The check will read it this way in every lede, on every laptop that gets your wording. "
    "A taught word never clears the lede of a protected report."
)


class TeachForm(Form):
    def __init__(self, parent: QWidget, session: Session, word: str) -> None:
        self._session = session
        self.word = line_field("Word to teach", word)
        self.is_synonym = QRadioButton("It means the same as")
        self.same_as = line_field("Word that it means", hint="A plain word, such as punched or gym")
        self.is_filler = QRadioButton("It states no fact, like “however”")
        self.is_synonym.setChecked(True)
        self.is_synonym.toggled.connect(self.same_as.setEnabled)
        fields = (self.word, self.is_synonym, self.same_as, self.is_filler)
        super().__init__(
            parent, "Teach the check a word", _ADVICE, "Teach", *fields, on_accept=self._teach
        )
        self.same_as.setFocus()

    def _teach(self) -> None:
        word, session = self.word.text().strip(), self._session
        same_as = self.same_as.text().strip() if self.is_synonym.isChecked() else None
        edits = {TaughtWord(word): meaning_to_teach(word, same_as)}
        session.act(change_style, session.style.base, edits, f"Taught the check “{word}”")
        session.reload_style()
