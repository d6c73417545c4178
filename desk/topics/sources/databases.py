"""The articles in a download from Nexis or ProQuest, whichever kind of file it came in."""

import re
from collections.abc import Iterable
from datetime import date

from desk.formats.dates import read_date
from desk.topics.corpus import Document
from desk.topics.sources.source import Skipped, SourceItem


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\S\n]*+(?:{pattern})[^\S\n]*$", re.MULTILINE)


def _labels(names: str) -> re.Pattern[str]:
    return re.compile(rf"({names.replace(', ', '|')}):", re.MULTILINE)


_DATE = re.compile(
    r"[A-Z][a-z]{2,8}\.? \d\d?, ?\d{4}|\d\d? [A-Z][a-z]{2,8},? \d{4}|[A-Z][a-z]{2,8},? \d{4}"
)
_LABEL = re.compile(r"([A-Z][\w /&()-]{1,45}):(?:\s+(.*))?", re.DOTALL)

_WRAPPED_LINE = 100  # characters; where lines are longer, each is a paragraph

_UNI_END, _UNI_BODY = _line("End of Document"), _line("Body")
_UNI_TRAILER = _line(r"Classification|Graphic|Load-Date:.*")

_CLASSIC_START = _line(r"(?:FOCUS - )?\d+ of \d+ DOCUMENTS?")
_CLASSIC_HEAD = _labels(
    "BYLINE, SECTION, LENGTH, DATELINE, HIGHLIGHT, SOURCE, HEADLINE, SERIES, ANCHORS, GUESTS"
)
_CLASSIC_TRAILER = _labels(
    "LOAD-DATE, LANGUAGE, GRAPHIC, PUBLICATION-TYPE, DOCUMENT-TYPE, JOURNAL-CODE, URL, SUBJECT, "
    "CORRECTION-DATE, ORGANIZATION, GEOGRAPHIC, TYPE"
)

_PROQUEST_RULE = _line(r"_{20,}|Document \d+ of \d+")
_PROQUEST_TEXT = re.compile(r"^[^\S\n]*+(?:Full [Tt]ext:|FULL TEXT[^\S\n]*$)", re.MULTILINE)
_PROQUEST_MARK = _line(r"(?:Publication (?:date|title|info)|ProQuest document ID):.*")
_PROQUEST_DETAILS = _line("DETAILS")
_PROQUEST_TRAILER = _labels(
    "Subject, Business indexing term, Location, People, Company / organization, Title, Author, "
    "Identifier / keyword, Publication title, Publication year, Publication date, Pages, Section, "
    "Classification, Publisher, Credit, Source type, ProQuest document ID, Document URL, Database"
)


def may_be_a_download(markup: str) -> bool:
    """A quick look at HTML, before it is turned into text."""
    return bool(re.search(r" of \d+ DOCUMENTS?\b|>End of Document<|ProQuest document", markup))


def articles_in(text: str, name: str) -> list[SourceItem]:
    """Empty if the text is no such download."""
    text = text.replace("\xa0", " ").replace("\ufeff", "").replace("\f", "\n")
    if _UNI_END.search(text) and _UNI_BODY.search(text):
        read, parts = _nexis_uni, _UNI_END.split(text)
        parts = parts if _UNI_BODY.search(parts[-1]) else parts[:-1]
    elif _CLASSIC_START.search(text):
        read, parts = _nexis_classic, _CLASSIC_START.split(text)[1:]
    elif _PROQUEST_TEXT.search(text) and _PROQUEST_MARK.search(text):
        read, parts = _proquest, _proquest_parts(text)
    else:
        return []
    articles = [read(part, f"{name}, article {number}") for number, part in enumerate(parts, 1)]
    return [
        each if each.text.strip() else Skipped(each.id, "the download does not have its full text")
        for each in articles
    ]


def _blocks(text: str) -> list[str]:
    return [block.strip() for block in re.split(r"\n[^\S\n]*\n", text) if block.strip()]


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _fields(lines: Iterable[str]) -> dict[str, str]:
    """Labelled lines, by their label in small letters. In a table, the value is the next line."""
    fields: dict[str, str] = {}
    waiting = ""
    for line in lines:
        found = _LABEL.fullmatch(line)
        if waiting:
            fields.setdefault(waiting, line)
        elif found and found[2]:
            fields.setdefault(found[1].lower(), found[2])
        waiting = found[1].lower() if found and not found[2] and not waiting else ""
    return fields


def _day(text: str) -> date | None:
    found = _DATE.search(text)
    return read_date(found[0]) if found else None


def _is_date_line(line: str) -> bool:
    found = _DATE.match(re.sub(r"^[A-Z][a-z]+day,? ", "", line))
    return found is not None and bool(read_date(found[0]) or read_date(f"1 {found[0]}"))


