"""Installs the package into a clean environment, and self-tests it away from the checkout."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from build.run import CONSTRAINTS, ROOT
from desk import __version__


def _pip(*arguments: object) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(list(map(str, command)), check=True)


def _wheel() -> Path:
    _pip("wheel", "--no-deps", "--wheel-dir", ROOT / "dist", ROOT)
    return ROOT / "dist" / f"lede_desk-{__version__}-py3-none-any.whl"


def main(from_git: bool) -> int:
    source = f"git+{ROOT.as_uri()}" if from_git else _wheel()
    with tempfile.TemporaryDirectory(prefix="lede-desk-") as folder:
        print(f"Installing {source}", flush=True)
        environment = Path(folder, "environment")
        venv.create(environment, symlinks=os.name != "nt")
        _pip("--python", environment, "install", "--no-compile", "-c", CONSTRAINTS, source)
        program = environment / ("Scripts" if os.name == "nt" else "bin") / "desk"
        return subprocess.call([program, "selftest"], cwd=folder)


if __name__ == "__main__":
    sys.exit(main(from_git="--git" in sys.argv[1:]))
