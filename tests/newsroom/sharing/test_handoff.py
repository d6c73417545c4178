import pytest

from desk.cards.files import read_pasted
from desk.errors import Cancelled, DeskError
from desk.export.send import export_to_clipboard
from desk.lapd.exports import open_exports
from desk.newsroom import sample
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records.imports import import_exports
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review, styles, triage, writing
from desk.newsroom.work.imported_cards import add_ledes
from desk.style.parts import Template
from tests.newsroom.desks import (
    AGELESS,
    ANA,
    BEN,
    DISCREET,
    ED,
    FALSE,
    LONG_AGO,
    MINOR,
    ONE,
    STYLE,
    TRUE,
    TWO,
    approve,
    elsewhere,
    hand,
    load,
    report_fact,
    status,
)


def swap(one, other):
    hand(one, other)
    hand(other, one)


def age(store):
    return load_lede(store, ONE).dossier.report.victims[0].age


def test_work_goes_to_the_editor_and_decisions_come_back(newsroom):
    hers, his = newsroom({}), newsroom()
    writing.autosave(hers, ANA, ONE, TRUE)  # typed, and never submitted
    assert str(hand(hers, his)) == "The hand-off brought new work and 1 new or revised report."
    review.approve(his, ED, ONE, STYLE)
    hand(his, hers)
    assert (status(hers), load_lede(hers, ONE).text()) == (Status.APPROVED, TRUE)
    assert "already here" in str(hand(his, hers))


def test_a_handoff_holds_the_incidents_that_were_worked_on_and_no_others(newsroom):
    hers, his = newsroom({}, MINOR, elsewhere(3)), newsroom()
    writing.autosave(hers, ANA, ONE, DISCREET)
    hand(hers, his)
    assert his.rows("SELECT id FROM reports ORDER BY id") == [(ONE,), (TWO,)]
    assert load_lede(his, ONE).grounds == {"minor"}


def test_every_report_of_the_sample_week_survives_a_handoff(newsroom):
    hers, his = newsroom(), newsroom()
    import_exports(hers, open_exports(sample.EXPORTS))
    ids = [number for (number,) in hers.rows("SELECT id FROM reports")]
    triage.assign(hers, ED, ids, "Ana")
    hand(hers, his)
    assert all(load_lede(his, each) == load_lede(hers, each) for each in ids)


def test_two_edits_are_a_conflict_until_someone_chooses(newsroom):
    hers, his = newsroom({}), newsroom()
    approve(hers)
    hand(hers, his)
    writing.autosave(hers, ANA, ONE, FALSE)
    writing.autosave(his, BEN, ONE, DISCREET)
    assert hand(hers, his).conflicts == 1
    assert {event.body.text for event in load_lede(his, ONE).rivals()} == {FALSE, DISCREET}
    writing.set_text(his, ED, ONE, DISCREET, "resolved")
    assert hand(his, hers).conflicts == 0
    assert (status(hers), load_lede(hers, ONE).text(ANA)) == (Status.IN_REVIEW, DISCREET)


def test_an_edit_of_a_card_that_both_laptops_brought_in_is_no_conflict(newsroom):
    hers, his = newsroom({}), newsroom({})
    for store in (hers, his):
        add_ledes(store, ANA, [(ONE, *read_pasted(FALSE))])
    writing.autosave(hers, ANA, ONE, TRUE)
    assert hand(hers, his).conflicts == 0
    assert load_lede(his, ONE).text() == TRUE


def test_an_approval_does_not_cover_an_edit_made_apart(newsroom):
    hers, his = newsroom({}), newsroom()
    writing.autosave(hers, ANA, ONE, TRUE)
    hand(hers, his)
    review.approve(his, ED, ONE, STYLE)
    writing.autosave(hers, ANA, ONE, FALSE)
    swap(hers, his)
    assert status(hers) == status(his) == Status.IN_REVIEW


@pytest.mark.parametrize("chosen", [TRUE, DISCREET])
def test_of_two_approvals_the_one_for_the_chosen_text_stands(newsroom, chosen):
    hers, his = newsroom({}), newsroom({})
    approve(hers, TRUE)
    approve(his, DISCREET)
    hand(hers, his)
    writing.set_text(his, ED, ONE, chosen, "resolved")
    assert status(his) == Status.APPROVED


def test_a_lede_approved_twice_apart_and_exported_once_is_not_offered_again(newsroom):
    for _ in range(6):  # events have random ids
        hers, his = newsroom({}), newsroom({})
        approve(hers)
        approve(his)
        export_to_clipboard(his, ED, [ONE], with_cards=False)
        hand(hers, his)
        assert status(his) == Status.EXPORTED


