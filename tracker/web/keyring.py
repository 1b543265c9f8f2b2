"""The keys of one campaign's pages, in a private file that is apart from the saves."""

import json
import os
import secrets
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from tracker.storage.files import explained, write_whole

# The seat of the table's page. A hero's seat is its folded name, by which `bring` knows it too.
TABLE = ""
# The table's key is typed with a television's remote control, so guesses at it are throttled.
SHORT_KEY, LONG_KEY = 8, 20
# No two of these look alike.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def keys_folder() -> Path:
    """On macOS and Windows, the tracker's own folder for state would be the saves folder itself."""
    asked = os.environ.get("TRACKER_KEYS")
    return Path(asked) if asked else user_state_path("encounter-tracker-keys", appauthor=False)


def read_private(path: Path) -> dict[str, Any]:
    """A file that is lost or damaged opens nothing, and new keys are made in its place."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_private(path: Path, values: dict[str, Any]) -> None:
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, json.dumps(values).encode(), private=True)


class Keyring:
    """The file is read at each use, since the app and `tracker serve` may share it."""

    def __init__(self, campaign: str) -> None:
        self._path = keys_folder() / f"{sha256(campaign.encode()).hexdigest()[:32]}.json"

    def key_of(self, seat: str) -> str:
        return self._read().get(seat) or self.replace(seat)

    def seat_of(self, key: str) -> str | None:
        """It takes as long for a near miss as for a wild one."""
        given = key.lower().encode(errors="replace")
        found = [seat for seat, own in self._read().items() if secrets.compare_digest(own.encode(), given)]
        return found[0] if found else None

    def replace(self, seat: str) -> str:
        key = "".join(secrets.choice(_LETTERS) for _ in range(SHORT_KEY if seat == TABLE else LONG_KEY))
        write_private(self._path, {**self._read(), seat: key})
        return key

    def rename(self, seats: dict[str, str]) -> None:
        """Each key goes with its hero to the new seat, unless that has a key already."""
        keys = self._read()
        moved = {old: new for old, new in seats.items() if old in keys and new not in keys}
        if moved:
            write_private(self._path, {moved.get(seat, seat): key for seat, key in keys.items()})

    def _read(self) -> dict[str, str]:
        stored = read_private(self._path).items()
        return {seat: key for seat, key in stored if isinstance(key, str) and len(key) >= SHORT_KEY}
