"""Gives each campaign an id, so that its keys are its own whatever its folder is called.

The id is kept in a hidden file in the campaign's folder, which a renaming takes along. A private list says
where each id was last served, and with which encounters. That shows up a copy of the folder, and a new
campaign in an emptied one, and each of those gets a new id.
"""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from rules.text import Refusal
from tracker.storage.folder import Folder
from tracker.web.keyring import keys_folder, read_private, write_private

_ID_FILE = ".campaign-id"


def campaign_id(campaign: Folder) -> str:
    path, here = keys_folder() / "campaigns.json", Path(os.path.realpath(campaign.path))
    encounters, known = sorted(save.id for save in campaign.encounters()), read_private(path)

    def is_this(name: str, seen: Any) -> bool:
        with suppress(TypeError, KeyError):
            old = Path(seen["path"])
            # Earlier releases listed a folder's inode, and wrote no id into it.
            moved = not os.path.lexists(old) if "inode" in seen else _id_in(here) == name != _id_in(old)
            return (old == here or moved) and not set(encounters).isdisjoint(seen["encounters"])
        return False

    # An encounter that is restored from the bin can make two match, and the later one is then meant.
    name = next((name for name in reversed(known) if is_this(name, known[name])), secrets.token_hex(16))
    # A read-only campaign is known by its path alone. If the list cannot be written, no key can be either.
    with suppress(OSError):
        if _id_in(here) != name:
            (here / _ID_FILE).write_text(name, "utf-8")
    with suppress(Refusal):
        if known.pop(name, None) != (now := {"path": str(here), "encounters": encounters}):
            write_private(path, {**known, name: now})
    return name


def _id_in(folder: Path) -> str:
    with suppress(OSError, ValueError):
        return (folder / _ID_FILE).read_text("utf-8")
    return ""
