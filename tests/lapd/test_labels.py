"""The labels here are invented, in the LAPD's manner."""

import pytest

from desk.lapd.labels import expanded, read_label
from desk.records.amount import Amount, Bound
from desk.records.lists import read_rows


@pytest.mark.parametrize(
    ("text", "citation"),
    [
        ("243(C)(1) - PC - F - Batt - 13B", "PC 243(C)(1)"),
        ("273a(b)  -  pc - m - Batt  - 90F", "PC 273A(B)"),
        ("664/211 - PC - F - Robbery - 120", "PC 211"),
        ("1209(A)5 - CP - M - Cntmpt -", "CP 1209(A)(5)"),
        ("18 1030(A) - US - F - Cmptr - 26G", "US 18-1030(A)"),
        ("LOCAL - ZZ - M - 63.44B3 - Dog In Park - 90Z", "LAMC 63.44(B)(3)"),
        ("LOCAL - ZZ - M - 23109(A)- M- Race - 90Z", "LAMC 23109(A)"),
    ],
)
def test_a_statute_is_read_however_it_is_written(text, citation):
    assert read_label(text).citation == citation


@pytest.mark.parametrize(
    ("short", "words"),
    [
        ("Poss F/Arm W/O Lic", "possess firearm without license"),
        ("Asslt W/Wpn - Caus SBI", "assault with weapon, cause serious bodily injury"),
        ("Abuse W/Poss GBI", "abuse with possible great bodily injury"),
        ("Convrt Instrmnt", "convert instrument"),
        ("Driver's Zzq", "driver's zzq"),
    ],
)
def test_abbreviations_are_written_out_and_unknown_ones_are_left(short, words):
    assert expanded(short) == words


def test_no_abbreviation_has_two_meanings():
    shorts = [
        s for row in read_rows("abbreviations") for s in row["abbreviations"].split("; ") if s
    ]
    assert len(shorts) == len(set(shorts))


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        ("($400 Or More)", Amount(Bound.AT_LEAST, 400)),
        ("$950+", Amount(Bound.AT_LEAST, 950)),
        ("(Over $5,000)", Amount(Bound.MORE_THAN, 5000)),
        ("Exceeds $952", Amount(Bound.MORE_THAN, 950)),
        ("(Under $950)", Amount(Bound.AT_MOST, 950)),
        ("(-$2350)", Amount(Bound.LESS_THAN, 2350)),
        ("Of $20", None),
    ],
)
def test_an_amount_is_the_labels_own_bound(words, amount):
    assert read_label(f"487 - PC - F - Theft {words} - 23H").amount == amount


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("Sell/Etc Unreg Kite - Aggravated", "sell unreg kite"),
        ("Transient/Addict Poss Kite", "possess kite"),
        ("Recruit For Street Gang", "recruit for criminal group"),
        ("Sodomy Vict Intox", "sex offense"),
        ("Fail To Ntfy Dmv", "fail to notify DMV"),
    ],
)
def test_a_labels_own_words_hold_nothing_under_identity_and_none_of_its_codes(words, printed):
    assert read_label(f"9999 - PC - M - {words} - 13A").own_words == printed
