"""`desk topics`: corpora, and the models that run on them."""

import json
from pathlib import Path
from typing import Any

import click

from desk.cli.corpora import CORPUS_COMMANDS
from desk.cli.topic_models import MODEL_COMMANDS
from desk.cli.topic_options import (
    corpus_option,
    format_option,
    give_notice,
    preset_option,
    seed_option,
    store_option,
    terminal_report,
)
from desk.errors import DeskError
from desk.topics import importing
from desk.topics.care import NOTICE, WITHHELD, assess, is_distressing
from desk.topics.corpus import Assessment
from desk.topics.filters import DocumentFilters
from desk.topics.store import TopicStore
from desk.topics.structure.results import Results, chosen_run
from desk.topics.structure.settings import Settings, caution_for
from desk.topics.structure.settings import preset as preset_settings
from desk.topics.structure.training import train


@click.group(commands=[*CORPUS_COMMANDS, *MODEL_COMMANDS])
def topics() -> None:
    """Import a body of text, and learn how it is built and what it is about."""


@topics.command("list")
@store_option
def list_store(store_path: Path) -> None:
    """Show a store's corpora and runs."""
    with TopicStore(store_path) as store:
        for corpus in store.corpora():
            click.echo(f"Corpus {corpus.id}: {corpus.name} ({corpus})")
            for run in store.runs(corpus.id):
                click.echo(f"  Run {run.id}: {run.name} ({run.model}, {run.created})")


@topics.command()
@store_option
@corpus_option
@preset_option
@click.option("--topics", type=int, metavar="K", help="Default: 25.")
@click.option("--types", type=int, metavar="P", help="Paragraph types. Default: 10.")
@click.option("--iterations", type=int, metavar="N", help="Sweeps. Default: 150.")
@seed_option
@click.option("--kinds", type=int, help="Kinds of article, each with its own mix of types.")
@click.option("--gamma", type=float, help="The share of paragraph-words, or where it starts.")
@click.option("--learn-gamma/--fixed-gamma", default=None)
@click.option("--position/--no-position", default=None, help="Types depend on position.")
@click.option("--transitions/--no-transitions", default=None, help="And on the type before.")
@click.option("--cues/--no-cues", default=None, help="And on quotes, tense, time and numbers.")
@click.option("--function-words/--no-function-words", default=None, help="Keep “the”, “we”…")
@click.option("--run", "run_id", type=int, help="Show this saved run, and train nothing.")
@format_option
def structure(
    store_path: Path,
    corpus: str | None,
    preset: str,
    seed: int,
    run_id: int | None,
    output_format: str,
    **changes: Any,
) -> None:
    """Learn a corpus's paragraph types, and save the run."""
    settings = preset_settings(preset, **changes)
    with TopicStore(store_path) as store:
        if run_id is None:
            run_id = train(store_path, store.corpus(corpus).id, settings, seed, terminal_report())
        results = Results(store_path, store.run(run_id))
        run, summary = results.run, results.summary
        give_notice(store.assessed(run.corpus_id))
        if caution := caution_for(Settings(**run.settings)):
            click.echo(caution, err=True)
        if output_format == "json":
            documents = enumerate(store.documents(run.corpus_id))
            named = enumerate(zip(results.names(), summary["types"], strict=True))
            output = {
                **summary,
                "run": run.id,
                "seed": run.seed,
                "settings": run.settings,
                "iterations": run.settings["iterations"],
                "types": [{**each, "id": t, "name": name} for t, (name, each) in named],
                "documents": [{"id": d.id, "types": results.types_of(n)} for n, d in documents],
            }
            click.echo(json.dumps(output))
            return
        click.echo(f"Run {run.id}: {run.name}, on {store.corpus(run.corpus_id).name}\n")
        for label, each in zip(results.labels(), summary["types"], strict=True):
            click.echo(f"{label:<26}{each['share']:4.0%}  {', '.join(each['words'][:8])}")
        click.echo()
        for name, value in run.figures.items():
            click.echo(f"{name}: {round(value, 3):,}")


@topics.command()
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@store_option
@click.option("--run", "run_id", type=int, help="Default: the one chosen in the window.")
@format_option
def tag(
    sources: tuple[Path, ...], store_path: Path, run_id: int | None, output_format: str
) -> None:
    """Type the paragraphs of new articles with a saved run. JSON has a line for each article."""
    account = importing.Account()
    with TopicStore(store_path) as store:
        if not (run := chosen_run(store) if run_id is None else store.run(run_id)):
            raise DeskError(f"{store_path.name} has no run yet. Use `desk topics structure` first.")
        results = Results(store_path, run)
        fitted, labels = results.fitted, results.labels()
        give_notice(corpus := store.assessed(run.corpus_id))
    documents = list(importing.sift(importing.read_sources(sources), DocumentFilters(), account))
    withhold_all = assess(documents) is not Assessment.ORDINARY
    if withhold_all and not corpus.needs_care:
        click.echo(NOTICE, err=True)
    for document in documents:
        types = fitted.tag(document).types
        if output_format == "json":
            click.echo(json.dumps({"id": document.id, "types": types}))
            continue
        withheld = withhold_all or is_distressing(document)
        for t, text in zip(types, document.paragraphs, strict=True):
            opening = WITHHELD if withheld else text[:100]
            click.echo(f"{document.id}\t{'' if t is None else labels[t]}\t{opening}")
    for line in account.lines():
        click.echo(line, err=True)
