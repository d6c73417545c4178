"""A run as the store keeps it, with the names and labels that people gave its topics."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from desk.errors import DeskError
from desk.topics.care import may_show
from desk.topics.corpus import Assessment, Corpus, Document
from desk.topics.explore.edits import edit, load_edits
from desk.topics.informal import label_sets
from desk.topics.informal.cleaning import was_deleted
from desk.topics.informal.clusters import Membership
from desk.topics.informal.context import Excerpt, excerpt
from desk.topics.informal.label_sets import LabelSet
from desk.topics.informal.labels import Decisions, LabelState, carried, matching_topics
from desk.topics.informal.peers import Method
from desk.topics.informal.results import Results
from desk.topics.informal.settings import MODEL
from desk.topics.informal.space import Space
from desk.topics.informal.suggestions import capitalized_words
from desk.topics.runs import Run
from desk.topics.store import TopicStore

_OWN_SETS = "informal label sets"
_SAMPLED_TEXTS, _SAMPLED_CHARACTERS = 600, 3000  # enough to meet the names that lead a cluster


def post_text(document: Document) -> str:
    """Many people start a post in its title and go on in the body. A deleted one is empty."""
    return "" if was_deleted(document.text) else f"{document.title}\n{document.text}"


def texts_of(store: TopicStore, corpus_id: int) -> Iterator[str]:
    return map(post_text, store.documents(corpus_id))


def informal_run(store: TopicStore, run_id: int) -> Run:
    run = store.run(run_id)
    if run.model != MODEL:
        raise DeskError(f"Run {run_id} is not a run of informal topics.")
    return run


def load_space(store: TopicStore, run: Run) -> Space:
    terms, counts, vectors = (store.part(run.id, name) for name in ("terms", "counts", "vectors"))
    return Space(
        terms, counts, vectors, run.settings["min_count"], store.part(run.id, "stop_words")
    )


def load_results(store: TopicStore, run_id: int, label_set: LabelSet | None = None) -> Results:
    run = informal_run(store, run_id)
    space, membership = load_space(store, run), store.part(run_id, "membership")
    corpus = store.assessed(run.corpus_id)
    label_set = label_set or _chosen_set(store, corpus)
    curve, by_chance, peers = (store.part(run_id, n) for n in ("curve", "random_curve", "peers"))
    return Results(
        run,
        replace(corpus, marked=True) if label_set.needs_care else corpus,
        space,
        membership,
        capitalized_words(_sample(store, corpus)),
        label_set,
        _decisions(store, run_id).get(label_set.key, {}),
        load_edits(store, run_id),
        store.part(run_id, "coherence"),
        store.part(run_id, "stability"),
        curve and [(k, error) for k, error in curve],
        by_chance and [(k, error) for k, error in by_chance],
        store.part(run_id, "map"),
        peers and [Method(**each) for each in peers],
    )


def _sample(store: TopicStore, corpus: Corpus) -> Iterator[str]:
    numbers = range(0, corpus.documents, corpus.documents // _SAMPLED_TEXTS + 1)
    return (store.document(corpus.id, number).text[:_SAMPLED_CHARACTERS] for number in numbers)


def excerpts(store: TopicStore, results: Results, row: int) -> list[Excerpt]:
    """A term in context, from texts all through the corpus. For the screen, never for a file.

    Those of a corpus that needs care must go behind a click.
    """
    numbers = store.part(results.run.id, "examples")[row]
    corpus = results.corpus
    documents = (store.document(corpus.id, number) for number in numbers[numbers >= 0])
    texts = (post_text(each) for each in documents if corpus.needs_care or may_show(corpus, each))
    found = (excerpt(text, results.space.terms[row]) for text in texts)
    return list(dict.fromkeys(filter(None, found)))


def decide(store: TopicStore, results: Results, topic_id: int, key: str, applies: bool) -> None:
    """Records a person's word on whether a category applies to a topic."""
    everything = _decisions(store, results.run.id)  # read again: another window may have written
    decisions = everything.setdefault(results.labeling.label_set.key, {})
    decisions[topic_id, key] = LabelState.CONFIRMED if applies else LabelState.REJECTED
    _save_decisions(store, results.run.id, everything)
    results.decisions = decisions
    results.relabel()


