import re

from desk.lapd.codebook import UNKNOWN, shipped_codebook
from desk.lapd.labels import read_label
from desk.lapd.statutes import charge_of
from desk.records.lists import read_rows


def charge(text):
    return charge_of(read_label(text), text[-3:])


def test_every_rule_names_a_crime_in_the_codebook():
    book = shipped_codebook()
    for row in read_rows("statutes"):
        re.compile(row["words"])
        for code in [row["charge"]] if row["charge"] else row["offenses"].split():
            assert book.charge(code).cluster != UNKNOWN, row


def test_a_subdivision_goes_before_its_section():
    assert charge("451(B) - PC - F - Arson Inhab Struct - 200") == "inhabited-arson"
    assert charge("451(Z) - PC - F - Arson Of Some Sort - 200") == "200"


def test_a_section_does_not_cover_those_whose_numbers_begin_with_it():
    assert charge("211.9 - PC - F - Robbery - 120") == ""
    assert charge("211 - VC - F - Robbery - 120") == ""


def test_a_label_whose_words_disagree_with_its_statute_fits_no_rule():
    assert charge("211 - PC - F - Fly Kite - 120") == ""


def test_a_state_offense_filed_as_a_local_one_is_found():
    assert charge("LOCAL - ZZ - M - 23109(A) - Speed Contest - 90Z") == "racing"
