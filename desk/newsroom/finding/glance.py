"""Week at a glance: the counting engine's view of whatever the queue's filters leave."""

from collections import Counter
from dataclasses import dataclass, replace

from desk.counts.breakdown import NO_BIAS_GIVEN, Group, breakdown_of, groups_in
from desk.counts.counting import count
from desk.counts.crimes import ALL, crimes
from desk.counts.figures import Count, Question
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.tags import BIAS, HATE
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.finding.queue import Filters, grouped
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records.entries import NO_BIAS
from desk.newsroom.store import Store


@dataclass(frozen=True)
class Glance:
    total: int
    bars: dict[str, Counter[str]]  # by the name of a filter, then by each value of it
    count: Count | None  # of the week by date of the crime, if the filters ask a plain question


def glance_of(store: Store, filters: Filters) -> Glance:
    """Of every match in the store, by the rules of a count: what is no crime is left out."""
    by_status: dict[str, Counter[Group]] = {}
    for (tags, neighborhood, status), size in _sizes(store, filters).items():
        if tags and size and _passes(tags, neighborhood, filters):
            by_status.setdefault(status, Counter())[Group(tags, neighborhood)] += size
    found = breakdown_of(sum(by_status.values(), Counter[Group]()))
    biases = {NO_BIAS if code == NO_BIAS_GIVEN else code: n for code, n in found.bias.items()}
    bars = {
        "status": Counter({status: groups.total() for status, groups in by_status.items()}),
        "kind": found.kind,
        "neighborhood": found.neighborhood,
        "bias": Counter(biases),
    }
    question = _question(filters)
    return Glance(found.total, bars, count(archive_of(store), question) if question else None)


def _sizes(store: Store, filters: Filters) -> Counter[tuple[str, str, str]]:
    narrow = filters.week or not filters.is_countable
    if narrow or filters.status not in ("", Status.NEW):
        return grouped(store, filters)
    # Millions of reports are too many to read, and all but the few that are worked on are new.
    sizes: Counter[tuple[str, str, str]] = Counter(
        {(*group, Status.NEW): n for group, n in groups_in(archive_of(store).tally()).items()}
    )
    for status in set(Status) - {Status.NEW}:
        for (tags, area, _), size in grouped(store, replace(filters, status=status)).items():
            sizes[tags, area, Status.NEW] -= size
            sizes[tags, area, status] += 0 if filters.status else size
    return sizes


def _passes(text: str, neighborhood: str, filters: Filters) -> bool:
    tags = text.split()
    biases = [tag.removeprefix(BIAS) for tag in tags if tag.startswith(BIAS)] or [NO_BIAS]
    return (
        filters.kind in ("", *tags)
        and filters.neighborhood in ("", neighborhood)
        and filters.bias in ("", *biases)
        and (HATE in tags or not (filters.hate_only or filters.bias))
    )


def _question(filters: Filters) -> Question | None:
    of_work = filters.status or not filters.is_countable
    hate = BIAS + filters.bias if filters.bias else HATE * filters.hate_only
    crime = crimes().get(filters.kind or hate or ALL)
    if not filters.week or of_work or not crime or (filters.kind and hate):
        return None
    place = Place("neighborhood", filters.neighborhood) if filters.neighborhood else CITY
    return Question(crime, Period.week_of(filters.week), place)
