"""The cards in a write-up: headings, labelled lines and ledes, as students type them."""

import re
from typing import NamedTuple

from desk.cards.written import MAX_LEDE, NAMES, WrittenLede, tidy_line
from desk.formats.tables import column_key

_FIELD_BY_LABEL = {column_key(name): each for each, names in NAMES.items() for name in names}
# "27-190606902", perhaps ticked off; or a card's number or a report's number alone.
_HEADING = re.compile(
    r"[^\w]*(?:card ?)?#?(?:(?P<card>\d{1,4})[ .:)]*[-–—]+ *)?(?P<id>[A-Z]?\d{8,9})\b[^\w]*"
    r"|[^\w]*(?:card ?#?|#)(?P<only>\d{1,4})[^\w]*|[^\w]*(?P<bare>\d{1,3})[-–—.) ]*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[^\w]*(?:#(?P<card>\d{1,4}) +)?(?P<label>[A-Za-z'’ _]{2,20}):(?P<value>.*)")
_NOTE = re.compile(r"\*|\[[a-z]{1,2}\]|week \d", re.IGNORECASE)


class _Label(NamedTuple):
    name: str
    value: str
    card: str  # the number before it, as in "#12 Date: ..."


def read_write_up(text: str) -> list[WrittenLede]:
    """Stops after a lede that is over the limit, which the caller refuses."""
    lines = [tidy_line(line) for line in text.split("\n")]
    has_cards = any(_label(line) or _HEADING.fullmatch(line) for line in lines if len(line) < 300)
    cards = [WrittenLede(1)]
    for number, line in enumerate(lines, 1):
        card = cards[-1]
        if len(card.lede) > MAX_LEDE:
            break
        wrapped = bool(card.lede and lines[number - 2]) and not _is_finished(card.lede)
        if headed := _headed_card(line, number):
            cards.append(headed)
        elif label := _label(line):
            if _starts_next_card(label, card):
                cards.append(WrittenLede(number))
            _fill_in(cards[-1], label)
        elif line and _belongs_to_lede(line, card, wrapped, has_cards):
            card.lede = f"{card.lede} {line}".strip()
        elif line and not has_cards and _is_prose(line):
            cards.append(WrittenLede(number, line))
    return [card for card in cards if card.lede]


def field_labelled(label: str) -> str | None:
    """Empty for a label that is known and not needed."""
    return _FIELD_BY_LABEL.get(column_key(label[:40]))


def _headed_card(line: str, number: int) -> WrittenLede | None:
    heading = _HEADING.fullmatch(line) if len(line) < 60 else None
    if heading is None:
        return None
    card = heading["card"] or heading["only"] or heading["bare"] or ""
    return WrittenLede(number, fields={"card": card, "id": heading["id"] or ""})


def _label(line: str) -> _Label | None:
    found = _LABEL.match(line[: MAX_LEDE + 100]) if ":" in line[:40] else None
    name = field_labelled(found["label"]) if found else None
    if found is None or name is None:
        return None
    return _Label(name, found["value"].strip(), found["card"] or "")


def _starts_next_card(label: _Label, card: WrittenLede) -> bool:
    """Without headings, a new number or a label that comes round again starts the next card."""
    if label.card and card.fields.get("card") not in (None, "", label.card):
        return True
    again = label.name not in ("", "lede") and label.name in card.fields
    # A heading may be followed by an empty form, and then by the one that was filled in.
    filled = card.lede or (label.name == "date" and card.fields.get("date"))
    return again and bool(filled)


def _fill_in(card: WrittenLede, label: _Label) -> None:
    card.fields[label.name] = label.value
    card.fields["card"] = card.fields.get("card") or label.card
    if label.name == "lede" and label.value != label.value.upper():  # capitals are LAPD's words
        card.lede = label.value


def _belongs_to_lede(line: str, card: WrittenLede, wrapped: bool, has_cards: bool) -> bool:
    """`wrapped` says that the line before stopped in the middle of the lede's sentence."""
    if not has_cards:
        return wrapped
    return bool(card.fields) and not _NOTE.match(line) and (wrapped or _is_prose(line))


def _is_prose(line: str) -> bool:
    """A sentence, as against a heading or a row of codes pasted from the export."""
    return len(re.findall(r"\b[a-z]{2,}\b", line[:500])) >= (1 if _is_finished(line) else 3)


def _is_finished(text: str) -> bool:
    return text.rstrip("\"”’')*").endswith((".", "!", "?"))
