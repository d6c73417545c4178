"""Teaching the check a word, by a word that it already knows."""

from desk.english.lexicon import shipped_lexicon, why_not_teachable
from desk.english.units import keys_of
from desk.errors import DeskError

NO_FACT = "word.plain"


def meaning_to_teach(word: str, same_as: str | None) -> str:
    """The concepts to keep for a word. Without `same_as`, the word states no fact."""
    meaning = NO_FACT
    if same_as is not None:
        sense = shipped_lexicon().senses.get(keys_of(same_as))
        if sense is None:
            raise DeskError(f"The check does not know “{same_as}” either. Try a plainer word.")
        meaning = " ".join(sorted(sense.concepts))
    if reason := why_not_teachable(word, meaning):
        raise DeskError(reason)
    return meaning
