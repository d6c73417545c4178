"""A web page and an email, each in one file, from the layouts in `resources/editions`."""

from base64 import b64encode
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from desk.charts.plain import Chart, Locator, ShadedMap
from desk.export import cards
from desk.export.formats import FORMATS
from desk.export.pictures import COLUMN, PHONE, png_of, svg_of
from desk.export.publication import Publication
from desk.formats.pages import page_layouts
from desk.newsroom.pieces.editions import word

EMAIL_WIDTH = 600  # as in its layout


def write(publication: Publication) -> bytes:
    return filled("page.html", page=publication).encode()


def write_email(publication: Publication) -> bytes:
    """Mail programs drop style sheets and SVG, so styles are inline and pictures are PNG."""
    return filled("email.html", page=publication).encode()


def preview(publication: Publication, form: str = "email") -> str:
    """In the HTML that Qt can show: a sheet as its table, and any other format as the email."""
    if FORMATS[form].numbered:
        return filled("sheet.html", rows=cards.rows(publication))
    return write_email(publication).decode()


def filled(layout: str, **slots: object) -> str:
    return _layouts().get_template(layout).render(slots)


@cache
def _layouts() -> Environment:
    layouts = page_layouts("editions")
    layouts.globals |= {"word": word, "widths": {"column": COLUMN, "phone": PHONE}}
    layouts.filters |= {"address": _address, "svg": _svg, "cell": _cell}
    layouts.tests["locator"] = lambda chart: isinstance(chart, Locator)
    layouts.tests["map"] = lambda chart: isinstance(chart, Locator | ShadedMap)
    return layouts


def _address(chart: Chart, width: int = COLUMN) -> str:
    return f"data:image/png;base64,{b64encode(png_of(chart, width)).decode()}"


def _svg(chart: Chart, width: int) -> Markup:
    return Markup(svg_of(chart, width))  # which escapes its own words


def _cell(value: object) -> str:
    return (
        f"{value:,.10g}" if isinstance(value, int | float) else "" if value is None else str(value)
    )
