"""Places in order of their counts."""

from collections import Counter
from collections.abc import Sequence

from desk.counts.completeness import MOST_UNPLACED, Completeness
from desk.counts.crimes import ALL, Crime, crimes
from desk.counts.figures import RankedPlace, Ranks
from desk.counts.periods import Period
from desk.counts.places import CITY, Level, city_neighborhoods
from desk.counts.small import Cell, also_withheld
from desk.counts.tally import Tally
from desk.counts.words import word
from desk.records.coverage import Holding
from desk.records.places import division_names


def _neighborhoods(loaded: list[str]) -> list[str]:
    """The city's, without a stray place outside it; or else those of the newsroom's own map."""
    strangers = set(loaded).difference(city_neighborhoods())
    return loaded if len(strangers) > len(loaded) / 4 else city_neighborhoods()


def ranked(
    tally: Tally, holdings: Sequence[Holding], crime: Crime, period: Period, level: Level
) -> Ranks:
    """A rank says something of every place, so the whole city must be loaded and placed."""
    if refused := Completeness(tally, holdings, crime, CITY).why_not(period):
        return Ranks(crime, period, level, refused=refused)
    counts = tally.by(level, crime, period)
    unplaced = counts.pop("")
    if unplaced:
        everything = tally.by(level, crimes()[ALL], period)
        if everything[""] > sum(everything.values()) * MOST_UNPLACED:
            return Ranks(crime, period, level, refused=word("refused.unranked", level=level))
    names = division_names() if level == "division" else _neighborhoods(list(counts))
    counts = {name: counts.get(name, 0) for name in names}
    hidden = _hidden(counts, unplaced) if crime.protected else set()
    # Hidden counts are ranked alike and listed by name, since their order would tell them apart.
    seen = counts | dict.fromkeys(hidden, 0)
    sharing, first_with = Counter(seen.values()), dict[int, int]()
    standings = [
        RankedPlace(
            name, counts[name], first_with.setdefault(n, at), sharing[n] > 1, name in hidden
        )
        for at, (name, n) in enumerate(sorted(seen.items(), key=lambda e: (-e[1], e[0])), 1)
    ]
    return Ranks(crime, period, level, tuple(standings))


def _hidden(counts: dict[str, int], unplaced: int) -> set[str]:
    """The city's total may be printed beside these counts, and holds the unplaced reports too."""
    cells = [Cell(n, protected=True) for n in (*counts.values(), *[unplaced] * bool(unplaced))]
    also = also_withheld(cells)
    return {n for at, n in enumerate(counts) if cells[at].is_small or also is None or at in also}
