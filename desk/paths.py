"""Where shipped files and the user's own files live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def shipped(*parts: str) -> Path:
    """A path under `resources/` or `templates/`, in a checkout, a wheel or the executable."""
    bundled = _PACKAGE / "bundled"
    return (bundled if bundled.is_dir() else _PACKAGE.parent).joinpath(*parts)


def data_folder() -> Path:
    """The folder for stores, backups, settings and the log. `DESK_HOME` overrides it."""
    import platformdirs  # deferred: `desk draft` never needs it

    folder = Path(os.environ.get("DESK_HOME") or platformdirs.user_data_dir("lede-desk", False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def topics_store() -> Path:
    return data_folder() / "topics.sqlite"


def log_file() -> Path:
    return data_folder() / "log.txt"
