"""From rows to documents: which column is which, and the rules of Reddit, WordPress and Orange."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from desk.errors import DeskError
from desk.formats.dates import day_comes_first, needs_order, read_date, reads_two_ways
from desk.formats.tables import Batch, Table, column_key
from desk.topics.corpus import Document
from desk.topics.sources.html_text import without_markup
from desk.topics.sources.pages import article_of
from desk.topics.sources.source import Advance, Columns, Notice, Skipped, SourceItem, unless_garbled
from desk.topics.sources.users import names_who_posted, without_mentions

# In order of preference, without case or punctuation.
NAMES = {
    "text": "text selftext fulltext bodytext articletext body content contentrendered postcontent "
    "contenttext contenthtml fieldsbodytext maintext article story paragraphs post comment message "
    "html lede",
    "id": "id docid documentid articleid storyid postid url slug",
    "title": "title titlerendered posttitle webtitle headline heading subject",
    "date": "date published publishedat publisheddate publishdate pubdate publicationdate "
    "datepublished webpublicationdate postdate createdutc createdat created datetime timestamp",
    "page": "page printpage printpagenumber pagenumber",
    "outlet": "outlet publication publicationtitle pubtitle newspaper sourcename medianame source "
    "publisher sitename site domain",
    "section": "section sectionname category subreddit forum newsdesk desk",
    "url": "url link weburl permalink",
}
KNOWN = " ".join(NAMES.values()).split()
_WHOLE_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_ORANGE_PREFIX = re.compile(r"^[mciCDTS]{1,2}#")
_ORANGE_ROLE = re.compile(r"((meta|class|ignore|[mci]|\w+=\S*) *)*")
_LONGEST_EXTRA = 300
_MISFIT = "its cells do not match the header (look for a stray quote or separator)"


def find_columns(tables: Mapping[str, Table], picks: Columns, name: str) -> Columns:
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
    by_key = {column_key(_ORANGE_PREFIX.sub("", each)): each for each in reversed(header)}

    def checked(pick: str, may_name_people: bool = False) -> str:
        found = pick if pick in ("", *header) else by_key.get(column_key(pick))
        if found is None:
            raise DeskError(f"{name} has no column “{pick}”. It has: {_listed(header)}.")
        if names_who_posted(found) and not may_name_people:
            raise DeskError(
                f"The column “{found}” may hold a forum's user names, which are never imported. "
                "If it holds reporters' names, rename it to byline."
            )
        return found

    found: dict[str, str | None] = {}
    for role, names in NAMES.items():
        if (pick := getattr(picks, role)) is None:
            found[role] = next((by_key[key] for key in names.split() if key in by_key), None)
        else:
            found[role] = checked(pick, may_name_people=role == "text")
    return replace(picks, table=table, keep=tuple(map(checked, picks.keep)), **found)  # type: ignore[arg-type]


def read_table(
    tables: Mapping[str, Table], picks: Columns, name: str, advance: Advance
) -> Iterator[SourceItem]:
    columns = find_columns(tables, picks, name)
    if columns.table is None:
        raise DeskError(f"Pick the table of {name} that holds the text: {', '.join(tables)}.")
    table = tables[columns.table]
    if not columns.text:
        raise DeskError(f"Pick the column of {name} that holds the text: {_listed(table.header)}.")

    @cache
    def day_first() -> bool | None:
        """Costs a second pass, so it is asked only once a date may have its day first."""
        again = _rows(table, columns, lambda share: advance(0))
        cells = (row for _, row in again if isinstance(row, dict))
        return day_comes_first(row[columns.date or ""].strip() for row in cells)

    is_reddit = table.column("selftext", "subreddit") is not None
    read = (
        _reddit_post if is_reddit and column_key(columns.text) in ("selftext", "body") else _article
    )
    for number, cells in _rows(table, columns, advance):
        where = f"{name}, {table.unit} {number}"
        if isinstance(cells, str):
            yield Skipped(where, cells)
            continue
        spelled = cells.get(columns.date or "", "").strip()
        order = day_first() if needs_order(spelled) else False
        document = _document(cells, columns, number, bool(order))
        record = unless_garbled(document, table.encoding, where)
        if isinstance(record, Document):
            record = read(record, cells, where)
        if isinstance(record, Document) and order is None and reads_two_ways(spelled):
            yield Notice(where, "its date reads two ways, and was read month first")
        elif isinstance(record, Document) and spelled and not record.date:
            yield Notice(where, "its date could not be read, so it has none")
        yield record


def _rows(
    table: Table, columns: Columns, advance: Advance
) -> Iterator[tuple[int, dict[str, str] | str]]:
    """Each row's number, with its cells by name or the reason why it cannot be read."""
    picked = [getattr(columns, role) for role in NAMES] + [*columns.keep, "status"]
    places = {name: table.header.index(name) for name in picked if name and name in table.header}
    last_header_line = None
    for batch in table.batches():
        advance(batch.share_read)
        if last_header_line is None:
            last_header_line = _last_header_line(table, batch, places[columns.text or ""])
        for number, row in zip(batch.lines, batch.rows, strict=True):
            cells = {name: row[at] for name, at in places.items()}
            if number > last_header_line and row != table.header and (any(row) or not table.sheet):
                yield number, cells
        for number, reason in batch.broken:
            if number > last_header_line:
                misfit = number in batch.broken_cells
                yield number, _MISFIT if misfit else reason


