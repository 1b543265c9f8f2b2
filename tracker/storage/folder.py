"""The saves folder and its campaigns: where an encounter's file is, and what a folder holds."""

import os
import re
from codecs import BOM_UTF8
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from attrs import frozen

from rules import limits
from rules.core.syntax.suggestions import ambiguous, with_advice
from rules.text import Refusal, fold, msg
from tracker.history.records import implied_id
from tracker.storage import lines
from tracker.storage.files import free_names, safe_folder_name, safe_stem, typed_path
from tracker.storage.places import default_saves

SUFFIX = ".jsonl"
_BIN, _LIBRARY, _BOOKS = "deleted", "library", "books"
_ABOUT_THE_SAVE = re.compile(rb'\n\{"record":"(title|copy|seed)".*')
# CAMPAIGN/NAME. What starts with a dot, a tilde or a drive is a path.
_IN_A_CAMPAIGN = re.compile(r"(?![.~]|[A-Za-z]:[/\\])([^/]+)/(.+)")


class SaveInfo(NamedTuple):
    """What a list of encounters shows of one, found without playing it through."""

    path: Path
    title: str
    rules: str
    changed: datetime
    size: int
    id: str
    # It differs once the file has been written again, even by a program that keeps its time.
    stamp: tuple[int, int]
    book_name: str

    @property
    def names(self) -> tuple[str, str]:
        """The folded names by which a call finds it."""
        return fold(self.title), fold(self.path.stem)


