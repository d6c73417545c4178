"""A house style: templates, stock words and a codebook."""

import tomllib
from collections.abc import Mapping
from functools import cache

from desk.drafting.sandbox import COUNTS, Compiled, compile_template
from desk.errors import DeskError
from desk.lapd.codebook import NO_LEDE, Codebook, shipped_codebook
from desk.paths import shipped

SHIPPED_STYLES = {"crosstown": "Crosstown", "ap": "AP"}
DEFAULT_STYLE = "crosstown"
FALLBACK = "unknown"


class Style:
    """Templates compile when first used, so that a short run stays short."""

    def __init__(
        self,
        base: str,
        templates: Mapping[str, str],
        words: Mapping[str, str],
        codebook: Codebook,
        taught: Mapping[str, str] | None = None,
    ) -> None:
        self.base, self.templates, self.words, self.codebook = base, templates, words, codebook
        # Words that an editor has taught the fact check, each with the concepts that it means.
        self.taught = tuple(sorted((taught or {}).items()))
        self._compiled: dict[str, Compiled] = {}

    def template_for(self, kind: str) -> Compiled:
        if kind not in self._compiled:
            name = kind if kind in self.templates else FALLBACK
            self._compiled[kind] = compile_template(name, self.templates)
        return self._compiled[kind]


def shipped_style(name: str = DEFAULT_STYLE) -> Style:
    """One object for each name, given or not, so that its templates compile once."""
    return _read_style(name)


@cache
def _read_style(name: str) -> Style:
    if name not in SHIPPED_STYLES:
        raise DeskError(f"There is no style “{name}”. Choose {' or '.join(SHIPPED_STYLES)}.")
    folder = shipped("templates", name)
    shared = shipped("templates")
    # Every style starts from the same templates for counts, and may have its own instead.
    found = [(shared, path) for path in sorted(shared.glob(f"{COUNTS}*.jinja"))]
    found += [(folder, path) for path in sorted(folder.rglob("*.jinja"))]
    templates = {
        path.relative_to(root).with_suffix("").as_posix(): path.read_text("utf-8")
        for root, path in found
    }
    words = tomllib.loads((folder / "words.toml").read_text("utf-8"))
    return Style(name, templates, words, shipped_codebook())


def kind_name(kind: str) -> str:
    """A crime type, which is a template's name, as a person reads it."""
    return {FALLBACK: "Unlisted offense", NO_LEDE: "Not a crime"}.get(kind) or kind.replace(
        "_", " "
    ).capitalize()
