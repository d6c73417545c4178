"""Results as tables. Like the report, they hold words, counts and labels, and never a post."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path

from desk.formats.files import make_folder
from desk.formats.sheets import SheetCell, write_csv
from desk.topics.explore.charts import ChartTable, weights_table
from desk.topics.explore.fit import weakest
from desk.topics.explore.quality import COHERENCE_WORDS, grade
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.clusters import topics_of
from desk.topics.informal.findings import Labeled
from desk.topics.informal.peers import OURS, Method
from desk.topics.informal.results import Results

_TABLE_2_CLUSTERS = _TABLE_2_WORDS = 5


def clusters_table(results: Results) -> ChartTable:
    header = ["cluster", "name", "commonest words", "words and phrases", "share of corpus"]
    rows: list[list[SheetCell]] = []
    for topic in results.topics:
        overlap = results.stability_of(topic)
        coherence = weakest(results.coherence, results.edits.parts(topic.id))
        counted = zip(topic.words[:10], topic.counts, strict=False)
        rows.append(
            [
                topic.id,
                results.title(topic),
                ", ".join(f"{word} ({count})" for word, count in counted),
                len(topic.words),
                round(topic.share, 6),
                None if overlap is None else round(overlap, 2),
                grade(overlap),
                results.labels_text(topic),
                None if coherence is None else round(coherence, 3),
            ]
        )
    return [*header, "stability", "grade", "labels", "coherence"], rows


def words_table(results: Results) -> ChartTable:
    return ["cluster", "word", "count"], [
        [topic.id, word, count]
        for topic in results.topics
        for word, count in zip(topic.words, topic.counts, strict=True)
    ]


def findings_table(results: Results) -> ChartTable:
    rows: list[list[SheetCell]] = []
    for heading, _, groups in results.findings().sections():
        for group in groups:
            start: list[SheetCell] = [heading, group.name, group.remark]
            rows += [
                [*start, t.topic.id, results.title(t.topic), t.status, results.steadiness(t.topic)]
                for t in group.topics
            ] or [[*start, None, None, None, None]]
    return ["finding", "category", "remark", "cluster", "name", "label", "stability"], rows


def categories_table(results: Results) -> ChartTable:
    """The paper's Table 2: a row for each category, with the commonest words of its clusters."""
    findings = results.findings()
    groups = {group.name: group.topics for group in (*findings.found, *findings.outside)}

    def cell(each: Labeled) -> str:
        words = islice(each.topic.content.items(), _TABLE_2_WORDS)
        lines = [f"{spoken(term)} ({count:,})" for term, count in words]
        return "\n".join([f"No. {each.topic.id}, {each.status}", *lines])

    width = min(max(map(len, groups.values()), default=1), _TABLE_2_CLUSTERS)
    rows: list[list[SheetCell]] = []
    for category in results.label_set.categories:
        if findings.measured or not category.outside:
            held = groups.get(category.name, [])
            cells = [*map(cell, held), *[""] * width][:width]
            rows.append([f"{category.name} ({len(held)})", *cells])
    return ["Category", *(f"Cluster {n}" for n in range(1, width + 1))], rows


def methods_table(results: Results) -> ChartTable:
    """All three as the models left them, before anyone merged or hid a cluster."""
    topics = topics_of(results.space, results.membership)
    tops = [list(islice(topic.content, COHERENCE_WORDS)) for topic in topics]
    return ["Method", "Topics", "Coherence", "Different words"], [
        [each.name, len(each.topics), each.mean_coherence, each.variety]
        for each in (Method(OURS, tops, results.coherence or []), *(results.peers or []))
    ]


def counterparts_table(results: Results) -> ChartTable:
    """Each cluster beside the LDA and LSI topics that hold most of its words."""
    peers = results.peers or []
    return ["No.", "Cluster", *(f"Nearest in {each.name}" for each in peers)], [
        [
            topic.id,
            results.title(topic, 5),
            *(", ".join(map(spoken, each.nearest(topic.content))) or "None" for each in peers),
        ]
        for topic in results.topics
    ]


TABLES: dict[str, Callable[[Results], ChartTable]] = {
    "clusters": clusters_table,
    "words": words_table,
    "weights": lambda results: weights_table(results.fit, results.fit.profiles(results.edits)),
    "findings": findings_table,
    "categories": categories_table,
}


def write_tables(results: Results, folder: Path) -> None:
    """Every table, each as a CSV file in a folder that is made if need be."""
    make_folder(folder, parents=True)
    for name, table in TABLES.items():
        write_csv(folder / f"{name}.csv", *table(results))
    if results.peers:
        write_csv(folder / "methods.csv", *methods_table(results))
        write_csv(folder / "counterparts.csv", *counterparts_table(results))
    if results.curve:
        write_csv(folder / "error-curve.csv", ["k", "sum of squared errors"], results.curve)
