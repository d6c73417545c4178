from datetime import date

import pytest

from desk.errors import Cancelled, DeskError
from desk.export.send import export_file, export_to_clipboard
from desk.newsroom.events import Field
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.narration import alert_for
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records import loads
from desk.newsroom.work import reporting, review, triage, writing
from desk.records.coverage import Coverage
from tests.newsroom.desks import (
    ACCUSES_POLICE,
    AGELESS,
    ANA,
    DISCREET,
    ED,
    FALSE,
    LONG_AGO,
    MINOR,
    ONE,
    STYLE,
    THREE,
    TRUE,
    TWO,
    approve,
    elsewhere,
    load,
    many,
    report_fact,
    status,
)


def alert(store, report_id=ONE):
    return narration.alert_for(load_lede(store, report_id), STYLE.codebook)


def export(store):
    export_to_clipboard(store, ED, [ONE], with_cards=False)


def test_a_lede_goes_from_new_to_exported(newsroom):
    store = newsroom({})
    assert status(store) == Status.NEW
    for step, expected in [
        (lambda: writing.autosave(store, ANA, ONE, FALSE), Status.DRAFTING),
        (lambda: review.submit(store, ANA, ONE, STYLE), Status.IN_REVIEW),
        (lambda: review.send_back(store, ED, ONE, "Check the age."), Status.SENT_BACK),
        (lambda: writing.autosave(store, ANA, ONE, TRUE), Status.SENT_BACK),
        (lambda: review.submit(store, ANA, ONE, STYLE), Status.IN_REVIEW),
        (lambda: review.comment(store, ED, ONE, "Good."), Status.IN_REVIEW),
        (lambda: review.approve(store, ED, ONE, STYLE), Status.APPROVED),
        (lambda: export(store), Status.EXPORTED),
    ]:
        step()
        assert status(store) == expected
    told = [(narration.event_title(e), e.author) for e in load_lede(store, ONE).events]
    assert told == [
        *[("Revision", "Ana"), ("Submitted", "Ana"), ("Sent back", "Ed"), ("Revision", "Ana")],
        *[("Submitted", "Ana"), ("Comment", "Ed"), ("Approved", "Ed"), ("Exported", "Ed")],
    ]


@pytest.mark.parametrize(
    "deed",
    [
        lambda store: review.approve(store, ANA, TWO, STYLE),
        lambda store: review.approve_several(store, ANA, [TWO], STYLE),
        lambda store: review.send_back(store, ANA, ONE, "No."),
        lambda store: review.withdraw(store, ANA, ONE),
        lambda store: triage.lift_protection(store, ANA, TWO, "Because."),
        lambda store: triage.release(store, ANA, THREE, "Because."),
    ],
)
def test_only_an_editor_decides(newsroom, deed):
    store = newsroom({}, MINOR | elsewhere(2), ACCUSES_POLICE | elsewhere(3))
    approve(store)
    before = store.rows("SELECT * FROM events")
    with pytest.raises(DeskError, match="Only an editor"):
        deed(store)
    assert store.rows("SELECT * FROM events") == before


@pytest.mark.parametrize("deed", [review.send_back, triage.lift_protection, triage.release])
@pytest.mark.parametrize(("reason", "message"), [(" \n", "Give a reason"), ("x" * 10_001, "most")])
def test_a_reason_is_neither_blank_nor_endless(newsroom, deed, reason, message):
    with pytest.raises(DeskError, match=message):
        deed(newsroom(MINOR | ACCUSES_POLICE), ED, ONE, reason)


def test_submitting_cannot_undo_an_approval(newsroom):
    store = newsroom({})
    approve(store)
    with pytest.raises(DeskError, match="already approved"):
        review.submit(store, ANA, ONE, STYLE)
    assert status(store) == Status.APPROVED


