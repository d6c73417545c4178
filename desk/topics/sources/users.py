"""A forum's user names are never imported: not as a column, a mention or part of an address."""

import re
from dataclasses import replace

from desk.formats.tables import column_key
from desk.topics.corpus import Document

# Any table may be a forum's, so this holds for every table.
_WHO_POSTED = re.compile(
    r"author(?!it)|user|screenname|displayname|nick|handle|email|redditor|creator|owner|account"
    r"|^(by|from|poster|postedby|member|commenter|sender|login|op|ip)(name|id)?$"
)
_MENTION = re.compile(r"(?<![\w/])/?u/[\w-]+|reddit\.com/u(?:ser)?/[\w-]+", re.IGNORECASE)
_PROFILE = re.compile(
    r"(^|/)(u_|u/|users?/|profile/|members?/|@)|\b(twitter|x|facebook|instagram|tumblr)\.com/",
    re.IGNORECASE,
)


def names_who_posted(column: str) -> bool:
    return bool(_WHO_POSTED.search(column_key(column)))


def without_mentions(text: str) -> str:
    return _MENTION.sub("someone", text)


def without_users(document: Document) -> Document:
    """For a document from any source, since a feed or a saved page may be a forum's too."""
    if "reddit.com/" in document.url:
        title, text = without_mentions(document.title), without_mentions(document.text)
        document = replace(document, title=title, text=text)
    return replace(
        document,
        outlet=_unless_a_profile(document.outlet),
        section=_unless_a_profile(document.section),
        url=_unless_a_profile(document.url),
        extras={name: cell for name, cell in document.extras.items() if _unless_a_profile(cell)},
    )


def _unless_a_profile(cell: str) -> str:
    return "" if _PROFILE.search(cell) else cell
