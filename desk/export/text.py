"""Plain text, for a file or the clipboard."""

from collections.abc import Sequence

from desk.export.gate import Outgoing
from desk.export.layout import details, heading, paragraphs


def write(ledes: Sequence[Outgoing]) -> bytes:
    blocks = ["\n".join([heading(lede), details(lede), *paragraphs(lede)]) for lede in ledes]
    return ("\n\n".join(blocks) + "\n").encode()
