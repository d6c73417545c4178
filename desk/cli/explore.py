"""`desk topics show`, `edit` and `mark`: what both models share."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from desk.cli import topic_options as shared
from desk.errors import DeskError
from desk.topics.care import check_can_vouch
from desk.topics.explore import charts, documents, shares
from desk.topics.explore.edits import Edits, edit, load_edits
from desk.topics.explore.fit import Fit, Profile
from desk.topics.explore.quality import steadiness
from desk.topics.informal.settings import MODEL as INFORMAL
from desk.topics.runs import Run
from desk.topics.store import TopicStore

_run_option = click.option("--run", "run_id", type=int, help="Default: the newest.")


def _numbers(text: str) -> list[int]:
    return [int(each) for each in text.replace(",", " ").split()]


def _open(
    store: TopicStore, run_id: int | None, stability: bool = False, report: Path | None = None
) -> Fit:
    """A run of either model. One from an earlier release first gets its documents' parts."""
    if run_id is None and not store.runs():
        raise DeskError(f"{store.path.name} has no run yet. Run a model first.")
    run = store.runs()[0] if run_id is None else store.run(run_id)
    shared.give_notice(store.assessed(run.corpus_id))
    opener = _open_informal if run.model == INFORMAL else _open_structure
    return opener(store, run, stability, report)


def _open_informal(store: TopicStore, run: Run, stability: bool, report: Path | None) -> Fit:
    from desk.topics.informal.jobs import add_extras
    from desk.topics.informal.report import write_report
    from desk.topics.informal.saved import load_results

    extras = ["documents", "stability"] if stability else ["documents"]
    results = load_results(store, add_extras(store.path, run.id, extras, shared.terminal_report()))
    if report:
        write_report(results, report)
    return results.fit


def _open_structure(store: TopicStore, run: Run, stability: bool, report: Path | None) -> Fit:
    from desk.topics.structure.report import write_report
    from desk.topics.structure.results import Results
    from desk.topics.structure.topics import fit_of, measure

    measure(store.path, run.id, stability, shared.terminal_report())
    results = Results(store.path, run)
    if report:
        write_report(results, load_edits(store, run.id), report)
    return fit_of(results)


@click.command()
@shared.store_option
@_run_option
@click.option("--topic", type=int, help="Give this one's weights, articles and shares.")
@click.option("--by", help="With --topic: a column such as outlet. Default: time.")
@click.option("--chart", type=shared.FILE, help="With --topic: its shares as PNG, SVG or CSV.")
@click.option("--documents", "table", type=shared.FILE, help="Write a document-by-topic CSV.")
@click.option("--report", type=shared.FILE, help="Write an HTML report.")
@click.option("--stability", is_flag=True, help="Train on three more seeds and compare.")
@shared.format_option
def show(
    store_path: Path,
    run_id: int | None,
    topic: int | None,
    by: str | None,
    chart: Path | None,
    table: Path | None,
    report: Path | None,
    stability: bool,
    output_format: str,
) -> None:
    """List a run's topics or clusters, or follow one to its documents."""
    if topic is None and (by or chart):
        raise DeskError("--by and --chart are about one topic. Add --topic and its number.")
    for path in filter(None, (chart, table, report)):
        shared.check_target(path, store_path)
    with TopicStore(store_path) as store:
        fit = _open(store, run_id, stability, report)
        edits = load_edits(store, fit.run.id)
        profiles = fit.profiles(edits) if topic is None else [fit.profile(topic, edits)]
        if table:
            documents.write_document_topics(store, fit, fit.profiles(edits), table)
        details = {} if topic is None else _details(store, fit, profiles[0], by, chart)
    if output_format == "json":
        topics = [_as_json(each) | details for each in profiles]
        click.echo(json.dumps({"run": fit.run.id, "topics": topics}, ensure_ascii=False))
        return
    _print_list(fit, profiles)
    if details:
        _print_details(profiles[0], details)
    elif edits.hidden:
        click.echo(f"\nHidden: {', '.join(map(str, sorted(edits.hidden)))}")


