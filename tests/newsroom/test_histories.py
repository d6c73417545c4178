"""Three laptops load an invented history of the LAPD's files in any order, and end the same."""

import random
import shutil
from datetime import date, datetime, timedelta
from itertools import product

import pytest

from desk.lapd.exports import open_exports
from desk.newsroom import backups, history, loads, triage
from desk.newsroom.imports import import_exports
from desk.newsroom.ledes import load_lede
from desk.newsroom.reports import ids_where, load_report
from desk.policy.protection import lasting_grounds
from desk.records.coverage import Coverage
from tests.lapd.samples import OFFENSE, VICTIM, read, save
from tests.made_up import ROW
from tests.newsroom.desks import ED, elsewhere, hand

WEEKS = 4
EVERYTHING = Coverage.of(date(2019, 1, 1), date(2026, 8, 31))
VANDALISM = "594(B)(1) - PC - F - Vandalism ($400 Or More) - Felony - 290"
REPORT_CHANGES = [
    {},
    {"Vict Age": "15"},
    {"Vict Age": "51"},
    {"Status": "AA"},
    {"Mocodes": "0416 2000"},
    elsewhere(1),
]
CASE_CHANGES = [
    {},
    {"Status": "30"},
    {"Status": "10"},
    {"Hate Crime": "Yes"},
    {"Domestic Violence Crime": "Yes"},
    {"Vict Age": ""},
    {"NIBR Description": VANDALISM, "NIBR Code": "290", "VictimOfsList": VANDALISM},
]


def published(chance, folder):
    """Each week's three files. A report is revised, reverted or deleted, or stays as it was."""
    changes, weeks = {at: {} for at in range(8)}, []
    for week in range(WEEKS):
        files = {"reports": [], "offenses": [], "victims": []}
        for at in changes:
            if chance.random() < 0.4:
                changes[at] = chance.choice(REPORT_CHANGES if at < 4 else CASE_CHANGES)
            if at not in (0, 4) and chance.random() < 0.15:
                continue
            if at < 4:
                files["reports"].append(ROW | elsewhere(at) | {"DR_NO": at + 1} | changes[at])
                continue
            for name, row in (("offenses", OFFENSE), ("victims", VICTIM)):
                own = {"CaseNo": f"C26900000{at}", "Time OCC": f"0{at}30"} | changes[at]
                files[name].append({column: own.get(column, cell) for column, cell in row.items()})
        day = date(2026, 9, 1) + timedelta(weeks=week)
        weeks.append([save(folder / f"{name}_{day:%Y%m%d}.csv", files[name]) for name in files])
    return weeks


def bring(store, path):
    (load,) = import_exports(store, open_exports([path])).loads
    if load.layout != "V":
        loads.correct_load(store, ED, load.id, coverage=EVERYTHING)
    triage.assign(store, ED, ids_where(store, "1"), "Ana")  # so that every report travels


def protected(store):
    return {n for n in ids_where(store, "1") if load_lede(store, n).grounds - {"incomplete"}}


def wrong_clock(chance):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(chance.randrange(1990, 2090), 1, 1, tzinfo=tz)

    return Clock


@pytest.mark.parametrize("seed", range(6))
def test_all_stores_end_at_the_lapds_last_version_and_protection_is_never_lost(
    newsroom, tmp_path, monkeypatch, seed
):
    chance = random.Random(seed)
    monkeypatch.setattr(history, "datetime", wrong_clock(chance))
    weeks, stores = published(chance, tmp_path), [newsroom() for _ in range(3)]
    ever, copies = {store: set() for store in stores}, {}
    files = [path for week in weeks for path in week]
    deeds = [(chance.choice(stores), path) for path in files + chance.sample(files, 6)]
    chance.shuffle(deeds)
    for store, path in deeds:
        store.rows("PRAGMA synchronous = OFF")
        bring(store, path)
        if chance.random() < 0.3:
            hand(chance.choice(stores), store)
        if store in copies and chance.random() < 0.3:
            backups.restore(store.path, copies[store])
        elif chance.random() < 0.4:
            copies[store] = shutil.copyfile(store.path, store.path.with_suffix(".copy"))
        assert ever[store] <= protected(store)
        ever[store] = protected(store)
    # A store that held a complete file can tell what it lacks once the others' reports have come.
    for _, source, target in product(range(2), stores, stores):
        if source is not target:
            hand(source, target)

    shown = [[load_report(store, n)[:2] for n in sorted(ids_where(store, "1"))] for store in stores]
    assert shown[0] == shown[1] == shown[2]
    as_published = [{report.id: report for report in read(*week)} for week in weeks]
    for report, _ in shown[0]:
        versions = [week[report.id] for week in as_published if report.id in week]
        assert report.withdrawn == (report.id not in as_published[-1])
        assert report._replace(kept_grounds=frozenset(), withdrawn=False) == versions[-1]
        assert report.id in protected(stores[0]) or not any(map(lasting_grounds, versions))
    assert set().union(*ever.values()) <= protected(stores[0])
