from dataclasses import replace

import numpy as np
import pytest

from desk.errors import DeskError
from desk.topics.informal.clusters import topics_of
from desk.topics.informal.findings import findings_of
from desk.topics.informal.label_sets import (
    RISK_FACTORS,
    Category,
    LabelSet,
    read_label_set,
    shipped_label_sets,
    write_label_set,
)
from desk.topics.informal.labels import Labeling, LabelState, matching_topics
from desk.topics.informal.suggestions import capitalized_words, suggest
from tests.topics.informal.forum import HOBBIES, fitted, topic_with


def id_of(word):
    return topic_with(fitted().topics_, word).id


def labeling(decisions=None):
    model = fitted()
    return Labeling(
        HOBBIES, suggest(model.space_, model.membership_, model.topics_, HOBBIES), decisions or {}
    )


def test_the_risk_factors_are_the_papers_twelve_and_two_catch_alls():
    risks = next(each for each in shipped_label_sets() if each.key == RISK_FACTORS)
    assert sum(not each.outside for each in risks.categories) == 12
    assert [c.name for c in risks.categories if c.outside] == ["Other important", "Accessory"]
    assert [each.needs_care for each in shipped_label_sets()] == [False, True]


def test_a_set_about_suicide_needs_care_even_if_nobody_marked_it():
    assert LabelSet("k", "Mine", (Category("a", "Self-harm", ("scars",)),)).needs_care


def test_seed_words_suggest_labels_and_a_catch_all_takes_only_what_is_left():
    assert set(labeling().suggestions) == {
        (id_of("pizza"), "cooking"),
        (id_of("guitar"), "strings"),
        (id_of("guitar"), "singing"),
        (id_of("rain"), "rest"),
    }


def test_one_stray_seed_word_does_not_find_a_category():
    stray = LabelSet("k", "Law", (Category("a", "Sailing", ("mast", "keel", "hull", "breeze")),))
    assert not suggest(fitted().space_, fitted().membership_, fitted().topics_, stray)


@pytest.mark.parametrize(
    ("word", "seeds", "suggested"),
    [
        ("needle", (), True),
        ("migrants", (), False),
        ("black_men", (), False),
        ("mexico", (), False),
        ("quillfeather", (), False),  # someone's surname
        ("baker", (), False),
        ("migrants", ("migrants",), True),
    ],
)
def test_no_label_is_suggested_beside_a_name_or_a_group_of_people(word, seeds, suggested):
    model = fitted()
    terms = [word if term == "needle" else term for term in model.space_.terms]
    space = replace(model.space_, terms=terms)
    drugs = LabelSet("k", "Crime", (Category("a", "Drugs", ("heroin", "cocaine", *seeds)),))
    topics = topics_of(space, model.membership_)
    names = capitalized_words(["Needle and all, said Baker, at the Needle Exchange."])
    assert bool(suggest(space, model.membership_, topics, drugs, names)) is suggested


def test_a_suggestion_stays_marked_until_a_person_decides():
    music = id_of("guitar")
    assert list(map(str, labeling().of(music))) == ["Suggested: Strings", "Suggested: Singing"]
    decided = labeling(
        {(music, "strings"): LabelState.CONFIRMED, (music, "singing"): LabelState.REJECTED}
    )
    assert list(map(str, decided.of(music))) == ["Strings"]


def test_findings_name_what_is_found_split_joined_missing_and_outside():
    model = fitted()
    decided = labeling({(id_of("heroin"), "cooking"): LabelState.CONFIRMED})
    findings = findings_of(model.space_, model.topics_, decided, dict.fromkeys(range(1, 7), 1.0))

    def ids(groups):
        return {group.name: {each.topic.id for each in group.topics} for group in groups}

    assert list(ids(findings.found)) == ["Cooking", "Strings", "Singing"]
    assert ids(findings.split) == {"Cooking": {id_of("pizza"), id_of("heroin")}}
    assert ids(findings.joined) == {"Strings + Singing": {id_of("guitar")}}
    assert ids(findings.missing) == {"Sailing": set()}
    assert "None of its seed words" in findings.missing[0].remark
    assert ids(findings.outside) == {"Accessory": {id_of("rain")}}
    assert set(findings.unlabeled) == {id_of("gun"), id_of("jury")}
    assert "3 of 4 categories (2 by suggestion only)" in findings.summary()


def test_no_finding_comes_from_an_unstable_cluster_even_if_a_person_labeled_it():
    model, music = fitted(), id_of("guitar")
    stability = dict.fromkeys(range(1, 7), 1.0) | {music: 0.2}
    decided = labeling({(music, "strings"): LabelState.CONFIRMED})
    findings = findings_of(model.space_, model.topics_, decided, stability)
    assert [group.name for group in findings.found] == ["Cooking"]
    assert (findings.joined, findings.unstable) == ([], [music])


def test_without_stability_there_are_matches_but_no_findings():
    decided = labeling({(id_of("heroin"), "cooking"): LabelState.CONFIRMED})
    findings = findings_of(fitted().space_, fitted().topics_, decided, None)
    assert findings.found and findings.split == findings.joined == findings.outside == []


def test_topics_match_across_runs_only_when_they_are_mostly_the_same():
    space, ours = fitted().space_, fitted().membership_
    theirs = np.where(ours <= 3, 1, 10 - ours)  # three topics as one, and the rest renumbered
    assert matching_topics(space, ours, space.terms[::-1], theirs[::-1]) == {4: 6, 5: 5, 6: 4}
    assert matching_topics(space, ours, ["elsewhere"], np.array([1])) == {}


@pytest.mark.parametrize(
    "text",
    [
        'category,seed words\nRent,"rent, landlord"\nBuses,bus\n',
        "My labels\n\nNAME;Keywords\nRent;rent, landlord\n;\nBuses;bus\n",
        "Category\tSeeds\nRent\trent\n rent \tlandlord\nBuses\tbus\n",
    ],
)
def test_a_label_set_is_read_however_the_table_was_saved(tmp_path, text):
    (path := tmp_path / "city.csv").write_text(text)
    found = [(each.name, each.seeds) for each in read_label_set(path).categories]
    assert found == [("Rent", ("rent", "landlord")), ("Buses", ("bus",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "needs two columns"),
        ("category,seed words\n", "from 1 to"),
        ("category,seed words\nRent,rent,landlord,lease\n", "Line 2"),
        ("category,seed words\n,rent\n", "has no name"),
    ],
)
def test_a_table_that_is_no_label_set_says_why(tmp_path, text, message):
    (path := tmp_path / "city.csv").write_text(text)
    with pytest.raises(DeskError, match=message):
        read_label_set(path)


def test_a_label_set_survives_export_and_import(tmp_path):
    write_label_set(HOBBIES.categories, tmp_path / "set.csv")
    assert [
        (c.name, c.seeds, c.outside) for c in read_label_set(tmp_path / "set.csv").categories
    ] == [(c.name, c.seeds, c.outside) for c in HOBBIES.categories]
