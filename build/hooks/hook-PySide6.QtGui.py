"""Only the Qt plugins that a desktop window uses. The others bring in GTK, QML and more."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_WANTED = re.compile(
    r"platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)\b"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|(iconengines|imageformats)/(lib)?qsvg"
    r"|wayland-decoration-client/"
    r"|wayland-shell-integration/libxdg-shell"
)

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
binaries = [each for each in _plugins if _WANTED.search(Path(each[0]).as_posix())]
