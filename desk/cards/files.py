"""Students' ledes out of a card sheet, a write-up document, a table of ids, or pasted text."""

import re
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import check_size, read_text, reading
from desk.formats.tables import Table, column_key, open_table
from desk.lapd.cells import case_number, trimmed

MAX_BYTES = 20_000_000
MAX_LEDE = 10_000
_MAX_UNPACKED_BYTES = 200_000_000
# The names that a column, or a label in a write-up, may have.
_NAMES = {
    "lede": ("lede", "description", "lead", "text"),
    "id": ("id", "report", "report id", "report number", "DR_NO", "DR Number", "CaseNo"),
    "card": ("number", "card", "card number", "no"),
    "date": ("datetime", "date", "date and time", "when"),
    "time": ("time",),
    "location": ("location", "address"),
    "neighborhood": ("neighborhood", "neighbourhood"),
    "crime": ("crime", "crime type"),
    "weapon": ("weapon", "weapon type"),
    "": ("suspect's actions", "@Photos"),
}
_FIELD_BY_LABEL = {column_key(name): each for each, names in _NAMES.items() for name in names}
# "27-190606902", perhaps ticked off; or a card's number or a report's number alone.
_HEADING = re.compile(
    r"[^\w]*(?:card ?)?#?(?:(?P<card>\d{1,4})[ .:)]*[-–—]+ *)?(?P<id>[A-Z]?\d{8,9})\b[^\w]*"
    r"|[^\w]*(?:card ?#?|#)(?P<only>\d{1,4})[^\w]*|[^\w]*(?P<bare>\d{1,3})[-–—.) ]*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[^\w]*(?:#(?P<card>\d{1,4}) +)?(?P<label>[A-Za-z'’ _]{2,20}):(?P<value>.*)")
_NOTE = re.compile(r"\*|\[[a-z]{1,2}\]|week \d", re.IGNORECASE)


@dataclass
class Written:
    """One lede, with whatever its card says about the report."""

    line: int
    lede: str = ""
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def card(self) -> int | None:
        number = re.fullmatch(r"\D{0,4}(\d{1,6})(?:[.,]0+)?", self.fields.get("card", ""))
        return int(number[1]) if number else None

    @property
    def report_id(self) -> str:
        try:
            return case_number(self.fields.get("id", ""))
        except ValueError:
            return ""


def read_ledes(path: Path) -> list[Written]:
    with reading(path):
        check_size(path, MAX_BYTES)
        if _is_word_document(path):
            ledes = _from_prose(_word_text(path))
        else:
            table = open_table(path, [name for names in _NAMES.values() for name in names])
            known = {each for each, names in _NAMES.items() if table.column(*names) is not None}
            if "lede" in known and (len(known) > 1 or path.suffix.lower() != ".txt"):
                ledes = list(_from_table(table))
            elif table.sheet is None and path.suffix.lower() not in (".csv", ".tsv"):
                ledes = _from_prose(read_text(path, MAX_BYTES))
            else:
                raise DeskError(f"{path.name} has no column of ledes. Name it Description or lede.")
    if not ledes:
        raise DeskError(f"There are no ledes in {path.name}.")
    for each in ledes:
        if len(each.lede) > MAX_LEDE:
            raise DeskError(
                f"{path.name}, line {each.line}: a lede can have at most {MAX_LEDE:,} characters."
            )
    return ledes


