"""From sources to a corpus: a preview before, and an account of what was skipped after."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from desk.errors import DeskError, Progress, no_progress
from desk.topics.care import WITHHELD, assess, is_distressing
from desk.topics.corpus import Assessment, Corpus, Document, tidy
from desk.topics.filters import DocumentFilters
from desk.topics.sources.detect import read_source
from desk.topics.sources.source import MAX_DOCUMENT, TOO_LONG, Columns, Notice, Skipped, SourceItem
from desk.topics.sources.users import without_users
from desk.topics.store import TopicStore

_EXAMPLES = 5
_PREVIEW_RECORDS = 3000
_NO_FILTERS, _BY_NAME = DocumentFilters(), Columns()


@dataclass
class ReasonCounts:
    """How often each reason came up, with the first few places."""

    counts: Counter[str] = field(default_factory=Counter)
    places: dict[str, list[str]] = field(default_factory=dict)

    def add(self, where: str, reason: str) -> None:
        self.counts[reason] += 1
        if self.counts[reason] <= _EXAMPLES:
            self.places.setdefault(reason, []).append(where)

    def lines(self) -> list[str]:
        return [
            f"{count:,}: {reason} ({'; '.join(self.places[reason])}{'; …' * (count > _EXAMPLES)})"
            for reason, count in self.counts.most_common()
        ]


@dataclass
class Account:
    """What became of the records that were read."""

    kept: int = 0
    skipped: ReasonCounts = field(default_factory=ReasonCounts)
    notices: ReasonCounts = field(default_factory=ReasonCounts)

    def lines(self) -> list[str]:
        return [
            *(f"Skipped {line}" for line in self.skipped.lines()),
            *(f"Note on {line}" for line in self.notices.lines()),
        ]


@dataclass(frozen=True)
class Preview:
    documents: list[Document]
    account: Account
    whole: bool  # whether the sources were read to their end

    @cached_property
    def _is_ordinary(self) -> bool:
        return assess(self.documents) is Assessment.ORDINARY

    def may_show(self, document: Document) -> bool:
        """There is no corpus yet, so the documents in the preview stand for it."""
        return self._is_ordinary and not is_distressing(document)

    def as_shown(self, document: Document) -> Document:
        withheld = Document(document.id, WITHHELD, date=document.date)
        return document if self.may_show(document) else withheld


def read_sources(
    paths: Sequence[Path], columns: Columns = _BY_NAME, progress: Progress = no_progress
) -> Iterator[SourceItem]:
    for done, path in enumerate(paths):
        last = 0.0

        def advance(share: float, done: int = done, path: Path = path) -> None:
            nonlocal last
            if (now := time.monotonic()) - last > 0.03:
                last = now
                progress((done + share) / len(paths), f"Reading {path.name}")

        advance(0)
        yield from read_source(path, columns, advance)


def sift(
    records: Iterable[SourceItem], filters: DocumentFilters, account: Account
) -> Iterator[Document]:
    """The documents worth keeping, tidied; everything else goes into the account."""
    for record in records:
        if isinstance(record, Skipped):
            account.skipped.add(record.where, record.reason)
        elif isinstance(record, Notice):
            account.notices.add(record.where, record.reason)
        elif len(record.text) > MAX_DOCUMENT:
            account.skipped.add(record.id, TOO_LONG)
        else:
            record = without_users(record)
            document = replace(
                record,
                id=_storable(record.id),
                title=_one_line(record.title),
                outlet=_one_line(record.outlet),
                section=_one_line(record.section),
                url=_one_line(record.url),
                extras={_one_line(k): _one_line(v) for k, v in record.extras.items()},
                text=tidy(_storable(record.text)),
            )
            if reason := filters.objection(document) if document.text else "no text":
                account.skipped.add(document.id, reason)
            else:
                account.kept += 1
                yield document


def _one_line(text: str) -> str:
    return " ".join(_storable(text).split())


def _storable(text: str) -> str:
    """JSON can spell half of a character, and a NUL, and SQLite's text can hold neither."""
    return text.encode("utf-8", "replace").decode().replace("\0", "")


def preview_import(
    records: Iterable[SourceItem], filters: DocumentFilters = _NO_FILTERS, most: int = 50
) -> Preview:
    account = Account()
    documents: list[Document] = []
    for seen, record in enumerate(records):
        if len(documents) == most or seen == _PREVIEW_RECORDS:
            return Preview(documents, account, whole=False)
        documents.extend(sift([record], filters, account))
    return Preview(documents, account, whole=True)


def import_records(
    store_path: Path,
    name: str,
    records: Iterable[SourceItem],
    filters: DocumentFilters = _NO_FILTERS,
) -> tuple[Corpus, Account]:
    """Makes one corpus. A failed or canceled import leaves nothing, not even a new store."""
    account, is_new = Account(), not store_path.exists()

    def documents() -> Iterator[Document]:
        yield from sift(records, filters, account)
        if not account.kept:
            raise DeskError("\n".join(["There were no documents to import.", *account.lines()]))

    try:
        with TopicStore(store_path, create=True) as store:
            return store.add_corpus(store.free_name(name), documents()), account
    except BaseException:
        if is_new and _holds_nothing(store_path):
            store_path.unlink()
        raise


def _holds_nothing(store_path: Path) -> bool:
    """Another process may have begun to use a new store meanwhile."""
    try:
        with TopicStore(store_path) as store:
            return not store.corpora()
    except DeskError:
        return False


def import_sources(
    store_path: Path,
    paths: Sequence[Path],
    name: str = "",
    columns: Columns = _BY_NAME,
    filters: DocumentFilters = _NO_FILTERS,
    progress: Progress = no_progress,
) -> tuple[Corpus, Account]:
    if store_path.resolve() in (path.resolve() for path in paths):
        raise DeskError(f"{store_path.name} is where the corpora are kept. Choose another file.")
    records = read_sources(paths, columns, progress)
    return import_records(store_path, name.strip() or name_for(paths), records, filters)


def name_for(paths: Sequence[Path]) -> str:
    first = _storable(paths[0].resolve().name)
    first = first.partition(".")[0] or first
    return first if len(paths) == 1 else f"{first} and {len(paths) - 1} more"
