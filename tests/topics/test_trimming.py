import pytest

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.store import TopicStore
from desk.topics.trimming import list_documents, repeated_lines, trim

AD = "Advertisement"
DOCUMENTS = [
    Document("a", f"The ferry is back in the harbor.\n\n{AD}\n\nIt is late.\n\n{AD}", "Ferry"),
    Document("b", f"The school has a class in the evening.\n\n{AD}", "School", outlet="Crier"),
    Document("c", f"{AD} rates are on the rise in the city.", "Rates", extras={"Tone": "dry"}),
    Document("d", AD),
]


@pytest.fixture
def store(tmp_path):
    with TopicStore(tmp_path / "topics.sqlite", create=True) as opened:
        opened.add_corpus("News", DOCUMENTS)
        yield opened


def test_a_line_that_many_documents_repeat_is_listed_with_its_counts(store):
    (line,) = repeated_lines(store.path, store.corpus())
    assert (line.text, line.times, line.documents) == (AD, 4, 3)


def test_documents_are_found_by_a_word_or_their_outlet(store):
    for word, title in (("HARBOR", "Ferry"), ("crier", "School")):
        assert [each.title for each in list_documents(store.path, store.corpus(), word)] == [title]


def test_trimming_makes_a_new_corpus_and_leaves_the_old_one_whole(store):
    store.set_stop_words(1, ["crier"])
    left = trim(store.path, store.corpus(), [1], [AD])
    ferry = Document("a", "The ferry is back in the harbor.\n\nIt is late.", "Ferry")
    assert list(store.documents(left.id)) == [ferry, DOCUMENTS[2]]
    assert (left.name, store.stop_words(left.id)) == ("News, trimmed", {"crier"})
    assert list(store.documents(1)) == DOCUMENTS


@pytest.mark.parametrize(
    ("numbers", "lines", "says"),
    [(range(4), [], "every document"), ([], ["advert"], "Nothing was"), ([4], [], "no document 5")],
)
def test_a_trim_that_makes_no_sense_is_refused_and_saves_nothing(store, numbers, lines, says):
    with pytest.raises(DeskError, match=says):
        trim(store.path, store.corpus(), numbers, lines)
    assert len(store.corpora()) == 1


def test_a_corpus_that_needs_care_lists_no_title_or_line_and_its_trimmed_copy_needs_care(store):
    store.mark_corpus(1, True)
    corpus = store.corpus()
    assert list_documents(store.path, corpus)[0].title == "Document 1"
    assert not repeated_lines(store.path, corpus)[0].may_show
    assert trim(store.path, corpus, [0], []).needs_care
