"""The safeguards for distressing text. They belong to a corpus, whichever model reads it.

Text is shown or written only where `may_show` allows it. In the window, a click still reveals it.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from desk.errors import DeskError
from desk.resources import shipped_toml
from desk.topics.corpus import Assessment, Corpus, Document

HELP_LINE = (
    "If you or someone you know needs support, call or text 988, the Suicide & Crisis Lifeline "
    "(U.S.)."
)
NOTICE = (
    f"This material may discuss suicide and self-harm. {HELP_LINE} "
    "Topics describe words, not people."
)
WITHHELD = "[Withheld: this text may be distressing.]"
_WITHDRAWN = (
    "This corpus holds a lede that is no longer approved in this newsroom, perhaps to protect a "
    "victim, so its text is withheld. Delete it, and add the desk’s own ledes again."
)
_UNCHECKED = {
    Assessment.NOT_YET: "This corpus has not been checked for distressing text yet.",
    Assessment.UNREADABLE: "This corpus is not in English, so it could not be checked for "
    "distressing text.",
}
# Crime news speaks of suicide about once in 13,000 words; a mental-health forum, once in 600.
_SUBJECT_OF_A_CORPUS = 1 / 4000
_SUBJECT_OF_A_DOCUMENT = 1 / 200
# News quotes such a phrase in about one article of 200, and is seldom told in the first person.
_PERSONAL_SHARE = 0.02
_OWN_ACCOUNT_SHARE = 0.002
_CONVERSATION = 0.04  # of the words are "I", "you" and the like
_FEWEST_DOCUMENTS = 3
_ENGLISH = 0.08  # of the words; English prose has about three times that
_OPENING = 60  # words of a document that are read to tell its language and manner


def _listed() -> dict[str, list[str]]:
    return shipped_toml("topics/distress.toml")


@cache
def _patterns(name: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.MULTILINE) for pattern in _listed()[name]]


def _plain(document: Document) -> str:
    return f"{document.title}\n{document.text}".lower().replace("'", "").replace("’", "")


def _is_personal(text: str) -> bool:
    return any(pattern.search(text) for pattern in _patterns("personal"))


def _mentions(text: str) -> int:
    return sum(len(pattern.findall(text)) for pattern in _patterns("subject"))


def is_distressing(document: Document) -> bool:
    """Whether this one document needs care, even in a corpus that does not."""
    text = _plain(document)
    return _is_personal(text) or _mentions(text) > _SUBJECT_OF_A_DOCUMENT * text.count(" ")


@dataclass
class DistressSigns:
    """What the documents read so far say about their corpus."""

    documents: int = 0
    words: int = 0
    mentions: int = 0
    mentioning: int = 0  # documents, as are the next two
    personal: int = 0
    own_accounts: int = 0
    opening_words: Counter[str] = field(default_factory=Counter)

    def add(self, document: Document) -> None:
        text = _plain(document)
        words, mentions = text.count(" ") + 1, _mentions(text)
        self.documents += 1
        self.words += words
        self.mentions += mentions
        self.mentioning += mentions > 0
        if _is_personal(text):
            self.personal += 1
            self.own_accounts += _share_of("pronouns", Counter(text.split())) >= _CONVERSATION
        self.opening_words.update(text.split(maxsplit=_OPENING)[:_OPENING])

    def assessment(self) -> Assessment:
        # Among people who write of themselves, one such text hints at others in words we lack.
        conversation = _share_of("pronouns", self.opening_words) >= _CONVERSATION
        few = 1 if conversation else min(_FEWEST_DOCUMENTS, max(self.documents, 1) / 3)
        if (
            (self.mentioning >= few and self.mentions >= _SUBJECT_OF_A_CORPUS * self.words)
            or self.personal >= max(few, _PERSONAL_SHARE * self.documents)
            or self.own_accounts >= max(few, _OWN_ACCOUNT_SHARE * self.documents)
        ):
            return Assessment.DISTRESSING
        english = _share_of("english", self.opening_words) >= _ENGLISH
        return Assessment.ORDINARY if english else Assessment.UNREADABLE


def _share_of(name: str, words: Counter[str]) -> float:
    return sum(words[word] for word in _listed()[name]) / max(words.total(), 1)


def assess(documents: Iterable[Document]) -> Assessment:
    signs = DistressSigns()
    for document in documents:
        signs.add(document)
    return signs.assessment()


def notice_for(corpus: Corpus) -> str:
    """What to say before anything from this corpus is shown; nothing for an ordinary one."""
    if not corpus.needs_care:
        return ""
    if corpus.assessment is Assessment.WITHDRAWN:
        return _WITHDRAWN
    unchecked = "" if corpus.marked else _UNCHECKED.get(corpus.assessment, "")
    return f"{unchecked} {NOTICE}".strip()


def may_show(corpus: Corpus, document: Document) -> bool:
    """Whether the document's words, its title among them, may appear unasked or in a file."""
    return not (corpus.needs_care or is_distressing(document))


def title_of(corpus: Corpus, document: Document, number: int) -> str:
    """What to call a document in a list."""
    if not may_show(corpus, document):
        return f"Document {number + 1:,}"
    return document.title or " ".join(document.text[:80].split())


def check_exportable(corpus: Corpus) -> None:
    """Call before writing any file that has a row for each document or paragraph."""
    if corpus.assessment is Assessment.WITHDRAWN:
        raise DeskError(_WITHDRAWN)
    if corpus.needs_care:
        raise DeskError(
            f"“{corpus.name}” may hold distressing text, so its documents are not exported or "
            "scored one by one. Its words, topics and report can still be exported."
        )


def check_can_vouch(corpus: Corpus) -> None:
    """Call before taking a person's word that a corpus needs no safeguards."""
    if corpus.assessment is Assessment.WITHDRAWN:
        raise DeskError(_WITHDRAWN)
    if corpus.assessment is Assessment.DISTRESSING:
        raise DeskError(f"Distressing text was found in “{corpus.name}”. Its safeguards stay on.")
