"""A style's changes as a folder of plain files, to keep, edit or pass on."""

import json
import tomllib
from pathlib import Path

from desk.drafting.sandbox import COUNTS, MAX_CHARACTERS
from desk.drafting.style import DEFAULT_STYLE, SHIPPED_STYLES, Style, shipped_style
from desk.errors import DeskError
from desk.formats.files import check_size, read_text, replacing
from desk.formats.sheets import write_csv
from desk.formats.tables import open_table
from desk.lapd.cells import code as whole_code
from desk.lapd.cells import trimmed
from desk.style.changes import MAX_TEMPLATES, CodeChange, StyleChanges, restyled

_SETTINGS, _CODES = "style.toml", "codebook.csv"
_COLUMNS = ("table", "code", *CodeChange._fields)
_MAX_BYTES = 1_000_000
_CODE_WIDTHS = {"mo": 4, "offenses": 3}


def style_named(name: str) -> Style:
    """A shipped style by its name, or a style folder by its path."""
    if name.lower() in SHIPPED_STYLES:
        return shipped_style(name.lower())
    if not Path(name).is_dir():
        raise DeskError(f"There is no style “{name}”. Give crosstown, ap or a style's folder.")
    return restyled(read_style(Path(name)))


def read_style(folder: Path) -> StyleChanges:
    paths = _templates_in(folder)
    paths = [path for path in paths if not path.name.startswith(".")]  # macOS leaves "._" files
    own = [folder / name for name in (_SETTINGS, _CODES) if (folder / name).exists()]
    if not paths and not own:
        raise DeskError(f"{folder} is not a style: it has no {_SETTINGS} and no templates.")
    if len(paths) > MAX_TEMPLATES:
        raise DeskError(f"A style can have at most {MAX_TEMPLATES} templates.")
    for path in (*paths, *own):
        # A link could pull any file on this computer into a draft, and from there a hand-off.
        if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
            raise DeskError(
                f"{path.name} is a link or a folder. A style can hold only plain files."
            )
    base, words, taught = _read_settings(folder / _SETTINGS)
    templates = {
        path.relative_to(folder).with_suffix("").as_posix().lower(): read_text(
            path, 4 * MAX_CHARACTERS
        )
        for path in paths
    }
    changes = StyleChanges(base, templates, words, _read_codes(folder / _CODES), taught)
    restyled(changes)
    return changes


def write_style(changes: StyleChanges, folder: Path) -> None:
    """Into a new or empty folder, or over a style that is already there."""
    try:
        if folder.is_dir() and any(folder.iterdir()) and not (folder / _SETTINGS).exists():
            raise DeskError(f"{folder} has other files in it. Choose a new or empty folder.")
        for name in ("parts/", *changes.templates):
            (folder / name.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DeskError(f"Could not write {folder}: {error.strerror}.") from error
    stale = set(_templates_in(folder))
    words = "".join(
        f"{name} = {json.dumps(text, ensure_ascii=False)}\n" for name, text in changes.words.items()
    )
    files = {folder / f"{name}.jinja": text for name, text in changes.templates.items()}
    files[folder / _SETTINGS] = f'base = "{changes.base}"\n\n[words]\n{words}'
    if changes.taught:
        files[folder / _SETTINGS] += "\n[taught]\n" + "".join(
            f"{json.dumps(word, ensure_ascii=False)} = {json.dumps(meaning)}\n"
            for word, meaning in changes.taught.items()
        )
    for path, text in files.items():
        with replacing(path) as scratch:
            scratch.write_text(text, "utf-8")
    rows = [(*key, *change) for key, change in changes.codes.items()]
    write_csv(folder / _CODES, _COLUMNS, rows)
    for path in stale - files.keys():
        # Set aside, not deleted: it may be someone's edit.
        path.replace(path.with_suffix(".jinja-old"))


def _templates_in(folder: Path) -> list[Path]:
    return sorted(path for at in ("", "parts/", COUNTS) for path in folder.glob(f"{at}*.jinja"))


def _read_settings(path: Path) -> tuple[str, dict[str, str], dict[str, str]]:
    if not path.exists():
        return DEFAULT_STYLE, {}, {}
    try:
        settings = tomllib.loads(read_text(path, _MAX_BYTES))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise DeskError(f"{path.name} cannot be read: {error}.") from error
    base, words = settings.pop("base", DEFAULT_STYLE), settings.pop("words", {})
    taught = settings.pop("taught", {})
    if (
        settings
        or not isinstance(taught, dict)
        or not isinstance(words, dict)
        or not all(isinstance(v, str) for v in (base, *words.values(), *taught.values()))
    ):
        raise DeskError(
            f'{path.name} can hold only base = "…", and [words] and [taught] tables of text.'
        )
    return base.strip().lower(), words, taught


def _read_codes(path: Path) -> dict[tuple[str, str], CodeChange]:
    if not path.exists():
        return {}
    check_size(path, _MAX_BYTES)
    table = open_table(path, _COLUMNS)
    positions = [table.column(name) for name in _COLUMNS]
    if None in positions[:-1]:
        raise DeskError(f"{path.name} needs the columns {', '.join(_COLUMNS[:-1])}.")
    changes = {}
    for batch in table.batches():
        for line, reason in batch.broken:
            raise DeskError(f"{path.name}, line {line}: {reason}.")
        for line, row in zip(batch.lines, batch.rows, strict=True):
            name, code, cluster, phrase, weight, label = (
                "" if at is None else trimmed(row[at]) for at in positions
            )
            if not (name or code):
                continue
            name, weight = name.lower(), whole_code(weight) or "0" * bool(weight)
            if not weight.isdecimal():
                raise DeskError(
                    f"{path.name}, line {line}: the weight “{weight}” is not a whole number."
                )
            code = (
                code.lower()
                if name == "charges"
                else whole_code(code).zfill(_CODE_WIDTHS.get(name, 0))
            )
            changes[name, code] = CodeChange(cluster.lower(), phrase, int(weight[:9]), label)
    return changes