def test_a_student_withdraws_a_submission_but_not_an_editors_refusal(newsroom):
    store = newsroom({})
    review.submit(store, ANA, ONE, STYLE)
    review.withdraw(store, ANA, ONE)
    assert status(store) == Status.DRAFTING
    review.submit(store, ANA, ONE, STYLE)
    review.send_back(store, ED, ONE, "Say where.")
    with pytest.raises(DeskError, match="can be withdrawn"):
        review.withdraw(store, ANA, ONE)
    assert alert(store) == "Ed sent this back: Say where."


def test_the_draft_is_submitted_where_nothing_was_written(newsroom):
    store = newsroom({})
    review.submit(store, ANA, ONE, STYLE)
    assert "44-year-old" in load_lede(store, ONE).text()


def test_a_report_with_no_draft_and_no_lede_cannot_be_submitted(newsroom):
    with pytest.raises(DeskError, match=r"no draft and no lede.*held"):
        review.submit(newsroom(ACCUSES_POLICE), ANA, ONE, STYLE)


@pytest.mark.parametrize("text", [FALSE, "The suspect hit the homeless victim."])
def test_a_contradiction_or_an_identity_finding_needs_a_reason_which_is_kept(newsroom, text):
    store = newsroom({"Mocodes": "0416 1218"})
    with pytest.raises(review.NeedsReason):
        approve(store, text, reason=" ")
    assert (status(store), load_lede(store, ONE).text()) == (Status.DRAFTING, text)
    approve(store, text, reason="She told us so.")
    detail = narration.detail_of(load_lede(store, ONE).approval, STYLE.codebook)
    assert detail.startswith("She told us so. (Over: ")


def test_no_reason_gets_a_privacy_finding_approved_but_a_lift_does(newsroom):
    store = newsroom(MINOR)
    text = "The suspect hit the 15-year-old victim."
    with pytest.raises(DeskError, match="gives away"):
        approve(store, text, reason="It is news.")
    triage.lift_protection(store, ED, ONE, "The family asked us to.")
    approve(store, text)
    assert status(store) == Status.APPROVED
    triage.restore_protection(store, ANA, ONE)
    assert status(store) == Status.IN_REVIEW


def test_a_held_report_is_not_approved_until_it_is_released(newsroom):
    store = newsroom(ACCUSES_POLICE)
    with pytest.raises(DeskError, match="Release it first"):
        approve(store)
    assert "held" in review.approve_several(store, ED, [ONE], STYLE)[ONE]
    triage.release(store, ED, ONE, "The department confirmed it.")
    approve(store)
    assert status(store) == Status.APPROVED


def test_an_edit_returns_an_approved_lede_to_review_until_it_is_undone(newsroom):
    store = newsroom({})
    approve(store)
    writing.autosave(store, ANA, ONE, FALSE)
    assert status(store) == Status.IN_REVIEW
    assert alert(store) == "Back in review since its approval. The lede was edited."
    writing.autosave(store, ANA, ONE, TRUE)
    assert status(store) == Status.APPROVED


def test_a_revision_by_the_lapd_returns_a_lede_to_review_and_says_what_changed(newsroom):
    store = newsroom({})
    approve(store)
    load(store, {})
    assert status(store) == Status.APPROVED
    load(store, {"Vict Age": "45"})
    assert status(store) == Status.IN_REVIEW
    assert all(part in alert(store) for part in ("The LAPD revised", "44", "45"))
    assert "correction" not in alert(store)
    load(store, {}, as_of=LONG_AGO)  # the old export again
    assert status(store) == Status.IN_REVIEW


def test_a_minor_who_joins_the_incident_later_undoes_the_approval(newsroom):
    store = newsroom({})
    approve(store)
    export(store)
    load(store, {"DR_NO": TWO, **MINOR})
    assert status(store) == Status.IN_REVIEW
    assert "become protected: a victim is a minor, or" in alert(store)
    assert "a correction may be due" in alert(store)
    load(store, {"DR_NO": TWO, **MINOR, **elsewhere(9)})  # protection only ratchets
    assert status(store) == Status.IN_REVIEW


