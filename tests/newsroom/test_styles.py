import pytest

from desk.drafting.style import shipped_style
from desk.errors import DeskError
from desk.newsroom import styles
from desk.newsroom.history import EDITOR, STUDENT, Person, append
from desk.newsroom.store import Store

BOSS = Person("Sample Editor", EDITOR)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "a.ledes", create=True) as opened:
        yield opened


def test_only_the_changes_are_kept_so_the_rest_follows_the_shipped_style(store):
    styles.change_style(store, BOSS, "ap", {"word:suspect": "a person"})
    assert styles.style_values(store, "ap") == {"word:suspect": "a person"}
    assert styles.load_style(store, "ap").templates == shipped_style("ap").templates
    assert styles.load_style(store) is shipped_style("crosstown")


def test_back_to_default_keeps_the_history(store):
    for value in ("a person", None):
        styles.change_style(store, BOSS, "ap", {"word:suspect": value})
    assert styles.load_style(store, "ap") is shipped_style("ap")
    assert [event.body["value"] for event in styles.style_history(store, "ap")] == [
        "a person",
        None,
    ]


@pytest.mark.parametrize(
    ("person", "source"), [(BOSS, "{{ nope }}"), (Person("Sample Student", STUDENT), "Fine.")]
)
def test_a_mistake_or_a_student_saves_nothing(store, person, source):
    with pytest.raises(DeskError):
        styles.change_style(store, person, "ap", {"word:suspect": "x", "template:battery": source})
    assert styles.style_history(store, "ap") == []


def test_an_unsafe_template_that_arrives_in_the_history_is_never_used(store):
    styles.change_style(store, BOSS, "ap", {"word:suspect": "a person"})
    append(
        store, BOSS, "style:ap", "template:battery", "wording", value="{{ 'a' * 10**9 }}", note=""
    )
    style = styles.load_style(store, "ap")
    assert style.templates["battery"] == shipped_style("ap").templates["battery"]
    assert style.words["suspect"] == "a person"
