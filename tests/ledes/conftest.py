import csv

import pytest

from desk.lapd.exports import open_exports, read_reports
from desk.ledes.dossier import dossiers


@pytest.fixture(scope="session")
def crosstown(shared):
    """Crosstown's real reports, by number."""
    reports = read_reports(open_exports([shared / "crosstown" / "reports.csv"]))
    return {dossier.report.id: dossier for dossier in dossiers(reports)}


@pytest.fixture(scope="session")
def pairs(shared):
    with (shared / "crosstown" / "pairs.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="session")
def cards(crosstown, pairs):
    """Each card of the sheet with its report."""
    return [(crosstown[p["id"]], p["lede"]) for p in pairs if p["id"] and p["file"].endswith("csv")]
