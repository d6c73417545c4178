from desk.resources import StockWords

WORDS = StockWords("counts/words.toml")


def test_a_stock_word_has_its_braces_filled_and_what_fills_them_stays_text():
    assert "{name} & Co" in WORDS.word("place.division", name="{name} & Co")


def test_a_file_of_stock_words_says_which_entries_it_has():
    assert WORDS.has("place.division")
    assert not WORDS.has("place.planet")
