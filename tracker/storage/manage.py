"""Making, renaming, duplicating, deleting, restoring and recovering saves. None of it overwrites a file."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from attrs import evolve

from rules import limits
from rules.core.model.events import Event
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Refusal, fold, msg
from tracker.history.records import Copied, Header, Record, Reseeded, Retitled
from tracker.history.tree import History
from tracker.i18n import Language
from tracker.storage.files import explained, free_names, patiently, safe_stem, write_whole
from tracker.storage.folder import SUFFIX, Folder
from tracker.storage.reader import DamagedSave, SaveReader
from tracker.storage.writer import InUse, SaveWriter, locked

T = TypeVar("T")


def new_seed() -> int:
    """Draw a seed. It has six bytes, which any JSON reader holds exactly."""
    return int.from_bytes(os.urandom(6))


def new_id() -> str:
    return os.urandom(8).hex()


def new_history(
    title: str, like: State, opening: tuple[Event, ...] = (), seed: int | None = None, source: str = ""
) -> History:
    """Make an encounter with no steps yet, under the system and the rules of `like`."""
    created = datetime.now(UTC).isoformat(timespec="seconds")
    seed = new_seed() if seed is None else seed
    rules = system_of(like).id
    return History(
        Header(
            rules,
            tidy_title(title),
            seed,
            created,
            dict(like.rules),
            opening,
            new_id(),
            source,
            like.definitions.items,
            like.book_name,
        )
    )


def tidy_title(title: str) -> str:
    title = " ".join(normalize("NFC", title).split())
    if not title:
        raise Refusal(msg("An encounter needs a title."))
    limits.check_name(title)
    return title


def save_new(folder: Folder, history: History, records: Iterable[Record] = ()) -> SaveWriter:
    """Save an encounter under a title and a file name that no other in the folder has."""
    history.title = folder.free_title(history.title)
    history.header = evolve(history.header, title=history.title)
    kept = tuple(records)  # A second name may have to be tried.
    return _under_a_free_name(folder.path, history.title, lambda path: SaveWriter.create(path, history, kept))


def rename(path: Path, title: str) -> Path:
    title = Folder(path.parent).free_title(tidy_title(title), own=path)
    with closing(SaveWriter.open(path)) as save:
        save.append(Retitled(title))
        return path if fold(path.stem) == fold(safe_stem(title)) else _move(path, path.parent, title)


def duplicate(path: Path, language: Language) -> Path:
    source = SaveReader(path)
    title = language.tr(msg("{title} (copy)", title=source.history.title[: limits.NAME_LENGTH - 20]))
    return _copy(path, source.offset, title, Reseeded(new_seed()))


def recover(path: Path, language: Language) -> tuple[Path, int]:
    """Copy what is sound in a damaged save to a new file. Returns that file, and the line of the damage."""
    try:
        # A broken checksum is certain damage, so it goes before what an audit only suspects.
        SaveReader(path)
        SaveReader(path, audited=True)
    except DamagedSave as damage:
        if not damage.sound:
            raise
        title = language.tr(msg("{title} (recovered)", title=path.stem[: limits.NAME_LENGTH - 20]))
        return _copy(path, damage.sound, title), damage.line
    raise Refusal(msg("{path} is not damaged, and opens as it is.", path=str(path)))


def move(path: Path, folder: Folder) -> Path:
    """Put an encounter in another folder, under its own file name if that is free."""
    with locked(path):
        return _move(path, folder.path, path.stem)


def move_retitled(path: Path, folder: Folder, title: str) -> Path:
    """Put an encounter in another folder under a new title, which it has before it gets there."""
    with closing(SaveWriter.open(path)) as save:
        old_title = save.history.title
        save.append(Retitled(title))
        try:
            return _move(path, folder.path, title)
        except Refusal:
            save.append(Retitled(old_title))
            raise


def _move(path: Path, folder: Path, title: str) -> Path:
    return _place(folder, title, partial(patiently, path.rename))


def _copy(path: Path, length: int, title: str, *records: Record) -> Path:
    title = Folder(path.parent).free_title(title)
    with explained(path):
        data = path.read_bytes()[:length]

    def put(target: Path) -> None:
        # Unfinished, it would pass for the original and roll the same dice, so it is made out of sight.
        draft = target.with_name(f".{target.stem}.part")
        try:
            write_whole(draft, data)
            with closing(SaveWriter.open(draft)) as save:
                for record in (*records, Copied(new_id()), Retitled(title)):
                    save.append(record)
            patiently(draft.rename, target)
        finally:
            for leftover in (draft, draft.with_name(f".{draft.name}.lock")):
                with suppress(OSError):
                    leftover.unlink()

    return _place(path.parent, title, put)


def _place(folder: Path, title: str, put: Callable[[Path], object]) -> Path:
    def claim(path: Path) -> Path:
        with explained(path):
            folder.mkdir(parents=True, exist_ok=True)
            with locked(path):
                if path.exists():
                    raise InUse(msg("{path} already exists.", path=str(path)))
                put(path)
        return path

    return _under_a_free_name(folder, title, claim)


def _under_a_free_name(folder: Path, title: str, make: Callable[[Path], T]) -> T:
    names = free_names(folder, safe_stem(title), SUFFIX)
    while True:
        try:
            return make(next(names))
        except InUse:
            continue  # Another tracker took that name just now.
