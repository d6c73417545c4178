"""What a fitted model found, in terms that a reader can use. All of it fits in JSON."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from desk.topics.structure.cues import CUES, FIRST_ROW, Array
from desk.topics.structure.encoding import Encoded
from desk.topics.structure.fitted import shares
from desk.topics.structure.speech import speech_shares

if TYPE_CHECKING:
    from desk.topics.structure.model import StructureModel

_WORDS = 15
_SPEECH_WORDS = 200
_EXAMPLES = 12
FRAGMENT = "not a full sentence"
# A type is named for the first of these traits that over half of its paragraphs have.
_NAMES = {
    FRAGMENT: "Caption or subhead",
    "1st": "Lede",
    "direct quote": "Quote",
    "looks years back": "History",
    "looks ahead": "What may come next",
    "very short": "Short line",
    "2nd": "Follow-up to the lede",
    "names a day": "The day’s news",
    "several numbers": "Figures",
    "opinion or part quote": "Reaction",
    "attributed": "Attributed detail",
    "recent weeks or months": "Recent background",
    "past tense": "What happened",
    "present tense": "Context",
}
_TRAITS = [value for cue in CUES for value in cue.values]


class TypeSummary(TypedDict):
    name: str
    share: float  # of all paragraphs
    positions: list[float]  # its paragraphs' shares, by place in a document
    traits: dict[str, float]  # the share of its paragraphs that has each marked trait
    is_prose: bool
    words: list[str]
    examples: list[tuple[int, int]]  # a document, and a paragraph of it


class TopicSummary(TypedDict):
    share: float  # of all words
    paragraph_share: float  # how many of its words are paragraph-words
    words: list[str]


class KindSummary(TypedDict):
    documents: int
    types: list[float]  # each type's share of their paragraphs


class TypeOrder(TypedDict):
    transitions: list[list[float]]  # the share of steps from each type to each
    stays: float  # the share of steps that keep the type
    first: list[float]  # each type's share of first paragraphs
    entropy: float  # of `first`, in bits


class RunSummary(TypedDict):
    """Stored with a run, and printed as JSON, so its keys cannot change."""

    types: list[TypeSummary]
    topics: list[TopicSummary]
    kinds: list[KindSummary]
    model: TypeOrder
    kmeans: TypeOrder
    switch_words: dict[str, list[str]]  # typical paragraph-words, and document-words
    speech: dict[str, list[float]]  # their shares, by part of speech
    likelihoods: list[float]
    gamma: float  # the share of words that are paragraph-words
    tokens: int
    sampling_seconds: float


def summarize(model: "StructureModel", clusters: Array, stop_words: Collection[str]) -> RunSummary:
    fitted, text, count = model.fitted_, model.text_, model.settings.types
    vocabulary = np.array(text.vocabulary, object)
    is_content = np.array([word not in stop_words for word in text.vocabulary])
    totals = fitted.word_topic.sum(axis=1)
    as_paragraph = model.word_type_.sum(axis=1)

    def distinctive(
        counts: Array, most: int = _WORDS, base: Array = totals, among: Array | bool = True
    ) -> list[str]:
        """Words that are both common in these counts and commoner than in `base`."""
        expected = base * (counts.sum() / max(base.sum(), 1))
        scores = np.sqrt(counts) * np.log((counts + 2) / (expected + 2)) * among
        best = np.argsort(-scores, kind="stable")[:most]
        return list(vocabulary[best[scores[best] > 0]])

    sizes = np.bincount(model.types_, minlength=count)
    usual = fitted.cue_type.sum(axis=1) / sizes.sum()
    types: list[TypeSummary] = []
    for t, traits in enumerate((fitted.cue_type / np.maximum(sizes, 1)).T):
        named = dict(zip(_TRAITS, traits.tolist(), strict=True))
        marked = np.argsort(usual - traits)[:5]
        types.append(
            {
                "name": _name(named, [each["name"] for each in types]) if sizes[t] else "Unused",
                "share": sizes[t] / sizes.sum(),
                "positions": traits[: FIRST_ROW[1]].tolist(),
                "traits": {
                    _TRAITS[row]: traits[row]
                    for row in marked
                    if row >= FIRST_ROW[1] and _TRAITS[row] and traits[row] - usual[row] > 0.12
                },
                "is_prose": named[FRAGMENT] < 0.5,
                "words": distinctive(model.word_type_[:, t], base=as_paragraph),
                "examples": _examples(model, t),
            }
        )
    topic_sizes = fitted.word_topic.sum(axis=0)
    topics: list[TopicSummary] = [
        {
            "share": size / topic_sizes.sum(),
            "paragraph_share": fitted.type_topic[:, k].sum() / max(size, 1),
            "words": distinctive(fitted.word_topic[:, k], among=is_content),
        }
        for k, size in enumerate(topic_sizes)
    ]
    switches = {
        "Paragraph-words": distinctive(as_paragraph, _SPEECH_WORDS),
        "Document-words": distinctive(totals - as_paragraph, _SPEECH_WORDS),
    }
    owner = np.repeat(model.kinds_, np.diff(text.document_starts))
    return {
        "types": types,
        "topics": topics,
        "kinds": [
            {
                "documents": int((model.kinds_ == kind).sum()),
                "types": shares(np.bincount(model.types_[owner == kind], minlength=count)).tolist(),
            }
            for kind in range(model.settings.kinds)
        ],
        "model": order_of(model.types_, text, count),
        "kmeans": order_of(clusters, text, count),
        "switch_words": switches,
        "speech": {name: speech_shares(words) for name, words in switches.items()},
        "likelihoods": model.likelihoods_,
        "gamma": fitted.gamma,
        "tokens": len(text.words),
        "sampling_seconds": model.sampling_seconds_,
    }


def order_of(types: Array, text: Encoded, count: int) -> TypeOrder:
    """The paper's two measures: which type follows which, and how varied first paragraphs are."""
    starts = text.document_starts
    is_first = np.zeros(len(types), bool)
    is_first[starts[:-1][np.diff(starts) > 0]] = True
    steps = np.zeros((count, count))
    np.add.at(steps, (types[:-1][~is_first[1:]], types[1:][~is_first[1:]]), 1)
    first = shares(np.bincount(types[is_first], minlength=count))
    return {
        "transitions": shares(steps).tolist(),
        "stays": float(np.trace(steps) / max(steps.sum(), 1)),
        "first": first.tolist(),
        "entropy": float(first[first > 0] @ np.log2(1 / first[first > 0])),
    }