def _details(
    store: TopicStore, fit: Fit, profile: Profile, by: str | None, chart: Path | None
) -> dict[str, Any]:
    """A terminal has no click to keep text behind, so a guarded corpus gives no articles."""
    holdings = documents.load_holdings(store, fit)
    columns = {name.casefold(): name for name in holdings.groups}
    if by and by.casefold() not in columns:
        known = ", ".join(holdings.groups) or "none"
        raise DeskError(f"This corpus has no column “{by}”. The columns that it has: {known}.")
    if by:
        column = columns[by.casefold()]
        breakdown = shares.between_groups(holdings.shares(profile), column, holdings.groups[column])
    else:
        breakdown = shares.over_time(holdings.shares(profile), holdings.dates)
    if chart:
        from desk.charts.render import save  # deferred: matplotlib is slow to load

        save((charts.groups_chart if by else charts.time_chart)(profile, breakdown), chart)
    guarded = fit.corpus.needs_care
    articles = [] if guarded else documents.top_articles(store, fit.corpus, holdings, profile)
    return {"articles": list(map(asdict, articles)), "shares": asdict(breakdown)}


def _as_json(profile: Profile) -> dict[str, Any]:
    return {
        "id": profile.id,
        "merged": profile.parts,
        "name": profile.title(),
        "share": profile.makeup.share,
        "coherence": profile.coherence,
        "stability": profile.stability,
        "weights": profile.makeup.weights,
    }


def _print_list(fit: Fit, profiles: list[Profile]) -> None:
    click.echo(f"Run {fit.run.id}: {fit.run.name}, on {fit.corpus.name}\n")
    click.echo(" No.  Share  Coherence     Stability  Name")
    for each in profiles:
        coherence = "" if each.coherence is None else f"{each.coherence:.2f}"
        figures = f"{each.makeup.share:6.1%} {coherence:>10} {steadiness(each.stability):>13}"
        click.echo(f"{each.id:4} {figures}  {each.title(6)}")


def _print_details(profile: Profile, details: dict[str, Any]) -> None:
    weights = (f"{word} {weight:.1%}" for word, weight in profile.makeup.weights.items())
    click.echo(f"\nWords: {', '.join(weights)}\n")
    for each in details["articles"]:
        click.echo(f"{each['share']:4.0%}  {each['title']} ({each['source'] or each['id']})")
    estimates, by = details["shares"]["estimates"], details["shares"]["by"]
    click.echo(f"\nShare by {by}, with 95% intervals:" if estimates else f"\n{shares.TOO_FEW}")
    for each in estimates:
        known = each["share"] is not None
        figure = "{share:.1%} ({low:.1%} to {high:.1%})".format(**each) if known else "too few"
        click.echo(f"  {each['label']}: {figure}; documents: {each['documents']:,}")


@click.command("edit")
@shared.store_option
@_run_option
@click.option("--merge", type=_numbers, multiple=True, metavar="N,N…")
@click.option("--separate", type=int, multiple=True, metavar="N", help="Undo a merge.")
@click.option("--rename", type=(int, str), multiple=True, metavar="N NAME")
@click.option("--hide", type=_numbers, multiple=True, metavar="N,N…")
@click.option("--unhide", type=_numbers, multiple=True, metavar="N,N…")
def edit_topics(store_path: Path, run_id: int | None, **asked: Any) -> None:
    """Rename, merge or hide a run's topics or clusters."""
    with TopicStore(store_path) as store:
        fit = _open(store, run_id)
        _print_list(fit, fit.profiles(edit(store, fit.run.id, partial(_changed, fit, asked))))


def _changed(fit: Fit, asked: dict[str, Any], edits: Edits) -> Edits:
    def known(*topics: int) -> list[int]:
        return [fit.profile(topic, Edits()).id for topic in topics]

    for topic in known(*asked["separate"]):
        edits = edits.separating(topic)
    for topics in asked["merge"]:
        edits = edits.merging(known(*topics))
    for topic, name in asked["rename"]:
        edits = edits.renaming(known(topic)[0], name)
    for topics in asked["hide"]:
        edits = edits.hiding(known(*topics))
    for topics in asked["unhide"]:
        edits = edits.hiding(known(*topics), hidden=False)
    return edits


@click.command()
@shared.store_option
@shared.corpus_option
@click.argument("verdict", type=click.Choice(["distressing", "ordinary"], case_sensitive=False))
def mark(store_path: Path, corpus: str | None, verdict: str) -> None:
    """Turn a corpus's safeguards for distressing text on, or vouch that it needs none."""
    with TopicStore(store_path) as store:
        chosen = store.assessed(corpus)
        if verdict == "ordinary":
            check_can_vouch(chosen)
        store.mark_corpus(chosen.id, verdict == "distressing")
    click.echo(f"The safeguards of “{chosen.name}” are {'off' if verdict == 'ordinary' else 'on'}.")
