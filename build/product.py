"""The names and places that the spec, the packager and the installers agree on."""

import platform
import sys

from build.run import ROOT
from desk import APP_NAME, __version__

SLUG = "lede-desk"
BUNDLE_ID = "org.lede-desk.desk"
FILE_TYPES = {"ledes": f"{APP_NAME} newsroom file", "handoff": f"{APP_NAME} hand-off"}

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_MACHINE = platform.machine().lower().replace("amd64", "x86_64")
RELEASE = f"{SLUG}-{__version__}-{SYSTEM}-{_MACHINE}"

DIST = ROOT / "dist"
WORK = DIST / f".work-{SYSTEM}"
FOLDER = DIST / {"linux": SLUG, "windows": APP_NAME, "macos": f"{APP_NAME}.app"}[SYSTEM]
# The program that prints, within the folder.
PROGRAM = {"linux": "desk", "windows": "desk.exe", "macos": "Contents/MacOS/desk"}[SYSTEM]
NOTICES = "THIRD-PARTY-NOTICES.txt"
