"""`desk import` and `desk draft`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from desk.cli import options
from desk.lapd.exports import read_reports, require_hate_column

if TYPE_CHECKING:
    from desk.drafting.draft import Draft


@click.command("import")
@click.argument("exports", nargs=-1, required=True, type=options.FILE)
@options.store_option
@options.boundaries_option
def import_exports(exports: tuple[Path, ...], store: Path | None, boundaries: Path | None) -> None:
    """Load LAPD exports into a store, all or nothing."""
    # Deferred: sqlite-utils takes a tenth of a second to import, and `desk draft` has no store.
    from desk.newsroom import imports
    from desk.newsroom.store import Store, default_store

    opened = options.exports_at(exports, boundaries)
    with Store(store or default_store(), create=True) as target:
        summary = imports.import_exports(target, opened)
    options.report_problems(opened)
    click.echo(summary)


@click.command()
@click.argument("exports", nargs=-1, required=True, type=options.FILE)
@options.style_option
@click.option("--hate-crimes", is_flag=True, help="Only hate crimes and hate incidents.")
@options.format_option
@options.boundaries_option
def draft(
    exports: tuple[Path, ...], style: str, hate_crimes: bool, form: str, boundaries: Path | None
) -> None:
    """Draft a lede for each report. This is working output: nothing in it is approved."""
    # Deferred, as `desk import` needs no templates.
    from desk.drafting.draft import draft_lede
    from desk.records.dossier import dossiers
    from desk.style.folder import style_named

    house_style = style_named(style)
    opened = options.exports_at(exports, boundaries)
    if hate_crimes:
        require_hate_column(opened)
    reports = read_reports(opened)
    options.report_problems(opened)
    show = _as_json if form == "jsonl" else _as_text
    for dossier in dossiers(reports):
        report = dossier.report
        if not hate_crimes or report.is_hate_crime or report.is_hate_incident:
            sys.stdout.write(show(report.id, draft_lede(dossier, house_style)) + "\n")


def _as_json(report_id: str, draft: "Draft") -> str:
    return json.dumps(
        {
            "id": report_id,
            "lede": draft.text,
            "headline": draft.headline,
            "protected": draft.protected,
            "flags": [{"kind": flag.kind, "message": flag.message} for flag in draft.flags],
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
