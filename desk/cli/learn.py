"""`desk learn` and `desk evaluate`."""

import json
from pathlib import Path

import click

from desk.cli import options
from desk.cli.check import ledes_and_reports, matched
from desk.drafting.style import SHIPPED_STYLES, kind_name
from desk.errors import DeskError
from desk.records.dossier import Dossier
from desk.style import evaluation
from desk.style.changes import StyleChanges, restyled
from desk.style.folder import style_named, write_style
from desk.style.learn import fit
from desk.style.overlap import mean_overlap

_MOST_DIFFERENCES = 10


def _pairs(ledes: Path, reports: tuple[Path, ...]) -> list[tuple[Dossier, str]]:
    found = list(matched(ledes, reports))
    pairs = [(dossier, match.written.lede) for match, dossier in found if dossier]
    options.notice(f"Matched to a report: {len(pairs):,} of {len(found):,} ledes.")
    return pairs


@click.command()
@ledes_and_reports
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder, which then works as --style.",
)
@click.option(
    "--base",
    type=click.Choice(list(SHIPPED_STYLES)),
    help="The style to build on. By default, the nearer.",
)
def learn(
    ledes: Path,
    more_reports: tuple[Path, ...],
    reports: tuple[Path, ...],
    out: Path,
    base: str | None,
) -> None:
    """Learn a house style from people's ledes. What Learn would leave unticked is not applied."""
    learned = fit.learn(_pairs(ledes, reports + more_reports), [StyleChanges(base)] if base else [])
    changes = learned.changes()
    restyled(changes)
    write_style(changes, out)
    for suggestion in learned.suggestions:
        lines = [f"{suggestion.title}. {suggestion.evidence}"]
        lines += [f"Not applied: {suggestion.doubt}"] * (not suggestion.ticked)
        lines += [f"Before: {suggestion.before}", f"After:  {suggestion.after}"]
        click.echo("\n  ".join(lines))
    click.echo(
        f"Learned from {learned.used:,} ledes, on the {changes.base} style; {learned.skipped:,} "
        f"were protected or had no draft. Bigram F1: {learned.before.f1:.3f} before, "
        f"{learned.cross_validated.f1:.3f} cross-validated."
    )


@click.command()
@ledes_and_reports
@options.style_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def evaluate(
    ledes: Path, more_reports: tuple[Path, ...], reports: tuple[Path, ...], style: str, form: str
) -> None:
    """Score a style's drafts against people's ledes, by crime type."""
    result = evaluation.evaluate(_pairs(ledes, reports + more_reports), style_named(style))
    if not result.count:
        raise DeskError("No lede could be scored: none is matched to an unprotected report.")
    rows = {kind: (len(scores), mean_overlap(scores)) for kind, scores in result.by_kind.items()}
    rows["all"] = (result.count, result.mean)
    common = {
        sort: counts.most_common(_MOST_DIFFERENCES) for sort, counts in result.differences.items()
    }
    if form == "json":
        scores = {
            kind: {"ledes": count, **score._asdict()} for kind, (count, score) in rows.items()
        }
        listed = {
            sort: [{"draft": ours, "lede": theirs, "count": n} for (ours, theirs), n in pairs]
            for sort, pairs in common.items()
        }
        click.echo(json.dumps({"overlap": scores, "differences": listed}, ensure_ascii=False))
        return
    click.echo(f"{'Crime type':<24}{'Ledes':>6}{'Precision':>11}{'Recall':>8}{'F1':>7}")
    for kind, (count, score) in rows.items():
        click.echo(
            f"{kind_name(kind):<24}{count:>6}"
            f"{score.precision:>11.3f}{score.recall:>8.3f}{score.f1:>7.3f}"
        )
    for sort, pairs in common.items():
        click.echo(f"\n{sort.capitalize()}: {result.differences[sort].total():,} differences")
        for (ours, theirs), count in pairs:
            click.echo(f"{count:>5}  “{ours}” → “{theirs}”")
