"""Three laptops load an invented history of the LAPD's files in any order, and end the same."""

import random
import shutil
from datetime import date, datetime, timedelta
from itertools import permutations, product

import pytest

from desk.export.gate import clear
from desk.lapd.exports import open_exports
from desk.newsroom import history
from desk.newsroom.pieces.lede_loading import load_ledes
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.records import loads
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.reports import ids_where
from desk.newsroom.sharing import backups
from desk.newsroom.work import review, triage
from desk.policy.protection import lasting_grounds
from desk.records.coverage import Coverage
from tests.lapd.samples import OFFENSE, VICTIM, read, save
from tests.made_up import ROW
from tests.newsroom.desks import ED, STYLE, elsewhere, hand, load_report

GONE = None
EVERYTHING = Coverage.of(date(2019, 1, 1), date(2026, 8, 31))
VANDALISM = "594(B)(1) - PC - F - Vandalism ($400 Or More) - Felony - 290"
RECHARGED = {"NIBR Description": VANDALISM, "NIBR Code": "290", "VictimOfsList": VANDALISM}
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
    RECHARGED,
]


def published(folder, lives, nibrs):
    """Each week's files. A life is what one report is like in each week, or GONE."""
    weeks = []
    for week, states in enumerate(zip(*lives, strict=True)):
        present = [(at, state) for at, state in enumerate(states, 1) if state is not GONE]
        files = {"reports": [ROW | elsewhere(at) | {"DR_NO": at} | s for at, s in present]}
        if nibrs:
            cases = [{"CaseNo": f"C269{at:06}", "Time OCC": f"09{at:02}"} | s for at, s in present]
            files = {
                name: [{column: own.get(column, row[column]) for column in row} for own in cases]
                for name, row in (("offenses", OFFENSE), ("victims", VICTIM))
            }
        day = date(2026, 9, 1) + timedelta(weeks=week)
        weeks.append([save(folder / f"{name}_{day:%Y%m%d}.csv", files[name]) for name in files])
    return weeks


def bring(store, path):
    (load,) = import_exports(store, open_exports([path])).loads
    if load.layout != "V":
        loads.correct_load(store, ED, load.id, coverage=EVERYTHING)
    triage.assign(store, ED, ids_where(store, "1"), "Ana")  # so that every report travels
    if not approved_ids(store):  # on the first files, which later ones may overtake
        review.approve_several(store, ED, ids_where(store, "1"), STYLE)


def protected(store):
    return {e.id for e in load_ledes(store, ids_where(store, "1")) if e.grounds - {"incomplete"}}


def leaving_unprotected(store):
    """What the export gate lets out with its report's number."""
    return {outgoing.report_id for outgoing, _ in clear(store, approved_ids(store)).pieces}


def wrong_clock(chance):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(chance.randrange(1990, 2090), 1, 1, tzinfo=tz)

    return Clock


@pytest.fixture
def check(newsroom, monkeypatch):
    def check(weeks, order, chance):
        """Loads the files in that order, and one again. Chance picks the laptop and the rest."""
        monkeypatch.setattr(history, "datetime", wrong_clock(chance))
        stores, files = [newsroom() for _ in range(3)], [path for week in weeks for path in week]
        deeds = [(chance.choice(stores), files[at]) for at in (*order, chance.choice(order))]
        assert_all_end_the_same(stores, weeks, work(stores, deeds, chance))

    return check


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_every_three_weeks_of_a_report_end_right_in_every_order(check, tmp_path, order):
    lives = list(product([{}, {"Vict Age": "15"}, GONE], repeat=3))
    lives += product([{}, {"Status": "AA"}], repeat=3)
    check(published(tmp_path, lives, nibrs=False), order, random.Random(str(order)))


@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
def test_every_two_weeks_of_a_case_end_right_in_every_order_of_its_halves(check, tmp_path, order):
    states = [{"Status": "30"}, {"Domestic Violence Crime": "Yes"}, {"Vict Age": ""}, RECHARGED]
    lives = [life for state in (*states, GONE) for life in permutations([{}, state])]
    check(published(tmp_path, lives, nibrs=True), order, random.Random(str(order)))


@pytest.mark.parametrize("nibrs", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_longer_histories_end_right_in_shuffled_orders(check, tmp_path, seed, nibrs):
    chance, states = random.Random(seed), CASE_CHANGES if nibrs else REPORT_CHANGES
    lives = [[{}] * 4, *(chance.choices([*states, GONE], k=4) for _ in range(6))]
    files = 8 if nibrs else 4
    check(published(tmp_path, lives, nibrs), chance.sample(range(files), files), chance)


def work(stores, deeds, chance):
    """Returns the reports that were ever protected."""
    ever, copies = {store: set() for store in stores}, {}
    for store in stores:
        store.rows("PRAGMA synchronous = OFF")
    for store, path in deeds:
        bring(store, path)
        if chance.random() < 0.3:
            hand(chance.choice(stores), store)
        if store in copies and chance.random() < 0.3:
            backups.restore(store.path, copies[store])
        elif chance.random() < 0.4:
            copies[store] = shutil.copyfile(store.path, store.path.with_suffix(".copy"))
        before, ever[store] = ever[store], protected(store)
        assert before <= ever[store]
    # A store that held a complete file can tell what it lacks once the others' reports have come.
    for turn in range(6):
        hand(stores[turn % 3], stores[(turn + 1) % 3])
    return set().union(*ever.values())


def assert_all_end_the_same(stores, weeks, ever_protected):
    hidden = protected(stores[0])
    shown = [[load_report(store, n)[:2] for n in sorted(ids_where(store, "1"))] for store in stores]
    assert shown[0] == shown[1] == shown[2]
    as_published = [{report.id: report for report in read(*week)} for week in weeks]
    for report, _ in shown[0]:
        versions = [week[report.id] for week in as_published if report.id in week]
        assert report.withdrawn == (report.id not in as_published[-1])
        assert report._replace(kept_grounds=frozenset(), withdrawn=False) == versions[-1]
        assert report.id in hidden or not any(map(lasting_grounds, versions))
    assert ever_protected <= hidden
    assert not hidden & leaving_unprotected(stores[0])
