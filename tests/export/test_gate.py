from dataclasses import replace

import pytest
from msgspec import structs

from desk.drafting.card import WITHHELD
from desk.export import gate
from desk.newsroom.pieces.lede_loading import load_lede
from tests.newsroom.desks import DISCREET, FALSE, ONE, STYLE, TRUE, approve

AT_HOME = {"Premis Cd": "501"}


def as_if_approved(lede, **recorded):
    """The lede, had its approval recorded something else."""
    approval = lede.approval
    changed = replace(approval, body=structs.replace(approval.body, **recorded))
    return replace(lede, events=[changed if each is approval else each for each in lede.events])


def test_a_reason_lets_out_only_the_findings_that_it_was_given_for(newsroom):
    store = newsroom({})
    named = f"{FALSE} The victim was identified as Jane Invented."
    approve(store, named, reason="The detective corrected the age.")
    lede = load_lede(store, ONE)
    assert gate.why_held_back(lede, STYLE) == ""
    known_then = [each for each in lede.approval.body.answered if "Jane" not in each.about]
    worded_otherwise = as_if_approved(lede, overruled=["In the words of an earlier release."])
    assert gate.why_held_back(worded_otherwise, STYLE) == ""
    assert gate.why_held_back(as_if_approved(lede, answered=[]), STYLE) == ""
    why = gate.why_held_back(as_if_approved(worded_otherwise, answered=known_then), STYLE)
    assert "Jane Invented" in why
    assert "51" not in why


@pytest.mark.parametrize(
    ("row", "text", "withheld"),
    [(AT_HOME, TRUE, True), (AT_HOME, DISCREET, False), ({}, TRUE, False)],
)
def test_a_format_1_card_loses_its_street_beside_a_victim_described_at_home(
    newsroom, monkeypatch, row, text, withheld
):
    store = newsroom(row)
    approve(store, text, reason="It is news.")
    lede = load_lede(store, ONE)
    card = structs.replace(lede.approval.body.card, location="700 S Example St")
    old = as_if_approved(lede, card=card, given=None)
    monkeypatch.setattr(gate, "load_pieces", lambda store, ids: [old])
    [(outgoing, _)] = gate.clear(store, [ONE]).pieces
    assert outgoing.card.location == (WITHHELD if withheld else "700 S Example St")
