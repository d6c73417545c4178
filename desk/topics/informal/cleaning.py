"""A text's words: lowercase, no punctuation, links as "link", and no user names."""

import html
import re
import unicodedata

_DELETED = re.compile(r"^[ \t]*\[(?:deleted|removed)\][ \t]*$", re.MULTILINE | re.IGNORECASE)
_LINK = re.compile(r"\b(?:https?://|www\.)[^\s<>\"\])]+", re.IGNORECASE)
# An email address, a Reddit name or a handle. The lookbehinds keep the search linear.
_USER = re.compile(
    r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?<!\w)u(?:ser)?/[\w\\-]{3,}|(?<!\w)@\w{2,}",
    re.IGNORECASE,
)
# Dropped, not spaced, so that "can't" is one word: apostrophes, soft hyphens and joiners.
_INSIDE_A_WORD = "'‘’ʼ`\u00ad\u200c\u200d\ufe0f"
_UNSPACED_SCRIPTS = ("CJK UNIFIED", "HIRAGANA", "KATAKANA")


class _Letters(dict[int, str]):
    """A table for `str.translate` that works each character out when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _INSIDE_A_WORD:
            kept = ""
        elif unicodedata.category(character)[0] not in "LMN":
            kept = " "
        elif unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
            kept = f" {character} "  # phrase detection puts the words back together
        else:
            kept = character
        self[code] = kept
        return kept


_LETTERS = _Letters()


def was_deleted(body: str) -> bool:
    return _DELETED.fullmatch(body) is not None


def scrubbed(text: str) -> str:
    """The text as it may be shown: still readable, but without links and user names."""
    # Each pattern is slow beside a plain search, and few texts need any of them.
    if "&" in text and ";" in text:
        text = html.unescape(html.unescape(text))  # Reddit escapes its own entities again
    if "[" in text:
        text = _DELETED.sub("", text)
    lowered = text.lower()
    if "://" in text or "www." in lowered:
        text = _LINK.sub("link", text)
    if "@" in text or "u/" in lowered or "user/" in lowered:
        text = _USER.sub("username", text)
    return text


def split_words(text: str) -> list[str]:
    """The words of a text that is already scrubbed, or of what someone typed in a search box."""
    text = text.replace("’", "")  # leaves most English as ASCII, which translates far faster
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return text.lower().translate(_LETTERS).split()


def as_term(typed: str) -> str:
    """A word or phrase as the vocabulary spells it: "Self-harm" is `self_harm`."""
    return "_".join(split_words(typed))


def spoken(term: str) -> str:
    """A term as people write it."""
    return term.replace("_", " ")