def read_pasted(text: str) -> list[Written]:
    """Rows copied from a spreadsheet, or cards copied from a document."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "the pasted text")
        path.write_text(text, "utf-8-sig", "replace")
        return read_ledes(path)


def _tidy(text: str) -> str:
    return " ".join(re.sub("[\x00-\x08\u200b\ufeff]", "", text).split())


def _from_table(table: Table) -> Iterator[Written]:
    columns = {
        each: at for each, names in _NAMES.items() if (at := table.column(*names)) is not None
    }
    text_at = columns.pop("lede")
    for batch in table.batches():
        for line, reason in batch.broken:
            raise DeskError(
                f"{table.path.name}, line {line}: {reason}. Look for a stray quotation mark or "
                "separator there. No lede was loaded."
            )
        for line, row in zip(batch.lines, batch.rows, strict=True):
            # An apostrophe is how an export keeps a spreadsheet from running a cell.
            lede = re.sub(r"^'(?=[=+@-])", "", _tidy(row[text_at]))
            if lede and row != table.header:
                yield Written(line, lede, {each: trimmed(row[at]) for each, at in columns.items()})


def _is_word_document(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(item.file_size for item in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise DeskError(f"{path.name} unpacks to more than the limit of 200 MB.")
            return any(name.startswith("word/") for name in archive.namelist())
    except zipfile.BadZipFile as error:
        raise DeskError(f"{path.name} is damaged. Save it again.") from error


def _word_text(path: Path) -> str:
    import docx  # deferred: it is slow to import

    try:
        body = docx.Document(str(path)).element.body
    except Exception as error:  # python-docx lets zip, XML and lookup errors through
        raise DeskError(f"{path.name} is not a Word document that can be read.") from error
    # Every paragraph, in tables too. Tracked insertions count, and tracked deletions do not.
    runs = "w:r | w:hyperlink/w:r | w:ins/w:r"
    return "\n".join("".join(run.text for run in p.xpath(runs)) for p in body.xpath(".//w:p"))


def _from_prose(text: str) -> list[Written]:
    lines = [_tidy(line) for line in text.split("\n")]
    has_cards = any(_label(line) or _HEADING.fullmatch(line) for line in lines if len(line) < 300)
    cards = [Written(1)]
    for number, line in enumerate(lines, 1):
        card, labelled = cards[-1], _label(line)
        if len(line) < 60 and (heading := _HEADING.fullmatch(line)):
            card_number = heading["card"] or heading["only"] or heading["bare"] or ""
            cards.append(Written(number, fields={"card": card_number, "id": heading["id"] or ""}))
        elif labelled:
            name, value, card_number = labelled
            # Without headings, a label that comes round again starts the next card.
            again = name not in ("", "lede") and name in card.fields
            renumbered = card_number and card.fields.get("card") not in (None, "", card_number)
            # A heading may be followed by an empty form, and then by the one that was filled in.
            filled = card.lede or (name == "date" and card.fields.get(name))
            if renumbered or (again and filled):
                cards.append(card := Written(number))
            card.fields[name] = value
            card.fields["card"] = card.fields.get("card") or card_number
            if name == "lede" and value != value.upper():
                card.lede = value
        elif not has_cards and line:
            wrapped = card.lede and lines[number - 2] and not _is_finished(card.lede)
            if wrapped:
                card.lede += f" {line}"
            elif _is_prose(line):
                cards.append(Written(number, line))
        elif line and card.fields and not _NOTE.match(line):
            wrapped = card.lede and lines[number - 2] and not _is_finished(card.lede)
            if wrapped or _is_prose(line):
                card.lede = f"{card.lede} {line}".strip()
    return [card for card in cards if card.lede]


def _label(line: str) -> tuple[str, str, str] | None:
    found = _LABEL.match(line[: MAX_LEDE + 100]) if ":" in line[:40] else None
    if found is None or column_key(found["label"]) not in _FIELD_BY_LABEL:
        return None
    return _FIELD_BY_LABEL[column_key(found["label"])], found["value"].strip(), found["card"] or ""


def _is_prose(line: str) -> bool:
    """A sentence, as against a heading or a row of codes pasted from the export."""
    return len(re.findall(r"\b[a-z]{2,}\b", line[:500])) >= (1 if _is_finished(line) else 3)


def _is_finished(text: str) -> bool:
    return text.rstrip("\"”’')*").endswith((".", "!", "?"))
