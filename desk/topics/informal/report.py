"""One HTML file with the findings, the charts and the method. It loads nothing and runs nothing."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from desk.formats.files import replacing
from desk.paths import shipped
from desk.topics.care import notice_for
from desk.topics.informal.charts import cluster_map, error_curve
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.model import REPLICAS
from desk.topics.informal.saved import Results
from desk.topics.runs import comparison


def write_report(results: Results, path: Path) -> None:
    from desk.charts.render import svg  # deferred: matplotlib is slow to load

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
        notice=notice_for(results.corpus),
        map=svg(cluster_map(results)) if results.points else "",
        curve=svg(error_curve(results)) if len(results.curve or ()) > 2 else "",
        replicas=REPLICAS,
        facts=comparison([results.run]),
    )
    with replacing(path) as scratch:
        scratch.write_text(page, "utf-8")
