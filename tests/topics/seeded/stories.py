"""A small corpus of invented stories, in which robberies and trials go on differently."""

from desk.topics.corpus import Document
from desk.topics.store import TopicStore

ROBBERY = "A masked man robbed a liquor store at gunpoint."
TRIAL = "A banker accused of embezzling pension money went before a judge."
SUSPECT = "The robber wore a hoodie, brandished a knife and fled in a van."
APPEAL = "Anyone with information is asked to call the hotline with tips."
CHARGES = "He pleaded not guilty to two felony counts, his lawyer said."


def story_store(folder):
    texts = [("By Ada Eastlin", ROBBERY, SUSPECT, APPEAL), (TRIAL, CHARGES)] * 5
    documents = [Document(f"d{n}", "\n\n".join(each), f"Story {n}") for n, each in enumerate(texts)]
    with TopicStore(folder / "topics.sqlite", create=True) as store:
        store.add_corpus("Stories", documents)
    return folder / "topics.sqlite"
