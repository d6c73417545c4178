"""Starting and listing stories, and putting figures in the history for a hand-off to carry."""

from typing import TYPE_CHECKING
from uuid import uuid4

from desk.counts.snapshot import Subject
from desk.errors import DeskError
from desk.newsroom.counting.figures import counted_in, record_figures
from desk.newsroom.events import STORY, StoryStarted
from desk.newsroom.history import Person, append
from desk.newsroom.pieces.loading import kind_of, load_pieces
from desk.newsroom.pieces.statuses import cached_ids, refresh_statuses
from desk.newsroom.store import Store

if TYPE_CHECKING:
    from desk.newsroom.pieces.stories import Story

_THE_DESK = Person("Lede Desk", "")


def start_story(store: Store, person: Person, subject: Subject) -> str:
    """Returns its id. It is refused unless the store can stand behind its count."""
    # Deferred: these load NumPy, and a hand-off without figures has no need of it.
    from desk.counts.known import Figures
    from desk.counts.story_slots import snapshot_of
    from desk.counts.words import word

    counted = counted_in(store)
    if not counted:
        raise DeskError(word("refused.nothing_whole"))
    snapshot, figures = snapshot_of(counted, subject), Figures(counted, {})
    piece_id = f"{STORY}:{uuid4().hex}"
    figures.note(*snapshot.rests_on)
    with store.transaction():
        append(store, person, piece_id, StoryStarted(subject=subject))
        record_figures(store, person, piece_id, [], figures.asked, snapshot)
        refresh_statuses(store, [piece_id])
    return piece_id


def story_ids(store: Store) -> list[str]:
    return [each for each in cached_ids(store) if kind_of(each) == STORY]


def stories_in(store: Store) -> "list[Story]":
    """The last to be started first."""
    from desk.newsroom.pieces.stories import load_stories

    stories = load_stories(store, story_ids(store))
    return sorted(stories, key=lambda story: story.events[0].at, reverse=True)


def story_on(store: Store, subject: Subject) -> str | None:
    """The id of a story that someone has already started on this."""
    return next((story.id for story in stories_in(store) if story.subject == subject), None)


def carry_figures(store: Store) -> None:
    """Brings each piece's recorded figures up to date, for a laptop that has no archive."""
    rows = store.rows(
        "SELECT DISTINCT subject FROM events WHERE kind = 'recount' "
        "OR kind = 'submit' AND json_extract(body, '$.basis.figures') != '{}' "
        "OR kind = 'approve' AND json_extract(body, '$.figures') != '{}'"
    )
    if not rows or not counted_in(store):
        return
    with store.transaction():
        for piece in load_pieces(store, [subject for (subject,) in rows]):
            now = piece.to_carry()
            record_figures(store, _THE_DESK, piece.id, piece.events, now.figures, now.snapshot)
