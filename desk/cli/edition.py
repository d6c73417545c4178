"""`desk edition`."""

from pathlib import Path

import click

from desk.cli import options
from desk.cli.export import SCRIPT
from desk.export.formats import FORMATS, format_for
from desk.formats.dates import typed_date
from desk.newsroom.pieces.editions import Beat
from desk.newsroom.store import Store, default_store
from desk.records.report import monday_of

_ALL = "all"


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
    help="Give it again for each further format. By default, the file's name decides, or html.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="A file, or a folder for several formats or editions.",
)
@options.again_option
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
    # Deferred: `desk --help` loads this module, and must not load NumPy.
    from desk.export.edition import write_editions, write_to_folder
    from desk.newsroom.work.arranging import gather, gather_neighborhoods, neighborhood_named

    if neighborhood and every_neighborhood:
        raise click.UsageError("Give --neighborhood or --every-neighborhood, not both.")
    if (day := typed_date(week)) is None:
        raise click.UsageError("Give --week a day, such as 2026-09-28.")
    monday = monday_of(day)
    forms = forms or (format_for(out, "html"),)
    chosen = list(FORMATS if _ALL in forms else dict.fromkeys(forms))
    with Store(store or default_store()) as source:
        if every_neighborhood:
            beats = gather_neighborhoods(source, SCRIPT, monday)
        else:
            beat = Beat(monday, neighborhood_named(source, neighborhood or ""))
            beats = gather(source, SCRIPT, [beat])
        if every_neighborhood or len(chosen) > 1 or out.is_dir():
            written = write_to_folder(source, SCRIPT, beats, chosen, out, again=again)
        else:
            written = write_editions(source, SCRIPT, {beats[0]: {chosen[0]: out}}, again=again)
    for text in written.notices:
        options.notice(text)
    for path in written.files:
        click.echo(path)
