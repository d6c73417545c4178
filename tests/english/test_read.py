import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk.claims import check_lede
from desk.drafting.style import shipped_style
from desk.english.claim import Day, Range
from desk.english.lexicon import shipped_lexicon
from desk.english.read import MAX_LENGTH, read
from desk.errors import DeskError
from desk.records.dossier import Dossier
from tests.made_up import report


def acts(text):
    return [(claim.concept, claim.mode) for claim in read(text).of("act")]


@pytest.mark.parametrize(
    "text",
    [
        "A man kicked a woman.",
        "A woman was kicked by a man.",
        "Man kicks woman",
        "Woman kicked by man",
        "A woman met a man. He kicked her.",
    ],
)
def test_who_did_it_to_whom_is_the_same_in_every_voice(text):
    (act,) = read(text).of("act")
    assert (act.by.sex, act.by.role, act.to.sex, act.to.role) == ("M", "suspect", "F", "victim")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Someone tried to stab her.", [("act.stab", "tried")]),
        ("Someone threatened to stab her.", [("act.threat", "done"), ("act.stab", "threatened")]),
        ("Someone threatened to kill her.", [("act.death_threat", "done")]),
        ("She was not stabbed.", [("act.stab", "denied")]),
        ("It is unclear whether she was stabbed.", [("act.stab", "open")]),
        ("It is unclear why she was stabbed.", [("act.stab", "done")]),
        ("They left empty-handed.", [("act.steal", "denied")]),
    ],
)
def test_an_act_has_a_mode(text, said):
    assert acts(text) == said


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("Someone struck a bakery.", ["act.target"]),
        ("Someone struck a baker's son.", ["act.strike"]),
        ("Someone took a car.", ["act.steal_vehicle"]),
        ("Police took a report.", []),
        ("Video was shot nearby.", []),
    ],
)
def test_a_verb_means_what_its_object_makes_it(text, concepts):
    assert [concept for concept, _ in acts(text)] == concepts


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a 12yo", Range(12, 12)),
        ("in her mid-40s", Range(43, 47)),
        ("a third grader", Range(8, 10)),
        ("under $400", Range(0, 399)),
        ("1930 hours", Range(1170, 1170)),
        ("June third", Day(None, 6, 3)),
        ("100 blk", 100),
    ],
)
def test_a_figure_is_read_however_it_is_written(text, value):
    assert [claim.value for claim in read(text).claims] == [value]


def test_words_that_are_not_understood_are_listed():
    assert [each.words for each in read("A woman was zonked by a flying squid.").unread] == [
        "zonked",
        "flying squid",
    ]


def test_a_text_past_the_limit_is_refused_unread():
    with pytest.raises(DeskError, match="at most"):
        read("a" * (MAX_LENGTH + 1))


_ODD = [
    ",",
    ".",
    "'s",
    "\n",
    "“",
    "$",
    "44",
    "400",
    "3rd",
    "p.m.",
    "12:99",
    "2/30",
    "İ",
    "ſept",
    "٣",
    "😀",
    "Sample",
    "June",
    "Street",
]
_PHRASES = st.deferred(
    lambda: st.sampled_from(sorted(" ".join(key) for key in shipped_lexicon().senses))
)
_GLUE = st.sampled_from(["a", "the", "was", "by", "not", "to", "who", "and", "her", "of", "on"])


@settings(max_examples=300)
@given(st.lists(_PHRASES | _GLUE | st.sampled_from(_ODD) | st.text(max_size=4), max_size=25))
def test_any_text_is_read_and_a_strange_word_in_it_is_never_passed(words):
    text = " ".join([*words, "qzxv"])
    parsed = read(text)
    for each in (*parsed.claims, *parsed.unread):
        assert text[each.start : each.end] == each.words != ""
    for subject in (report(), report(age=12)):
        findings = check_lede(text, Dossier(subject), shipped_style())
        assert any(each.end == len(text) and each.level != "style" for each in findings)
