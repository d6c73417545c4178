"""Web pages, from the layouts in `resources/`. What fills them stays text."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from desk.paths import shipped


def page_layouts(folder: str) -> Environment:
    return Environment(
        loader=FileSystemLoader(shipped("resources", folder)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
