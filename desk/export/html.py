"""One self-contained web page."""

from collections.abc import Sequence
from html import escape

from desk.export.gate import Outgoing
from desk.export.layout import TITLE, details, heading, paragraphs

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 18px/1.5 Georgia, serif; max-width: 40em; margin: 2em auto; padding: 0 1em; }}
h2 {{ font-size: 1.1em; margin: 1.6em 0 0; }}
.details {{ font: 14px sans-serif; opacity: 0.7; margin: 0.2em 0; }}
</style>
</head>
<body>
<h1>{title}</h1>
{articles}
</body>
</html>
"""


def write(ledes: Sequence[Outgoing]) -> bytes:
    articles = [
        f"<article>\n<h2>{escape(heading(each))}</h2>\n{body(each)}\n</article>" for each in ledes
    ]
    return _PAGE.format(title=TITLE, articles="\n".join(articles)).encode()


def body(lede: Outgoing) -> str:
    text = [f"<p>{escape(paragraph, quote=False)}</p>" for paragraph in paragraphs(lede)]
    return "\n".join([f'<p class="details">{escape(details(lede))}</p>', *text])
