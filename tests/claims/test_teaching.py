import pytest

from desk.claims import check_lede, check_wording
from desk.claims.teaching import meaning_to_teach
from desk.drafting.draft import draft_lede
from desk.errors import DeskError
from desk.records.dossier import Dossier
from desk.style.changes import StyleChanges, restyled
from desk.style.folder import read_style, write_style
from tests.made_up import report


def taught(word, same_as):
    return StyleChanges("crosstown", taught={word: meaning_to_teach(word, same_as)})


def levels(lede, changes, subject=None, check=check_lede):
    return [each.level for each in check(lede, Dossier(subject or report()), restyled(changes))]


def test_a_taught_word_is_checked_like_the_word_that_it_means():
    assert levels("Someone biffed a woman.", StyleChanges("crosstown"))[0] == "unchecked"
    assert levels("Someone biffed a woman.", taught("biffed", "punched")) == []
    assert levels("Someone biffed a woman.", taught("biffed", "choked")) == ["contradiction"]


def test_no_taught_word_clears_a_protected_lede():
    child = report(age=12)
    assert levels("A minor was hit postprandially.", taught("postprandially", None), child) == [
        "unchecked"
    ]
    assert "privacy" in levels("A minor was hit schoolside.", taught("schoolside", "school"), child)


@pytest.mark.parametrize("word", ["school", "his wife", "12-year-old", "", "rotten stabbing"])
def test_words_that_the_check_reads_cannot_be_taught_away(word):
    with pytest.raises(DeskError):
        meaning_to_teach(word, None)
    with pytest.raises(DeskError):
        restyled(StyleChanges("crosstown", taught={word: "word.plain"}))


def test_a_word_cannot_mean_one_that_is_not_known():
    with pytest.raises(DeskError, match="does not know “zonked”"):
        meaning_to_teach("biffed", "zonked")


def test_taught_words_travel_in_a_style_folder(tmp_path):
    write_style(taught("biffed", "punched"), tmp_path / "ours")
    assert read_style(tmp_path / "ours").taught == {"biffed": "act.beat"}


def test_the_words_of_a_saved_template_are_clear_but_vouch_for_no_others():
    changes = StyleChanges(
        "crosstown", {"battery": "Someone hit {{ victim }}, our night desk gathers."}
    )
    draft = draft_lede(Dossier(report()), restyled(changes)).text
    assert levels(draft.replace("Someone hit", "Someone punched"), changes) == []
    assert "unchecked" in levels(draft, changes, check=check_wording)
    assert "unchecked" in levels("Someone hit a woman with a desk gathers lamp.", changes)
