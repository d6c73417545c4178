import json
from datetime import date

import pytest
from click.testing import CliRunner

from desk.cards.files import read_ledes
from desk.cards.written import WrittenLede
from desk.cli.main import desk
from desk.errors import Cancelled, DeskError
from desk.export import gate
from desk.export.send import export_file, export_to_clipboard
from desk.newsroom.events import Exported
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.sharing.handoff import save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review, styles, triage, writing
from desk.newsroom.work.card_numbers import next_card_number
from desk.newsroom.work.imported_cards import add_ledes
from desk.style.changes import CodeChange
from desk.style.parts import Code
from tests.export import readers
from tests.newsroom.desks import (
    ANA,
    DISCREET,
    ED,
    FALSE,
    MINOR,
    ONE,
    STYLE,
    THREE,
    TRUE,
    TWO,
    approve,
    elsewhere,
    hand,
    many,
    status,
)


def numbers(store, ids, first=None):
    out = store.path.with_name("cards.csv")
    export_file(store, ED, ids, "cards", out, first)
    rows = readers.sheet(out.read_bytes())
    assert all(row["@Photos"] == f"HC-{row['Number']}.png" for row in rows)
    return [int(row["Number"]) for row in rows]


def approved(newsroom, count):
    store = newsroom(*many(count))
    review.approve_several(store, ED, [ONE, TWO, THREE][:count], STYLE)
    return store


def test_only_approved_text_leaves_whatever_the_cache_says(newsroom, tmp_path):
    store = approved(newsroom, 2)
    writing.autosave(store, ANA, TWO, FALSE)
    store.write("UPDATE statuses SET status = 'Approved'", [()])
    cleared = export_file(store, ED, approved_ids(store), "text", tmp_path / "out")
    assert cleared.stopped == {TWO: "It is not approved: its status is in review."}
    assert "51" not in (tmp_path / "out").read_text("utf-8")
    writing.commit_all_typing(store)


