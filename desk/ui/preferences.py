"""What this laptop remembers between starts. The newsroom's work is in the store, not here."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from desk.newsroom.history import Person
from desk.paths import data_folder

_MOST_RECENT = 8


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: Any = None) -> Any:
    try:
        return json.loads(str(_settings().value(name)))
    except ValueError:
        return default


def remember(name: str, value: object) -> None:
    settings = _settings()
    settings.setValue(name, json.dumps(value))
    settings.sync()


def person() -> Person | None:
    saved = recall("person")
    return Person(*saved) if saved else None


def recent_files() -> list[Path]:
    return [Path(each) for each in recall("recent", [])]


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    remember("recent", [str(each) for each in paths][:_MOST_RECENT])
