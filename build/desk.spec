# The one PyInstaller spec, for all three systems. Run it with `python3 build/run.py package`.

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, str(Path(SPECPATH).parent))

from build import icons, notices, stamps
from build.product import BUNDLE_ID, FOLDER, NOTICES, SYSTEM, WORK
from build.run import ROOT
from desk import APP_NAME, __version__

# Commands and export writers are imported by name, so every module of ours is listed.
ours = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "desk").rglob("*.py")
}
# numba's cache needs the source of what it compiles.
compiled = [name for name, path in ours.items() if re.search(rb"@compiled|import numba", path.read_bytes())]

# These stay as separate files, so that a user can replace them.
LGPL = ["gensim", "PySide6", "shiboken6"]
UNUSED = [
    # Optional imports of our libraries, which happen to be installed for development.
    "hypothesis", "markdown_it", "mypy", "openpyxl", "pip", "pygments", "pytest", "rich",
    "setuptools", "pkg_resources", "_distutils_hack",
    # sqlite-utils imports pandas wherever it finds it, which takes a second.
    "pandas",
    # Only the wide search for a web page's date uses it, and that is turned off.
    "dateparser",
    "curses", "readline", "tkinter", "PySide6.QtTest", "zstandard._cffi", "lxml.objectify",
    "numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool",
]
LEFT_OUT = re.compile(
    r"PySide6/(Qt/)?translations/|opengl32sw\.dll"
    # Part of Windows 10 and later.
    r"|^(api-ms-win-|bcryptprimitives|ucrtbase|icu(uc|dt)\d*\.dll)"
    # Every Linux desktop has these, and they have to match its drivers, fonts and settings.
    r"|^lib(X11|Xau|Xdmcp|blkid|brotli|bsd|cap|dbus|fontconfig|freetype|gcrypt|gio|glib|gmodule"
    r"|gobject|gpg-error|gthread|lz4|md\.|mount|pcre2|png|selinux|systemd|com_err|gssapi|k5crypto"
    r"|keyutils|krb5|stdc\+\+|gcc_s)[\w.-]*so[\d.]*$"
)


def kept(entries):
    return [each for each in entries if not LEFT_OUT.search(Path(each[0]).as_posix())]


def stripped(entry):
    """Without debugging symbols. Libraries that auditwheel has patched do not survive this."""
    name, source, kind = entry
    if kind == "SYMLINK" or ".libs/" in name or name.startswith(("PySide6", "shiboken6")):
        return entry
    if b".libs" in subprocess.check_output(["readelf", "--dynamic", source]):
        return entry
    target = WORK / "stripped" / name
    target.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "--strip-unneeded", "-o", target, source], check=True)
    return name, str(target), kind


found = Analysis(
    [str(ROOT / "build" / "entry.py")],
    pathex=[str(ROOT)],
    hookspath=[str(ROOT / "build" / "hooks")],
    hiddenimports=[*ours, "symspellpy"],
    excludes=UNUSED,
    module_collection_mode=dict.fromkeys(compiled, "py") | dict.fromkeys(LGPL, "pyc"),
    datas=[
        *((str(ROOT / name), f"desk/bundled/{name}") for name in ("docs", "resources", "templates")),
        *collect_data_files("trafilatura", includes=["settings.cfg"]),
        *collect_data_files("symspellpy", includes=["frequency_dictionary_*"]),
        # python-docx finds its templates by way of this folder.
        *collect_data_files("docx", include_py_files=True, includes=["parts/__init__.py"]),
    ],
)
binaries, datas = kept(found.binaries), kept(found.datas)
sources = [source for _, source, kind in (*found.pure, *binaries, *datas) if kind != "SYMLINK"]
(WORK / NOTICES).write_text(notices.notices_for(sources), "utf-8")
if SYSTEM == "linux":
    binaries = list(map(stripped, binaries))

code = PYZ(found.pure)


def program(name, **options):
    utf8 = [("X utf8", None, "OPTION")]  # whatever the locale, a path may have accents
    return EXE(code, found.scripts, utf8, name=name, exclude_binaries=True, upx=False, **options)


if SYSTEM == "windows":
    looks = {"icon": str(icons.write_ico(WORK / "icon.ico")), "version": stamps.windows_version()}
    programs = [program(APP_NAME, console=False, **looks), program("desk", **looks)]
elif SYSTEM == "macos":
    programs = [
        program(
            "desk",
            console=False,
            codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
            entitlements_file=str(ROOT / "build" / "macos" / "entitlements.plist"),
        )
    ]
    # A signed bundle cannot be added to afterward.
    datas += [(NOTICES, str(WORK / NOTICES), "DATA"), ("LICENSE.txt", str(ROOT / "LICENSE"), "DATA")]
else:
    programs = [program("desk")]

folder = COLLECT(*programs, binaries, datas, name=FOLDER.stem, upx=False)

if SYSTEM == "macos":
    BUNDLE(
        folder,
        name=FOLDER.name,
        icon=str(icons.write_icns(WORK / "icon.icns")),
        bundle_identifier=BUNDLE_ID,
        version=__version__,
        info_plist=stamps.macos_properties(),
    )
else:
    shutil.copy(WORK / NOTICES, FOLDER)
    shutil.copy(ROOT / "LICENSE", FOLDER / "LICENSE.txt")
