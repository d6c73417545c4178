from desk.counts.sentences import written
from desk.drafting.sandbox import COUNTS
from desk.drafting.style import shipped_style
from desk.style import previews
from desk.style.changes import StyleChanges
from desk.style.folder import style_named, write_style


def test_a_template_for_counts_is_kept_in_a_styles_folder(tmp_path):
    write_style(StyleChanges("ap", {"counts/source": "the police say"}), tmp_path)
    slots = {"count": "nine", "crimes": "arsons", "place": "in Venice", "period": "on Jan. 5"}
    assert written("count", slots, style_named(str(tmp_path))) == (
        "Police recorded nine arsons in Venice on Jan. 5, the police say."
    )


def test_an_editor_sees_a_template_for_counts_with_invented_figures():
    [shown] = previews.preview_template(f"{COUNTS}count", shipped_style(), [])
    assert shown.text.startswith("Police recorded 150 car break-ins in Westlake in March 2023")
