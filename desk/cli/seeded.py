"""The `desk topics` commands for seeded types and outlines."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import click

from desk.cli.topic_options import (
    FILE,
    check_target,
    corpus_option,
    format_option,
    give_notice,
    store_option,
)
from desk.errors import DeskError
from desk.formats.sheets import write_csv
from desk.topics.care import check_exportable
from desk.topics.seeded import corpus_types, sets
from desk.topics.seeded.model import fit
from desk.topics.seeded.outline import Outliner
from desk.topics.store import TopicStore


@click.command("types")
@store_option
@corpus_option
@click.option("--csv", "csv_path", type=FILE, help="Write every paragraph with its type.")
@format_option
def seeded_types(
    store_path: Path, corpus: str | None, csv_path: Path | None, output_format: str
) -> None:
    """Show the seeded types, with their shares and words in a corpus."""
    with TopicStore(store_path) as store:
        give_notice(chosen := store.assessed(corpus))
        if csv_path:
            check_target(csv_path, store_path)
            check_exportable(chosen)
        sample = corpus_types.sample_of(store, chosen)
        model = fit(sets.load_set(store), sample)
        if csv_path:
            rows = corpus_types.paragraph_rows(store, chosen, model)
            write_csv(csv_path, corpus_types.PARAGRAPH_HEADER, rows)
    found = corpus_types.overview(model, sample)
    if output_format == "json":
        click.echo(json.dumps({"types": list(map(asdict, found))}))
        return
    for each in found:
        click.echo(f"{each.name:<26}{each.share:4.0%}  {', '.join(each.learned[:8])}")


@click.command()
@click.argument("name", required=False)
@store_option
@click.option("--words", default="", help="Add these words to the type.")
@click.option("--example", "examples", multiple=True, help="Add an example paragraph.")
@click.option("--remove", is_flag=True, help="Remove the type.")
@click.option("--load", "path", type=FILE, help="Replace all types with those of a TOML file.")
@click.option("--reset", is_flag=True, help="Replace all types with the shipped crime set.")
def seed(
    name: str | None,
    store_path: Path,
    words: str,
    examples: tuple[str, ...],
    remove: bool,
    path: Path | None,
    reset: bool,
) -> None:
    """Add, change or remove the seeded type NAME."""
    asked = [bool(words or examples), remove, bool(path), reset]
    if sum(asked) != 1 or bool(name) != any(asked[:2]):
        raise click.UsageError(
            "Give a NAME with --words or --example, or a NAME with --remove, or only --load or "
            "--reset."
        )
    with TopicStore(store_path) as store:
        types = sets.load_set(store)
        if not name:
            types = sets.read_set(path) if path else sets.crime_set()
        elif remove:
            types = types.without(types.number_of(name))
        else:
            types = _with_more(types, name, words, examples)
        sets.save_set(store, types)
    click.echo(f"The types are: {', '.join(types.names)}.")


def _with_more(types: sets.TypeSet, name: str, words: str, more: tuple[str, ...]) -> sets.TypeSet:
    if (t := types.find(name)) is None:
        types = types.with_type(sets.SeededType(name, words, more))
    else:
        types = types.with_type(replace(types.types[t], words=f"{types.types[t].words} {words}"), t)
    for example in more:
        types = types.with_example(example, types.number_of(name))
    return types


@click.command()
@click.argument("document")
@click.argument("paragraph", type=click.IntRange(1))
@click.argument("name")
@store_option
@corpus_option
def move(document: str, paragraph: int, name: str, store_path: Path, corpus: str | None) -> None:
    """Move a paragraph to the seeded type NAME. DOCUMENT is an id, as in `types --csv`."""
    with TopicStore(store_path) as store:
        chosen = store.assessed(corpus)
        held = enumerate(store.documents(chosen.id))
        if (number := next((n for n, each in held if each.id == document), None)) is None:
            raise DeskError(f"“{chosen.name}” has no document “{document}”.")
        corpus_types.move_paragraph(store, chosen, number, paragraph - 1, name)
    click.echo("Moved. It is now an example of that type.")


@click.command()
@click.argument("lede")
@click.argument("paragraphs", nargs=-1)
@store_option
@corpus_option
def outline(lede: str, paragraphs: tuple[str, ...], store_path: Path, corpus: str | None) -> None:
    """Show how stories like LEDE go on, and what the PARAGRAPHS written under it lack."""
    with TopicStore(store_path) as store:
        chosen = store.corpus(corpus).id
    found, model = Outliner(store_path).outline(lede, chosen)
    written = model.names_for(paragraphs)
    for number, name in enumerate(written, 2):
        click.echo(f"Your paragraph {number}: {name or 'no type'}")
    click.echo(found.why_none or f"From the {found.near} nearest articles in “{found.corpus}”:")
    for number, step in enumerate(found.steps, 2):
        lacks = f" Yours lacks it. {step.advice}" if step in found.lacking(written) else ""
        click.echo(f"{number}. {step.name}, in {step.articles} of them.{lacks}".rstrip())


SEEDED_COMMANDS: list[click.Command] = [seeded_types, seed, move, outline]
