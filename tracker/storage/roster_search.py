"""Finding roster files: those in the usual places, and those along a path that is being typed."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Thread
from time import monotonic
from urllib.parse import urlsplit

from attrs import frozen
from platformdirs import user_desktop_path, user_documents_path, user_downloads_path

from rules.text import fold
from tracker.storage.files import typed_path
from tracker.storage.rosters import ROSTER_ENDINGS, is_roster

# In seconds. An ordinary folder is listed sooner, so keys that are typed ahead find its files there.
PATIENCE = 0.2


@frozen
class Found:
    path: Path
    changed: datetime
    is_folder: bool


class Scanner:
    """Lists each folder once, on a thread, since macOS may first ask the user and a share may be asleep.

    A folder that is not listed within `PATIENCE` counts as empty until `arrived` is called, on its thread.
    """

    def __init__(self, arrived: Callable[[], object] = lambda: None) -> None:
        self._arrived = arrived
        self._listings: dict[Path, list[Found] | None] = {}

    @property
    def awaited(self) -> list[Path]:
        return [folder for folder, found in self._listings.items() if found is None]

    def nearby(self, library: Path) -> list[Found]:
        """The rosters in the current folder, Downloads, Documents, Desktop and the library, newest first."""
        folders = (Path(), user_downloads_path(), user_documents_path(), user_desktop_path(), library)
        found = self._contents([Path(one) for one in dict.fromkeys(map(os.path.realpath, folders))])
        return _newest_first(one for one in found if is_roster(one.path) and not one.is_folder)

    def along(self, typed: str) -> list[Found]:
        """List what starts as the typed path does: rosters first, and then folders."""
        folder, start = os.path.split(_unescaped(typed.strip()))
        found = self._contents([typed_path(folder)])
        fitting = [one for one in found if fold(one.path.name).startswith(fold(start))]
        seen = [one for one in fitting if start or not one.path.name.startswith((".", "~$"))]
        files = _newest_first(
            one for one in seen if not one.is_folder and one.path.suffix.lower() in ROSTER_ENDINGS
        )
        folders = sorted((one for one in seen if one.is_folder), key=lambda one: fold(one.path.name))
        return sorted([*files, *folders], key=lambda one: one.path.name != start)

    def _contents(self, folders: Sequence[Path]) -> list[Found]:
        deadline = monotonic() + PATIENCE
        for thread in [self._start(folder) for folder in folders if folder not in self._listings]:
            thread.join(deadline - monotonic())
        return [one for folder in folders for one in self._listings[folder] or ()]

    def _start(self, folder: Path) -> Thread:
        def scan() -> None:
            self._listings[folder] = list(_inside(folder))
            self._arrived()

        self._listings[folder] = None
        # Quitting would wait for a thread of a pool, or of a Textual worker.
        thread = Thread(target=scan, daemon=True)
        thread.start()
        return thread


def looks_like_a_path(typed: str) -> bool:
    return "/" in typed or os.sep in typed


def _unescaped(typed: str) -> str:
    """Undo what a terminal does to a dragged file's path: an address, quotes or escaped spaces."""
    if typed.startswith("file://"):
        from urllib.request import url2pathname  # It is slow to import, and few terminals need it.

        return url2pathname(urlsplit(typed).path)
    if os.name == "nt":
        return typed.strip('"')
    with suppress(ValueError):
        if (typed.startswith(("'", '"')) or "\\" in typed) and len(words := shlex.split(typed)) == 1:
            return words[0]
    return typed


def _inside(folder: Path) -> Iterator[Found]:
    """List a folder, skipping whatever cannot be read."""
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError, ValueError, OverflowError):
                yield Found(Path(entry.path), datetime.fromtimestamp(entry.stat().st_mtime), entry.is_dir())


def _newest_first(found: Iterable[Found]) -> list[Found]:
    return sorted(found, key=lambda one: one.changed, reverse=True)
