"""What goes into the frozen program, and what stays out."""

import re
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build.run import ROOT

# These stay as separate files, so that a user can replace them.
LGPL = ["gensim", "PySide6", "shiboken6"]

# Parts of our libraries that nothing of ours reaches.
_UNUSED = [
    *("curses", "pip", "pydoc_data", "readline", "tkinter", "zstandard._cffi"),
    *("PySide6.QtDBus", "PySide6.QtTest"),
    *("lxml.objectify", "lxml.html.diff", "lxml.html._difflib"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"),
    # Only the wide search for a web page's date uses these, and that is turned off.
    *("dateparser", "pytz", "regex", "tzlocal"),
    # Charts are PNG and SVG, with no contours or triangles.
    *("contourpy", "fontTools.subset", "fontTools.ttLib", "matplotlib.pyplot"),
    *("matplotlib._qhull", "matplotlib._tri"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"),
]

_LEFT_OUT = re.compile(
    r"PySide6/(Qt/)?translations/|opengl32sw\.dll"
    r"|^matplotlib/mpl-data/(images|plot_directive|sample_data)/"
    # Charts are set in DejaVu Sans. LastResort draws the box for a letter that it lacks.
    r"|^matplotlib/mpl-data/fonts/(?!ttf/(DejaVuSans[.-]|LastResort))"
    r"|^sklearn/(datasets/|.*\.(pyx|pxd|pxi|tp|c|cpp|h|build)$)"
    r"|^docx/templates/default-docx-template/|\.dist-info/RECORD$"
    # RapidFuzz's second copy, for newer processors. On single words it is no faster.
    r"|^rapidfuzz/.*_(x86_64_v3|avx2)\."
    # Part of Windows 10 and later.
    r"|^(api-ms-win-|bcryptprimitives|ucrtbase|icu(uc|dt)\d*\.dll)"
    # Every Linux desktop has these, and they have to match its drivers, fonts and settings.
    r"|^lib(X11|Xau|Xdmcp|blkid|brotli|bsd|cap|dbus|fontconfig|freetype|gcrypt|gio|glib|gmodule"
    r"|gobject|gpg-error|gthread|lz4|md\.|mount|pcre2|png|selinux|systemd|com_err|gssapi|k5crypto"
    r"|keyutils|krb5|stdc\+\+|gcc_s)(?![\w.]*-[0-9a-f]{8}\.)[\w.-]*so[\d.]*$"
)


def our_modules() -> dict[str, Path]:
    """Commands, tabs and export writers are imported by name, so every module is listed."""
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "desk").rglob("*.py")
    }


def compiled_modules() -> list[str]:
    """numba's cache needs the source of what it compiles."""
    uses_numba = re.compile(rb"@compiled|(from|import) numba")
    return [name for name, path in our_modules().items() if uses_numba.search(path.read_bytes())]


def declared_libraries() -> list[Requirement]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [Requirement(each) for each in project["dependencies"]]


def needed_libraries() -> set[str]:
    """What `pip install` would bring on this system."""
    found: set[tuple[str, str]] = set()
    waiting = declared_libraries()
    while waiting:
        wanted = waiting.pop()
        name = canonicalize_name(wanted.name)
        for extra in {"", *wanted.extras} - {extra for seen, extra in found if seen == name}:
            found.add((name, extra))
            more = map(Requirement, metadata.requires(name) or ())
            waiting += [r for r in more if not r.marker or r.marker.evaluate({"extra": extra})]
    return {name for name, _ in found}


def excluded_modules() -> list[str]:
    """Libraries import others wherever they find them, so all that is merely installed is out."""
    # PyInstaller's own start-up code goes in, and so do we.
    wanted = needed_libraries() | {"pyinstaller", "pyinstaller-hooks-contrib", "lede-desk"}
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and wanted.isdisjoint(map(canonicalize_name, owners))
    ]
    return [*strangers, *_UNUSED]


def is_kept(name: str) -> bool:
    """For a library or data file, by its place in the program's folder."""
    return not _LEFT_OUT.search(Path(name).as_posix())
