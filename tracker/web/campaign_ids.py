"""Knowing a campaign again, so that its keys are its own whatever its folder is called.

A campaign is only a folder of saves. It is the one that was seen before if it is the same folder, under any
name, and still has an encounter that it had then. So a new campaign in an old place is another, and so are a
copy of the folder and a campaign into which one of the encounters was moved.
"""

import os
import secrets
from contextlib import suppress

from attrs import asdict, frozen

from rules.text import Refusal
from tracker.storage.folder import Folder
from tracker.web.keyring import keys_folder, read_private, write_private


@frozen
class _Sighting:
    path: str
    # The folder's number on its drive outlasts a renaming. On some drives it is 0, or changes by itself.
    inode: int
    encounters: list[str]

    def is_of(self, other: "_Sighting") -> bool:
        is_same_folder = self.path == other.path or 0 != self.inode == other.inode
        return is_same_folder and not set(self.encounters).isdisjoint(other.encounters)


def campaign_id(campaign: Folder) -> str:
    path, inode = keys_folder() / "campaigns.json", 0
    with suppress(OSError):
        inode = campaign.path.stat().st_ino
    now = _Sighting(os.path.realpath(campaign.path), inode, sorted(save.id for save in campaign.encounters()))
    known = {}
    for name, stored in read_private(path).items():
        with suppress(TypeError):
            known[name] = _Sighting(**stored)
    # An encounter that is restored from the bin can make two match, and the later one is then meant.
    name = next((name for name in reversed(known) if known[name].is_of(now)), secrets.token_hex(16))
    if known.pop(name, None) != now:
        # Where this cannot be written no key can be, and the game master is told of that.
        with suppress(Refusal):
            write_private(path, {name: asdict(one) for name, one in {**known, name: now}.items()})
    return name
