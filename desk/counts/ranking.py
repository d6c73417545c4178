"""Places in order of their counts."""

from collections import Counter
from collections.abc import Sequence

from desk.counts.completeness import MOST_UNPLACED, Completeness
from desk.counts.crimes import ALL, Crime, crimes
from desk.counts.figures import Figure, Question, Ranks, Standing
from desk.counts.periods import Period
from desk.counts.places import CITY, Level, Place, city_neighborhoods
from desk.counts.small import Cell, withheld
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
        return Ranks(level, (), refused)
    counts = tally.by(level, crime, period)
    unplaced = counts.pop("")
    if unplaced:
        everything = tally.by(level, crimes()[ALL], period)
        if everything[""] > sum(everything.values()) * MOST_UNPLACED:
            return Ranks(level, (), word("refused.unranked", level=level))
    names = division_names() if level == "division" else _neighborhoods(list(counts))
    counts = {name: counts.get(name, 0) for name in names}
    # Small counts are all ranked alike, by name, since their order would tell them apart.
    seen = {name: 0 if Cell(n, crime.protected).is_small else n for name, n in counts.items()}
    in_order = sorted(counts.items(), key=lambda each: (-seen[each[0]], each[0]))
    cells = [Cell(count, crime.protected) for _, count in in_order]
    # The city's total may be printed beside these, and it holds the unplaced reports too.
    also = withheld([*cells, Cell(unplaced, crime.protected)] if unplaced else cells)
    sharing, first_with = Counter(seen.values()), dict[int, int]()
    standings = [
        Standing(
            Figure(Question(crime, period, Place(level, name)), count, complete=True),
            rank=first_with.setdefault(seen[name], at + 1),
            tied=sharing[seen[name]] > 1,
            hidden=cells[at].is_small or also is None or at in also,
        )
        for at, (name, count) in enumerate(in_order)
    ]
    return Ranks(level, tuple(standings), None)
