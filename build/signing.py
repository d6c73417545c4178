"""Signing, where the environment names a certificate. Otherwise these do nothing."""

import os
import subprocess
from pathlib import Path


def sign_for_windows(*programs: Path) -> None:
    """With a certificate in the user's store, so that no password is on a command line."""
    if thumbprint := os.environ.get("WINDOWS_SIGNING_THUMBPRINT"):
        stamp = ["/tr", "http://timestamp.digicert.com", "/td", "SHA256"]
        command = ["signtool", "sign", "/sha1", thumbprint, "/fd", "SHA256", *stamp, *programs]
        subprocess.run(list(map(str, command)), check=True)


def sign_and_notarize(image: Path) -> None:
    """PyInstaller has already signed the app inside, with the same identity."""
    if not (identity := os.environ.get("MACOS_SIGNING_IDENTITY")):
        return
    subprocess.run(["codesign", "--timestamp", "--sign", identity, image], check=True)
    if keychain := os.environ.get("MACOS_NOTARY_KEYCHAIN"):
        submit = ["xcrun", "notarytool", "submit", "--wait", "--keychain-profile", "lede-desk"]
        subprocess.run([*submit, "--keychain", keychain, image], check=True)
        subprocess.run(["xcrun", "stapler", "staple", image], check=True)  # fails if refused
