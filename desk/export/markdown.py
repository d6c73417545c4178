"""Markdown, with people's text escaped so that it stays text."""

import re
from collections.abc import Sequence

from desk.export.gate import Outgoing
from desk.export.layout import TITLE, details, heading, paragraphs


def write(ledes: Sequence[Outgoing]) -> bytes:
    blocks = [f"# {TITLE}"]
    for lede in ledes:
        blocks.append(f"## {_escape(heading(lede))}")
        blocks += [f"*{_escape(details(lede))}*"] if lede.card else []
        blocks += map(_escape, paragraphs(lede))
    return ("\n\n".join(blocks) + "\n").encode()


def _escape(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]{}<>&|~#]|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)  # or it would start a numbered list
