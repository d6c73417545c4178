"""One HTML file with the findings, the charts and the method. It loads nothing and runs nothing."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from desk.formats.files import replacing
from desk.paths import shipped
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.clusters import Curve, knee
from desk.topics.informal.label_sets import NOTICE
from desk.topics.informal.mapping import Mark, lay_out
from desk.topics.informal.model import REPLICAS
from desk.topics.informal.saved import Results
from desk.topics.runs import comparison

_MAP_SIZE = (900, 560)
_CURVE_PLOT = (80, 20, 800, 220)  # left, top, width, height


def write_report(results: Results, path: Path) -> None:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"spoken": spoken, "shown": format}
    source = shipped("resources", "topics", "informal-report.html").read_text("utf-8")
    page = environment.from_string(source).render(
        results=results,
        run=results.run,
        settings=results.run.settings,
        label_set=results.labeling.label_set,
        findings=results.findings(),
        notice=NOTICE if results.needs_care else "",
        marks=_marks(results),
        map_size=_MAP_SIZE,
        curve=_curve(results.curve) if results.curve and len(results.curve) > 2 else None,
        replicas=REPLICAS,
        facts=comparison([results.run]),
    )
    with replacing(path) as scratch:
        scratch.write_text(page, "utf-8")


def _marks(results: Results) -> list[Mark]:
    if not results.points:
        return []
    return lay_out(
        sorted(results.topics, key=lambda topic: not results.labeling.of(topic.id)),
        results.points,
        _MAP_SIZE,
        lambda topic: f"{topic.id} {results.title(topic, 1)}",
        lambda text: 6.2 * len(text),  # the reader's font is not known
    )


def _curve(curve: Curve) -> dict[str, Any]:
    left, top, width, height = _CURVE_PLOT
    errors = [error for _, error in curve]
    low, high, last = min(errors), max(errors), curve[-1][0]
    at = {
        k: (round(left + width * k / last), round(top + height * (high - error) / (high - low)))
        for k, error in curve
    }
    ticks = [k for k in at if k % 50 == 0] if last >= 150 else list(at)
    return {"at": at, "knee": knee(curve), "low": low, "high": high, "ticks": ticks}
