"""CPU time of a keystroke in a long story: its tag, its check and its marks, in the real widgets.

python -m tests.benchmarks.paragraph_typing
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from desk.newsroom.events import Field
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.store import Store
from desk.topics.seeded.model import fit
from desk.topics.seeded.sets import crime_set
from desk.ui.ledes.side_by_side import SideBySide
from tests.newsroom.desks import ONE, STYLE, TRUE, load

TYPED = "Detectives said that the suspect hit the woman and ran east, and they are seeking video."


def main():
    app = QApplication(["story", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "a"), create=True) as store:
        load(store, {"Premis Cd": "501"})  # at a home, paragraphs are also read together
        piece = load_piece(store, ONE)
    examples = [text for each in crime_set().types[:8] for text in each.examples]
    texts = SideBySide()
    texts.resize(900, 600)
    texts.show()
    texts.paragraphs.tag_with(fit(crime_set()).names_for)
    for count in (3, 10, 30):
        paragraphs = "\n".join([*examples[:: len(examples) // count][:count], ""])
        words = {Field.TEXT: TRUE, Field.HEADLINE: "", Field.PARAGRAPHS: paragraphs}
        texts.show_piece(piece, STYLE, words, True)
        texts.paragraphs.moveCursor(QTextCursor.MoveOperation.End)
        app.processEvents()
        times = []
        for letter in f"{count} {TYPED}":
            started = time.thread_time()
            texts.paragraphs.insertPlainText(letter)
            app.processEvents()
            times.append(1000 * (time.thread_time() - started))
        median, high = np.percentile(times, [50, 95])
        print(
            f"{count} paragraphs: median {median:.1f} ms, 95th percentile {high:.1f} ms", flush=True
        )
    print(f"numba loaded: {'numba' in sys.modules}")


if __name__ == "__main__":
    main()
