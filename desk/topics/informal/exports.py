"""Results as tables. Like the report, they hold words, counts and labels, and never a post."""

from collections.abc import Callable
from pathlib import Path

from desk.charts.sheets import Cell, write_csv
from desk.errors import DeskError
from desk.topics.informal.clusters import grade
from desk.topics.informal.saved import Results

Table = tuple[list[str], list[list[Cell]]]


def clusters_table(results: Results) -> Table:
    header = ["cluster", "name", "commonest words", "words and phrases", "share of corpus"]
    rows: list[list[Cell]] = []
    for topic in results.topics:
        overlap = results.stability[topic.id - 1] if results.stability else None
        counted = zip(topic.words[:10], topic.counts, strict=False)
        rows.append(
            [
                topic.id,
                results.title(topic),
                ", ".join(f"{word} ({count})" for word, count in counted),
                len(topic.words),
                round(topic.share, 6),
                None if overlap is None else round(overlap, 2),
                "not measured" if overlap is None else grade(overlap),
                results.labels_text(topic),
            ]
        )
    return [*header, "stability", "grade", "labels"], rows


def words_table(results: Results) -> Table:
    return ["cluster", "word", "count"], [
        [topic.id, word, count]
        for topic in results.topics
        for word, count in zip(topic.words, topic.counts, strict=True)
    ]


def findings_table(results: Results) -> Table:
    rows: list[list[Cell]] = []
    for heading, _, groups in results.findings().sections():
        for group in groups:
            start: list[Cell] = [heading, group.name, group.remark]
            rows += [
                [*start, t.topic.id, results.title(t.topic), t.status, results.steadiness(t.topic)]
                for t in group.topics
            ] or [[*start, None, None, None, None]]
    return ["finding", "category", "remark", "cluster", "name", "label", "stability"], rows


TABLES: dict[str, Callable[[Results], Table]] = {
    "clusters": clusters_table,
    "words": words_table,
    "findings": findings_table,
}


def write_tables(results: Results, folder: Path) -> None:
    """Every table, each as a CSV file in a folder that is made if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DeskError(f"Could not make the folder {folder}: {error.strerror}.") from error
    for name, table in TABLES.items():
        write_csv(folder / f"{name}.csv", *table(results))
    if results.curve:
        write_csv(folder / "error-curve.csv", ["k", "sum of squared errors"], results.curve)
