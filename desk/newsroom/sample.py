"""The invented sample. It has a store of its own, so that it never mixes with real reports."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom import sample_years
from desk.newsroom.history import EDITOR, Person
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.loads import correct_load, listed_loads
from desk.newsroom.store import INVENTED, SUFFIX, Store
from desk.paths import data_folder, shipped
from desk.records.coverage import Coverage

NAME = "Sample week"
EXPORTS = [
    shipped("resources", "sample", f"invented-{name}.csv")
    for name in ("reports", "nibrs-offenses", "nibrs-victims")
]
BOUNDARIES = shipped("resources", "sample", "invented-boundaries.geojson")
CARDS = shipped("resources", "sample", "invented-cards.csv")
_HAS_YEARS = "invented years"
_AS_OF = date(2026, 10, 19)  # two weeks after the years end, so that their last week is complete


def sample_path() -> Path:
    return (data_folder() / f"{NAME}{SUFFIX}").resolve()


def sample_store() -> Path:
    """Makes the sample store if it is not there, and keeps any work in it if it is."""
    with Store(sample_path(), create=True) as store, store.transaction():
        if not store.setting(_HAS_YEARS):  # an earlier release made the week alone
            store.set_setting(INVENTED, False)
            boundaries = Boundaries.read(BOUNDARIES)
            _load_years(store, boundaries)
            import_exports(store, open_exports(EXPORTS), as_of=_AS_OF)
            store.set_setting(INVENTED, True)
            store.set_setting(_HAS_YEARS, True)
    return sample_path()


def _load_years(store: Store, boundaries: Boundaries) -> None:
    """They are far fewer than a real city's, so their coverage is stated and not inferred."""
    with TemporaryDirectory() as folder:
        export = sample_years.write_years(Path(folder, "invented-years.csv"), boundaries.shapes)
        import_exports(store, open_exports([export]), as_of=_AS_OF, boundaries=boundaries)
    load = next(each for each in listed_loads(store) if each.name == export.name)
    whole = Coverage.of(sample_years.FIRST, sample_years.LAST, by="occurred")
    correct_load(store, Person(NAME, EDITOR), load.id, coverage=whole)
