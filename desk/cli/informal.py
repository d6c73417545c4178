"""`desk topics informal`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from desk.cli import topic_options as shared
from desk.errors import DeskError
from desk.topics.informal.settings import EXTRAS, PRESETS, changed
from desk.topics.store import TopicStore

if TYPE_CHECKING:
    from desk.topics.informal.label_sets import LabelSet
    from desk.topics.informal.results import Results

_ONLY_FOR_TRAINING = ("corpus", "preset", "seed", "min_count", "workers")


@click.command("informal")
@shared.store_option
@shared.corpus_option
@shared.preset_option
@click.option("--clusters", type=int, help="Default: 100, or fewer for a small corpus.")
@shared.seed_option
@click.option("--min-count", type=int, help="Leave out rarer words. Default: 10, or fewer.")
@click.option("--workers", type=int, help="More than 1 is faster, but a seed no longer repeats.")
@click.option("--run", type=int, help="Use a saved run's vectors instead of training.")
@click.option("--stability", is_flag=True, help="Train on three more seeds and compare clusters.")
@click.option("--curve", is_flag=True, help="Compute the error for k from 5 to 400.")
@click.option("--map", is_flag=True, help="Place the clusters on a map.")
@click.option("--peers", is_flag=True, help="Train LDA and LSI on the same words, to compare.")
@click.option("--labels", help="A label set's name, or a table of categories and seed words.")
@click.option("--nearest", multiple=True, help="A word, or a sum: 'father - man + woman'.")
@click.option("--vectors", type=shared.FILE, help="Write the vectors in word2vec's text format.")
@click.option("--report", type=shared.FILE, help="Write an HTML report.")
@click.option("--tables", type=click.Path(file_okay=False, path_type=Path), help="A CSV folder.")
@shared.format_option
def informal(store_path: Path, output_format: str, **options: Any) -> None:
    """Find what a corpus talks about, in its own words."""
    from desk.topics.informal.exports import write_tables
    from desk.topics.informal.report import write_report
    from desk.topics.informal.saved import load_results

    for path in filter(None, (options["vectors"], options["report"])):
        shared.check_target(path, store_path)
    with TopicStore(store_path) as store:
        label_set = _label_set(store, options["labels"]) if options["labels"] else None
        results = load_results(store, _run_id(store, options), label_set)
    shared.give_notice(results.corpus)
    if results.is_small:
        click.echo("This corpus is small, so many of its clusters may be chance.", err=True)
    if options["vectors"]:
        results.space.write_word2vec(options["vectors"])
    if options["report"]:
        write_report(results, options["report"])
    if options["tables"]:
        write_tables(results, options["tables"])
    nearest = {query: _nearest(results, query) for query in options["nearest"]}
    if output_format == "json":
        click.echo(json.dumps(_as_json(results, nearest), ensure_ascii=False))
    else:
        _print(results, nearest)


def _label_set(store: TopicStore, wanted: str) -> "LabelSet":
    from desk.topics.informal.label_sets import read_label_set
    from desk.topics.informal.saved import all_label_sets

    sets = all_label_sets(store)
    for each in sets:
        if wanted.casefold() in (each.key, each.name.casefold()):
            return each
    if Path(wanted).is_file():
        return read_label_set(Path(wanted))
    names = ", ".join(f"“{each.name}”" for each in sets)
    raise DeskError(f"“{wanted}” is neither a file nor a label set. The label sets are {names}.")


def _run_id(store: TopicStore, options: dict[str, Any]) -> int:
    from desk.topics.informal import jobs
    from desk.topics.informal.saved import informal_run

    extras, report = [each for each in EXTRAS if options[each]], shared.terminal_report()
    run_id, k = options["run"], options["clusters"]
    if run_id is None:
        given = {name: options[name] for name in ("clusters", "seed", "min_count", "workers")}
        settings = changed(PRESETS[options["preset"]], **given)
        return jobs.train(store.path, store.corpus(options["corpus"]).id, settings, extras, report)
    source = click.get_current_context().get_parameter_source
    for name in _ONLY_FOR_TRAINING:
        if source(name) is click.core.ParameterSource.COMMANDLINE:
            flag = name.replace("_", "-")
            raise DeskError(f"--{flag} is for a new run. Leave it out, or leave out --run.")
    if k not in (None, informal_run(store, run_id).settings["clusters"]):
        run_id = jobs.recluster(store.path, run_id, k, report)
    return jobs.add_extras(store.path, run_id, ["documents", *extras] if extras else [], report)


def _nearest(results: "Results", query: str) -> list[dict[str, Any]]:
    try:
        found = results.space.nearest(query)
    except DeskError as error:
        raise DeskError(
            f"{error} To ask again without training, add --run {results.run.id}."
        ) from error
    return [
        {"word": results.space.terms[row], "cosine": cosine, "topic": results.topic_of(row).id}
        for row, cosine in found
    ]


def _as_json(results: "Results", nearest: dict[str, list[dict[str, Any]]]) -> dict[str, Any]:
    from desk.topics.informal.exports import methods_table

    fit, methods = results.fit, methods_table(results)[1] if results.peers else []
    findings, curve = results.findings(), results.curve
    topics = [
        {
            "id": topic.id,
            "words": topic.words,
            "counts": topic.counts,
            "share": topic.share,
            "name": results.edits.name(topic.id) or None,
            "merged": results.edits.parts(topic.id),
            "coherence": fit.profile(topic.id, results.edits).coherence,
            "labels": [
                {"category": label.category.name, "state": label.state}
                for label in results.labeling.of(topic.id)
            ],
            "stability": results.stability_of(topic),
            "map": results.points[topic.id - 1] if results.points else None,
        }
        for topic in results.topics
    ]
    return {
        "run": results.run.id,
        "settings": results.run.settings,
        "figures": results.run.figures,
        "topics": topics,
        "label_set": results.labeling.label_set.name,
        "findings": {
            name: {each.name: [t.topic.id for t in each.topics] for each in getattr(findings, name)}
            for name in ("found", "split", "joined", "missing", "outside")
        },
        "set_aside": {
            "unstable": findings.unstable,
            "unlabeled": findings.unlabeled,
            "hidden": sorted(results.edits.hidden),
        },
        "peers": {name: {"coherence": c, "variety": variety} for name, _, c, variety in methods},
        "curve": curve and [{"k": k, "error": error} for k, error in curve],
        "knee": results.knee,
        "nearest": nearest,
    }


def _print(results: "Results", nearest: dict[str, list[dict[str, Any]]]) -> None:
    from desk.topics.informal.charts import knee_remark
    from desk.topics.informal.exports import methods_table

    for query, found in nearest.items():
        click.echo(f"{query}: " + ", ".join(f"{e['word']} ({e['cosine']:.2f})" for e in found))
    if nearest:
        return
    click.echo(f"Run {results.run.id}: {results.run.name}, on {results.corpus.name}\n")
    for topic in results.topics:
        steadiness = f"  {results.steadiness(topic):>13}" if results.stability else ""
        labels = results.labels_text(topic)
        words = results.title(topic, 8) + (labels and f"  [{labels}]")
        click.echo(f"{topic.id:4} {topic.share:6.1%}{steadiness}  {words}")
    findings = results.findings()
    click.echo(f"\n{results.labeling.label_set.name}. {findings.summary()}")
    if findings.missing:
        click.echo(f"Not matched: {', '.join(group.name for group in findings.missing)}.")
    if results.curve:
        click.echo(knee_remark(results))
    for name, _, coherence, variety in methods_table(results)[1] if results.peers else []:
        click.echo(f"{name}: coherence {coherence or 0:.3f}, different words {variety:.0%}")