@frozen
class Folder:
    path: Path

    @classmethod
    def chosen(cls, asked: str | None = None) -> "Folder":
        asked = asked or os.environ.get("TRACKER_SAVES")
        return cls(typed_path(asked) if asked else default_saves())

    @property
    def bin(self) -> "Folder":
        """Where deleted encounters wait to be restored."""
        return Folder(self.path / _BIN)

    @property
    def campaign_bin(self) -> "Folder":
        """Where the folders of deleted campaigns wait, apart from encounters that were deleted singly."""
        return Folder(self.bin.path / "campaigns")

    @property
    def library(self) -> Path:
        return self.path / _LIBRARY

    @property
    def books(self) -> Path:
        return self.path / _BOOKS

    @property
    def title(self) -> str:
        """The folder's name as a campaign's title."""
        return self.path.name.replace("_", " ")

    def campaigns(self) -> list["Folder"]:
        """List the folders in this one that hold an encounter."""
        inside = (Folder(Path(one.path)) for one in _entries(self.path) if _may_be_campaign(one.name))
        return sorted((one for one in inside if one.files()), key=lambda one: fold(one.title))

    def campaign(self, name: str) -> "Folder":
        """Give the campaign of this name, or the folder that it would have."""
        names = [one.name for one in _entries(self.path) if _may_be_campaign(one.name) and one.is_dir()]
        alike = [name] if name in names else [one for one in names if _spelling(one) == _spelling(name)]
        if len(alike) > 1:
            raise ambiguous(name, sorted(alike))
        return Folder(self.path / alike[0]) if alike else self.named(name)

    def named(self, name: str) -> "Folder":
        """Give the folder for a new campaign of this name, or refuse the name."""
        safe = safe_folder_name(name)
        if not any(map(str.isalnum, name)):
            raise Refusal(msg("A campaign's name needs a letter or a digit."))
        if not _may_be_campaign(safe):
            raise Refusal(
                msg("“{name}” is a folder of the tracker's own, and cannot be a campaign.", name=name)
            )
        return Folder(self.path / safe)

    def known_campaign(self, name: str) -> "Folder | None":
        """The campaign of this name, if there is one."""
        is_known = _spelling(name) in (_spelling(one.path.name) for one in self.campaigns())
        return self.campaign(name) if is_known else None

    def campaign_of(self, save: Path) -> "Folder | None":
        """Give a save's campaign, or None if it is loose, deleted or outside this folder."""
        parent = Path(os.path.abspath(save)).parent  # noqa: PTH100 (a campaign may be a link to a synced folder)
        with suppress(OSError):
            if _may_be_campaign(parent.name) and parent.samefile(self.path / parent.name):
                return Folder(self.path / parent.name)
        return None

    def files(self) -> list[os.DirEntry[str]]:
        """List the folder's saves without opening them."""
        # macOS leaves a ._NAME beside each file that it copies to a stick or a share.
        return [one for one in _entries(self.path) if one.name.endswith(SUFFIX) and one.name[:2] != "._"]

    def encounters(self) -> list[SaveInfo]:
        """List the folder's encounters, with the most recently changed first."""
        found = filter(None, (save_info(self.path / one.name) for one in self.files()))
        return sorted(found, key=lambda one: one.changed, reverse=True)

    def all_encounters(self) -> list[SaveInfo]:
        """List the encounters of this folder and of its campaigns."""
        found = (save for folder in (self, *self.campaigns()) for save in folder.encounters())
        return sorted(found, key=lambda one: one.changed, reverse=True)

    def locate(self, name: str) -> Path:
        """Give the file that a path or an encounter's name stands for, even if it is yet to be made."""
        path = Path(name)
        if path.name != name:
            return self._in_campaign(name) or path
        if path.suffix == SUFFIX:
            return next(filter(os.path.isfile, (path, self.path / name)), path)
        if found := self.find(name):
            return found
        if os.path.isfile(path):  # noqa: PTH113 (Path's own raises on a name that is too long)
            return path
        return next(free_names(self.path, safe_stem(name), SUFFIX))

    def find(self, name: str) -> Path | None:
        """Find the encounter in this very folder that has this title or file name."""
        if name.endswith(SUFFIX) and name in (one.name for one in self.files()):
            return self.path / name
        # The title that an encounter made under this name was given.
        title = fold(" ".join(normalize("NFC", name)[: limits.NAME_LENGTH].split()))
        found = [one.path for one in self.encounters() if title in one.names or fold(name) in one.names]
        if len(found) > 1:
            raise ambiguous(name, sorted(one.name for one in found))
        return found[0] if found else None

    def free_title(self, title: str, own: Path | None = None, also_in: "Folder | None" = None) -> str:
        """Give `title`, with a number after it if an encounter other than `own` already has it."""
        saves = self.encounters() + (also_in.encounters() if also_in else [])
        taken = {name for one in saves if one.path != own for name in one.names}
        endings = (f" {number}" if number > 1 else "" for number in count(1))
        titles = (title[: limits.NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
        return next(one for one in titles if fold(one) not in taken)

    def existing(self, name: str, near: Path | None = None) -> Path:
        """Find a save by name, or refuse. The campaign of the save `near` is looked in first."""
        own = near and self.campaign_of(near)
        path = (own and own.find(name)) or self.locate(name)
        if os.path.lexists(path):
            return path
        if "/" not in name and (campaign := self.known_campaign(name)):
            problem = msg("“{name}” is a campaign. Name one of its encounters, as in “{example}”.")
            raise Refusal(problem.fill(name=name, example=f"{campaign.path.name}/{campaign._stems()[0]}"))
        names = self._stems() + (own._stems() if own else [])
        names += [
            f"{campaign.path.name}/{stem}" for campaign in self.campaigns() for stem in campaign._stems()
        ]
        meant = next((one for one in names if fold(one).endswith(f"/{fold(safe_stem(name))}")), name)
        problem = msg("There is no encounter “{name}”.", name=name)
        raise Refusal(with_advice(problem, meant, names, msg("“tracker run FILE --rules R” makes one.")))

    def require_system(self, rules: str) -> None:
        """Refuse an encounter under these rules, if this campaign is played by others."""
        systems = sorted({one.rules for one in self.encounters() if one.rules})
        if systems and rules not in systems:
            problem = msg("The campaign “{name}” is played by the rules {actual}, not {asked}.")
            raise Refusal(problem.fill(name=self.title, actual=systems[0], asked=rules))

    def _stems(self) -> list[str]:
        return [Path(one.name).stem for one in self.files()]

    def _in_campaign(self, name: str) -> Path | None:
        """Read `name` as CAMPAIGN/NAME and give that file, or None if it is an ordinary path."""
        parts = _IN_A_CAMPAIGN.fullmatch(name)
        if not parts or os.path.lexists(name):
            return None
        first, rest = parts.groups()
        is_file_name = rest.endswith(SUFFIX)
        may_be_path = is_file_name or os.path.isdir(first)  # noqa: PTH112
        if self.known_campaign(first):
            # A second slash may be the title's own.
            if may_be_path and "/" in rest:
                return None
        elif may_be_path or "/" in rest:
            return None
        campaign = self.campaign(first)
        if is_file_name:
            return campaign.path / rest
        return campaign.find(rest) or next(free_names(campaign.path, safe_stem(rest), SUFFIX))


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _may_be_campaign(name: str) -> bool:
    return bool(name) and not name.startswith(".") and fold(name) not in (_BIN, _LIBRARY, _BOOKS)


def _spelling(name: str) -> str:
    """Reduce a campaign's name to a form in which all the ways of typing it are equal."""
    return fold(safe_folder_name(name)).replace("-", "_")


def save_info(path: Path) -> SaveInfo | None:
    try:
        status = path.stat()
        # On Windows `ctime` is when the file was made, and one that replaces it inherits that.
        return _read_info(path, status.st_mtime, status.st_size, (status.st_ctime_ns, status.st_ino))
    except OSError:
        return None


@lru_cache(maxsize=8192)
def _read_info(path: Path, changed: float, size: int, stamp: tuple[int, int]) -> SaveInfo:
    """Read a save's details. The time, size and stamp are passed so that a changed file is read again."""
    data = path.read_bytes()
    header = lines.peek(data[: data.find(b"\n") + 1 or None].removeprefix(BOM_UTF8))
    records = {found[1]: found[0] for found in _ABOUT_THE_SAVE.finditer(data)}

    def latest(record: bytes, key: str, default: Any = "") -> Any:
        """Give a value from the last record of this kind, or else from the header."""
        return (lines.peek(records[record]) if record in records else header).get(key, default)

    return SaveInfo(
        path,
        str(latest(b"title", "title", path.stem)),
        str(header.get("rules", "")),
        datetime.fromtimestamp(changed),
        size,
        str(latest(b"copy", "id"))
        or implied_id(header.get("created", ""), latest(b"seed", "seed"), header.get("title", "")),
        stamp,
        str(header.get("book_name", "")),
    )
