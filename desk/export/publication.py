"""What a reader will see, in plain text and plain charts. Every writer walks this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from desk.charts.plain import Chart, Locator
from desk.drafting.card import NOT_GIVEN, WITHHELD
from desk.english.grammar import day_text
from desk.export.gate import Outgoing
from desk.export.placing import names, short_street, with_a_nearer_place
from desk.formats.text import join
from desk.newsroom.events import STORY
from desk.newsroom.pieces.editions import word
from desk.newsroom.pieces.ledes import FOLLOW_UP
from desk.records.address import as_printed
from desk.records.places import in_a_sentence

APART = " · "
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Item:
    piece: Outgoing
    kicker: str  # the small line above the headline
    headline: str
    details: str  # when, where and by whom
    paragraphs: Sequence[str]
    correction: str
    charts: Sequence[Chart] = ()
    method: Sequence[str] = ()
    locator: Locator | None = None  # for its card
    post_title: str = ""

    @property
    def sameness(self) -> tuple[object, ...]:
        """Equal for two items that a reader would take for one, printed twice."""
        return self.headline, self.piece.text, self.piece.paragraphs, self.piece.card


@dataclass(frozen=True)
class Publication:
    title: str
    items: Sequence[Item]
    week: date | None = None  # None for an export that is no edition
    introduction: Sequence[str] = ()
    note_heading: str = ""
    note: Sequence[str] = ()
    warning: str = ""  # that its reports are invented
    whole: Sequence[Item] = ()  # what WordPress also gets as one post
    stem: str = "ledes"  # pictures that are files of their own begin with this

    @property
    def dateline(self) -> str:
        return word("edition.week", week=day_text(self.week)) if self.week else ""

    @property
    def full_title(self) -> str:
        return f"{self.title}: {self.dateline}" if self.week else self.title


def publication_of(pieces: Sequence[Outgoing], *, invented: bool = False) -> Publication:
    """Of pieces that leave on their own, outside any edition."""
    items = [item_of(piece) for piece in pieces]
    return Publication(word("export.title"), items, warning=word("page.invented") * invented)


def item_of(
    piece: Outgoing, place: str | None = None, *, drafted: bool = False, venue: str = ""
) -> Item:
    """With a `place`, it is for an edition, which does not repeat what the lede has said.

    A field that the report lacks, or that is withheld, is left out and not remarked on. A
    `drafted` headline is one that nobody wrote, so it can be fitted to the page.
    """
    headline = full_headline(piece)
    labels, details = [word("page.story") if piece.kind == STORY else ""], []
    if (card := piece.card) and place is None:
        labels += [card.neighborhood, card.crime]
        weapon = word("page.weapon", weapon=card.weapon) if card.weapon != NOT_GIVEN else ""
        details += [_when_unless_told(card.datetime, ""), card.location, weapon]
    elif card:
        headline = with_a_nearer_place(headline, card, venue) if drafted else headline
        labels += ["" if not place or names(headline, place) else place, card.crime]
        details.append(_when_unless_told(card.datetime, piece.text))
        street = as_printed(card.location)
        spellings = card.location, street, short_street(card.location)
        details += [street * all(each not in piece.text for each in spellings)]
    elif place and not names(headline, place):
        labels.append(place)
    if piece.writers:
        details.append(word("page.byline", writers=join(piece.writers)))
    return Item(
        piece,
        _listed(labels),
        headline,
        _listed(details),
        split_paragraphs("\n".join([piece.text, *piece.paragraphs])),
        word("correction.note") if piece.is_correction else "",
    )


def _when_unless_told(when: str, lede: str) -> str:
    """Beside a byline, a bare date would be taken for that of publication."""
    day = " ".join(when.split()[-3:-1]).rstrip(",")  # it ends in the month, the day and the year
    if re.search(rf"{re.escape(day)}(?!\d)", lede):
        return ""
    return (
        when if when.startswith("Reported") else word("page.when", when=when.replace("In ", "in "))
    )


def full_headline(piece: Outgoing) -> str:
    """A follow-up says that it is one, since it may have kept the first lede's headline."""
    headline = one_line(piece.headline or piece.drafted_headline or _plain_headline(piece))
    update = word("page.update")
    is_unmarked = piece.kind == FOLLOW_UP and not headline.lower().startswith(update.lower())
    return f"{update}: {headline}" if is_unmarked else headline


def _plain_headline(piece: Outgoing) -> str:
    if not piece.card:
        return word("page.story")
    if piece.card.neighborhood == NOT_GIVEN or piece.card.neighborhood.startswith("LAPD"):
        return word("page.unplaced_headline", crime=piece.card.crime)
    place = in_a_sentence(piece.card.neighborhood)
    return word("page.headline", crime=piece.card.crime, place=place)


def _listed(parts: Sequence[str]) -> str:
    return one_line(APART.join(part for part in parts if part not in ("", NOT_GIVEN, WITHHELD)))


def split_paragraphs(text: str) -> list[str]:
    return [line.strip() for line in clean(text).splitlines() if line.strip()]


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