def test_a_second_ground_of_protection_undoes_the_approval_too(newsroom):
    store = newsroom({"Mocodes": "0416 2000"})
    approve(store, DISCREET)
    load(store, {"DR_NO": TWO, **MINOR})
    assert status(store) == Status.IN_REVIEW


def test_removing_a_reported_fact_returns_the_lede_that_used_it_to_review(newsroom):
    store = newsroom(AGELESS)
    report_fact(store, "age", "44")
    approve(store)
    reporting.retract(store, ANA, ONE, load_lede(store, ONE).fact_ids[0])
    assert status(store) == Status.IN_REVIEW
    assert "reported fact was added or removed" in alert(store)


@pytest.mark.parametrize(
    "deeds",
    [
        [lambda store: writing.autosave(store, ANA, ONE, DISCREET)],
        [lambda store: approve(store, DISCREET)],
        [lambda store: load(store, {"Vict Sex": "M"})],
        [lambda store: load(store, {"TIME OCC": "0930"}), approve],
        [lambda store: review.withdraw(store, ED, ONE)],
        [
            lambda store: review.send_back(store, ED, ONE, "It is wrong."),
            lambda store: review.submit(store, ANA, ONE, STYLE),
        ],
    ],
)
def test_a_correction_may_be_due_until_the_new_lede_is_exported(newsroom, deeds):
    store = newsroom({})
    approve(store)
    export(store)
    for deed in deeds:
        deed(store)
        assert load_lede(store, ONE).correction_may_be_due
    review.approve(store, ED, ONE, STYLE)
    export(store)
    assert not alert(store)


def test_no_correction_is_due_when_the_same_text_and_card_are_approved_again(newsroom):
    store = newsroom({})
    approve(store)
    export(store)
    load(store, {"Status": "AO"})
    approve(store)
    assert not alert(store)


def test_approving_twice_does_not_make_an_exported_lede_new_again(newsroom):
    store = newsroom({})
    approve(store)
    export(store)
    approve(store)
    assert status(store) == Status.EXPORTED


def test_approving_several_leaves_each_that_needs_a_second_look_as_it_was(newsroom):
    rows = many(6)
    store = newsroom(*rows[:2], rows[2] | MINOR, *rows[3:])
    ids = [f"{number:09}" for number in range(1, 7)]
    writing.autosave(store, ANA, TWO, FALSE)
    writing.autosave(store, ANA, THREE, "The suspect hit the 15-year-old victim.")
    review.submit(store, ANA, ids[3], STYLE)
    review.send_back(store, ED, ids[3], "Not yet.")
    approve(store, TRUE, ids[4])
    load(store, rows[4] | {"DR_NO": ids[4], "Vict Sex": "M"})
    left = review.approve_several(store, ED, ids, STYLE)
    assert list(left) == ids[1:5]
    assert [status(store, each) for each in ids] == [
        *("Approved", "Drafting", "Drafting", "Sent back", "In review", "Approved")
    ]


def test_cancelling_approves_none_of_several(newsroom):
    def cancel_halfway(share, step):
        if share:
            raise Cancelled

    store = newsroom(*many(2))
    with pytest.raises(Cancelled):
        review.approve_several(store, ED, [ONE, TWO], STYLE, cancel_halfway)
    assert not store.rows("SELECT * FROM events")


def test_an_unsupported_detail_takes_a_confirmation_and_stays_out_of_bulk_approval(newsroom):
    store = newsroom(AGELESS)
    with pytest.raises(review.NeedsConfirming) as asked:
        approve(store, confirmed=False)
    assert "44" in asked.value.verdict.doubts[0].words
    assert "44" in review.approve_several(store, ED, [ONE], STYLE)[ONE]
    approve(store, confirmed=True)
    assert narration.detail_of(load_lede(store, ONE).approval, STYLE.codebook).startswith("Confirm")