def _page(text: str) -> int | None:
    found = re.match(r"\s*[A-Z]{0,3}[.-]? ?(\d{1,4})\b", text)
    return int(found[1]) if found else None


def _nexis_article(
    name: str, text: str, title: str, outlet: str, dated: str, part: str
) -> Document:
    fields = _fields(_lines(part))
    # "METRO; Metro Desk; Part B; Pg. 1"
    section, _, page = fields.get("section", "").partition("Pg.")
    section = section.partition(";")[0].strip()
    return Document(
        name, text, title, _day(dated), _page(page), outlet, section, fields.get("url", "")
    )


def _nexis_uni(part: str, name: str) -> Document:
    """Headline, outlet and date; labelled lines; "Body" and the text; then index terms."""
    head, *rest = _UNI_BODY.split(part, maxsplit=1)
    body = _UNI_TRAILER.split("".join(rest), maxsplit=1)[0]
    # From the end, because a cover page with a list of all the headlines may come first.
    lines = ["", "", *_lines(head)]
    last = max(
        (at for at, line in enumerate(lines) if line.startswith("Length:")), default=len(lines)
    )
    dated = max((at for at, line in enumerate(lines[:last]) if _is_date_line(line)), default=0)
    title, outlet, day = lines[dated - 2 : dated + 1] if dated else ("".join(lines[:3]), "", "")
    if title:  # a PDF repeats it on each page
        body = _line(re.escape(title)).sub("", body)
    return _nexis_article(name, body, title, outlet, day, "\n".join(lines[dated:]))


def _nexis_classic(part: str, name: str) -> Document:
    """Outlet, date and headline; LABELLED blocks; the text; more labelled blocks; a copyright."""
    blocks = [each for each in _blocks(part) if not re.match(r"Copyright (\d{4}|©|\(c\))", each)]
    end = next((at for at, each in enumerate(blocks) if _CLASSIC_TRAILER.match(each)), len(blocks))
    dated = next((at for at, each in enumerate(blocks[:5]) if _is_date_line(each)), 1)
    labelled = [
        at for at, each in enumerate(blocks[: min(end, dated + 12)]) if _CLASSIC_HEAD.match(each)
    ]
    first, start = (labelled[0], labelled[-1] + 1) if labelled else (dated + 2, dated + 2)
    if blocks[start : start + 1] == ["BODY:"]:
        start += 1
    titles = blocks[dated + 1 : first]
    title = _fields(blocks[first:start]).get("headline") or (titles[-1] if titles else "")
    outlet, day = "".join(blocks[: min(dated, 1)]), "".join(blocks[dated : dated + 1])
    labels = "\n".join(blocks[first:start] + blocks[end:])
    return _nexis_article(name, "\n\n".join(blocks[start:end]), title, outlet, day, labels)


def _proquest_parts(text: str) -> list[str]:
    parts = []
    for ruled in _PROQUEST_RULE.split(text):
        # With no rules between articles, each one's details follow its text.
        starts = [found.start() for found in _PROQUEST_TEXT.finditer(ruled)][1:]
        if starts or _PROQUEST_TEXT.search(ruled) or _PROQUEST_MARK.search(ruled):
            parts += [ruled[a:b] for a, b in zip([0, *starts], [*starts, None], strict=True)]
    return parts


def _proquest(part: str, name: str) -> Document:
    """A headline and labelled lines, of which "Full text" is one."""
    head, *rest = _PROQUEST_TEXT.split(part, maxsplit=1)
    body, details = _before_details("".join(rest))
    fields = _fields(_lines(head)) | _fields(_lines(details))
    published = fields.get("publication info", "")
    return Document(
        fields.get("proquest document id") or name,
        "" if body.strip() == "Not available." else body,
        fields.get("title") or "".join(_lines(head)[:1]),
        _day(fields.get("publication date", "")) or _day(published),
        _page(fields.get("first page") or fields.get("pages", "")),
        re.split(r"[;\[]", fields.get("publication title") or published)[0].strip(),
        fields.get("section", "").partition(";")[0],
        fields.get("document url", ""),
    )


def _before_details(text: str) -> tuple[str, str]:
    """The text, and the labelled blocks after it. An article can have a "Location:" of its own."""
    if heading := _PROQUEST_DETAILS.search(text):
        return text[: heading.start()], text[heading.end() :]
    blocks = _blocks(text)
    known = [at for at, block in enumerate(blocks) if _PROQUEST_TRAILER.match(block)]
    end = known[-1] if known else len(blocks)
    for at in reversed(range(end)):
        if not (_LABEL.match(blocks[at]) or blocks[at - 1].endswith(":")):
            break
        if _PROQUEST_TRAILER.match(blocks[at]):
            end = at
    lines = _lines("\n".join(blocks[:end]))
    wrapped = end > 1 and max(map(len, lines)) < _WRAPPED_LINE
    return "\n\n".join(blocks[:end] if wrapped else lines), "\n".join(blocks[end:])
