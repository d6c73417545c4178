"""Stock words for counts that no house style changes: refusals, reasons and chart titles."""

from desk.resources import StockWords

_WORDS = StockWords("counts/words.toml")
word, has_word = _WORDS.word, _WORDS.has
