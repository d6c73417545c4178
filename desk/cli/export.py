"""`desk export`."""

from datetime import datetime
from pathlib import Path

import click

from desk.cli import options
from desk.export.formats import FORMATS
from desk.export.send import export_file
from desk.newsroom.history import Person
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.store import Store, default_store
from desk.records.report import monday_of

SCRIPT = Person("Command line", "")


@click.command()
@options.store_option
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="text")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--week", type=click.DateTime(["%Y-%m-%d"]), help="Any day of the one week to export."
)
@click.option("--new", is_flag=True, help="Only ledes that have not been exported yet.")
@options.again_option
def export(
    store: Path | None, form: str, out: Path, week: datetime | None, new: bool, again: bool
) -> None:
    """Write the approved ledes to a file."""
    with Store(store or default_store()) as source:
        ids = approved_ids(source, monday_of(week.date()) if week else None, only_new=new)
        cleared = export_file(source, SCRIPT, ids, form, out, again=again)
    for report_id, reason in cleared.stopped.items():
        options.notice(f"Left out {report_id}: {reason}")
    click.echo(f"Ledes exported to {out}: {len(cleared.pieces):,}")
