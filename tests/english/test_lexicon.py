from desk.claims.compare import JUDGES
from desk.english.lexicon import build_lexicon, entries, shipped_lexicon

LINES = [
    ("place.business", "business"),
    ("place.gym < place.business", "gym, (health|fitness) club"),
    ("act.beat", "club+, beat+ _ up"),
    ("weapon.bat", "club"),
]


def test_the_order_of_entries_never_matters():
    forward, backward = build_lexicon(LINES), build_lexicon(LINES[::-1])
    assert (forward.senses, forward.parents) == (backward.senses, backward.parents)


def test_an_entry_gives_every_choice_and_form():
    lexicon = build_lexicon(LINES)
    assert all(map(lexicon.knows, ["gyms", "fitness clubs", "clubbed", "clubbing"]))
    assert lexicon.is_a("place.gym", "place.business")


def test_every_kind_of_concept_is_compared_or_asserts_nothing():
    kinds = {concept.partition(".")[0] for concept in shipped_lexicon().parents}
    assert kinds - set(JUDGES) == {"word", "cue", "person", "given", "road", "hotline"}


def test_codes_imply_only_concepts_that_the_lexicon_has():
    implied = {
        each.lstrip("!") for _, concepts in entries("codes.list") for each in concepts.split()
    }
    unworded = {"count.several", "weapon.unsure", "suspect.adult", "suspect.minor", "suspect.older"}
    assert implied - set(shipped_lexicon().parents) == unworded
