"""`desk check`."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from desk.cards.files import read_ledes
from desk.cards.matching import Match, match_ledes
from desk.claims import check_lede, grounds_shown
from desk.claims.vouched import recent_draft
from desk.cli import options
from desk.drafting.style import Style
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.policy.approval import approval_needed
from desk.policy.protection import grounds_in_force
from desk.records.dossier import Dossier, dossiers
from desk.style.folder import style_named
from desk.style.overlap import overlap


def ledes_and_reports(command: Callable[..., None]) -> Callable[..., None]:
    """LEDES, and one or more exports. A NIBRS pair may follow one `--reports`."""
    return click.argument("ledes", type=options.FILE)(
        click.argument("more_reports", nargs=-1, type=options.FILE, metavar="")(
            click.option(
                "--reports", multiple=True, required=True, type=options.FILE, help="An LAPD file."
            )(command)
        )
    )


def matched(ledes: Path, reports: Sequence[Path]) -> Iterator[tuple[Match, Dossier | None]]:
    written = read_ledes(ledes)
    exports = open_exports(reports)
    loaded = read_reports(exports)
    options.report_problems(exports)
    by_id = {dossier.report.id: dossier for dossier in dossiers(loaded)}
    for match in match_ledes(written, loaded):
        yield match, by_id[match.report.id] if match.report else None


@click.command()
@ledes_and_reports
@options.style_option
@options.format_option
def check(
    ledes: Path, more_reports: tuple[Path, ...], reports: tuple[Path, ...], style: str, form: str
) -> None:
    """Match people's ledes to their reports, and check each against its report."""
    house_style = style_named(style)
    for match, dossier in matched(ledes, reports + more_reports):
        result = _result(match, dossier, house_style)
        click.echo(json.dumps(result, ensure_ascii=False) if form == "jsonl" else _as_text(result))


def _result(match: Match, dossier: Dossier | None, style: Style) -> dict[str, Any]:
    lede = match.written.lede
    draft = recent_draft(dossier, style) if dossier else None
    findings = check_lede(lede, dossier, style) if dossier else []
    protected = bool(dossier and (grounds_in_force(dossier) or grounds_shown(lede, dossier)))
    needs = approval_needed((each.level for each in findings), protected=protected)
    return {
        "card": match.written.card,
        "id": dossier.report.id if dossier else None,
        "lede": lede,
        "draft": draft.text if draft else None,
        "protected": draft.protected if draft else None,
        "overlap": overlap((draft and draft.text) or "", lede)._asdict(),
        "findings": [finding.as_json() for finding in findings],
        "approval": needs if dossier else None,
        "candidates": [
            {"id": each.report.id, "reasons": each.reasons}
            for each in (() if dossier else match.candidates)
        ],
    }


def _as_text(result: dict[str, Any]) -> str:
    card = "" if result["card"] is None else f"Card {result['card']}: "
    lines = [
        card + (f"report {result['id']}" if result["id"] else "no sure match, so not checked"),
        result["lede"],
    ]
    lines += [f"  {each['level']}: {each['message']}" for each in result["findings"]]
    lines += [f"  approval: {result['approval']}"] if result["approval"] else []
    lines += [f"  perhaps {each['id']}: {each['reasons']}" for each in result["candidates"]]
    return "\n".join([*lines, ""])
