import pytest

from desk.topics.filters import DocumentFilters
from desk.topics.importing import Account, read_sources, sift
from desk.topics.sources.source import Columns


@pytest.fixture
def read(tmp_path):
    """Reads a path, or data under a file name. Gives the documents and the reasons for skipping."""

    def run(name, data=None, **picks):
        if data is not None:
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        account = Account()
        records = read_sources([tmp_path / name], Columns(**picks))
        return list(sift(records, DocumentFilters(), account)), dict(account.skipped.counts)

    return run
