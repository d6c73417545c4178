"""An invented forum whose posts each keep to one of six themes."""

import random
from functools import cache

from desk.topics.corpus import Document
from desk.topics.informal import jobs
from desk.topics.informal.label_sets import Category, LabelSet
from desk.topics.informal.model import InformalTopics
from desk.topics.informal.settings import Settings
from desk.topics.store import TopicStore

_THEMES = {
    "guns": "gun pistol rifle handgun ammunition holster trigger barrel caliber scope",
    "drugs": "heroin cocaine marijuana opium narcotics needle dealer stash dose syringe",
    "courts": "trial jury judge verdict defendant plea lawyer docket bailiff appeal",
    "food": "pizza cheese bread soup pasta garlic oven salad butter pepper",
    "weather": "rain cloud storm thunder breeze fog drizzle frost sunshine hail",
    "music": "guitar drum piano chorus melody violin tempo singer album banjo",
}
THEMES = {name: words.split() for name, words in _THEMES.items()}
QUICK = Settings(clusters=6, dimensions=24, epochs=6, sample=1.0)
HOBBIES = LabelSet(
    "hobbies",
    "Hobbies",
    (
        Category("cooking", "Cooking", ("pizza", "cheese", "oven", "soup")),
        Category("strings", "Strings", ("guitar", "violin", "banjo")),
        Category("singing", "Singing", ("singer", "chorus", "melody")),
        Category("sailing", "Sailing", ("mast", "keel")),
        Category("rest", "Accessory", ("rain", "fog", "pizza", "soup"), outside=True),
    ),
)


def posts(count=600, seed=0):
    chance, themes = random.Random(seed), list(THEMES.values())
    return [" ".join(chance.choices(themes[n % 6], k=20)) + "." for n in range(count)]


@cache
def fitted():
    return InformalTopics(QUICK).fit(posts())


def topic_with(topics, word):
    return next(topic for topic in topics if word in topic.words)


def make_store(path, texts=None):
    with TopicStore(path, create=True) as store:
        documents = (Document(f"post-{n}", text) for n, text in enumerate(texts or posts()))
        corpus = store.add_corpus("Invented forum", documents)
        store.mark_corpus(corpus.id, False)  # bare lists of words do not read as English
        return corpus


def make_run(path, texts=None, extras=()):
    return jobs.train(path, make_store(path, texts).id, QUICK, extras)
