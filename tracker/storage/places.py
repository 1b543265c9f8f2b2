"""Where the saves and the settings are kept, unless the user says otherwise.

On Windows that is in Documents. What Python from the Microsoft Store writes to AppData goes to a private
folder of its own, which Explorer does not show and the next Python does not read. Whatever is in AppData
already stays in use, under its real path.
"""

import os
import sys
from pathlib import Path

from platformdirs import user_config_path, user_data_path, user_documents_path

_NAME, _SETTINGS = "encounter-tracker", "settings.toml"
_ON_WINDOWS = sys.platform == "win32"


def default_saves() -> Path:
    usual = user_data_path(_NAME, appauthor=False)
    if not _ON_WINDOWS:
        return usual
    # The folder itself proves nothing, since the settings are kept in it too.
    return _on_windows(usual, is_in_use=any(usual.rglob("*.jsonl")) or any(usual.glob("library/*")))


def default_settings() -> Path:
    usual = user_config_path(_NAME, appauthor=False)
    return (_on_windows(usual, is_in_use=(usual / _SETTINGS).exists()) if _ON_WINDOWS else usual) / _SETTINGS


def _on_windows(usual: Path, *, is_in_use: bool) -> Path:
    return Path(os.path.realpath(usual)) if is_in_use else user_documents_path() / _NAME
