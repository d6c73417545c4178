"""The formats that pieces can leave in. Each one's writer loads when it is used."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from desk.export.publication import Publication

WORDPRESS = "wordpress"


class Format(NamedTuple):
    title: str
    suffix: str
    writer: str  # "module:function" in this package
    label: str = ""  # it tells the file from another with the same suffix
    numbered: bool = False  # it gives cards their running numbers
    pictures: str = ""  # the function that gives the files that go beside it


FORMATS = {
    "html": Format("Web page", ".html", "html:write"),
    "email": Format("Email", ".html", "html:write_email", "-email"),
    "docx": Format("Word", ".docx", "word:write"),
    "markdown": Format("Markdown", ".md", "markdown:write", pictures="markdown:pictures"),
    WORDPRESS: Format("WordPress", ".xml", "wordpress:write", "-wordpress"),
    "cards": Format("Card sheet", ".csv", "cards:write", "-cards", True, "cards:pictures"),
    "indesign": Format(
        "Card sheet for InDesign",
        ".txt",
        "cards:write_for_indesign",
        "-indesign",
        True,
        "cards:pictures",
    ),
    "text": Format("Plain text", ".txt", "text:write"),
    "json": Format("JSON", ".json", "json:write"),
}


def format_for(path: Path, usual: str) -> str:
    """The one that a file's name asks for, so that a .docx is never plain text."""
    plain_names = {each.suffix: name for name, each in FORMATS.items() if not each.label}
    return (plain_names | {".xml": WORDPRESS, ".csv": "cards"}).get(path.suffix.lower(), usual)


def rendered(publication: Publication, form: str) -> bytes:
    return bytes(_function(FORMATS[form].writer)(publication))


def pictures_beside(publication: Publication, form: str) -> Iterable[tuple[str, bytes]]:
    name = FORMATS[form].pictures
    return _function(name)(publication) if name else ()


def _function(name: str) -> Any:
    module, _, function = name.partition(":")
    return getattr(import_module(f"desk.export.{module}"), function)
