"""The settings file: language, theme and keys, in TOML."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen

from rules.core.syntax.suggestions import not_among
from rules.text import Refusal, Text, fold, msg
from tracker.i18n import LANGUAGES
from tracker.storage.decoding import decode_as
from tracker.storage.files import explained, load_toml, located, read_bytes, write_whole
from tracker.storage.places import default_settings

THEMES = ("dark", "light")
# What is done with a lawful action that a phone sends on its hero's own turn.
ASK, ACCEPT = "ask", "accept"
_CHOICES = {"language": LANGUAGES, "theme": THEMES, "requests": (ASK, ACCEPT)}


@frozen
class Settings:
    path: Path
    language: str | None = None
    theme: str = THEMES[0]
    # As the file has them; the app knows which names and keys there are.
    keys: Mapping[str, object] = field(factory=dict)
    text: str = ""
    requests: str = ASK

    def mistake(self, key: str, problem: Text) -> Refusal:
        """Make a refusal that names the line on which `key` is set."""
        sets_key = re.compile(rf"""(^|[.{{,\[])\s*["']?{re.escape(key)}["']?\s*[=\].]""")
        lines = enumerate(self.text.splitlines(), 1)
        line = next((number for number, text in lines if sets_key.search(text.partition("#")[0])), 1)
        return Refusal(msg("{path}, line {line}: {problem}", path=str(self.path), line=line, problem=problem))

    def require_known(self, key: str, typed: str, options: list[str]) -> None:
        if fold(typed) not in options:
            raise self.mistake(key, not_among(typed, options))


def settings_path(asked: str | None) -> Path:
    return Path(asked or os.environ.get("TRACKER_SETTINGS") or default_settings())


def load_settings(path: Path) -> Settings:
    if not os.path.lexists(path):
        return Settings(path)
    data = read_bytes(path)
    with located(path):
        text = decode_as(data, "utf-8-sig")
        document = load_toml(text)
    source, chosen, keys = Settings(path, text=text), {}, {}
    for key, value in document.items():
        source.require_known(key, key, [*_CHOICES, "keys"])
        if fold(key) in _CHOICES:
            source.require_known(key, str(value), list(_CHOICES[fold(key)]))
            chosen[fold(key)] = fold(value)
        elif isinstance(value, dict):
            keys = value
        else:
            raise source.mistake(key, msg('Keys go under a [keys] line, as in next = "n".'))
    return Settings(path, keys=keys, text=text, **chosen)


def store_setting(path: Path, key: str, value: str) -> None:
    """Change one setting, leaving the user's comments and layout as they are."""
    import tomlkit  # Slow to import, and seldom needed.

    document = tomlkit.parse(load_settings(path).text)
    document[next((written for written in document if fold(written) == key), key)] = value
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(Path(os.path.realpath(path)), tomlkit.dumps(document).encode())
