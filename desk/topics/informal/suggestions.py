"""Labels that seed words suggest. A wrong one can smear, so doubt means no suggestion."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

import numpy as np

from desk.resources import shipped_words
from desk.topics.informal.clusters import Membership, Topic, centers
from desk.topics.informal.label_sets import Category, LabelSet
from desk.topics.informal.labels import TopicAndCategory, known_seeds
from desk.topics.informal.space import Space, Vectors, unit
from desk.topics.structure.speech import NAME, part_of_speech

_CLOSE_AS_A_WHOLE = 0.75  # the cosine of a topic's center with the mean of a category's seeds
_CLOSE_WORD_BY_WORD = 0.65  # the median cosine of its leading words with their nearest seeds
_LEADING = 10
# A capital that neither starts a sentence nor belongs to a title such as "Supreme Court".
_CAPITALIZED_ALONE = re.compile(r"[a-z,] ([A-Z][a-z]+)\b(?! [A-Z])")


def capitalized_words(texts: Iterable[str]) -> frozenset[str]:
    """Words that these texts mostly use as names, as they may "Brown" or "King"."""
    joined = "\n".join(texts)
    capitalized = Counter(map(str.lower, _CAPITALIZED_ALONE.findall(joined)))
    plain = Counter(re.findall(r" ([a-z]+)", joined))
    return frozenset(word for word, times in capitalized.items() if times > plain[word])


def suggest(
    space: Space,
    membership: Membership,
    topics: Sequence[Topic],
    label_set: LabelSet,
    names: Collection[str] = (),
) -> dict[TopicAndCategory, tuple[str, ...]]:
    """For each suggestion among these topics, the category's seed words that the topic holds."""
    directions = centers(space, membership)
    suggestions: dict[TopicAndCategory, tuple[str, ...]] = {}
    claimed: set[int] = set()
    for category in sorted(label_set.categories, key=lambda each: each.outside):
        seeds = known_seeds(space, category)
        # One word of several says little about a category, and may be here in another sense.
        needed = 1 if len(category.seeds) == 1 else 2
        for topic in topics:
            held = tuple(seed for row, seed in seeds.items() if membership[row] == topic.id)
            if len(held) < needed or _might_smear(space, topic, category, names):
                continue
            if category.outside:  # its seeds are about many things, so their mean says nothing
                fits = topic.id not in claimed
            elif fits := _is_close(space, topic, directions[topic.id - 1], list(seeds)):
                claimed.add(topic.id)
            if fits:
                suggestions[topic.id, category.key] = held
    return suggestions


def _is_close(space: Space, topic: Topic, center: Vectors, seed_rows: list[int]) -> bool:
    """Both as a whole and in the words that people will see beside the label."""
    seeds = space.contrasts[seed_rows]
    leading = space.contrasts[[space.rows[term] for term in topic.headline]]
    return bool(
        center @ unit(seeds.mean(axis=0)) >= _CLOSE_AS_A_WHOLE
        and np.median((leading @ seeds.T).max(axis=1)) >= _CLOSE_WORD_BY_WORD
    )


def _might_smear(space: Space, topic: Topic, category: Category, names: Collection[str]) -> bool:
    """Whether the label would stand beside a name, or a group of people, that it is not about."""
    shown = {*topic.headline, *islice(topic.content, _LEADING)}
    seeds = {space.terms[row] for row in known_seeds(space, category)}
    words = _words_in(shown - seeds) - space.stop_terms
    if not any(map(_names_a_group, seeds)) and any(map(_names_a_group, words)):
        return True
    # An unknown word counts as a name. A catch-all is no charge, and holds days and months.
    return not category.outside and any(w in names or part_of_speech(w) == NAME for w in words)


def _words_in(terms: Iterable[str]) -> set[str]:
    return {word for term in terms for word in term.split("_") if word}


def _names_a_group(word: str) -> bool:
    return not shipped_words("topics/people.txt").isdisjoint((word, word.removesuffix("s")))
