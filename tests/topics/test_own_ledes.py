import pytest

from desk.errors import DeskError
from desk.topics.care import check_exportable, notice_for
from desk.topics.corpus import Document
from desk.topics.own_ledes import withdraw_outdated
from desk.topics.store import TopicStore

LEDES = [("1", "A bike was stolen in the park."), ("2", "A man was robbed on the bus.")]


def test_a_corpus_is_guarded_while_it_holds_a_lede_that_is_no_longer_approved(tmp_path):
    with TopicStore(tmp_path / "topics.sqlite", create=True) as store:
        documents = [Document(*each) for each in LEDES]
        other, own = (store.add_corpus(name, documents) for name in ("Other", "Ours"))
        store.note_own_ledes(own.id)
        assert not withdraw_outdated(store, lambda: LEDES)
        assert withdraw_outdated(store, lambda: LEDES[:1])
        copy = store.add_corpus("Trimmed", documents, like=own)
        assert "no longer approved" in notice_for(copy)
        with pytest.raises(DeskError, match="no longer approved"):
            check_exportable(store.corpus(own.id))
        assert not store.corpus(other.id).needs_care
        withdraw_outdated(store, lambda: LEDES)
        assert not store.assessed(own.id).needs_care
