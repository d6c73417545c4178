import os
from pathlib import Path

import pytest
from hypothesis import settings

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
        pytest.skip("the real data in ../shared is not here")
    return SHARED
