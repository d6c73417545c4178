"""How many saved web pages import as their article: `python -m tests.benchmarks.pages HTML TEXT`.

HTML is a folder of pages, and TEXT a folder with each article's true text under the same name, as
in `tests/data` of newspaper4k's source distribution. A page passes if the imported text and the
true one each have at least 80% of the other's runs of four words.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from desk.topics.importing import preview_import, read_sources

ENOUGH = 0.8
_WORD = re.compile(r"[\u0e00-\u109f\u3040-\u9fff]|\w+")  # some scripts have no spaces


def runs_of_words(text):
    words = _WORD.findall(text.lower())
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def main(pages, texts):
    passed = []
    for page in sorted(pages.glob("*.html")):
        if (truth := texts / f"{page.stem}.txt").exists():
            documents = preview_import(read_sources([page])).documents
            found = runs_of_words(" ".join(each.text for each in documents))
            true = runs_of_words(truth.read_text("utf-8"))
            both = (found & true).total()
            precision, recall = both / max(found.total(), 1), both / true.total()
            passed.append(min(precision, recall) >= ENOUGH)
            print(f"{page.stem:<30}precision {precision:.2f}  recall {recall:.2f}")
    print(f"{sum(passed)} of {len(passed)} pages import as their article")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
