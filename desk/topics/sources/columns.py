"""From rows to documents: which column is which, and Reddit's own rules."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from desk.errors import DeskError
from desk.formats.tables import column_key
from desk.topics.corpus import Document
from desk.topics.sources.dates import day_comes_first, is_ambiguous, read_date
from desk.topics.sources.rows import Rows
from desk.topics.sources.source import Advance, Columns, Notice, Record, Skipped

# In order of preference, without case or punctuation.
NAMES = {
    "text": "text selftext fulltext bodytext articletext body content article story paragraphs "
    "post comment message lede",
    "id": "id docid documentid articleid storyid postid url slug",
    "title": "title headline heading subject",
    "date": "date published publishedat publisheddate publishdate pubdate publicationdate "
    "datepublished postdate createdutc createdat created datetime timestamp",
    "page": "page printpage printpagenumber pagenumber",
}
KNOWN = " ".join(NAMES.values()).split()
_REDDIT_USER = re.compile(r"(?<![\w/])/?u/[\w-]+|reddit\.com/u(?:ser)?/[\w-]+", re.IGNORECASE)


def find_columns(tables: Mapping[str, Rows], picks: Columns, name: str) -> Columns:
    """The picks, checked and completed by name. `table` or `text` stays None if none is clear."""
    table = picks.table
    if len(tables) == 1 and ("" in tables or table is None):
        table = next(iter(tables))
    elif table is None:
        wanted = [column_key(picks.text)] if picks.text else NAMES["text"].split()
        likely = [t for t, rows in tables.items() if {*map(column_key, rows.header)} & {*wanted}]
        if len(likely) != 1:
            return picks
        table = likely[0]
    elif table not in tables:
        table = next((each for each in tables if each.lower() == str(table).lower()), None)
        if table is None:
            raise DeskError(f"{name} has no table “{picks.table}”. It has: {', '.join(tables)}.")
    header = tables[table].header
    by_key = {column_key(each): each for each in reversed(header)}
    found: dict[str, str | None] = {}
    for role, names in NAMES.items():
        pick = getattr(picks, role)
        if pick is None:
            found[role] = next((by_key[key] for key in names.split() if key in by_key), None)
        elif pick == "" or pick in header:
            found[role] = pick
        elif column_key(pick) in by_key:
            found[role] = by_key[column_key(pick)]
        else:
            raise DeskError(f"{name} has no column “{pick}”. It has: {_listed(tables[table])}.")
    return Columns(table, **found)


def read_table(
    tables: Mapping[str, Rows], picks: Columns, name: str, advance: Advance
) -> Iterator[Record]:
    columns = find_columns(tables, picks, name)
    if columns.table is None:
        raise DeskError(f"Pick the table of {name} that holds the text: {', '.join(tables)}.")
    rows = tables[columns.table]
    if not columns.text:
        raise DeskError(f"Pick the column of {name} that holds the text: {_listed(rows)}.")
    is_reddit = bool({"selftext", "subreddit"} & {*map(column_key, rows.header)}) and column_key(
        columns.text
    ) in ("selftext", "body")

    @cache
    def day_first() -> bool | None:
        """Costs a second pass, so it is asked only once a date reads both ways."""
        again = (row for row in rows.read(lambda share: advance(0)) if isinstance(row, tuple))
        return day_comes_first(_cell(cells, columns.date).strip() for _, cells in again)

    for row in rows.read(advance):
        if isinstance(row, Skipped):
            yield row
            continue
        number, cells = row
        where = f"{name}, {rows.unit} {number}"
        spelled = _cell(cells, columns.date).strip()
        order = day_first() if is_ambiguous(spelled) else False
        page = re.fullmatch(
            r"[A-Za-z]?-?(\d{1,6})(?:[A-Za-z]|\.0+)?", _cell(cells, columns.page).strip()
        )
        document = Document(
            _cell(cells, columns.id).strip() or str(number),
            _cell(cells, columns.text),
            _cell(cells, columns.title),
            read_date(spelled, bool(order)) if spelled else None,
            int(page[1]) if page else None,
        )
        if is_reddit:
            if document.text.strip() in ("[deleted]", "[removed]"):
                yield Skipped(where, "deleted or removed")
                continue
            document = _as_reddit_post(document)
        if not document.text.strip():
            yield Skipped(where, "no text")
            continue
        if order is None:
            yield Notice(where, "its date reads two ways, and was read month first")
        elif spelled and not document.date:
            yield Notice(where, "its date could not be read, so it has none")
        yield document


def _as_reddit_post(post: Document) -> Document:
    title, text = (_REDDIT_USER.sub("someone", html.unescape(t)) for t in (post.title, post.text))
    return (
        replace(post, title=title, text=text)
        if text.strip()
        else replace(post, title="", text=title)
    )


def _cell(cells: Mapping[str, Any], column: str | None) -> str:
    value = cells.get(column) if column else None
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return "" if b"\0" in value else value.decode("utf-8", "replace")
    if isinstance(value, list):
        return "\n\n".join(each for each in value if isinstance(each, str))
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    return ""


def _listed(rows: Rows) -> str:
    return ", ".join(each[:30] for each in rows.header[:40] if each)