def _name(traits: Mapping[str, float], taken: list[str]) -> str:
    traits = {**traits, "2nd": traits["2nd"] + traits["3rd"]}
    name = next((name for trait, name in _NAMES.items() if traits[trait] > 0.5), "Mixed")
    twins = sum(each.partition(" (")[0] == name for each in taken)
    return f"{name} ({twins + 1})" if twins else name


def _examples(model: "StructureModel", t: int) -> list[tuple[int, int]]:
    """Document and place of sure paragraphs of the type's usual length, one from a document."""
    text = model.text_
    members = np.flatnonzero(model.types_ == t)
    if not len(members):
        return []
    lengths = np.log1p(np.diff(text.paragraph_starts)[members])
    scores = model.confidence_[members] - 0.1 * np.abs(lengths - np.median(lengths))
    best = members[np.argsort(-scores, kind="stable")[: _EXAMPLES * 20]]
    documents = np.searchsorted(text.document_starts, best, "right") - 1
    before = np.cumsum(text.paragraph_counts) - text.paragraph_counts
    places = np.flatnonzero(text.typed)[best] - before[documents]
    once = np.sort(np.unique(documents, return_index=True)[1])[:_EXAMPLES]
    return list(zip(documents[once].tolist(), places[once].tolist(), strict=True))
