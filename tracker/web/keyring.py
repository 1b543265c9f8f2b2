"""The keys of one campaign's pages, in a private file that is apart from the saves."""

import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from rules.text import Refusal
from tracker.storage.files import explained, write_whole

# The seat of the table's page. A hero's seat is its folded name, by which `bring` knows it too.
TABLE = ""
# The table's key is typed with a television's remote control, so guesses at it are throttled.
SHORT_KEY, LONG_KEY = 8, 20
_FILE_LETTERS = 32
# No two of these look alike.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def keys_folder() -> Path:
    """Give the folder of the keys. It has its own name, or on macOS it would be the saves folder."""
    asked = os.environ.get("TRACKER_KEYS")
    return Path(asked) if asked else user_state_path("encounter-tracker-keys", appauthor=False)


def read_private(path: Path) -> dict[str, Any]:
    """Read a file of keys. A missing or damaged one has none, and one that cannot be read is refused."""
    with explained(path):
        try:
            return dict(json.loads(path.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return {}


def write_private(path: Path, values: dict[str, Any]) -> None:
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, json.dumps(values).encode(), private=True)


class Keyring:
    """One campaign's keys. Their file is read at each use, since the app and `tracker serve` may share it."""

    def __init__(self, campaign: str) -> None:
        self.path = keys_folder() / f"{sha256(campaign.encode()).hexdigest()[:_FILE_LETTERS]}.json"
        self._last_seen: dict[str, str] = {}

    def key_of(self, seat: str) -> str:
        return self._known().get(seat) or self._read().get(seat) or self.replace(seat)

    def seat_of(self, key: str) -> str | None:
        """Find the seat that a key opens, taking as long for a near miss as for a wild one."""
        given = key.lower().encode(errors="replace")
        found = [seat for seat, own in self._known().items() if secrets.compare_digest(own.encode(), given)]
        return found[0] if found else None

    def replace(self, seat: str) -> str:
        key = "".join(secrets.choice(_LETTERS) for _ in range(SHORT_KEY if seat == TABLE else LONG_KEY))
        self._write({**self._read(), seat: key})
        return key

    def rename(self, seats: dict[str, str]) -> None:
        """Move each renamed hero's key to its new seat, unless that has a key already."""
        keys = self._read()
        moved = {old: new for old, new in seats.items() if old in keys and new not in keys}
        if moved:
            self._write({moved.get(seat, seat): key for seat, key in keys.items()})

    def _known(self) -> dict[str, str]:
        """Give the keys, or the last ones seen while the file cannot be read, so that pages go on working."""
        with suppress(Refusal):
            self._read()
        return self._last_seen

    def _read(self) -> dict[str, str]:
        stored = read_private(self.path).items()
        self._last_seen = {seat: key for seat, key in stored if _is_key(key)}
        return self._last_seen

    def _write(self, keys: dict[str, str]) -> None:
        write_private(self.path, keys)
        self._last_seen = keys


def other_seats(known: Iterable[Keyring]) -> dict[str, str]:
    """Map each stored key that is on none of these keyrings to its seat."""
    seats: dict[str, str] = {}
    for path in set(keys_folder().glob("?" * _FILE_LETTERS + ".json")) - {one.path for one in known}:
        with suppress(Refusal):
            seats |= {key: seat for seat, key in read_private(path).items() if _is_key(key)}
    return seats


def _is_key(key: object) -> bool:
    return isinstance(key, str) and len(key) >= SHORT_KEY
