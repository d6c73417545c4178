"""`desk export`."""

from pathlib import Path

import click

from desk.cli import options
from desk.errors import DeskError
from desk.export.formats import FORMATS, format_for
from desk.export.send import export_file
from desk.formats.dates import typed_date
from desk.newsroom.history import Person
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.store import Store, default_store
from desk.records.report import monday_of

SCRIPT = Person("Command line", "")


@click.command()
@options.store_option
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS)),
    help="By default, the one that the file's name asks for, or text.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.",
)
@click.option("--week", metavar="DAY", help="Any day of the one week to export.")
@click.option("--new", is_flag=True, help="Only ledes that have not been exported yet.")
@options.again_option
def export(
    store: Path | None, form: str | None, out: Path, week: str | None, new: bool, again: bool
) -> None:
    """Write the approved ledes to a file."""
    day = typed_date(week or "")
    monday = monday_of(day) if day else None
    with Store(store or default_store()) as source:
        ids = approved_ids(source, monday, only_new=new)
        if new and not ids and approved_ids(source, monday):
            raise DeskError("There is nothing new. Every approved lede has been exported.")
        chosen = form or format_for(out, "text")
        cleared = export_file(source, SCRIPT, ids, chosen, out, again=again)
    for report_id, reason in cleared.stopped.items():
        options.notice(f"Left out {report_id}: {reason}")
    click.echo(f"Ledes exported to {out}: {len(cleared.pieces):,}")
