"""Whether the NIBRS cases of a load have both halves: their offenses, and their victims."""

from desk.newsroom.records.entries import DAY_SHIFT
from desk.newsroom.store import Store

_ENOUGH = 2 / 3  # files that were downloaded together differ only at their edges


def about_halves(store: Store, mark: int) -> str:
    """Of the cases since this `queue.load_mark`. Empty unless few have both."""
    [(cases, offenses, victims, both)] = store.rows(
        "SELECT count(*), total(offenses), total(victims), total(offenses AND victims) FROM ("
        "SELECT EXISTS (SELECT 1 FROM offense_rows o WHERE o.report = r.report) AS offenses, "
        "EXISTS (SELECT 1 FROM victim_rows v WHERE v.report = r.report) AS victims "
        f"FROM reports r WHERE key & {(1 << DAY_SHIFT) - 1} > ?) WHERE offenses OR victims",
        mark,
    )
    if both >= cases * _ENOUGH:
        return ""
    if offenses and victims:
        return (
            f"Only {both:,.0f} of these {cases:,} NIBRS cases {'has' if both == 1 else 'have'} "
            "both offenses and victims, so the two files may cover different dates. Download "
            "both again with the same dates. Until then, the drafts leave much out."
        )
    lacking = "victims" if offenses else "offenses"
    return (
        f"These NIBRS cases have no {lacking} yet. Download “LAPD NIBRS {lacking}” for the same "
        "dates, and drop it on the window. Until then, the drafts leave much out."
    )
