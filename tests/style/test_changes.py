import pytest

from desk.drafting.draft import draft_lede
from desk.drafting.sandbox import TemplateError
from desk.drafting.slots import SLOTS
from desk.drafting.style import shipped_style
from desk.errors import DeskError
from desk.lapd.codebook import shipped_codebook
from desk.records.dossier import Dossier
from desk.style import previews
from desk.style.changes import CodeChange, StyleChanges, restyled
from desk.style.folder import read_style, style_named, write_style
from desk.style.impact import impact_of
from desk.style.learn.clusters import suggest_cluster
from tests.made_up import report

PUNCHED = {("mo", "0416"): CodeChange("force", "punched {victim}", 62)}


def text_with(subject=None, **changes):
    return draft_lede(
        Dossier(subject or report()), restyled(StyleChanges("crosstown", **changes))
    ).text


def test_a_change_applies_and_the_rest_stays_shipped():
    assert text_with(codes=PUNCHED, words={"suspect": "an attacker"}) == (
        "An attacker punched the 44-year-old female victim in a parking lot."
    )
    assert "hit" in text_with()


def test_grammar_is_handled_for_a_template():
    source = (
        "a {{ offense }} , {{ weapon }}  and a {{ language or 'attack' }} at {{ time }}. it ended"
    )
    assert (
        text_with(templates={"battery": source})
        == "A battery, and an attack at 7:30 p.m. It ended."
    )


@pytest.mark.parametrize(
    ("source", "line", "says"),
    [
        ('Fine.\n{% if has("0001") %}\n{{ vicitm }}{% endif %}', 3, "Did you mean “victim”"),
        ("{{ acts(“force”) }}", 1, "curly quotation"),
        ('\n{{ acts("forse") }}', 2, "Did you mean “force”"),
        ("{% if place %}here", 1, "never closed"),
        ("{% fi place %}", 1, "“fi” does not belong"),
        ("{{ victim }", 1, "double braces"),
        ("{{ the victim }}", 1, "double braces"),
        ("{% if has(1514) %}x{% endif %}", 1, "straight quotes"),
        ('{% if "1514" in bias %}x{% endif %}', 1, 'has("1514")'),
        ("{{ attempted }}", 1, "is a test"),
        ('{{ has("0903") }}', 1, "is a test"),
        ("{{ acts }}", 1, "needs brackets"),
        ("{{ victim|title }}", 1, "Filters"),
        ("{{ 'a' * 10**9 }}", 1, "not allowed"),
        ("{% for x in victim %}{% endfor %}", 1, "Loops"),
        ("{% set x = victim %}", 1, "only slots"),
        ("{% macro m() %}{{ m() }}{% endmacro %}", 1, "only slots"),
        ("{{ range(9) }}", 1, "take brackets"),
        ("{{ victim.__class__ }}", 1, "no parts"),
        ('{% include "battery" %}', 1, "itself"),
        ('{% include "../../pyproject.toml" %}', 1, "no template"),
        ("{{ " + "(" * 900 + "victim" + ")" * 900 + " }}", 1, "nested"),
        ('{% include "parts/closing" %}' * 600, None, "too large"),
        ("x" * 20_001, 1, "limit"),
        ("{# Nothing. #}\n", 1, "empty"),
    ],
)
def test_a_mistake_is_explained_at_its_line_and_refused_on_loading(source, line, says):
    with pytest.raises(TemplateError) as refusal:
        restyled(StyleChanges("crosstown", {"battery": source}))
    assert says in refusal.value.problem
    assert line in (None, refusal.value.line)


@pytest.mark.parametrize(
    ("key", "change", "says"),
    [
        (("mo", "1218"), CodeChange("force", "was homeless", 9), "Protection"),
        (("premises", "517"), CodeChange("home", "at a shelter", 0), "Protection"),
        (("crimes", "970"), CodeChange("battery", "died", 9), "cannot be changed"),
        (("mo", "1514"), CodeChange("force", "x", 9), "cluster"),
        (("mo", "0416"), CodeChange("force", "hit {vicitm}", 9), "{victim}"),
        (("mo", "0416"), CodeChange("force", "hit", 999), "weight"),
        (("mo", "0416"), CodeChange("force", "punched", 9), "where the victim goes"),
        (("crimes", "624"), CodeChange("battery", "", 9), "needs a phrase"),
    ],
)
def test_a_code_change_that_is_unsafe_or_broken_is_refused(key, change, says):
    with pytest.raises(DeskError) as refusal:
        text_with(codes={key: change})
    assert says in str(refusal.value)


def test_a_code_in_no_list_can_be_added():
    codes = {("mo", "0853"): CodeChange("force", "tripped {victim}", 70, "Victim was tripped")}
    assert text_with(report(mo="0853"), codes=codes).startswith("The suspect tripped the")


@pytest.mark.parametrize(
    ("table", "description", "cluster"),
    [
        ("crimes", "ROBBERY OF A KIOSK", "robbery"),
        ("premises", "BOOK AND TOY STORE", "business"),
        ("weapons", "HUNTING KNIFE", "blade"),
        ("mo", "", ""),
    ],
)
def test_a_new_codes_cluster_is_suggested_from_its_keywords(table, description, cluster):
    assert suggest_cluster(table, description, shipped_codebook()) == cluster


def test_a_style_survives_a_folder(tmp_path):
    changes = StyleChanges(
        "ap",
        {"battery": "{{ crime }} “now”.\n", "parts/own": "x"},
        {"suspect": 'a "person"'},
        PUNCHED | {("crimes", "624"): CodeChange("battery", "=struck {victim}", 4)},
    )
    write_style(changes, tmp_path / "style")
    assert read_style(tmp_path / "style") == changes
    write_style(StyleChanges("ap"), tmp_path / "style")
    assert style_named(str(tmp_path / "style")) is shipped_style("ap")


def test_a_style_is_not_written_among_other_files_or_read_through_a_link(tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    with pytest.raises(DeskError, match="other files"):
        write_style(StyleChanges("ap"), tmp_path)
    write_style(StyleChanges("ap"), tmp_path / "style")
    (tmp_path / "style" / "battery.jinja").symlink_to(tmp_path / "notes.txt")
    with pytest.raises(DeskError, match="link"):
        read_style(tmp_path / "style")


def test_the_impact_of_a_change_counts_drafts_findings_and_overlap():
    dossiers = [Dossier(report()), Dossier(report("740", "0329", id="2"))]
    false = restyled(
        StyleChanges(
            "crosstown", codes={("mo", "0416"): CodeChange("force", "stabbed {victim}", 62)}
        )
    )
    impact = impact_of(
        shipped_style(), false, dossiers, [(dossiers[0], "The suspect hit the victim.")]
    )
    (changed,) = impact.changed
    assert [finding.level for finding in changed.new_findings] == ["contradiction"]
    assert impact.scores[1] < impact.scores[0]


def test_the_preview_puts_missing_fields_first_and_every_slot_is_explained():
    dossiers = [
        Dossier(report()),
        Dossier(report(age=None, premise="", id="2")),
        Dossier(report("740", id="3")),
    ]
    assert [
        (p.report_id, p.lacks)
        for p in previews.preview_template("battery", shipped_style(), dossiers)
    ] == [("2", "age, place or street"), ("000000001", "")]
    guide = {each.name: each for each in previews.slot_guide("battery", shipped_style(), dossiers)}
    assert guide.keys() == SLOTS.keys()
    assert guide["victim"].example == "the 44-year-old female victim"
    restyled(
        StyleChanges("crosstown", {"battery": " ".join(each.markup for each in guide.values())})
    )
