"""Smaller copies of the Linux program's libraries. The tools are those of binutils."""

import filecmp
import os
import re
import struct
import subprocess
from itertools import pairwise
from pathlib import Path

Entry = tuple[str, str, str]  # PyInstaller's: the place in the program, the source, and the kind

# Qt asks ICU only for encodings, letter case, sort order and time zones. These are its names for
# currencies, languages, regions and units, its rules for breaking and spelling out text, and its
# names for time zones in languages other than English.
_UNUSED_BY_QT = re.compile(
    rb"/(brkitr|curr|lang|rbnf|region|translit|unit)/|/zone/(?!root|en\.|pool|res_index|tzdb)"
)
_ALIGNMENT = 16  # of each item in ICU's data


def shrunk(libraries: list[Entry], folder: Path) -> list[Entry]:
    """Each library as it will ship. New copies are made in `folder`."""
    found, first_named = [], dict[str, Entry]()
    for entry in libraries:
        name, source, kind = entry
        first = first_named.setdefault(Path(name).name, entry) if kind != "SYMLINK" else entry
        if first != entry and filecmp.cmp(first[1], source, shallow=False):
            found.append((name, os.path.relpath(first[0], Path(name).parent), "SYMLINK"))
        else:
            found.append(entry if kind == "SYMLINK" else _smaller(entry, folder / name))
    return found


def _smaller(entry: Entry, target: Path) -> Entry:
    name, source, kind = entry
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.name.startswith("libicudata."):
        trim_icu(Path(source), target)
    elif _was_patched(name, source):
        return entry
    else:
        subprocess.run(["strip", "--strip-unneeded", "-o", target, source], check=True)
    return name, str(target), kind


def _was_patched(name: str, source: str) -> bool:
    """A library that patchelf has changed, as for a wheel, does not survive being stripped."""
    if ".libs/" in name or name.startswith(("PySide6", "shiboken6")):
        return True
    return b".libs" in subprocess.check_output(["readelf", "--dynamic", source])


def trim_icu(source: Path, target: Path) -> None:
    """ICU's data library is one symbol, which holds a header and a table of named items."""
    data, code, linked = (target.with_name(f"icu.{each}") for each in ("dat", "s", "o"))
    subprocess.run(["objcopy", "-O", "binary", "-j", ".rodata", source, data], check=True)
    whole = data.read_bytes()
    [header] = struct.unpack_from("H", whole)
    if whole[12:16] != b"CmnD":
        raise ValueError(f"{source} is not laid out as ICU's data was.")
    kept = [item for item in _items(whole[header:]) if not _UNUSED_BY_QT.search(item[0])]
    data.write_bytes(whole[:header] + _table(kept))
    symbol = f"icudt{source.name.rpartition('.')[2]}_dat"
    code.write_text(
        f'.section .rodata\n.balign {_ALIGNMENT}\n{symbol}: .incbin "{data.name}"\n'
        f".globl {symbol}\n.type {symbol}, @object\n.size {symbol}, . - {symbol}\n"
    )
    subprocess.run(["as", "--noexecstack", "-o", linked, code], check=True, cwd=target.parent)
    subprocess.run(["ld", "-shared", "-soname", source.name, "-o", target, linked], check=True)


def _items(table: bytes) -> list[tuple[bytes, bytes]]:
    """A table has a count, where each item's name and content start, the names and the contents."""
    [count] = struct.unpack_from("I", table)
    starts = [*struct.iter_unpack("II", table[4 : 4 + 8 * count]), (0, len(table))]
    return [
        (table[name : table.index(0, name)], table[start:end])
        for (name, start), (_, end) in pairwise(starts)
    ]


def _table(items: list[tuple[bytes, bytes]]) -> bytes:
    names = b"".join(name + b"\0" for name, _ in items)
    name_at = 4 + 8 * len(items)
    names += bytes(-(name_at + len(names)) % _ALIGNMENT)
    content_at, starts = name_at + len(names), [struct.pack("I", len(items))]
    for name, content in items:
        starts.append(struct.pack("II", name_at, content_at))
        name_at, content_at = name_at + len(name) + 1, content_at + len(content)
    return b"".join([*starts, names, *(content for _, content in items)])
