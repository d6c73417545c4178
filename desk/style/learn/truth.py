"""Truth outranks overlap: what a suggestion may never do, and what leaves it unticked."""

from collections.abc import Iterable

from desk.claims import check_wording
from desk.claims.differences import says
from desk.drafting.acts import PLACEHOLDER
from desk.drafting.style import Style
from desk.english.claim import DONE, Claim, ParsedText
from desk.english.lexicon import shipped_lexicon
from desk.english.read import MAX_LENGTH, read
from desk.formats.text import join
from desk.policy.approval import STYLE, UNCHECKED
from desk.records.dossier import Dossier
from desk.style.learn.rules import learning_rules
from desk.style.overlap import tokens


def unread_doubt(words: Iterable[str]) -> str:
    listed = join([f"“{each}”" for each in dict.fromkeys(words)])
    return listed and (
        f"The check does not understand {listed}, which may be a fact about only some reports."
    )


def general_doubt(words: str) -> str:
    """For words that claim nothing of one case, and yet may not be true of every case."""
    allowed = learning_rules().true_of_every_report.split()
    return _only_some(word for word in tokens(PLACEHOLDER.sub(" ", words)) if word not in allowed)


def _only_some(words: Iterable[str]) -> str:
    listed = join([f"“{word}”" for word in dict.fromkeys(words)])
    return listed and f"{listed} may be true of only some reports."


def describing_doubt(parsed: ParsedText, known: str) -> str:
    """For the words of a noun phrase that are in no claim, and not among the `known` ones."""
    harmless = {*learning_rules().small_words, *tokens(known)}
    harmless |= {word for claim in parsed.claims for word in tokens(claim.words)}
    return _only_some(word for word in tokens(parsed.text) if word not in harmless)


def news_doubt(before: str, after: str) -> str:
    """Empty unless `after` leaves out news that `before` gives."""
    lexicon = shipped_lexicon()
    old, new = (read(text[:MAX_LENGTH]).claims for text in (before, after))
    is_a_killing = any(_is(claim, "harm.death") for claim in old)
    lost = [
        f"“{claim.words}”"
        for claim in old
        if (_is(claim, *learning_rules().news) or (is_a_killing and claim.kind == "tie"))
        and not any(says(each, claim, lexicon) for each in new)
    ]
    return f"It drops news: {join(list(dict.fromkeys(lost)))}." if lost else ""


def check_doubt(before: str, after: str, dossier: Dossier, style: Style) -> str | None:
    """What the fact check makes of a changed draft. None if it must not be offered at all."""
    known = {each.message for each in check_wording(before, dossier, style)}
    fresh = [each for each in check_wording(after, dossier, style) if each.message not in known]
    # A word that looks misspelled is also unchecked, and is left to the editor.
    against = [each for each in fresh if each.level != UNCHECKED and each.kind != "spelling"]
    if any(each.level != STYLE or each.fix for each in against):
        return None
    return unread_doubt(after[each.start : each.end] for each in fresh if each.level == UNCHECKED)


def _is(claim: Claim, *concepts: str) -> bool:
    return claim.mode == DONE and shipped_lexicon().is_a(claim.concept, *concepts)
