"""`desk import` and `desk draft`."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from desk.cli import options
from desk.formats.dates import typed_date
from desk.lapd.exports import open_exports, require_hate_column
from desk.loads.files import read_reports
from desk.records.dossier import Dossier, dossiers

if TYPE_CHECKING:
    from desk.drafting.draft import Draft
    from desk.drafting.style import Style


@click.command("import")
@click.argument("exports", metavar="FILE...", nargs=-1, required=True, type=options.FILE)
@options.store_option
@options.boundaries_option
@click.option(
    "--as-of", metavar="DAY", help="The day on which the files were downloaded, as 2026-09-04."
)
def import_exports(
    exports: tuple[Path, ...], store: Path | None, boundaries: Path | None, as_of: str | None
) -> None:
    """Load LAPD files into a store, all or nothing."""
    # Deferred: sqlite-utils takes a tenth of a second to import, and `desk draft` may not need it.
    from desk.newsroom.records import imports
    from desk.newsroom.store import Store, default_store

    day = typed_date(as_of or "")
    opened, areas = open_exports(exports), options.boundaries_at(boundaries)
    with Store(store or default_store(), create=True) as target:
        summary = imports.import_exports(target, opened, as_of=day, boundaries=areas)
    options.report_problems(opened)
    for text in (*summary.about_loads(), *summary.needing_attention()):
        options.notice(text)
    click.echo(summary)


@click.command()
@click.argument("exports", metavar="[FILE]...", nargs=-1, type=options.FILE)
@click.option("--store", type=options.FILE, help="Draft this store's reports as they stand now.")
@options.store_style_option
@click.option("--hate-crimes", is_flag=True, help="Only hate crimes and hate incidents.")
@options.format_option
@options.boundaries_option
def draft(
    exports: tuple[Path, ...],
    store: Path | None,
    style: str | None,
    hate_crimes: bool,
    form: str,
    boundaries: Path | None,
) -> None:
    """Draft a lede for each report. This is working output: nothing in it is approved."""
    # Deferred, as `desk import` needs no templates.
    from desk.drafting.draft import draft_lede
    from desk.policy.questions import questions_of

    if bool(exports) == bool(store):
        raise click.UsageError("Give either LAPD files or --store.")
    if store and boundaries:
        raise click.UsageError("A store has its own boundaries. `desk import` changes them.")
    house_style = _style_of(store, style) if store else options.style_for(style)
    for dossier in _in_store(store) if store else _in_files(exports, boundaries, hate_crimes):
        report = dossier.report
        if hate_crimes and not (report.is_hate_crime or report.is_hate_incident):
            continue
        drafted = draft_lede(dossier, house_style)
        if form == "jsonl":
            questions = questions_of(dossier, house_style.codebook)
            shown = _as_json(report.id, drafted, [each.text for each in questions])
        else:
            shown = _as_text(report.id, drafted)
        sys.stdout.write(shown + "\n")


def _in_files(paths: Sequence[Path], boundaries: Path | None, hate: bool) -> Iterator[Dossier]:
    opened = open_exports(paths)
    if hate:
        require_hate_column(opened)
    reports = read_reports(opened, options.boundaries_at(boundaries))
    options.report_problems(opened)
    return dossiers(reports)


def _style_of(path: Path, name: str | None) -> "Style":
    from desk.newsroom.store import Store

    with Store(path) as store:
        return options.style_for(name, store)


def _in_store(path: Path) -> Iterator[Dossier]:
    from desk.newsroom.pieces.lede_loading import dossiers_as_worked_on
    from desk.newsroom.store import Store

    with Store(path) as store:
        yield from dossiers_as_worked_on(store)


def _as_json(report_id: str, draft: "Draft", questions: list[str]) -> str:
    return json.dumps(
        {
            "id": report_id,
            "lede": draft.text,
            "headline": draft.headline,
            "protected": draft.protected,
            "flags": [{"kind": flag.kind, "message": flag.message} for flag in draft.flags],
            "questions": questions,
            "card": draft.card._asdict(),
            "spans": [
                {"start": start, "end": end, "source": source} for start, end, source in draft.spans
            ],
        },
        ensure_ascii=False,
    )


def _as_text(report_id: str, draft: "Draft") -> str:
    lines = [" | ".join((report_id, *draft.card)), draft.text or "(No draft.)"]
    if draft.headline:
        lines.append(f"  Headline: {draft.headline}")
    return "\n".join([*lines, *(f"  ! {flag.message}" for flag in draft.flags), ""])
