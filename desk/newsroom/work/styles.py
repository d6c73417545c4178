"""The newsroom's own wording, as events: so it has a history, and travels in hand-offs."""

from dataclasses import astuple, dataclass

from desk.drafting.style import DEFAULT_STYLE, Style
from desk.errors import DeskError, Progress, no_progress
from desk.newsroom.events import Body, Reworded
from desk.newsroom.history import Event, Person, add_events, events_of, heads, new_event, of_kind
from desk.newsroom.store import Store
from desk.newsroom.work import learning
from desk.newsroom.work.actions import require_editor
from desk.newsroom.work.review import require_reason
from desk.policy.approval import BLOCKED, REASON
from desk.style.changes import CodeChange, PartEdits, PartValue, StyleChanges, restyled
from desk.style.impact import Impact, impact_of
from desk.style.parts import Code, Part, StockWord, TaughtWord, Template

SUBJECT_PREFIX = "style:"
# In the store, each part is a register: its family, then its names, with colons between.
_FAMILIES: dict[str, type[Part]] = {
    "template": Template,
    "word": StockWord,
    "code": Code,
    "taught": TaughtWord,
}


@dataclass(frozen=True)
class Rewording:
    """One saved change. A value of None is the shipped default."""

    part: Part
    value: PartValue | None
    replaced: PartValue | None
    event: Event[Reworded]


def chosen_style(store: Store) -> str:
    return str(store.setting("style", DEFAULT_STYLE))


def style_history(store: Store, base: str) -> list[Rewording]:
    events = _events(store, base)
    values = {event.id: _value_of(event) for event in events}
    return [
        Rewording(
            _part_of(event.register),
            values[event.id],
            values.get(event.parents[-1]) if event.parents else None,
            event,
        )
        for event in events
    ]


def style_changes(store: Store, base: str) -> StyleChanges:
    """Of two edits made apart, the later stands; the other stays in the history."""
    return StyleChanges(base).edited({each.part: each.value for each in style_history(store, base)})


def load_style(store: Store, base: str | None = None) -> Style:
    return _usable(style_changes(store, base or chosen_style(store)))


def styles_around(current: StyleChanges, change: Rewording) -> tuple[Style, Style]:
    """Today's style with one part as it was before a change, and as the change left it."""
    old, new = (current.edited({change.part: each}) for each in (change.replaced, change.value))
    return _usable(old), _usable(new)


def _usable(changes: StyleChanges) -> Style:
    try:
        return restyled(changes)
    except DeskError:
        return restyled(_sound_part_of(changes))


def try_wording(
    store: Store, base: str, edits: PartEdits, progress: Progress = no_progress
) -> Impact:
    """What these edits would do to the drafts of the newest reports."""
    new = restyled(style_changes(store, base).edited(edits))
    dossiers, ledes = learning.newest_dossiers(store), learning.people_ledes(store)
    return impact_of(load_style(store), new, dossiers, ledes, progress)


def change_style(
    store: Store,
    person: Person,
    base: str,
    edits: PartEdits,
    note: str = "",
    reason: str = "",
    impact: Impact | None = None,
) -> None:
    """Saves new wording, all or none of it. Approved text is frozen, so none of it changes.

    Saving confirms the words that the check doubts. `impact` is what `try_wording` has just
    shown the editor, and spares working that out again.
    """
    require_editor(person, "change the wording")
    with store.transaction():
        changes, history = style_changes(store, base), _events(store, base)
        restyled(changes.edited(edits))
        needs = (impact or try_wording(store, base, edits)).needs
        if needs == BLOCKED:
            raise DeskError("This wording would give away what protection withholds.")
        reason = require_reason(reason) if needs == REASON else ""
        current, events = changes.parts(), []
        for part, value in edits.items():
            if value != current.get(part):
                register, body = _register_of(part), Reworded(value=value, note=note, reason=reason)
                replaces = heads(history, register)
                events.append(new_event(person, SUBJECT_PREFIX + base, body, replaces, register))
        add_events(store, events)


def is_sound(event: Event[Body]) -> bool:
    """Whether an event from someone else is a change to a part, with a value that fits it."""
    if not isinstance(event.body, Reworded) or event.register.partition(":")[0] not in _FAMILIES:
        return False
    value, is_code = event.body.value, isinstance(_part_of(event.register), Code)
    return value is None or isinstance(value, str) != is_code


def _sound_part_of(changes: StyleChanges) -> StyleChanges:
    """Edits that were each sound can clash once merged or upgraded. The others still apply."""

    def shared_first(part: Part) -> tuple[bool, str]:
        return not (isinstance(part, Template) and "/" in part.name), str(part)

    sound, parts = StyleChanges(changes.base), changes.parts()
    for part in sorted(parts, key=shared_first):
        tried = sound.edited({part: parts[part]})
        try:
            restyled(tried)
        except DeskError:
            continue
        sound = tried
    return sound


def _events(store: Store, base: str) -> list[Event[Reworded]]:
    return of_kind(events_of(store, SUBJECT_PREFIX + base), Reworded)


def _register_of(part: Part) -> str:
    family = next(name for name, kind in _FAMILIES.items() if isinstance(part, kind))
    return ":".join([family, *astuple(part)])


def _part_of(register: str) -> Part:
    family, _, name = register.partition(":")
    if family == "code":
        table, _, code = name.partition(":")
        return Code(table, code)
    return _FAMILIES[family](*[name])


def _value_of(event: Event[Reworded]) -> PartValue | None:
    value = event.body.value
    return CodeChange(*value) if isinstance(value, tuple) else value
