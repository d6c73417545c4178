"""The newsroom's own wording, as events: so it has a history, and travels in hand-offs."""

from collections.abc import Mapping
from typing import Any

from desk.drafting.style import DEFAULT_STYLE, Style
from desk.errors import DeskError
from desk.newsroom.history import Event, Person, append, events_of, heads
from desk.newsroom.review import require_editor
from desk.newsroom.store import Store
from desk.style.changes import CodeChange, StyleChanges, restyled

SUBJECT_PREFIX = "style:"
# A register is "template:battery", "word:suspect" or "code:mo:0416". None means the default.
Values = Mapping[str, Any]


def chosen_style(store: Store) -> str:
    return str(store.setting("style", DEFAULT_STYLE))


def style_history(store: Store, base: str) -> list[Event]:
    return events_of(store, SUBJECT_PREFIX + base)


def style_values(store: Store, base: str) -> dict[str, Any]:
    """Of two edits made apart, the later stands; the other stays in the history."""
    latest = {event.register: event.body["value"] for event in style_history(store, base)}
    return {register: value for register, value in latest.items() if value is not None}


def style_changes(store: Store, base: str) -> StyleChanges:
    return changes_from(base, style_values(store, base))


def load_style(store: Store, base: str | None = None) -> Style:
    base = base or chosen_style(store)
    values = style_values(store, base)
    try:
        return restyled(changes_from(base, values))
    except DeskError:
        pass
    # Edits that were each sound can clash once merged or upgraded. The sound ones still apply.
    sound: dict[str, Any] = {}
    for register in sorted(values, key=lambda name: ("parts/" not in name, name)):
        try:
            restyled(changes_from(base, sound | {register: values[register]}))
        except DeskError:
            continue
        sound[register] = values[register]
    return restyled(changes_from(base, sound))


def change_style(store: Store, person: Person, base: str, values: Values, note: str = "") -> None:
    """Saves new wording, all or none of it. Approved text is frozen, so none of it changes."""
    require_editor(person, "change the wording")
    with store.transaction():
        current, history = style_values(store, base), style_history(store, base)
        restyled(changes_from(base, {**current, **values}))
        for register, value in values.items():
            if value != current.get(register):
                parents = [event.id for event in heads(history, register)]
                subject = SUBJECT_PREFIX + base
                append(store, person, subject, register, "wording", parents, value=value, note=note)


def values_of(changes: StyleChanges) -> dict[str, Any]:
    return {
        **{f"template:{name}": source for name, source in changes.templates.items()},
        **{f"word:{name}": text for name, text in changes.words.items()},
        **{f"code:{table}:{code}": list(change) for (table, code), change in changes.codes.items()},
    }


def changes_from(base: str, values: Values) -> StyleChanges:
    changes = StyleChanges(base)
    for register, value in values.items():
        family, _, name = register.partition(":")
        if value is None:
            continue
        if family == "code":
            table, _, code = name.partition(":")
            changes.codes[table, code] = CodeChange(*value)
        else:
            (changes.templates if family == "template" else changes.words)[name] = value
    return changes
