"""The invented sample week. It has a store of its own, so that it never mixes with real reports."""

from pathlib import Path

from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom.imports import import_exports
from desk.newsroom.store import INVENTED, SUFFIX, Store
from desk.paths import data_folder, shipped

NAME = "Sample week"
EXPORTS = [
    shipped("resources", "sample", f"invented-{name}.csv")
    for name in ("reports", "nibrs-offenses", "nibrs-victims")
]
BOUNDARIES = shipped("resources", "sample", "invented-boundaries.geojson")
CARDS = shipped("resources", "sample", "invented-cards.csv")


def sample_path() -> Path:
    return (data_folder() / f"{NAME}{SUFFIX}").resolve()


def sample_store() -> Path:
    """Makes the sample store if it is not there, and keeps any work in it if it is."""
    with Store(sample_path(), create=True) as store, store.transaction():
        if not store.is_sample:
            import_exports(store, open_exports(EXPORTS), boundaries=Boundaries.read(BOUNDARIES))
            store.set_setting(INVENTED, True)
    return sample_path()
