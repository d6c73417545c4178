"""`desk count` and `desk leads`."""

import csv
import json
import sys
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from desk.cli import options
from desk.errors import DeskError

if TYPE_CHECKING:
    from desk.counts.archive import Archive
    from desk.counts.figures import Comparison, Count, Question
    from desk.counts.leads import Lead, Leads
    from desk.drafting.style import Style

_PLACES_LISTED = 10


def _day(context: click.Context, option: click.Parameter, text: str | None) -> date | None:
    from desk.counts.periods import Period
    from desk.formats.dates import read_date

    day = read_date(text or "")
    if text is not None and day is None:
        raise click.BadParameter(f"“{text}” is not a whole date. Write it as 2024-03-31.")
    return Period.asked(day, day).first if day else None


_day_option = partial(click.option, metavar="DAY", callback=_day)


@click.command()
@options.store_option
@_day_option("--from", "first", required=True, help="The first day of the crimes.")
@_day_option("--to", "last", required=True, help="The last day, which is included.")
@click.option("--crime", metavar="KIND", help="A crime type, or everyday words for one.")
@click.option("--hate-crimes", is_flag=True, help="Count hate crimes.")
@click.option("--division", metavar="NAME", help="One police division.")
@click.option("--neighborhood", metavar="NAME", help="One neighborhood.")
@options.store_style_option
@click.option(
    "--check", "text", metavar="TEXT", help="Check the numbers in a text about this count."
)
@click.option(
    "--chart",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save its chart as a .png or .svg file.",
)
@click.option(
    "--chart-of",
    type=click.Choice(["series", "ranks", "map"]),
    default="series",
    help="What the chart shows: like periods, the top places, or a shaded map.",
)
@click.option("--reports", "listing", is_flag=True, help="In JSON, list the reports counted.")
@click.option("--format", "form", type=click.Choice(["text", "json", "csv"]), default="text")
def count(
    store: Path | None,
    style: str | None,
    text: str | None,
    chart: Path | None,
    chart_of: str,
    listing: bool,
    form: str,
    **asked: Any,
) -> None:
    """Count reports by the date of the crime, with the comparisons that the store can prove."""
    # Deferred: NumPy and the store are slow to load, and `desk --help` loads this module.
    from desk.counts import charts, counting
    from desk.newsroom.counting.archive import archive_of
    from desk.newsroom.store import Store, default_store

    with Store(store or default_store()) as opened:
        house_style = options.style_for(style, opened)
        archive = archive_of(opened)
        question = _question(archive, **asked)
        found = counting.count(archive, question)
        record = _count_record(found, house_style)
        if text is not None:
            record |= _checked(text, archive, question, house_style)
        if listing:
            record["reports"] = [each.id for each in counting.reports_of(archive, question)]
        if chart:
            from desk.cli.export import SCRIPT
            from desk.newsroom.pieces.counts_in_print import save_chart

            drawn = charts.chart_of(chart_of, archive, found)
            save_chart(opened, SCRIPT, drawn, charts.counts_shown(drawn, found), chart)
            record["alt_text"] = drawn.alt_text()
    if form == "json":
        click.echo(json.dumps(record, ensure_ascii=False))
    elif form == "csv":
        header, rows = charts.series_table(found)
        csv.writer(sys.stdout, lineterminator="\n").writerows([header, *rows])
    else:
        click.echo(_count_text(found, record))
    if text is not None and form != "json":
        click.echo(_findings_text(record), err=form == "csv")
    if found.refused and form == "csv":
        options.notice(f"This count is not complete. {found.refused}")


def _question(
    archive: "Archive",
    first: date,
    last: date,
    crime: str | None,
    hate_crimes: bool,
    division: str | None,
    neighborhood: str | None,
) -> "Question":
    from desk.counts import places
    from desk.counts.crimes import ALL, crime_named
    from desk.counts.figures import Question
    from desk.counts.periods import Period
    from desk.counts.tags import HATE

    if crime is not None and hate_crimes:
        raise DeskError("Give --crime or --hate-crimes, not both.")
    if division is not None and neighborhood is not None:
        raise DeskError("Give --division or --neighborhood, not both.")
    place = places.CITY if division is None else places.division(division)
    if neighborhood is not None:
        place = places.neighborhood(neighborhood, archive.tally().names["neighborhood"])
    counted = crime_named(crime if crime is not None else HATE if hate_crimes else ALL)
    return Question(counted, Period.asked(first, last), place)


