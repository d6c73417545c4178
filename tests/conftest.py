import csv
import os
from pathlib import Path

import pytest
from hypothesis import settings

from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import dossiers

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    """No test reads or writes the user's own stores and settings."""
    monkeypatch.setenv("DESK_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which is not part of the project."""
    if not SHARED.is_dir():
        pytest.skip("the real data is not here")
    return SHARED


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
