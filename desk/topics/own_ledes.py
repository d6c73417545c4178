"""Corpora made from the desk's own ledes, which must not outlive a lede's approval."""

from collections.abc import Callable, Iterable

from desk.topics.corpus import Assessment, tidy
from desk.topics.store import TopicStore


def withdraw_outdated(store: TopicStore, approved: Callable[[], Iterable[tuple[str, str]]]) -> bool:
    """Guards each such corpus that holds a lede which may no longer leave the newsroom.

    Nothing is deleted, since the cause may be only that another newsroom store is open.
    Returns whether any corpus changed.
    """
    corpora, changed = store.own_ledes_corpora(), False
    texts = {tidy(text) for _, text in approved()} if corpora else set()
    for corpus in corpora:
        outdated = any(each.text not in texts for each in store.documents(corpus.id))
        if outdated != (corpus.assessment is Assessment.WITHDRAWN):
            store.set_assessment(
                corpus.id, Assessment.WITHDRAWN if outdated else Assessment.NOT_YET
            )
            changed = True
    return changed