def _checked(text: str, archive: "Archive", question: "Question", style: "Style") -> dict[str, Any]:
    from desk.counts.checking.check import check_numbers
    from desk.counts.counting import count as count_of
    from desk.counts.known import ArchiveFigures, Figures
    from desk.counts.sentences import count_details, count_lede
    from desk.policy.approval import approval_needed

    found = count_of(archive, question)
    drafted = " ".join(filter(None, [count_lede(found, style), count_details(found, style)]))
    findings = check_numbers(text, question, Figures(ArchiveFigures(archive), {}), style, drafted)
    return {
        "findings": [each.as_json() for each in findings],
        "approval": approval_needed((each.level for each in findings), protected=False),
    }


def _findings_text(record: dict[str, Any]) -> str:
    lines = [
        f"  {each['level']}: {each['message']}"
        + (f" Write “{each['fix']}”." if each["fix"] else "")
        for each in record["findings"]
    ]
    return "\n".join(["", "The check:", *(lines or ["  Every figure holds."])])


def _count_record(found: "Count", style: "Style") -> dict[str, Any]:
    from desk.counts import sentences

    question, record, streak = found.figure.question, found.record, found.streak
    own = found.ranks.of(question.place)
    shown = [each for each in found.ranks.standings if not each.hidden and each.reports]
    return {
        "crime": question.crime.key,
        "place": question.place.name,
        "from": str(question.period.first),
        "to": str(question.period.last),
        "count": found.figure.count,
        "complete": found.figure.complete,
        "refused": found.refused,
        "comparisons": list(map(_comparison_record, found.comparisons)),
        "rank": own.rank if own and not own.hidden else None,
        "top": [
            {"place": each.name, "count": each.reports, "rank": each.rank}
            for each in shown
            if each.rank <= _PLACES_LISTED
        ],
        "rate": found.rate and round(found.rate, 1),
        "record": record
        and {
            "kind": record.kind,
            "since": record.since and str(record.since.period.first),
            "back_to": str(record.back_to.first),
        },
        "streak": streak and {"kind": streak.kind, "length": streak.length},
        "lede": sentences.count_lede(found, style),
        "details": sentences.count_details(found, style),
        "method": sentences.count_method(found, style),
    }


def _comparison_record(comparison: "Comparison") -> dict[str, Any]:
    then = comparison.then
    return {
        "kind": comparison.kind,
        "from": str(then.period.first),
        "to": str(then.period.last),
        "count": None if comparison.refused else then.count,
        "refused": comparison.refused,
        "change": comparison.change,
        "percent": comparison.percent and round(comparison.percent, 1),
        "beyond_chance": comparison.beyond_chance,
    }


def _count_text(found: "Count", record: dict[str, Any]) -> str:
    from desk.counts.phrases import figure_text

    if found.refused:
        opening = f"Not complete, so not for publication. Loaded: {figure_text(found.figure)}."
        return f"{opening}\n{found.refused}"
    refusals = dict.fromkeys(each.refused for each in found.comparisons if each.refused)
    parts = [record["lede"], record["details"], f"How we did it: {record['method']}"]
    parts += [f"Chart: {record['alt_text']}"] if "alt_text" in record else []
    return "\n\n".join([*filter(None, parts), *(f"Not compared: {why}" for why in refusals)])


@click.command()
@options.store_option
@_day_option("--week", help="Any day of it. By default, the newest complete week.")
@options.store_style_option
@click.option("--dismissed", is_flag=True, help="Show leads that were dismissed, too.")
@options.format_option
def leads(
    store: Path | None, week: date | None, style: str | None, dismissed: bool, form: str
) -> None:
    """List what is unusual in a week, the least likely to be chance first."""
    from desk.counts.sentences import why_no_leads
    from desk.newsroom.counting.leads import week_of_leads
    from desk.newsroom.store import Store, default_store

    with Store(store or default_store()) as opened:
        house_style = options.style_for(style, opened)
        found = week_of_leads(opened, week, with_dismissed=dismissed)
    for lead in found.leads:
        record = _lead_record(lead, found, house_style)
        if form == "jsonl":
            click.echo(json.dumps(record, ensure_ascii=False))
        else:
            reports = ", ".join(record["reports"])
            click.echo(f"{record['lede']}\n  {record['why']}\n  Reports: {reports}\n")
    if not found.leads:
        click.echo(why_no_leads(found), err=form == "jsonl" or bool(found.refused))


def _lead_record(lead: "Lead", found: "Leads", style: "Style") -> dict[str, Any]:
    from desk.counts.sentences import lead_lede, why_not_chance

    return {
        "kind": lead.kind,
        "crime": lead.crime.key,
        "place": lead.place.name,
        "count": lead.count,
        "expected": round(lead.expected, 2),
        "reports": [each.id for each in lead.reports],
        "lede": lead_lede(lead, style),
        "id": lead.id,
        "from": str(lead.period.first),
        "to": str(lead.period.last),
        "blocks": lead.blocks,
        "chance": float(f"{lead.chance:.2g}"),
        "why": why_not_chance(lead, found),
    }
