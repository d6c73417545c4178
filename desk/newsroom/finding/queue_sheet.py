"""The queue saved as a spreadsheet. A file can travel, so it holds only what a card may."""

from pathlib import Path
from typing import NamedTuple

from desk.drafting.card import card_of
from desk.drafting.style import Style
from desk.errors import DeskError, Progress, no_progress
from desk.formats.sheets import write_csv
from desk.formats.text import counted
from desk.newsroom.finding.queue import Filters, matching_keys, rows_at
from desk.newsroom.pieces.lede_loading import load_ledes
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.listing import drafted_headline, what_sets_apart
from desk.newsroom.records.rows import in_batches
from desk.newsroom.store import Store, refuse_to_replace_work
from desk.policy.facts import Facts, facts_of

MOST_ROWS = 1_000_000  # about as many as a spreadsheet opens
_HEADER = (
    *("Draft headline", "Crime", "Neighborhood", "Date", "When", "Location", "Weapon"),
    *("What stands out", "Status", "Writer", "Assigned to", "Report"),
)


class Saved(NamedTuple):
    rows: int
    left_out: int

    def __str__(self) -> str:
        return f"Saved {counted(self.rows, 'report')}." + (
            f" The file leaves out {counted(self.left_out, 'report')} whose day or address is "
            "withheld, since being in this list could give that away."
        ) * bool(self.left_out)


def save_sheet(
    store: Store, filters: Filters, style: Style, path: Path, progress: Progress = no_progress
) -> Saved:
    refuse_to_replace_work(store, path)
    keys = matching_keys(store, filters)
    if len(keys) > MOST_ROWS:
        raise DeskError(f"A spreadsheet holds {MOST_ROWS:,} reports at most. Choose fewer dates.")
    whole, withheld = list[tuple[str, ...]](), list[tuple[str, ...]]()
    for batch in in_batches(keys):
        progress((len(whole) + len(withheld)) / len(keys), "Writing the rows")
        for lede in load_ledes(store, [row.id for row in rows_at(store, batch)]):
            facts = facts_of(lede.dossier, style.codebook)
            (withheld if _withholds(facts) else whole).append(_cells(lede, facts, style))
    # Last, and in an order of their own: a row's place among dated rows would give its day.
    kept = [] if _could_give_away(filters) else sorted(withheld)
    write_csv(path, _HEADER, [*whole, *kept])
    return Saved(len(whole) + len(kept), len(withheld) - len(kept))


def _withholds(facts: Facts) -> bool:
    return facts.protected or facts.place_withheld or facts.street_withheld or facts.held


def _could_give_away(filters: Filters) -> bool:
    """A list of one street, day, place or weapon says that of every row in it."""
    finer_than_a_week = filters.days or (filters.week and filters.by_event)
    asked = (filters.text.strip(), filters.place, filters.weapon, filters.bias, filters.kind)
    return bool(finer_than_a_week or any(asked))


def _cells(lede: Lede, facts: Facts, style: Style) -> tuple[str, ...]:
    card = card_of(facts)
    return (
        drafted_headline(lede, facts, style),
        card.crime,
        card.neighborhood,
        facts.day.isoformat() if facts.day else "",
        card.datetime,
        card.location,
        card.weapon,
        "; ".join(what_sets_apart(facts)),
        lede.status.value,
        ", ".join(lede.writers),
        ", ".join(lede.assignees),
        # With the number, anyone could look up the rest in the city's data.
        "Withheld" if _withholds(facts) or facts.at_home else lede.id,
    )
