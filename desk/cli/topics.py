"""`desk topics`: corpora, and the models that run on them."""

import json
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

import click

from desk.cli.topic_models import MODEL_COMMANDS
from desk.cli.topic_options import format_option, store_option, terminal_report
from desk.topics import importing
from desk.topics.filters import DAYS, WEEKDAYS, Filters
from desk.topics.sources.dates import read_date
from desk.topics.sources.source import Columns
from desk.topics.store import TopicStore

_ROLES = ("text", "id", "title", "date", "page")


@click.group(commands=MODEL_COMMANDS)
def topics() -> None:
    """Import a body of text, and learn how it is built and what it is about."""


def _date(text: str) -> date:
    if day := read_date(text.strip()):
        return day
    raise ValueError(f"“{text}” is not a date. Write it as 2024-01-31.")


def _days(text: str) -> frozenset[int]:
    numbers = {day[:size].lower(): n for n, day in enumerate(DAYS) for size in (3, None)}
    names = text.lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in numbers]:
        raise ValueError(f"“{unknown[0]}” is not a day. Write days as mon,tue.")
    return frozenset(numbers[name] for name in names)


def _column_options(command: Callable[..., None]) -> Callable[..., None]:
    for role in reversed(_ROLES):
        command = click.option(f"--{role}-column", help="Default: found by name.")(command)
    return command


@topics.command("import")
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@store_option
@click.option("--name", default="", help="The corpus's name. Default: the first source's.")
@click.option("--table", help="The table of a SQLite file.")
@_column_options
@click.option("--word", default="", help="Keep documents that hold this word or phrase.")
@click.option("--weekdays", is_flag=True, help="Keep Monday to Friday.")
@click.option("--days", type=_days, metavar="DAYS", help="Keep these days, such as sat,sun.")
@click.option("--since", type=_date, metavar="DATE", help="Keep this day and later.")
@click.option("--until", type=_date, metavar="DATE", help="Keep this day and earlier.")
@click.option("--page", type=click.IntRange(0), help="Keep this printed page.")
@click.option("--min-words", type=click.IntRange(1))
@click.option("--max-words", type=click.IntRange(1))
@click.option("--preview", is_flag=True, help="Show the first documents, and import nothing.")
@format_option
def import_corpus(
    sources: tuple[Path, ...],
    store_path: Path,
    name: str,
    table: str | None,
    weekdays: bool,
    days: frozenset[int] | None,
    preview: bool,
    output_format: str,
    **options: Any,
) -> None:
    """Make one corpus from files or folders.

    Reads SQLite, CSV, Excel, JSON Lines (also .gz), Reddit dumps (.zst), WordPress exports,
    NITF (also .tgz), and folders of .txt, .md and .docx.
    """
    columns = Columns(table, **{role: options.pop(f"{role}_column") for role in _ROLES})
    filters = Filters(days=(days or frozenset()) | (WEEKDAYS if weekdays else set()), **options)
    if preview:
        seen = importing.preview(importing.read_sources(sources, columns), filters, most=10)
        account, result = seen.account, {"preview": [asdict(each) for each in seen.documents]}
        text = "\n".join(
            f"{each.id}\t{each.date or ''}\t{each.title}\t{each.paragraphs[0][:100]}"
            for each in seen.documents
        )
    else:
        corpus, account = importing.import_sources(
            store_path, sources, name, columns, filters, terminal_report()
        )
        result = asdict(corpus)
        skipped = account.skipped.counts.total()
        text = f"Imported “{corpus.name}”: {corpus}. Skipped {skipped:,}."
    for line in account.lines():
        click.echo(line, err=True)
    as_json = json.dumps({**result, "skipped": account.skipped.counts}, default=str)
    click.echo(as_json if output_format == "json" else text)


@topics.command("list")
@store_option
def list_store(store_path: Path) -> None:
    """Show a store's corpora and runs."""
    with TopicStore(store_path) as store:
        for corpus in store.corpora():
            click.echo(f"Corpus {corpus.id}: {corpus.name} ({corpus})")
            for run in store.runs(corpus.id):
                click.echo(f"  Run {run.id}: {run.name} ({run.model}, {run.created})")