@pytest.mark.parametrize("rival", [approve, lambda store: review.withdraw(store, ANA, ONE)])
def test_of_decisions_made_apart_sending_back_stands(newsroom, rival):
    hers, his = newsroom({}), newsroom()
    review.submit(hers, ANA, ONE, STYLE)
    hand(hers, his)
    review.send_back(his, ED, ONE, "Wait.")
    rival(hers)
    swap(hers, his)
    assert status(hers) == status(his) == Status.SENT_BACK


def test_editors_who_disagree_apart_leave_a_report_protected(newsroom):
    hers, his = newsroom(MINOR), newsroom(MINOR)
    triage.restore_protection(hers, ED, ONE)
    triage.lift_protection(his, ED, ONE, "The family asked us to.")
    hand(hers, his)
    assert load_lede(his, ONE).grounds


def test_of_two_ages_reported_apart_the_minors_protects(newsroom):
    hers, his = newsroom(AGELESS), newsroom(AGELESS)
    report_fact(hers, "age", "19")
    report_fact(his, "age", "17")
    hand(hers, his)
    assert load_lede(his, ONE).grounds == {"minor"}


def test_a_handoff_cannot_undo_the_lapds_correction(newsroom):
    his, hers = newsroom({"Vict Age": "45"}), newsroom()
    load(hers, {}, as_of=LONG_AGO)
    approve(hers)
    swap(hers, his)
    assert (age(hers), age(his), status(hers)) == (45, 45, Status.IN_REVIEW)


def test_where_no_store_knows_which_version_is_newer_the_one_that_protects_stands(newsroom):
    his, hers = newsroom(), newsroom()
    load(his, MINOR, as_of=LONG_AGO)
    load(hers, {}, as_of=LONG_AGO)
    approve(hers)
    swap(hers, his)
    assert (age(hers), age(his), status(his)) == (15, 15, Status.IN_REVIEW)


def test_a_neighborhood_is_not_lost_to_a_copy_of_the_report_without_one(newsroom, tmp_path):
    his, hers = newsroom(), newsroom({"DR_NO": TWO, **elsewhere(2)})
    load(hers, {})
    header, row = hers.path.with_suffix(".csv").read_text().splitlines()
    (tmp_path / "placed.csv").write_text(f"{header},Neighborhood\n{row},Echo Park\n")
    import_exports(his, open_exports([tmp_path / "placed.csv"]))
    approve(hers)
    hand(hers, his)
    assert load_lede(his, ONE).dossier.report.own_neighborhood == "Echo Park"


def test_a_row_set_aside_protects_its_incident_on_both_laptops_until_it_is_loaded(newsroom):
    hers, his = newsroom({}, {"Crm Cd": "", "Date Rptd": "never"}), newsroom({})
    approve(his)
    hand(his, hers)
    hand(hers, his)
    assert (load_lede(his, ONE).grounds, status(his)) == ({"incomplete"}, Status.IN_REVIEW)
    load(his, {"DR_NO": TWO})
    assert status(his) == Status.APPROVED


def test_a_joined_report_that_the_lapd_moved_travels_too(newsroom):
    hers, his = newsroom({}, {}), newsroom()
    triage.join_reports(hers, ANA, ONE, [TWO])
    review.approve(hers, ED, ONE, STYLE)
    hand(hers, his)
    load(hers, {"DR_NO": TWO, **elsewhere(9)})
    hand(hers, his)
    assert status(his) == Status.IN_REVIEW


def test_changes_of_wording_travel(newsroom):
    hers, his = newsroom(), newsroom()
    styles.change_style(his, ED, "crosstown", {Template("battery"): "Someone was hurt."})
    hand(his, hers)
    assert styles.style_changes(hers, "crosstown").parts() == {
        Template("battery"): "Someone was hurt."
    }


def test_a_whole_store_and_a_handoff_that_was_worked_in_merge_too(newsroom, tmp_path):
    hers, his, path = newsroom({}), newsroom(), tmp_path / "week.handoff"
    writing.autosave(hers, ANA, ONE, TRUE)
    before = hers.path.read_bytes()
    open_handoff(his, hers.path)
    assert (load_lede(his, ONE).text(), hers.path.read_bytes()) == (TRUE, before)
    save_handoff(his, path)
    with Store(path) as opened:
        review.approve(opened, ED, ONE, STYLE)
    open_handoff(his, path)
    assert status(his) == Status.APPROVED


def test_a_cancelled_merge_changes_nothing(newsroom, tmp_path):
    def cancel_late(share, step):
        if share >= 0.5:
            raise Cancelled

    hers, his = newsroom({}), newsroom()
    approve(hers)
    save_handoff(hers, tmp_path / "week.handoff")
    before = his.path.read_bytes()
    with pytest.raises(Cancelled):
        open_handoff(his, tmp_path / "week.handoff", cancel_late)
    assert his.path.read_bytes() == before


def test_a_handoff_is_never_saved_over_a_store(newsroom):
    hers, his = newsroom({}), newsroom({})
    for store in (hers, his):
        with pytest.raises(DeskError, match="is a newsroom file"):
            save_handoff(hers, store.path)