def _last_header_line(table: Table, first: Batch, text_at: int) -> int:
    """Orange has two more rows of header: each column's type, and then its role."""
    if not first.rows or first.rows[0][text_at] not in ("string", "s"):
        return table.header_line
    roles = first.rows[1][text_at] if len(first.rows) > 1 else None
    return (
        first.lines[1]
        if roles is not None and _ORANGE_ROLE.fullmatch(roles)
        else first.lines[0] + 1
    )


def _document(cells: Mapping[str, str], columns: Columns, number: int, day_first: bool) -> Document:
    def cell(column: str | None) -> str:
        return cells[column].strip() if column else ""

    page = re.fullmatch(r"[A-Za-z]?-?(\d{1,6})(?:[A-Za-z]|\.0+)?", cell(columns.page))
    return Document(
        cell(columns.id) or str(number),
        cell(columns.text),
        cell(columns.title),
        read_date(spelled, day_first) if (spelled := cell(columns.date)) else None,
        int(page[1]) if page else None,
        cell(columns.outlet),
        cell(columns.section),
        cell(columns.url),
        {name: cell(name)[:_LONGEST_EXTRA] for name in columns.keep if cell(name)},
    )


def _article(row: Document, cells: Mapping[str, str], where: str) -> SourceItem:
    if "content.rendered" in cells and cells.get("status", "publish") != "publish":  # WordPress
        return Skipped(where, "not published")
    if not _WHOLE_PAGE.match(row.text):
        row = replace(row, text=without_markup(row.text), title=without_markup(row.title))
    elif isinstance(page := article_of(row.text, where), Skipped):
        return page
    else:
        row = replace(
            row, text=page.text, title=row.title or page.title, date=row.date or page.date
        )
    return row if row.text.strip() else Skipped(where, "no text")


def _reddit_post(row: Document, cells: Mapping[str, str], where: str) -> SourceItem:
    if row.text in ("[deleted]", "[removed]"):
        return Skipped(where, "deleted or removed")
    title, text = (without_mentions(html.unescape(each)) for each in (row.title, row.text))
    if not text.strip():
        title, text = "", title
    # A post's "domain" and "url" are what it links to.
    post = replace(row, title=title, text=text, outlet="", url="")
    return post if text.strip() else Skipped(where, "no text")


def _listed(header: list[str]) -> str:
    return ", ".join(each[:30] for each in header[:40] if each)
