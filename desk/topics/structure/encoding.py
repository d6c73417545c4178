"""From text to the arrays that the model reads."""

import re
from array import array
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from desk.topics.corpus import Document
from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.cues import CUES, Array, CueTokens, TokenMark, read_cues, token_marks
from desk.topics.structure.settings import Settings

# A word, a number or a double quotation mark, however it was typed.
TOKEN = re.compile(r"""[^\W_]++(?:(?:['’]|(?<=\d)[.,:](?=\d))[^\W_]++)*|["“”]|''|``""")
_SENTENCE_END = re.compile(r"""[.?!…。]["”’')\]]*$""")
_BATCH_CHARACTERS = 1_000_000
_STEM = 5  # letters; enough to match "arrest" with "arrested"


@dataclass(frozen=True)
class Encoded:
    """Paragraphs without words are left out, and marked so in `typed`."""

    vocabulary: list[str]
    words: Array  # by token: its place in the vocabulary
    paragraph_starts: Array  # by typed paragraph: its first token; one more for the end
    document_starts: Array  # by document: its first typed paragraph; one more for the end
    cues: Array  # by typed paragraph and cue
    typed: Array  # by paragraph of the corpus
    paragraph_counts: Array  # by document, typed or not


def word_of(token: str) -> str:
    """A token as the vocabulary spells it: lowercase, and without a possessive ending."""
    word = token.lower().replace("’", "'")
    return word if word in standard_stop_words() else word.removesuffix("'s")


class _Forms(dict[str, int]):
    """Numbers each spelling as it is first seen, and works out only once what it is."""

    def __init__(self, left_out: Collection[str]) -> None:
        self.vocabulary: dict[str, int] = {}
        self.facts = array("i")  # word, stem, marks and year of each; -1 for no word or stem
        self._stems: dict[str, int] = {}
        self._left_out = left_out

    def __missing__(self, token: str) -> int:
        word, number, stem = word_of(token), -1, -1
        if token[0].isalnum():
            if len(word) > 1 and word not in self._left_out:
                number = self.vocabulary.setdefault(word, len(self.vocabulary))
            if word not in standard_stop_words():
                stem = self._stems.setdefault(word[:_STEM], len(self._stems))
        self.facts.extend((number, stem, *token_marks(token)))
        self[token] = len(self)
        return len(self) - 1

    def numbers(self, tokens: Iterable[str]) -> Iterator[int]:
        return map(self.__getitem__, tokens)

    def look_up(self, numbers: list[int]) -> Array:
        """The four facts of each."""
        places = np.fromiter(numbers, np.intp, len(numbers))
        return np.frombuffer(self.facts, np.intc).reshape(-1, 4).take(places, axis=0).T.copy()


def encode(
    documents: Iterable[Document], stop_words: Collection[str], settings: Settings
) -> Encoded:
    forms = _Forms({*stop_words} - (standard_stop_words() if settings.function_words else set()))
    words = array("i")  # grows in place, where joining arrays would need twice the memory
    sizes, cues = [np.zeros(0, int)], [np.zeros((0, len(CUES)), np.uint8)]
    typed, counts = [np.zeros(0, bool)], []
    for batch in _batches(documents):
        counts += [document.text.count("\n\n") + 1 for document in batch]
        batch_words, batch_sizes, batch_cues, kept = _encode_batch(batch, forms, settings.cues)
        words.frombytes(batch_words.tobytes())
        sizes.append(batch_sizes)
        cues.append(batch_cues)
        typed.append(kept)
    is_typed = np.concatenate(typed)
    return Encoded(
        list(forms.vocabulary),
        np.frombuffer(words, np.intc),
        starts_of(np.concatenate(sizes)),
        starts_of(is_typed)[starts_of(np.array(counts, int))],
        np.concatenate(cues),
        is_typed,
        np.array(counts, np.int32),
    )


def starts_of(sizes: Array) -> Array:
    """Where each of consecutive stretches starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _encode_batch(
    batch: list[Document], forms: _Forms, type_by_cues: bool
) -> tuple[Array, Array, Array, Array]:
    """The words, the typed paragraphs' sizes and cues, and which paragraphs those are."""
    tokens: list[int] = []  # numbered at once, while their spellings are in the processor's cache
    headline_tokens: list[str] = []
    headline_owner: list[int] = []
    facts = []
    for number, document in enumerate(batch):
        headline_tokens += (headline := TOKEN.findall(document.title))
        headline_owner += [number] * len(headline)
        year = document.date.year if document.date else 0
        texts, place = document.paragraphs, 0
        ends = [_SENTENCE_END.search(text[-6:]) is not None for text in texts]
        unpunctuated = not any(ends)
        for text, complete in zip(texts, ends, strict=True):
            facts.append((len(tokens), number, place, year, complete))
            place += complete or unpunctuated  # a byline or caption does not push the lede down
            tokens += forms.numbers(TOKEN.findall(text) or '"')  # never none, for reduceat's sake
    starts, owner, places, written, endings = np.array(facts).T
    words, stems, marks, years = forms.look_up(tokens)
    paragraph = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(tokens)))

    content = np.flatnonzero(stems >= 0)
    holder = paragraph[content]
    keys = owner[holder] << 32 | stems[content]
    headline_stems = forms.look_up(list(forms.numbers(headline_tokens)))[1]
    headline_keys = np.array(headline_owner, np.int64) << 32 | headline_stems
    opening = np.sort(np.concatenate([keys[places[holder] == 0], headline_keys, [1 << 62]]))
    echoed = opening[np.searchsorted(opening, keys)] == keys
    echo = np.bincount(holder, echoed, len(starts)) / np.maximum(
        np.bincount(holder, minlength=len(starts)), 1
    )

    cues = read_cues(CueTokens(marks, years, starts, places, written, endings, echo))
    sizes = np.add.reduceat(words >= 0, starts, dtype=np.int64)
    # Cues can type a paragraph that has only stop words; topics cannot.
    has_words = np.bitwise_or.reduceat(marks, starts) & TokenMark.WORD.value != 0
    kept = has_words if type_by_cues else sizes > 0
    return words[words >= 0], sizes[kept], cues[kept], kept
