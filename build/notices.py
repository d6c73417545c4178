"""Third-party notices, traced from the files that really go into the program."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name

from build.run import ROOT
from desk import APP_NAME

_LICENSE_FILE = re.compile(r"licen[sc]e|copying|notice", re.IGNORECASE)
_PREFACE = f"""{APP_NAME} is under the MIT license, and includes the work of others, listed here.

Qt, PySide6 and Shiboken are used under the LGPL 3.0. gensim, GEOS (in Shapely) and libiconv (in
lxml) are used under the LGPL 2.1. They are unmodified, and are in separate files, which you may
replace with your own builds. Of PyInstaller, only the start-up code is included, which its license
allows in any program.
Source:  https://download.qt.io/official_releases/  https://github.com/piskvorky/gensim
         https://libgeos.org/  https://www.gnu.org/software/libiconv/  https://lxml.de/
All that Qt itself includes:  https://doc.qt.io/qt-6/licenses-used-in-qt.html"""


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    license: str
    text: str


def notices_for(sources: Iterable[str]) -> str:
    found = sorted(components_of(sources), key=lambda each: each.name.lower())
    index = "\n".join(f"  {each.name} {each.version}  {each.license}".rstrip() for each in found)
    texts = (f"{'=' * 78}\n{each.name} {each.version}\n{'=' * 78}\n{each.text}" for each in found)
    return "\n\n".join([_PREFACE, index, *texts])


def components_of(sources: Iterable[str]) -> set[Component]:
    """Fails on a file whose owner is unknown, so that nothing ships without its notice."""
    left = {Path(each).resolve() for each in sources if Path(each).is_file()}
    found = {_python(), _word_list(), _from_wheel(metadata.distribution("pyinstaller"))}
    for wheel in metadata.distributions():
        base = Path(str(wheel.locate_file(""))).resolve()
        if held := left & {base / file for file in wheel.files or ()}:
            found.add(_from_wheel(wheel))
            left -= held
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if held := left & {Path(sys.base_prefix, file).resolve() for file in package["files"]}:
            found |= set() if package["name"] == "python" else {_from_conda(package)}
            left -= held
    # Python's own license covers the libraries that its installers carry.
    homes = [ROOT, Path(sysconfig.get_path("stdlib")).resolve()]
    homes += [] if sys.base_prefix == "/usr" else [Path(sys.base_prefix).resolve()]
    return found | {_from_system(path) for path in left if not any(map(path.is_relative_to, homes))}


def _read(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8", "replace") for path in paths if path.is_file())


def _word_list() -> Component:
    lines = (ROOT / "resources" / "topics" / "parts-of-speech.txt").read_text("utf-8").splitlines()
    notice = "\n".join(line[2:] for line in lines if line.startswith("#"))
    return Component("Brill's lexicon", "1.14", "MIT and CC BY 3.0", notice)


def _python() -> Component:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    files = (file for folder in folders for file in Path(folder).glob("LICENSE*.txt"))
    return Component("Python", sys.version.split()[0], "PSF-2.0", _read(files) + _added("python"))


def _from_wheel(wheel: metadata.Distribution) -> Component:
    about = wheel.metadata.json
    classes = [
        each.split(" :: ")[-1] for each in about.get("classifier", ()) if "License ::" in each
    ]
    stated = str(about.get("license_expression") or about.get("license") or "").strip()
    short = stated if 0 < len(stated) < 100 and "\n" not in stated else ", ".join(classes)
    files = [
        Path(str(file.locate()))
        for file in wheel.files or ()
        if _LICENSE_FILE.search(file.as_posix()) and file.suffix not in (".py", ".pyc")
    ]
    text = (_read(files) or stated or short) + _crates(wheel) + _added(wheel.name)
    return Component(wheel.name, wheel.version, short, text)


def _added(owner: str) -> str:
    """The texts in `licenses/`, for what a library has built into it and gives no text for."""
    files = sorted((ROOT / "build" / "licenses").glob(f"{canonicalize_name(owner)}/*.txt"))
    return "".join(f"\n\n---- {file.stem} ----\n\n{_read([file])}" for file in files)


def _crates(wheel: metadata.Distribution) -> str:
    """The Rust libraries compiled into it, from the wheel's own bill of materials."""
    bills = (file for file in wheel.files or () if file.match("sboms/*.json"))
    parts = (
        part for bill in bills for part in json.loads(bill.read_binary()).get("components", ())
    )
    return "".join(
        f"\nIncludes {part['name']} {part['version']} ({part['licenses'][0]['expression']}), "
        f"by {part.get('author', 'its authors')}"
        for part in parts
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded"
    )


def _from_conda(package: dict[str, str]) -> Component:
    text = _read(sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*")))
    return Component(package["name"], package["version"], package["license"], text)


def _from_system(path: Path) -> Component:
    if os.name == "nt" and re.match(r"vcruntime|msvcp|vcomp|concrt", path.name, re.IGNORECASE):
        terms = "Copyright Microsoft Corporation. Distributable code under the Visual Studio terms."
        return Component("Microsoft Visual C++ runtime", "", "", terms)
    try:
        # Debian lists a file under /lib or under /usr/lib, which are one folder.
        owner = _dpkg("--search", f"*/{path.parent.name}/{path.name}").partition(":")[0]
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"No license is known for {path}. Add its source to build/notices.py.")
    version = _dpkg("--show", "--showformat", "${Version}\n", owner)
    terms = _read([Path("/usr/share/doc", owner, "copyright")])
    cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", terms)))
    return Component(owner, version, "", f"{terms}\n{_read(map(Path, cited))}")


def _dpkg(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True).splitlines()[0]
