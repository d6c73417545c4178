"""A run's charts, the same in the window and in the report."""

from desk.charts.plain import Curve, Dot, Dots
from desk.topics.informal.clusters import Topic
from desk.topics.informal.results import Results


def in_map_order(results: Results) -> list[Topic]:
    """Those with a label come first, so that their captions get room."""
    return sorted(results.topics, key=lambda topic: not results.labeling.of(topic.id))


def cluster_map(results: Results) -> Dots:
    points, dots = results.points or [], []
    for topic in in_map_order(results):
        facts = [
            f"{topic.id}. {results.title(topic, 6)}",
            results.labels_text(topic),
            f"stability {results.steadiness(topic)}",
        ]
        x, y = points[topic.id - 1]
        caption, labeled = f"{topic.id} {results.title(topic, 1)}", results.labeling.of(topic.id)
        dots.append(Dot(caption, x, y, topic.share, bool(labeled), " · ".join(filter(None, facts))))
    return Dots("Map of the clusters", dots)


def error_chart(results: Results, chosen: int | None = None) -> Curve:
    """Marked at the chosen number of clusters, or else at the knee if it has one."""
    names = ("Error by number of clusters", "Clusters", "Sum of squared errors")
    if not results.curve:
        return Curve(*names)
    points, bend = [(k, error) for k, error in results.curve], results.knee
    k = chosen or bend or results.count
    on_curve = min(max(k, points[0][0]), points[-1][0])
    name = {results.count: "This run", bend: "Knee"}.get(k, "Your choice")
    return Curve(*names, points, on_curve, f"{name}: {k}")


def knee_remark(results: Results) -> str:
    if results.knee:
        return f"The error curve's knee is at {results.knee} clusters, unlike random vectors'."
    if results.random_curve:
        return "The error curve has no knee of its own: that of random vectors bends there too."
    return "The error curve has not been compared with random vectors', so no knee is shown."
