"""A topic's charts and a run's tables, the same in the window and in files."""

from collections.abc import Sequence

from desk.charts.plain import Mark, Ranking, Series
from desk.formats.sheets import SheetCell
from desk.formats.text import counted
from desk.topics.explore.fit import Fit, Profile
from desk.topics.explore.quality import grade
from desk.topics.explore.shares import FEWEST, Estimate, ShareBreakdown

ChartTable = tuple[list[str], list[list[SheetCell]]]
_CHARTED_WORDS = 15
_PERCENT = "Percent of a document’s subject words"


def weights_chart(profile: Profile) -> Ranking:
    heaviest = list(profile.makeup.weights.items())[:_CHARTED_WORDS]
    return Ranking(
        f"Heaviest words: {profile.title()}",
        [Mark(word, weight) for word, weight in heaviest],
        subtitle="Each word’s share of the topic, stop words aside.",
        label_name="Word",
        value_name="Weight",
        number_format=".1%",
    )


def time_chart(profile: Profile, breakdown: ShareBreakdown) -> Series:
    return Series(
        f"Share by {breakdown.by}: {profile.title()}",
        [_mark(each, each.label) for each in breakdown.estimates],
        subtitle=_reading(breakdown),
        label_name=breakdown.by.capitalize(),
        value_name=_PERCENT,
        number_format=".1f",
    )


def groups_chart(profile: Profile, breakdown: ShareBreakdown) -> Ranking:
    return Ranking(
        f"Share by {breakdown.by}: {profile.title()}",
        [_mark(each, f"{each.label} ({each.documents:,})") for each in breakdown.estimates],
        subtitle=_reading(breakdown),
        label_name=f"{breakdown.by} (documents)",
        value_name=_PERCENT,
        number_format=".1f",
    )


def _mark(each: Estimate, label: str) -> Mark:
    if each.share is None or each.low is None or each.high is None:
        return Mark(label, None, f"under {FEWEST} documents")
    return Mark(label, each.share * 100, interval=(each.low * 100, each.high * 100))


def _reading(breakdown: ShareBreakdown) -> str:
    left_out = counted(breakdown.left_out, "document")
    return (
        f"{_PERCENT}, on average, by {breakdown.by}. Lines are 95% intervals: where they overlap, "
        "a difference may be chance." + (f" Not shown: {left_out}." if breakdown.left_out else "")
    )


def topics_table(fit: Fit, profiles: Sequence[Profile]) -> ChartTable:
    header = [fit.noun, "merged from", "name", "share", "coherence", "stability", "grade"]
    return header, [
        [
            each.id,
            ", ".join(map(str, each.parts)) if len(each.parts) > 1 else "",
            each.title(),
            round(each.makeup.share, 6),
            None if each.coherence is None else round(each.coherence, 3),
            None if each.stability is None else round(each.stability, 2),
            grade(each.stability),
        ]
        for each in profiles
    ]


def weights_table(fit: Fit, profiles: Sequence[Profile]) -> ChartTable:
    return [fit.noun, "name", "word", "weight"], [
        [each.id, each.title(), word, round(weight, 6)]
        for each in profiles
        for word, weight in each.makeup.weights.items()
    ]
