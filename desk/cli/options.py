"""Arguments and options that several commands share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import Export, SetAside

if TYPE_CHECKING:
    from desk.drafting.style import Style
    from desk.newsroom.store import Store

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_MOST_ROWS_LISTED = 200

store_option = click.option(
    "--store",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The store. By default, the one in your data folder.",
)
_style_option = partial(click.option, "--style", metavar="crosstown|ap|DIR")
style_option = _style_option(default="crosstown", help="The house style.")
store_style_option = _style_option(help="The house style. By default, the store's, or crosstown.")
format_option = click.option(
    "--format", "form", type=click.Choice(["text", "jsonl"]), default="text"
)
again_option = click.option(
    "--again", is_flag=True, help="Also give WordPress what it has been given before."
)
boundaries_option = click.option(
    "--boundaries", type=FILE, help="A GeoJSON file of neighborhoods, to place reports by."
)


def style_for(name: str | None, store: "Store | None" = None) -> "Style":
    """A store's shipped styles come with its changes of wording, as they do in the window."""
    # Deferred: `desk import` needs no templates, and drafting from files needs no store.
    from desk.drafting.style import DEFAULT_STYLE, SHIPPED_STYLES
    from desk.style.folder import style_named

    if store is None or (name and name.lower() not in SHIPPED_STYLES):
        return style_named(name or DEFAULT_STYLE)
    from desk.newsroom.work.styles import load_style

    return load_style(store, name and name.lower())


def boundaries_at(path: Path | None) -> Boundaries | None:
    return Boundaries.read(path) if path else None


def notice(text: object) -> None:
    click.echo(str(text), err=True)


def report_problems(exports: Sequence[Export]) -> None:
    rows: list[SetAside] = [row for export in exports for row in export.set_aside]
    for row in rows[:_MOST_ROWS_LISTED]:
        notice(f"Set aside: {row}")
    if len(rows) > _MOST_ROWS_LISTED:
        notice(f"Set aside: {len(rows) - _MOST_ROWS_LISTED:,} more rows")
    for export in exports:
        for text in export.notices:
            notice(text)
