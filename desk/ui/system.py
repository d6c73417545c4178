"""What Qt needs from a Linux desktop. Qt's own message for a missing piece names no package."""

import ctypes
import os
import sys

from desk.errors import DeskError

# Each library, with its package on Debian or Ubuntu and on Fedora.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5-libs"),
}
_FOR_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def check_system() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    needed = _ALWAYS | (_FOR_X11 if platform == "xcb" else {})
    missing = [packages for library, packages in needed.items() if not _loads(library)]
    if missing:
        debian, fedora = (" ".join(names) for names in zip(*missing, strict=True))
        raise DeskError(
            "The window needs system libraries that are not installed.\n"
            f"On Debian or Ubuntu:  sudo apt install {debian}\n"
            f"On Fedora:            sudo dnf install {fedora}"
        )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise DeskError(
            "There is no display for the window. See `desk --help` for what needs none."
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
