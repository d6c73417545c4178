from desk.drafting.acts import alternatives
from desk.drafting.rules import news_rules
from desk.drafting.style import shipped_style
from desk.lapd.codebook import shipped_codebook


def test_every_phrase_with_a_victim_first_form_is_in_the_codebook():
    entries = (entry for table in shipped_codebook().tables.values() for entry in table.values())
    phrases = {option for entry in entries for option, _ in alternatives(entry.phrase)}
    assert news_rules()["victim_first"].keys() <= phrases


def test_every_crime_type_that_the_rules_name_has_a_template():
    named = {*news_rules()["acts"], *news_rules()["told_by"]}.union(*news_rules()["types"].values())
    assert named <= shipped_style().templates.keys()
