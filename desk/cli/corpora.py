"""`desk topics import`, `browse` and `trim`: making a corpus, and looking through it."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from desk.cli.topic_options import (
    corpus_option,
    format_option,
    give_notice,
    store_option,
    terminal_report,
)
from desk.errors import DeskError
from desk.formats.dates import DAY_NAMES, typed_date
from desk.formats.text import counted
from desk.topics import importing, trimming
from desk.topics.care import NOTICE, WITHHELD, may_show
from desk.topics.corpus import Corpus, Document
from desk.topics.filters import WEEKDAYS, DocumentFilters
from desk.topics.sources.columns import NAMES
from desk.topics.sources.source import Columns
from desk.topics.store import TopicStore


def _days(text: str) -> frozenset[int]:
    numbers = {day[:size].lower(): n for n, day in enumerate(DAY_NAMES) for size in (3, None)}
    names = text.lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in numbers]:
        raise ValueError(f"“{unknown[0]}” is not a day. Write days as mon,tue.")
    return frozenset(numbers[name] for name in names)


def _column_options(command: Callable[..., None]) -> Callable[..., None]:
    for role in reversed(NAMES):
        command = click.option(f"--{role}-column", help="Default: found by name.")(command)
    return command


@click.command("import")
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@store_option
@click.option("--name", default="", help="The corpus's name. Default: the first source's.")
@click.option("--table", help="The table of a SQLite file.")
@_column_options
@click.option("--keep-column", "keep", multiple=True, help="Another column to keep. Repeatable.")
@click.option("--one-per-line", is_flag=True, help="Each line of a text file is a document.")
@click.option("--word", default="", help="Keep documents that hold this word or phrase.")
@click.option("--weekdays", is_flag=True, help="Keep Monday to Friday.")
@click.option("--days", type=_days, metavar="DAYS", help="Keep these days, such as sat,sun.")
@click.option("--since", type=typed_date, metavar="DATE", help="Keep this day and later.")
@click.option("--until", type=typed_date, metavar="DATE", help="Keep this day and earlier.")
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
    keep: tuple[str, ...],
    one_per_line: bool,
    weekdays: bool,
    days: frozenset[int] | None,
    preview: bool,
    output_format: str,
    **options: Any,
) -> None:
    """Make one corpus from files or folders.

    Reads saved web pages, PDF, Word, RTF, text, tables, SQLite, feeds, WordPress, Nexis and
    ProQuest downloads, NITF and Reddit dumps: alone, in folders, or packed.
    """
    roles = {role: options.pop(f"{role}_column") for role in NAMES}
    columns = Columns(table, **roles, keep=keep, one_per_line=one_per_line)
    filters = DocumentFilters(
        days=(days or frozenset()) | (WEEKDAYS if weekdays else set()), **options
    )
    if preview:
        seen = importing.preview_import(importing.read_sources(sources, columns), filters, most=10)
        shown = list(map(seen.as_shown, seen.documents))
        if shown != seen.documents:
            click.echo(NOTICE, err=True)
        account, result = seen.account, {"preview": [asdict(each) for each in shown]}
        text = "\n".join(
            f"{each.id}\t{each.date or ''}\t{each.title}\t{each.paragraphs[0][:100]}"
            for each in shown
        )
    else:
        corpus, account = importing.import_sources(
            store_path, sources, name, columns, filters, terminal_report()
        )
        give_notice(corpus)
        result = asdict(corpus)
        skipped = account.skipped.counts.total()
        text = f"Imported “{corpus.name}”: {corpus}. Skipped {skipped:,}."
    for line in account.lines():
        click.echo(line, err=True)
    as_json = json.dumps({**result, "skipped": account.skipped.counts}, default=str)
    click.echo(as_json if output_format == "json" else text)


def _numbers(text: str) -> list[int]:
    """Documents count from 1 for people, and from 0 in the store."""
    parts = text.replace(",", " ").split()
    if not all(part.isdecimal() for part in parts):
        raise ValueError("Write the numbers that `desk topics browse` shows, as 3,17.")
    return [int(part) - 1 for part in parts]


@click.command()
@store_option
@corpus_option
@click.option("--word", default="", help="Only documents with this word, outlet or section.")
@click.option("--show", type=click.IntRange(1), metavar="N", help="Print document N whole.")
@click.option("--repeated", is_flag=True, help="List the lines that many documents repeat.")
@format_option
def browse(
    store_path: Path,
    corpus: str | None,
    word: str,
    show: int | None,
    repeated: bool,
    output_format: str,
) -> None:
    """List a corpus's documents or repeated lines. JSON has a line for each."""
    with TopicStore(store_path) as store:
        chosen = store.assessed(store.corpus(corpus).id)
        give_notice(chosen)
        if show:
            document = _shown_document(store, chosen, show)
            whole = "\n\n".join(filter(None, (document.title, document.source, document.text)))
            as_json = json.dumps(asdict(document), default=str)
            click.echo(as_json if output_format == "json" else whole)
            return
    rows: list[dict[str, Any]]
    if repeated:
        rows = [
            {"times": r.times, "documents": r.documents, "line": r.text if r.may_show else WITHHELD}
            for r in trimming.repeated_lines(store_path, chosen, progress=terminal_report())
        ]
    else:
        listed = trimming.list_documents(store_path, chosen, word)
        rows = [asdict(each) | {"number": each.number + 1} for each in listed]
    for row in rows:
        cells = "\t".join(str(value or "") for value in row.values())
        click.echo(json.dumps(row, default=str) if output_format == "json" else cells)


def _shown_document(store: TopicStore, corpus: Corpus, number: int) -> Document:
    if number > corpus.documents:
        raise DeskError(f"“{corpus.name}” has no document {number}. It has {corpus.documents:,}.")
    document = store.document(corpus.id, number - 1)
    if not may_show(corpus, document):
        raise DeskError("This text may be distressing, so only the window shows it, after a click.")
    return document


@click.command()
@store_option
@corpus_option
@click.option("--drop", type=_numbers, multiple=True, metavar="N,N", help="Drop these documents.")
@click.option("--drop-line", multiple=True, metavar="TEXT", help="Drop this paragraph everywhere.")
@click.option(
    "--drop-repeated",
    type=click.IntRange(2),
    metavar="N",
    help="Drop every paragraph that N or more documents have.",
)
@click.option("--name", default="", help="The new corpus's name.")
@format_option
def trim(
    store_path: Path,
    corpus: str | None,
    drop: tuple[list[int], ...],
    drop_line: tuple[str, ...],
    drop_repeated: int | None,
    name: str,
    output_format: str,
) -> None:
    """Make a new corpus without some documents or lines. The old one and its runs stay."""
    if not (drop or drop_line or drop_repeated):
        raise click.UsageError("Say what to drop: --drop, --drop-line or --drop-repeated.")
    with TopicStore(store_path) as store:
        whole = store.corpus(corpus)
    numbers = [number for some in drop for number in some]
    lines, report = [" ".join(line.split()) for line in drop_line], terminal_report()
    if drop_repeated:
        lines += [r.text for r in trimming.repeated_lines(store_path, whole, drop_repeated, report)]
    left = trimming.trim(store_path, whole, numbers, lines, name, report)
    documents = counted(whole.documents - left.documents, "document")
    paragraphs = counted(whole.paragraphs - left.paragraphs, "paragraph")
    text = f"Saved “{left.name}”: {left}. Dropped {documents}, and {paragraphs} in all."
    click.echo(json.dumps(asdict(left)) if output_format == "json" else text)


CORPUS_COMMANDS = [import_corpus, browse, trim]
