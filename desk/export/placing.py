"""In an edition, a piece names its neighborhood once: in the title, the kicker or the headline."""

import re

from desk.drafting.card import NOT_GIVEN, WITHHELD, Card
from desk.drafting.headline import MAX_HEADLINE, area_in_a_headline
from desk.lapd.codebook import shipped_codebook
from desk.newsroom.pieces.editions import word
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Piece
from desk.policy.facts import facts_of
from desk.records.address import as_printed

_DIVISION = re.compile(r" in LAPD's .* Division$")
_BLOCK = re.compile(r"^\d+ block of ")
_DIRECTION = re.compile(
    r"\b(?:North|South|East|West) (?!(?:Street|Avenue|Boulevard|and)\b|[a-z]|$)"
)
_OPEN = ("street", "vehicle")
_SAYS_ENOUGH = 3  # words: "Woman raped" and "Shots fired" cannot stand alone


def venue_of(piece: Piece) -> str:
    """The kind of place that a lede tells of, such as "at a bank". Empty for the street itself."""
    if not isinstance(piece, Lede):
        return ""
    facts = facts_of(piece.dossier, shipped_codebook())
    premise = facts.premise
    return facts.place_name or (premise.phrase if premise and premise.cluster not in _OPEN else "")


def with_a_nearer_place(headline: str, card: Card, venue: str = "") -> str:
    """A drafted headline with its card's street, if it has one, in place of its neighborhood."""
    news = _DIVISION.sub("", headline).removesuffix(f" {area_in_a_headline(card.neighborhood)}")
    if news == headline:
        return headline
    # Alone, "on Main Street" would move a crime out of its station. A named place needs no street.
    is_a_kind = venue.islower() and venue.rpartition(" ")[2] in news.lower().split()
    has_a_street = card.location not in (NOT_GIVEN, WITHHELD)
    if has_a_street and " on " not in news and (is_a_kind or not venue):
        street = short_street(card.location)
        placed = word("page.near" if " and " in street else "page.on", news=news, street=street)
        if len(placed) <= MAX_HEADLINE:
            return placed
    # No kicker names a division, so the headline has to.
    can_stand_alone = len(news.split()) >= _SAYS_ENOUGH and not _DIVISION.search(headline)
    return news.rstrip(",") if can_stand_alone else headline


def short_street(location: str) -> str:
    """Without its block or direction."""
    return _DIRECTION.sub("", as_printed(_BLOCK.sub("", location)))


def names(headline: str, neighborhood: str) -> bool:
    return f" {area_in_a_headline(neighborhood)} ".casefold() in f" {headline} ".casefold()