def test_submitting_says_what_will_block_approval(newsroom):
    store = newsroom(MINOR)
    writing.autosave(store, ANA, ONE, "The suspect hit the 15-year-old victim.")
    verdict = review.submit(store, ANA, ONE, STYLE)
    assert "cannot be approved" in narration.outlook(verdict)
    assert "15" in str(verdict.doubts[0])


@pytest.mark.parametrize(
    ("change", "shown"),
    [({"Weapon Used Cd": "200"}, "The LAPD revised"), ({"Rpt Dist No": "0111"}, "neighborhood")],
)
def test_a_change_since_the_submission_shows_and_keeps_it_out_of_bulk_approval(
    newsroom, change, shown
):
    store = newsroom({})
    writing.autosave(store, ANA, ONE, DISCREET)
    review.submit(store, ANA, ONE, STYLE)
    load(store, change)
    assert shown in alert(store)
    assert shown in review.approve_several(store, ED, [ONE], STYLE)[ONE]
    review.submit(store, ANA, ONE, STYLE)
    assert (alert(store), review.approve_several(store, ED, [ONE], STYLE)) == ("", {})


@pytest.mark.parametrize("deed", [review.submit, review.approve])
def test_nothing_is_decided_about_a_report_that_changed_while_it_was_on_screen(newsroom, deed):
    store = newsroom({})
    on_screen = load_lede(store, ONE)
    load(store, {"Vict Age": "15"})
    with pytest.raises(review.ChangedMeanwhile):
        deed(store, ED, ONE, STYLE, seen=on_screen)
    assert status(store) == Status.NEW


@pytest.mark.parametrize("field", Field)
def test_words_that_change_after_a_clear_submission_are_checked_again(newsroom, field):
    store = newsroom({})
    assert review.submit(store, ANA, ONE, STYLE).needs == "clear"
    writing.autosave(store, ANA, ONE, FALSE, field)
    assert "51" in review.approve_several(store, ED, [ONE], STYLE)[ONE]


@pytest.mark.parametrize(
    "show_it",
    [
        lambda store: writing.autosave(store, ANA, ONE, "The suspect hit a 12-year-old girl."),
        lambda store: writing.autosave(store, ANA, ONE, "Girl, 12, hit", Field.HEADLINE),
        lambda store: report_fact(store, "detail", "The victim was a 12-year-old girl."),
    ],
)
def test_words_that_show_a_ground_protect_the_incident_for_good(newsroom, show_it):
    store = newsroom(AGELESS, {})
    approve(store, TRUE, TWO)
    show_it(store)
    review.submit(store, ANA, ONE, STYLE)
    writing.set_text(store, ANA, ONE, DISCREET, "restored")
    writing.set_text(store, ANA, ONE, "", "restored", Field.HEADLINE)
    assert load_lede(store, ONE).grounds == {"minor"}
    assert status(store, TWO) == Status.IN_REVIEW


def test_a_withdrawn_report_reopens_its_approval_and_then_needs_a_reason(newsroom):
    store, rows = newsroom(), many(2)
    load(store, *rows)
    review.approve_several(store, ED, [ONE, TWO], STYLE)
    load(store, rows[0])
    latest = max(loads.listed_loads(store), key=lambda each: each.as_of)
    week = Coverage.of(date(2019, 6, 3), date(2019, 6, 9), ["Rampart"])
    loads.correct_load(store, ED, latest.id, coverage=week)
    assert (status(store), status(store, TWO)) == (Status.APPROVED, Status.IN_REVIEW)
    assert "withdrawn this report" in alert(store, TWO)
    with pytest.raises(review.NeedsReason, match="withdrawn"):
        review.approve(store, ED, TWO, STYLE, confirmed=True)


