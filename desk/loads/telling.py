"""Loads and disputed versions, in plain words."""

from desk.lapd.codebook import shipped_codebook
from desk.lapd.rows import FIELDS, PART, VERSIONED
from desk.loads.load import DATE_SOURCES, LAYOUT_NAMES, Load
from desk.loads.versions import Dispute, Rival
from desk.records.coverage import day_in_words

# Fields that are not told, since another says the same in words or they only number the rows.
_NOT_SHOWN = {"part", "id", "number", "crime_1", "status_text", "offense", "against"}
_CODE_TABLES = {
    "status": "statuses",
    "crime": "crimes",
    "premise": "premises",
    "weapon": "weapons",
}
_NAMES = {
    "mo": "MO codes",
    "occurred": "date of the crime",
    "reported": "date of the report",
    "hate": "hate crime",
    "shot": "victim shot",
    "domestic": "domestic violence",
    "total": "rows in the case",
    "victim_total": "victims",
}


def name_of(load: Load) -> str:
    return load.name or LAYOUT_NAMES[load.layout]


def as_of_in_words(load: Load) -> str:
    return f"{day_in_words(load.as_of)} ({DATE_SOURCES[load.dated_by]})"


def coverage_in_words(load: Load) -> str:
    if not load.held:
        return "Loaded on another laptop. Only the reports of its hand-off are here"
    if load.layout == "kept":
        return "Not known. Load the files again to count from them"
    if load.layout == "V":
        return "Cases are counted from the offenses file"
    return str(load.coverage)


def about_load(load: Load) -> str:
    return f"{name_of(load)} is as of {as_of_in_words(load)}. {coverage_in_words(load)}."


def about_dispute(dispute: Dispute) -> str:
    why = "files of one date" if dispute.tie else "a file that seems older, but was loaded later"
    sides = [f"{origin_of(rival)} gives {differences(rival, dispute)}" for rival in dispute.rivals]
    sides[0] += ", which stands for now"
    return f"Report {dispute.report_id} differs in {why}: {'; '.join(sides)}."


def origin_of(rival: Rival) -> str:
    return name_of(rival.loads[0]) if rival.loads else "An earlier file"


def differences(rival: Rival, dispute: Dispute) -> str:
    """What this version says, wherever its rivals say something else."""
    part = rival.rows[0][PART]
    parts = []
    for at, field in enumerate(FIELDS[part][: VERSIONED[part]]):
        values = {tuple(row[at] for row in each.rows) for each in dispute.rivals}
        if field not in _NOT_SHOWN and len({frozenset(each) for each in values}) > 1:
            own = dict.fromkeys(_in_words(field, row[at]) for row in rival.rows)
            name = _NAMES.get(field, field.removesuffix("_text").replace("_", " "))
            parts.append(f"{name} “{' / '.join(own)}”")
    return ", ".join(parts) or "other labels"


def _in_words(field: str, value: str) -> str:
    if value and field in _CODE_TABLES:
        return shipped_codebook().entry(_CODE_TABLES[field], value).label
    return {"Y": "yes", "": "none"}.get(value, value)