def carry_over(store: TopicStore, run: Run, space: Space, membership: Membership) -> None:
    """Gives a new run the names and labels of matching topics in the corpus's earlier runs."""
    names: dict[int, str] = {}
    inherited: dict[str, Decisions] = {}
    firsthand: dict[str, Decisions] = {}
    for old in reversed(store.runs(run.corpus_id, MODEL)):  # oldest first, so the newest wins
        old_names, by_set = load_edits(store, old.id).names, _decisions(store, old.id)
        if old.id == run.id or not (old_names or by_set):
            continue
        terms, theirs = store.part(old.id, "terms"), store.part(old.id, "membership")
        matches = matching_topics(space, membership, terms, theirs)
        names |= {new: old_names[was] for new, was in matches.items() if was in old_names}
        for key, decisions in by_set.items():
            own = {
                pair: state for pair, state in decisions.items() if state is not LabelState.CARRIED
            }
            inherited.setdefault(key, {}).update(carried(decisions, matches))
            firsthand.setdefault(key, {}).update(carried(own, matches))
    edit(store, run.id, lambda edits: replace(edits, names=names))
    _save_decisions(store, run.id, {key: inherited[key] | firsthand[key] for key in inherited})


def all_label_sets(store: TopicStore) -> list[LabelSet]:
    return label_sets.shipped_label_sets() + own_label_sets(store)


def own_label_sets(store: TopicStore) -> list[LabelSet]:
    return [label_sets.from_json(each) for each in store.preference(_OWN_SETS, {}).values()]


def save_label_set(store: TopicStore, label_set: LabelSet) -> None:
    for other in all_label_sets(store):
        if other.key != label_set.key and other.name.casefold() == label_set.name.casefold():
            raise DeskError(f"There is already a label set called “{other.name}”. Rename yours.")
    kept = store.preference(_OWN_SETS, {})
    store.set_preference(_OWN_SETS, {**kept, label_set.key: label_set.to_json()})


def delete_label_set(store: TopicStore, key: str) -> None:
    kept = store.preference(_OWN_SETS, {})
    store.set_preference(_OWN_SETS, {each: data for each, data in kept.items() if each != key})


def copy_labels(store: TopicStore, corpus_id: int, source: str, target: str) -> None:
    """Starts a copy of a label set with the labels that people gave under the original."""
    for run in store.runs(corpus_id, MODEL):
        if source in (by_set := _decisions(store, run.id)):
            _save_decisions(store, run.id, {**by_set, target: by_set[source]})


def choose_label_set(store: TopicStore, corpus_id: int, key: str) -> None:
    """A set about suicide turns the corpus's safeguards on, for both models."""
    store.set_preference(f"informal label set of corpus {corpus_id}", key)
    if any(each.key == key and each.needs_care for each in all_label_sets(store)):
        store.mark_corpus(corpus_id, True)


def _chosen_set(store: TopicStore, corpus: Corpus) -> LabelSet:
    sets = {each.key: each for each in all_label_sets(store)}
    distressing = corpus.assessment is Assessment.DISTRESSING
    usual = label_sets.RISK_FACTORS if distressing else label_sets.CRIME_COVERAGE
    return sets.get(store.preference(f"informal label set of corpus {corpus.id}"), sets[usual])


def _decisions(store: TopicStore, run_id: int) -> dict[str, Decisions]:
    noted: dict[str, Any] = store.note(run_id, "labels", {})
    return {
        key: {(topic_id, category): LabelState(state) for topic_id, category, state in rows}
        for key, rows in noted.items()
    }


def _save_decisions(store: TopicStore, run_id: int, by_set: dict[str, Decisions]) -> None:
    noted = {key: [[*pair, state] for pair, state in each.items()] for key, each in by_set.items()}
    store.set_note(run_id, "labels", noted)
