# The one PyInstaller spec, for all three systems. Run it with `python3 build/run.py package`.

import os
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, str(Path(SPECPATH).parent))

from build import contents, icons, notices, shrinking, stamps
from build.product import BUNDLE_ID, FOLDER, NOTICES, SYSTEM, WORK
from build.run import ROOT
from desk import APP_NAME, __version__


def kept(entries):
    return [each for each in entries if contents.is_kept(each[0])]


found = Analysis(
    [str(ROOT / "build" / "entry.py")],
    pathex=[str(ROOT)],
    hookspath=[str(ROOT / "build" / "hooks")],
    hiddenimports=[*contents.our_modules(), "symspellpy"],
    excludes=contents.excluded_modules(),
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
    module_collection_mode={
        **dict.fromkeys(contents.compiled_modules(), "py"),
        **dict.fromkeys(contents.LGPL, "pyc"),
    },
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
    binaries = shrinking.shrunk(binaries, WORK / "shrunk")

code = PYZ(found.pure)
# entry.py stands in for two start-up hooks. One would have matplotlib list its fonts anew at every
# start, and the other would load Qt for every command and every child process.
scripts = [s for s in found.scripts if s[0] not in ("pyi_rth_mplconfig", "pyi_rth_pyside6")]


def program(name, **options):
    utf8 = [("X utf8", None, "OPTION")]  # whatever the locale, a path may have accents
    return EXE(code, scripts, utf8, name=name, exclude_binaries=True, upx=False, **options)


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
