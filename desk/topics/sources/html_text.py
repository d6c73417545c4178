"""The prose in a piece of HTML, such as a post's body or a table's cell."""

import html
import re
from html.parser import HTMLParser

_BLOCK = re.compile(r"article|blockquote|d[dlt]|div|figure|h[1-6r]|li|[ou]l|p|pre|section|table|tr")
_NOT_PROSE = frozenset({"script", "style", "figcaption", "svg", "button", "iframe", "title"})
_SHORTCODE = re.compile(
    r"\[(caption|embed)\b[^\[\]]*\][^\[]*\[/\1\]"
    r"|\[/?(?:caption|embed|gallery|audio|video|playlist|youtube|wpvideo|tweet)\b[^\[\]]*\]"
    r"|\[\w+ \w+=[^\[\]]*\]"
)
_TWO_BREAKS = re.compile(r"(?i)<br ?/?>\s*<br ?/?>")
_MARKUP = re.compile(r"(?i)</[a-z][a-z0-9]*>|<br ?/?>|^\s*<p[ >]")
_ENTITY = re.compile(r"&(?:#\d{2,5}|#x[0-9A-Fa-f]{2,5}|[A-Za-z]{2,7});")


class _Prose(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden += tag in _NOT_PROSE
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        self._hidden = max(self._hidden - (tag in _NOT_PROSE), 0)
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(data)

    def _separate(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.parts.append("\n\n")
        elif tag in ("br", "td", "th"):
            self.parts.append(" ")


def prose_of(body: str) -> str:
    """The text of a post, whether tags or blank lines divide its paragraphs."""
    parser = _Prose()
    parser.feed(_TWO_BREAKS.sub("<p>", _SHORTCODE.sub("", body)))
    parser.close()
    text = "".join(parser.parts)
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n\s*\n", text))
    return "\n\n".join(filter(None, paragraphs))


def without_markup(text: str) -> str:
    """A cell's text, without markup if it has any. "3 < 4" and "R&D" are none."""
    if "<" in text and _MARKUP.search(text):
        return prose_of(text)
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)
