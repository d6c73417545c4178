import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.drafting.style import shipped_style
from desk.errors import DeskError
from desk.newsroom.events import Reworded
from desk.newsroom.history import EDITOR, STUDENT, Person, add_events, new_event
from desk.newsroom.store import Store
from desk.newsroom.work import styles
from desk.style.parts import StockWord, TaughtWord, Template
from tests.newsroom.desks import MINOR, hand

BOSS = Person("Sample Editor", EDITOR)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "a.ledes", create=True) as opened:
        yield opened


def test_only_the_changes_are_kept_so_the_rest_follows_the_shipped_style(store):
    styles.change_style(store, BOSS, "ap", {StockWord("suspect"): "a person"})
    assert styles.style_changes(store, "ap").parts() == {StockWord("suspect"): "a person"}
    assert styles.load_style(store, "ap").templates == shipped_style("ap").templates
    assert styles.load_style(store) is shipped_style("crosstown")


def test_back_to_default_keeps_the_history(store):
    for value in ("a person", None):
        styles.change_style(store, BOSS, "ap", {StockWord("suspect"): value})
    assert styles.load_style(store, "ap") is shipped_style("ap")
    assert [change.value for change in styles.style_history(store, "ap")] == [
        "a person",
        None,
    ]


@pytest.mark.parametrize(
    ("person", "source"), [(BOSS, "{{ nope }}"), (Person("Sample Student", STUDENT), "Fine.")]
)
def test_a_mistake_or_a_student_saves_nothing(store, person, source):
    with pytest.raises(DeskError):
        styles.change_style(
            store, person, "ap", {StockWord("suspect"): "x", Template("battery"): source}
        )
    assert styles.style_history(store, "ap") == []


def test_an_unsafe_template_that_arrives_in_the_history_is_never_used(store):
    styles.change_style(store, BOSS, "ap", {StockWord("suspect"): "a person"})
    unsafe = Reworded(value="{{ 'a' * 10**9 }}", note="")
    add_events(store, [new_event(BOSS, "style:ap", unsafe, register="template:battery")])
    style = styles.load_style(store, "ap")
    assert style.templates["battery"] == shipped_style("ap").templates["battery"]
    assert style.words["suspect"] == "a person"


def test_a_taught_word_is_kept_and_travels_like_any_other_part(newsroom):
    hers, his = newsroom(), newsroom()
    taught = {TaughtWord("bodega"): "place.store"}
    add_events(
        hers,
        [
            new_event(
                BOSS, "style:ap", Reworded(value="place.store", note=""), register="taught:bodega"
            )
        ],
    )
    hand(hers, his)
    assert styles.style_changes(his, "ap").parts() == taught


def test_wording_that_gives_away_a_protected_victim_is_refused(newsroom):
    store = newsroom(MINOR)
    with pytest.raises(DeskError, match="give away"):
        styles.change_style(store, BOSS, "ap", {Template("battery"): "A 15-year-old girl was hit."})
    assert styles.style_history(store, "ap") == []


def test_wording_that_contradicts_a_report_takes_a_reason_which_is_kept(newsroom):
    store, edits = newsroom({}), {Template("battery"): "A 51-year-old man was hit."}
    with pytest.raises(DeskError, match="Give a reason"):
        styles.change_style(store, BOSS, "ap", edits)
    styles.change_style(store, BOSS, "ap", edits, reason="It is a test.")
    assert [each.event.body.reason for each in styles.style_history(store, "ap")] == [
        "It is a test."
    ]


@pytest.mark.parametrize(
    ("option", "reworded"),
    [([], True), (["--style", "AP"], True), (["--style", "crosstown"], False)],
)
def test_the_command_line_drafts_a_store_in_its_own_wording(newsroom, option, reworded):
    store = newsroom({})
    template = "Police recorded {{ crime }} hereabouts."
    styles.change_style(store, BOSS, "ap", {Template("battery"): template}, reason="A test.")
    store.set_setting("style", "ap")
    drafted = CliRunner().invoke(desk, ["draft", "--store", str(store.path), *option])
    assert drafted.exit_code == 0
    assert ("hereabouts" in drafted.stdout) == reworded
