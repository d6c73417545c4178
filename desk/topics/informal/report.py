"""The report on a run of informal topics: findings, charts and method."""

from pathlib import Path

from desk.topics.explore.report import write_page
from desk.topics.informal.charts import cluster_map, error_chart, knee_remark
from desk.topics.informal.exports import categories_table, methods_table
from desk.topics.informal.results import Results


def write_report(results: Results, path: Path) -> None:
    write_page(
        "informal-report.html",
        path,
        results.fit,
        results=results,
        label_set=results.label_set,
        findings=results.findings(),
        categories=categories_table(results),
        methods=methods_table(results) if results.peers else None,
        map=cluster_map(results) if results.points else None,
        curve=error_chart(results) if len(results.curve or ()) > 2 else None,
        knee_remark=knee_remark(results),
    )