def test_the_gate_checks_privacy_again(newsroom, tmp_path, monkeypatch):
    store = newsroom(MINOR)
    with monkeypatch.context() as laxer_release:
        laxer_release.setattr(Lede, "check", lambda *_: [])
        approve(store, "The suspect hit the 15-year-old victim.")
    with pytest.raises(DeskError, match=r"no approved lede to export.*15"):
        export_file(store, ED, [ONE], "text", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    assert gate.approved_texts(store) == []


def test_what_was_approved_as_protected_leaves_as_protected_after_a_lift(newsroom):
    store = newsroom(MINOR)
    approve(store, DISCREET)
    triage.lift_protection(store, ED, ONE, "The family asked us to.")
    ((outgoing, _),) = gate.clear(store, [ONE]).pieces
    assert (outgoing.report_id, outgoing.card.location) == (None, "Withheld")


@pytest.mark.parametrize("row", [{}, MINOR])
def test_the_card_leaves_in_the_wording_that_was_approved(newsroom, row):
    store = newsroom(row | {"Crm Cd": "123"})  # a code that the newsroom has to label itself
    usual = STYLE.codebook.entry("crimes", "624")

    def label(text):
        change = CodeChange(usual.cluster, usual.phrase, usual.weight, text)
        styles.change_style(store, ED, "crosstown", {Code("crimes", "123"): change})

    label("Our own label")
    review.approve(store, ED, ONE, styles.load_style(store))
    label("A later label")
    assert gate.clear(store, [ONE]).pieces[0][0].card.crime == "Our own label"


def test_card_numbers_run_on_and_each_card_keeps_its_own(newsroom):
    store = approved(newsroom, 3)
    export_to_clipboard(store, ED, [ONE], with_cards=True)  # which uses no number
    assert numbers(store, [TWO, TWO], first=200) == [200]
    assert numbers(store, [ONE, TWO], first=5) == [201, 200]
    approve(store, DISCREET, TWO)
    assert numbers(store, [ONE, TWO, THREE]) == [201, 200, 202]


def test_a_card_keeps_the_number_it_came_with_unless_another_has_it(newsroom):
    store = newsroom(*many(3))
    card = WrittenLede(1, TRUE, {"card": "122"})
    add_ledes(store, ANA, [(TWO, card), (THREE, card)])
    review.approve_several(store, ED, [ONE, TWO, THREE], STYLE)
    assert numbers(store, [ONE, TWO, THREE]) == numbers(store, [ONE, TWO, THREE]) == [123, 122, 124]


def test_two_laptops_that_used_one_number_never_put_it_on_two_cards_of_a_sheet(newsroom):
    hers, his = approved(newsroom, 2), newsroom()
    hand(hers, his)
    assert numbers(hers, [ONE]) == numbers(his, [TWO]) == [1]
    hand(hers, his)
    assert sorted(numbers(his, [ONE, TWO])) == [1, 2]


def test_an_exported_sheet_can_be_brought_in_again(newsroom, tmp_path):
    store = newsroom({})
    approve(store)
    for form in ("cards", "indesign"):
        export_file(store, ED, [ONE], form, tmp_path / "cards.txt", 7)
        assert [(each.card, each.lede) for each in read_ledes(tmp_path / "cards.txt")] == [
            (7, TRUE)
        ]


def test_the_history_says_what_left_and_where_to(newsroom):
    store = newsroom({})
    approve(store)
    assert export_to_clipboard(store, ED, [ONE], with_cards=False)[0] == TRUE
    numbers(store, [ONE])
    told = [narration.detail_of(e, STYLE.codebook) for e in load_lede(store, ONE).of_kind(Exported)]
    assert told == ["To the clipboard", "To cards.csv, as card 1"]


def test_a_file_that_cannot_take_its_place_is_not_recorded(newsroom, tmp_path):
    store = approved(newsroom, 1)
    (tmp_path / "taken").mkdir()
    for target in (tmp_path / "taken", tmp_path / "missing" / "cards.csv"):
        with pytest.raises(DeskError, match="Nothing was changed"):
            export_file(store, ED, [ONE], "cards", target)
    assert (status(store), next_card_number(store)) == (Status.APPROVED, 1)
    assert not list(tmp_path.glob(".*"))


def test_a_file_that_cannot_be_recorded_does_not_appear(newsroom, tmp_path):
    store, out = approved(newsroom, 1), tmp_path / "out"
    out.write_text("Last week")
    store.rows("PRAGMA busy_timeout = 0")
    with Store(store.path) as reader:
        reader.rows("BEGIN")
        reader.rows("SELECT * FROM events")  # keeps anyone from committing
        with pytest.raises(DeskError, match="in use"):
            export_file(store, ED, [ONE], "text", out)
    assert (out.read_text(), status(store)) == ("Last week", Status.APPROVED)


def test_a_cancelled_export_leaves_the_old_file(newsroom, tmp_path):
    def cancel(share, step):
        raise Cancelled

    store, out = approved(newsroom, 1), tmp_path / "out"
    out.write_text("Last week")
    with pytest.raises(Cancelled):
        export_file(store, ED, [ONE], "text", out, None, cancel)
    assert (out.read_text(), status(store)) == ("Last week", Status.APPROVED)


def test_an_export_never_replaces_a_store(newsroom):
    store = approved(newsroom, 1)
    for target in (store, newsroom({})):
        with pytest.raises(DeskError, match="is a newsroom file"):
            export_file(store, ED, [ONE], "text", target.path)


def test_the_command_exports_all_a_week_or_only_what_is_new(newsroom, tmp_path):
    store, out = newsroom({}, elsewhere(2) | {"Date Rptd": "06/10/2019"}), tmp_path / "out.json"
    review.approve_several(store, ED, [ONE, TWO], STYLE)

    def run(*options):
        command = ["export", "--store", store.path, "--format", "json", "--out", out, *options]
        result = CliRunner().invoke(desk, list(map(str, command)))
        return (
            result.stderr if result.exit_code else [x["id"] for x in json.loads(out.read_bytes())]
        )

    assert run("--week", date(2019, 6, 9)) == [ONE]
    assert run("--new") == [TWO]
    assert "Every approved lede has been exported" in run("--new")
    assert run() == [ONE, TWO]


@pytest.mark.parametrize("name", ["week.handoff", "renamed.txt"])
def test_an_export_never_replaces_a_handoff_whatever_its_name(newsroom, tmp_path, name):
    store, path = approved(newsroom, 1), tmp_path / name
    save_handoff(store, path)
    before = path.read_bytes()
    with pytest.raises(DeskError, match="is a hand-off"):
        export_file(store, ED, [ONE], "text", path)
    assert path.read_bytes() == before


def test_the_gate_holds_back_a_contradiction_that_no_reason_was_given_for(newsroom, monkeypatch):
    store = newsroom({})
    with monkeypatch.context() as laxer_release:
        laxer_release.setattr(Lede, "check", lambda *_: [])
        approve(store, FALSE)
    assert "51" in gate.clear(store, [ONE]).stopped[ONE]
