"""Three laptops do random work apart. However their hand-offs meet, the result is the same."""

import random
from contextlib import suppress
from itertools import permutations

import pytest

from desk.errors import DeskError
from desk.export.gate import clear
from desk.export.send import export_file
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.records.rows import histories_of
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.work import reporting, review, styles, triage, writing
from desk.style.parts import Template
from tests.newsroom.desks import (
    AGELESS,
    ANA,
    BEN,
    DISCREET,
    ED,
    MINOR,
    STYLE,
    assert_statuses_are_current,
    elsewhere,
    hand,
    load,
    report_fact,
    statuses,
)

ROWS = [{}, AGELESS, {"Vict Age": "30"}, elsewhere(4), MINOR | elsewhere(5)]
IDS = [f"{number:09}" for number in range(1, len(ROWS) + 1)]
REVISIONS = [{"Vict Age": "45"}, MINOR, {"Status": "AA"}, elsewhere(4), {"Mocodes": "0416 2000"}]


def act(chance, store, person, stores):
    """One random deed. Many are refused, which has to change nothing."""
    number, other = chance.sample(IDS, 2)
    text = chance.choice([DISCREET, f"{DISCREET} It was case {chance.randrange(1000)}."])
    deeds = [
        *[lambda: writing.autosave(store, person, number, text)] * 4,
        *[lambda: review.approve(store, ED, number, STYLE, "Checked.")] * 3,
        *[lambda: load(store, {"DR_NO": number, **chance.choice(REVISIONS)})] * 2,
        *[lambda: hand(store, chance.choice(stores))] * 2,
        lambda: writing.set_text(store, person, number, text, "resolved"),
        lambda: review.submit(store, person, number, STYLE),
        lambda: review.send_back(store, ED, number, "Again."),
        lambda: review.withdraw(store, person, number),
        lambda: review.comment(store, person, number, text),
        lambda: triage.assign(store, person, [number], person.name),
        lambda: triage.shortlist(store, person, [number], chance.random() < 0.5),
        lambda: triage.lift_protection(store, ED, number, "Agreed."),
        lambda: triage.restore_protection(store, person, number),
        lambda: triage.join_reports(store, person, number, chance.choice([[other], []])),
        lambda: report_fact(store, "age", chance.choice(["15", "40"]), IDS[1]),
        lambda: reporting.retract(store, ED, IDS[1], [*load_lede(store, IDS[1]).fact_ids, ""][0]),
        lambda: styles.change_style(store, ED, "crosstown", {Template("battery"): text}),
        lambda: export_file(store, ED, IDS, "cards", store.path.with_suffix(".out")),
    ]
    with suppress(DeskError):
        chance.choice(deeds)()
    assert_statuses_are_current(store)


def events(store):
    return set(store.rows("SELECT * FROM events"))


def versions(store):
    return {version.rows for history in histories_of(store, IDS).values() for version in history}


def all_that_shows(store):
    cleared = clear(store, approved_ids(store))
    return (
        [load_lede(store, number) for number in IDS],
        statuses(store),
        versions(store),
        styles.style_changes(store, "crosstown").parts(),
        [outgoing for outgoing, _ in cleared.pieces],
    )


@pytest.mark.parametrize("seed", range(8))
def test_merging_is_idempotent_and_independent_of_order_and_loses_nothing(newsroom, seed):
    chance = random.Random(seed)
    stores = [newsroom(*ROWS) for _ in range(3)]
    triage.assign(stores[0], ED, IDS, "Ana")  # so that every report travels
    for store in stores:
        store.rows("PRAGMA synchronous = OFF")
        hand(stores[0], store)
    for _ in range(60):
        act(chance, *chance.choice(list(zip(stores, (ANA, BEN, ED), strict=True))), stores)
    typed = {(each, load_lede(store, each).text()) for store in stores for each in IDS}
    files = [store.path.with_suffix(".last") for store in stores]
    for store, file in zip(stores, files, strict=True):
        save_handoff(store, file)
    all_events = set().union(*map(events, stores))
    all_versions = set().union(*map(versions, stores))

    # Each order into an empty store, and the others' files into each laptop.
    results = []
    orders = list(permutations(files))
    for store, order in [
        *((newsroom(), o) for o in orders),
        *zip(stores, orders[::-2], strict=True),
    ]:
        for file in order:
            open_handoff(store, file)
        results.append(all_that_shows(store))
        again = open_handoff(store, chance.choice(files))
        assert (again.events, again.reports) == (0, 0)
        assert all_that_shows(store) == results[-1] == results[0]
        assert (events(store), versions(store)) == (all_events, all_versions)
    kept = {(e.subject, e.body.text) for lede in results[0][0] for e in lede.revisions()}
    assert {each for each in typed if each[1]} <= kept
    numbers = [outgoing.number for outgoing in results[0][-1]]
    assert len(numbers) == len(set(numbers))
