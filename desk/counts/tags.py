"""What a report is counted under. The store keeps the answer, so no count reads a report."""

from functools import cache

from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.records.report import Offense, Report
from desk.resources import shipped_toml
from desk.speed import Memo

HATE = "hate"
NIBRS = "nibrs"
NO_MARKS = "no-marks"  # its file lacked the columns that tell a hate crime or a shooting
BIAS = "bias-"  # followed by the MO code
_HATE_CRIME = "0903"
_MARK_COLUMNS = frozenset({"mo", "domestic"})


def tags_of(report: Report) -> str:
    """Its crime types, groups and biases, between spaces; empty if it is not counted at all."""
    codes = _codes_that_tag().intersection(report.mo)
    tags = _TAGS[report.offenses, report.status, codes, report.marks, report.nibrs]
    return f"{tags} {NO_MARKS}" if tags and not _MARK_COLUMNS.isdisjoint(report.lacks) else tags


def _tags(
    offenses: tuple[Offense, ...],
    status: str,
    mo: frozenset[str],
    marks: frozenset[str],
    nibrs: bool,
) -> str:
    # The shipped codebook, never the newsroom's: wording must not change a count.
    book = shipped_codebook()
    crimes = [o for o in (offenses if nibrs else offenses[:1]) if book.crime(o).cluster != NO_LEDE]
    if not crimes or book.entry("statuses", status).cluster == "no_crime":
        return ""
    has = {
        "kinds": {book.crime(offense).cluster for offense in crimes},
        "crimes": {offense.code for offense in crimes if not offense.nibrs},
        "offenses": {offense.code for offense in crimes if offense.nibrs},
        "mo": set(mo),
        "marks": set(marks),
    }
    tags = has["kinds"] | {
        group
        for group, lists in _groups().items()
        if any(has[name].intersection(values) for name, values in lists.items())
    }
    if _HATE_CRIME in mo or HATE in marks:
        tags |= {HATE, *(BIAS + code for code in mo if book.entry("mo", code).cluster == "bias")}
    if nibrs:
        tags.add(NIBRS)
    return " ".join(sorted(tags))


def _groups() -> dict[str, dict[str, list[str]]]:
    return shipped_toml("counts/groups.toml")


@cache
def _codes_that_tag() -> frozenset[str]:
    biases = [code for code, entry in shipped_codebook().mo.items() if entry.cluster == "bias"]
    grouped = [code for lists in _groups().values() for code in lists.get("mo", ())]
    return frozenset([_HATE_CRIME, *biases, *grouped])


_TAGS = Memo.of_several(_tags)
