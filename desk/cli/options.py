"""Arguments and options that several commands share."""

from collections.abc import Sequence
from pathlib import Path

import click

from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import Export, SetAside, open_exports

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_MOST_ROWS_LISTED = 200

store_option = click.option(
    "--store",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The store. By default, the one in your data folder.",
)
style_option = click.option(
    "--style", default="crosstown", metavar="crosstown|ap|DIR", help="The house style."
)
format_option = click.option(
    "--format", "form", type=click.Choice(["text", "jsonl"]), default="text"
)
again_option = click.option(
    "--again", is_flag=True, help="Also give WordPress what it has been given before."
)
boundaries_option = click.option(
    "--boundaries", type=FILE, help="A GeoJSON file of neighborhoods, to place reports by."
)


def exports_at(paths: Sequence[Path]) -> list[Export]:
    return open_exports(paths)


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
