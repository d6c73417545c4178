"""Builds the program for this system, archives it, and self-tests what a user would unpack."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from build import icons, signing
from build.product import DIST, FOLDER, PROGRAM, RELEASE, SLUG, SYSTEM, WORK
from build.run import ROOT
from desk import APP_NAME, __version__

MOST_MEGABYTES = 550
_NOBODY = 65534
_HDIUTIL_PAUSES = (2, 5, 10, 20, 40)


def _run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, cwd=ROOT)


def freeze() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    places = ("--distpath", DIST, "--workpath", WORK, ROOT / "build" / "desk.spec")
    _run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places)


def _linux(unpacked: Path) -> list[Path]:
    for name in ("add-to-menu.sh", "READ-ME.txt"):
        shutil.copy(ROOT / "build" / "linux" / name, FOLDER)
    menu = FOLDER / "menu"
    menu.mkdir()
    shutil.copy(icons.SVG, menu / f"{SLUG}.svg")
    for suffix in ("desktop", "xml"):
        shutil.copy(ROOT / "build" / "linux" / f"{SLUG}.{suffix}", menu)
    archive = DIST / f"{RELEASE}.tar.gz"
    _run("tar", "-czf", archive, "--owner=0", "--group=0", "-C", DIST, FOLDER.name)
    _run("tar", "-xf", archive, "--no-same-owner", "-C", unpacked)
    return [archive]


def _windows(unpacked: Path) -> list[Path]:
    signing.sign_for_windows(FOLDER.rglob("*"))
    archive = Path(shutil.make_archive(str(DIST / RELEASE), "zip", DIST, FOLDER.name))
    shutil.unpack_archive(archive, unpacked)
    if not (makensis := shutil.which("makensis")):
        print("NSIS is not on the path, so the installer is left out.")
        return [archive]
    installer = DIST / f"{RELEASE}-setup.exe"
    script = ROOT / "build" / "windows" / "installer.nsi"
    _run(makensis, "-V2", f"-DVERSION={__version__}", f"-DOUT={installer}", script)
    signing.sign_for_windows([installer])
    return [archive, installer]


def hdiutil(*arguments: object) -> None:
    """It fails at random on a hosted Mac, while another service holds the image."""
    for seconds in _HDIUTIL_PAUSES:
        with suppress(subprocess.CalledProcessError):
            return _run("hdiutil", *arguments)
        time.sleep(seconds)
    return _run("hdiutil", *arguments)


def _macos(unpacked: Path) -> list[Path]:
    stage, image, mount = WORK / "image", DIST / f"{RELEASE}.dmg", WORK / "mounted"
    _run("ditto", FOLDER, stage / FOLDER.name)
    (stage / "Applications").symlink_to("/Applications")
    hdiutil("create", "-ov", "-fs", "HFS+", "-volname", APP_NAME, "-srcfolder", stage, image)
    signing.sign_and_notarize(image)
    hdiutil("attach", "-nobrowse", "-readonly", "-mountpoint", mount, image)
    try:
        _run("ditto", mount / FOLDER.name, unpacked / FOLDER.name)
    finally:
        hdiutil("detach", "-force", mount)
    return [image]


def _files(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()}


def try_out(folder: Path) -> None:
    """As a user with no Python, nothing set up, and no right to write where the program is."""
    home = folder.parent / "home"
    home.mkdir()
    before, user = _files(folder), None
    if sys.platform == "win32":
        wanted = ("SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "LOCALAPPDATA")
        environment = {name: os.environ[name] for name in wanted if name in os.environ}
    else:
        environment = {"HOME": str(home), "PATH": str(home)}
        home.chmod(0o777)
        folder.parent.chmod(0o755)
        _run("chmod", "-R", "a+rX,a-w", folder)
        user = _NOBODY if os.geteuid() == 0 else None  # root can write anywhere

    def selftest(*options: str, under: tuple[str, ...] = ()) -> None:
        command = [*under, str(folder / PROGRAM), "selftest", *options]
        subprocess.run(command, check=True, env=environment, cwd=home, user=user)

    selftest()
    # Once more for the system's own window plugin, which the run above does not load.
    on_screen = ("--on-screen", "--only", "window")
    if SYSTEM != "linux":
        selftest(*on_screen)
    elif shutil.which("xvfb-run"):
        environment["PATH"] = "/usr/bin:/bin"
        selftest(*on_screen, under=("xvfb-run", "--auto-servernum"))
    if _files(folder) != before:
        sys.exit("The program wrote into its own folder.")


def main() -> None:
    print(f"Building {RELEASE}. This takes a few minutes.", flush=True)
    freeze()
    with tempfile.TemporaryDirectory(prefix="Zoë's downloads ", ignore_cleanup_errors=True) as name:
        downloads = {"linux": _linux, "windows": _windows, "macos": _macos}[SYSTEM](Path(name))
        try_out(Path(name, FOLDER.name))
    size = sum(_files(FOLDER).values()) / 1e6
    print(f"{FOLDER}: {size:.0f} MB")
    for path in downloads:
        print(f"{path}: {path.stat().st_size / 1e6:.0f} MB")
    if size > MOST_MEGABYTES:
        sys.exit(f"The folder is larger than {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build failed: {Path(error.cmd[0]).name} ended with code {error.returncode}.")
