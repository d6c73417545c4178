"""Tables in JSON: an object a line, a list of objects, or such a list inside an API's answer."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from desk.errors import DeskError
from desk.formats.files import KEEP_BAD_BYTES
from desk.formats.packed import unpacked, whole_bytes
from desk.formats.tables.table import BATCH_ROWS, Batch, Table, column_key

MAX_JSON_BYTES = 300_000_000  # a list, unlike lines, is read whole
MAX_JSON_LINE = 20_000_000
_MAX_COLUMNS = 1000
_SAMPLE_OBJECTS = 1000
_DEEPEST_LIST = 3
_START = re.compile(r'\s*(\[\s*)?(\{\s*["}]|\]\s*$)')


@dataclass(frozen=True)
class JsonTable(Table):
    """The columns of a nested object are named as "title.rendered"."""

    items: list[Any] | None = field(default=None, repr=False)  # None: an object a line
    errors: str = "replace"

    @property
    def in_memory(self) -> bool:
        return self.items is not None

    def batches(self) -> Iterator[Batch]:
        objects = self.objects()
        while some := list(islice(objects, BATCH_ROWS)):
            numbers: list[int] = []
            batch = Batch(numbers, [], some[-1][2])
            for number, cells, _ in some:
                if cells is None:
                    batch.broken.append((number, "not a whole JSON object"))
                else:
                    numbers.append(number)
                    batch.rows.append([cells.get(name, "") for name in self.header])
            yield batch

    def objects(self) -> Iterator[tuple[int, dict[str, str] | None, float]]:
        """Each item's number, its cells unless it is no object, and the share read."""
        if self.items is not None:
            for number, item in enumerate(self.items, 1):
                yield number, _cells(item), number / len(self.items)
            return
        with unpacked(self.path, self.member) as (stream, share_read):
            file = io.TextIOWrapper(stream, self.encoding, self.errors)
            for number, line in enumerate(iter(lambda: file.readline(MAX_JSON_LINE), ""), 1):
                if len(line) == MAX_JSON_LINE:
                    raise DeskError(
                        f"{self.name} has a line longer than the limit of {MAX_JSON_LINE:,} "
                        "characters."
                    )
                if line.strip():
                    yield number, _cells(_parsed(line)), share_read()


def is_json(start: str, name: str) -> bool:
    return bool(_START.match(start) or re.search(r"(?i)\.(geo|nd)?jsonl?(\.gz|\.zst)?$", name))


def json_table(file: Table, start: str, known: frozenset[str], articles: bool) -> Table:
    errors = KEEP_BAD_BYTES if articles else "replace"
    table = JsonTable(
        file.path, [], member=file.member, unit="line", encoding=file.encoding, errors=errors
    )
    if not _is_lines(start, file.member or file.path.name):
        table = replace(table, items=_items(table, known), unit="item")
    # An API leaves out the cells that are empty, so a column may first appear anywhere. A forum's
    # dump is too large to read twice.
    most = _SAMPLE_OBJECTS if articles and table.items is None else None
    header: dict[str, str] = {}
    for _, cells, _ in islice(table.objects(), most):
        header |= cells or {}
        if len(header) > _MAX_COLUMNS:
            raise DeskError(f"{table.name} has more than the limit of {_MAX_COLUMNS:,} columns.")
    if not header:
        raise DeskError(f"{table.name} has no rows: it should hold {{…}} objects, one for each.")
    return replace(table, header=list(header))


def _is_lines(start: str, name: str) -> bool:
    lines = [line for line in start.split("\n", 20)[:20] if line.strip()]
    if re.search(r"(?i)\.(jsonl|ndjson)|\.zst$", name) and not start.lstrip().startswith("["):
        return True
    if len(lines) < 2 or lines[0].rstrip().endswith(("[", "{", ",")):
        return False
    return any(line.startswith("{") and isinstance(_parsed(line), dict) for line in lines[:2])


def _parsed(line: str) -> Any:
    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError):
        return None


def _items(table: JsonTable, known: frozenset[str]) -> list[Any]:
    data = whole_bytes(table.path, MAX_JSON_BYTES, table.member)
    try:
        whole = json.loads(data.decode(table.encoding, table.errors), strict=False)
    except (ValueError, RecursionError) as error:
        raise DeskError(
            f"{table.name} is damaged or cut short: it is not valid JSON ({error})."
        ) from error
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else []

    def fit(items: list[Any]) -> tuple[int, int]:
        return len(known.intersection(map(column_key, _cells(items[0]) or ()))), len(items)

    return _portal_rows(whole) or max([*_lists_in(whole, _DEEPEST_LIST), [whole]], key=fit)


def _portal_rows(whole: dict[str, Any]) -> list[Any]:
    """The data portal's own JSON download lists its columns once, and then bare rows."""
    try:
        names = [column["name"] for column in whole["meta"]["view"]["columns"]]
        return [dict(zip(names, row, strict=True)) for row in whole["data"]]
    except (KeyError, TypeError, ValueError):
        return []


def _lists_in(parent: dict[str, Any], depth: int) -> Iterable[list[Any]]:
    for value in parent.values():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield value
        elif isinstance(value, dict) and depth > 1:
            yield from _lists_in(value, depth - 1)


def _cells(item: Any) -> dict[str, str] | None:
    if not isinstance(item, dict):
        return None
    if item.get("type") == "Feature" and isinstance(item.get("properties"), dict):
        item = item["properties"] | _point(item.get("geometry"))
    elif item.keys() == {"kind", "data"} and isinstance(item["data"], dict):  # Reddit's API
        item = item["data"]
    cells = {}
    for name, value in item.items():
        if type(value) is str:
            cells[name] = value
        elif not isinstance(value, dict):
            cells[name] = _text(value)
        else:
            # Some objects are keyed by id, and would make new columns in every row.
            inner = ((key, each) for key, each in value.items() if not isinstance(each, dict))
            cells |= {f"{name}.{k}": _text(v) for k, v in inner if not re.search(r"\d", k)}
    return cells


def _point(geometry: Any) -> dict[str, Any]:
    match geometry:
        case {"type": "Point", "coordinates": [longitude, latitude, *_]}:
            return {"geometry.latitude": latitude, "geometry.longitude": longitude}
    return {}


def _text(value: Any) -> str:
    if isinstance(value, list):  # paragraphs, or codes
        return "\n\n".join(_text(each) for each in value if isinstance(each, str | int | float))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
