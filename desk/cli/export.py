"""`desk export` and `desk edition`."""

from datetime import datetime
from pathlib import Path

import click

from desk.cli import options
from desk.export.formats import FORMATS
from desk.export.send import export_file
from desk.formats.dates import typed_date
from desk.newsroom.arranging import gather, gather_neighborhoods, neighborhood_named
from desk.newsroom.editions import Beat
from desk.newsroom.history import Person
from desk.newsroom.statuses import approved_ids
from desk.newsroom.store import Store, default_store
from desk.records.report import monday_of

_SCRIPT = Person("Command line", "")
_ALL = "all"
_again_option = click.option(
    "--again", is_flag=True, help="Also give WordPress what it has been given before."
)


@click.command()
@options.store_option
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="text")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--week", type=click.DateTime(["%Y-%m-%d"]), help="Any day of the one week to export."
)
@click.option("--new", is_flag=True, help="Only ledes that have not been exported yet.")
@_again_option
def export(
    store: Path | None, form: str, out: Path, week: datetime | None, new: bool, again: bool
) -> None:
    """Write the approved ledes to a file."""
    with Store(store or default_store()) as source:
        ids = approved_ids(source, monday_of(week.date()) if week else None, only_new=new)
        cleared = export_file(source, _SCRIPT, ids, form, out, again=again)
    for report_id, reason in cleared.stopped.items():
        options.notice(f"Left out {report_id}: {reason}")
    click.echo(f"Ledes exported to {out}: {len(cleared.pieces):,}")


@click.command()
@options.store_option
@click.option("--week", required=True, metavar="DAY", help="Any day of the week.")
@click.option("--neighborhood", metavar="NAME", help="By default, the whole city.")
@click.option("--every-neighborhood", is_flag=True, help="One edition for each that has something.")
@click.option(
    "--format",
    "forms",
    type=click.Choice([*FORMATS, _ALL]),
    multiple=True,
    default=["html"],
    help="Give it again for each further format.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="A file, or a folder for several formats or editions.",
)
@_again_option
def edition(
    store: Path | None,
    week: str,
    neighborhood: str | None,
    every_neighborhood: bool,
    forms: tuple[str, ...],
    out: Path,
    again: bool,
) -> None:
    """Write a week's approved pieces as an edition."""
    from desk.export.edition import write_editions, write_to_folder  # deferred: it loads NumPy

    if neighborhood and every_neighborhood:
        raise click.UsageError("Give --neighborhood or --every-neighborhood, not both.")
    if (day := typed_date(week)) is None:
        raise click.UsageError("Give --week a day, such as 2026-09-28.")
    monday = monday_of(day)
    chosen = list(FORMATS if _ALL in forms else dict.fromkeys(forms))
    with Store(store or default_store()) as source:
        if every_neighborhood:
            beats = gather_neighborhoods(source, _SCRIPT, monday)
        else:
            beats = [Beat(monday, neighborhood_named(source, neighborhood or ""))]
            gather(source, _SCRIPT, beats)
        if every_neighborhood or len(chosen) > 1 or out.is_dir():
            written = write_to_folder(source, _SCRIPT, beats, chosen, out, again=again)
        else:
            written = write_editions(source, _SCRIPT, {beats[0]: {chosen[0]: out}}, again=again)
    for text in written.notices:
        options.notice(text)
    for path in written.files:
        click.echo(path)