@pytest.mark.parametrize(("unfounded", "left"), [(TWO, ONE), (ONE, TWO)])
def test_a_joined_report_that_is_unfounded_is_no_longer_told(newsroom, unfounded, left):
    rows = {ONE: {"DR_NO": ONE}, TWO: {"DR_NO": TWO, "Vict Age": "30"}}
    store = newsroom(*rows.values())
    triage.join_reports(store, ANA, ONE, [TWO])
    review.approve(store, ED, ONE, STYLE)
    load(store, rows[unfounded] | {"Status": "30"})
    assert "no longer speaks for report 000000002" in alert(store)
    told = load_lede(store, left).draft(STYLE).text
    assert ("44-year" in told, "30-year" in told) == (left == ONE, left == TWO)
    assert status(store, TWO) == Status.NEW


def test_unchecked_words_take_a_confirmation_or_on_a_protected_report_a_reason(newsroom):
    text = "The suspect hit the victim vexatiously."
    with pytest.raises(review.NeedsConfirming, match="vexatiously"):
        approve(newsroom({}), text, confirmed=False)
    with pytest.raises(review.NeedsReason, match="vexatiously"):
        approve(newsroom(MINOR), text, confirmed=True)


def test_a_ground_added_in_review_protects_though_the_approval_is_refused(newsroom):
    store = newsroom({})
    review.submit(store, ANA, ONE, STYLE)
    writing.autosave(store, ANA, ONE, "A woman was hit by her husband in a parking lot.")
    with pytest.raises(DeskError, match="gives away"):
        review.approve(store, ED, ONE, STYLE)
    assert load_lede(store, ONE).grounds == {"domestic"}


@pytest.mark.parametrize("then", ["send back", "withdraw", "approve", "approve several"])
def test_a_ground_saved_in_review_protects_though_it_is_taken_out_again(newsroom, then):
    store = newsroom({})
    writing.autosave(store, ANA, ONE, TRUE)
    review.submit(store, ANA, ONE, STYLE)
    writing.autosave(store, ED, ONE, "The victim was hit by her husband.")
    writing.autosave(store, ED, ONE, TRUE)
    if then == "approve several":
        assert "has to be protected" in review.approve_several(store, ED, [ONE], STYLE)[ONE]
        return
    if then == "send back":
        review.send_back(store, ED, ONE, "Who was he?")
    elif then == "withdraw":
        review.withdraw(store, ANA, ONE)
    else:
        with pytest.raises(DeskError, match="protection withholds"):
            review.approve(store, ED, ONE, STYLE)
    assert load_lede(store, ONE).grounds == {"domestic"}


@pytest.mark.parametrize(
    ("text", "overruled"),
    [
        (FALSE, "44"),
        ("The suspect hit the victim with a handgun.", "Bodily force"),
        ("The suspect hit the victim on Imaginary Avenue.", "Example"),
        ("The suspect hit the victim at 9 a.m.", "7:30"),
        ("The suspect hit the victim on June 1.", "June 3"),
        ("The suspect hit the victim in Venice.", "Westlake"),
    ],
)
def test_what_an_editor_overruled_runs_in_neither_the_headline_nor_the_card(
    newsroom, tmp_path, text, overruled
):
    store = newsroom({})
    approve(store, text, reason="The detective corrected the report.")
    export_file(store, ED, [ONE], "text", tmp_path / "a.txt")
    published = (tmp_path / "a.txt").read_text("utf-8")
    assert text in published and "Battery" in published
    assert overruled not in published


def test_a_follow_up_is_read_beside_a_lede_that_overruled_the_report(newsroom):
    store = newsroom({})
    approve(store, FALSE, reason="The detective corrected the age.")
    assert "a plain one runs" in alert_for(load_lede(store, ONE), STYLE.codebook)
    follow_up = writing.start_follow_up(store, ANA, ONE, date(2019, 6, 20))
    assert "51-year-old" in review.approve_several(store, ED, [follow_up], STYLE)[follow_up]


def test_approving_a_selection_counts_only_the_new_and_leaves_a_protected_draft(newsroom):
    store = newsroom({}, MINOR | elsewhere(2), elsewhere(3))
    review.approve(store, ED, ONE, STYLE)
    count, left = review.approve_selection(store, ED, [ONE, TWO, "000000003"], STYLE)
    assert (count, list(left)) == (1, [TWO])
