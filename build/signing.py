"""Signing, where the environment names a certificate. Otherwise these do nothing."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

_WINDOWS_CODE = (".exe", ".dll", ".pyd")
_FILES_PER_COMMAND = 50  # Windows limits a command's length


def sign_for_windows(files: Iterable[Path]) -> None:
    """Libraries too, or Smart App Control blocks them. Their makers' signatures are kept."""
    # The certificate is in the user's store, so that no password is on a command line.
    if not (thumbprint := os.environ.get("WINDOWS_SIGNING_THUMBPRINT")):
        return
    code = (file for file in files if file.suffix.lower() in _WINDOWS_CODE)
    unsigned = [str(file) for file in code if not _is_signed(file)]
    stamp = ["/tr", "http://timestamp.digicert.com", "/td", "SHA256"]
    command = ["signtool", "sign", "/sha1", thumbprint, "/fd", "SHA256", *stamp]
    for first in range(0, len(unsigned), _FILES_PER_COMMAND):
        subprocess.run([*command, *unsigned[first : first + _FILES_PER_COMMAND]], check=True)


def _is_signed(file: Path) -> bool:
    command = ["signtool", "verify", "/pa", "/q", str(file)]
    return subprocess.run(command, capture_output=True).returncode == 0


def sign_and_notarize(image: Path) -> None:
    """PyInstaller has already signed the app inside, with the same identity."""
    if not (identity := os.environ.get("MACOS_SIGNING_IDENTITY")):
        return
    subprocess.run(["codesign", "--timestamp", "--sign", identity, image], check=True)
    if keychain := os.environ.get("MACOS_NOTARY_KEYCHAIN"):
        submit = ["xcrun", "notarytool", "submit", "--wait", "--keychain-profile", "lede-desk"]
        subprocess.run([*submit, "--keychain", keychain, image], check=True)
        subprocess.run(["xcrun", "stapler", "staple", image], check=True)  # fails if refused
