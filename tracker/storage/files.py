"""Plumbing that every kind of file shares: failures as refusals, whole writes, and safe names."""

import errno
import os
import re
import sys
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from time import sleep
from typing import Any, TypeVar
from unicodedata import normalize

from rules import limits
from rules.text import Refusal, Text, fold, msg

T = TypeVar("T")
_CAUSES = {
    errno.ENOENT: msg("there is no such file or folder"),
    errno.EISDIR: msg("it is a folder"),
    errno.EEXIST: msg("there is already a file of that name"),
    errno.EACCES: msg("permission is denied"),
    errno.EPERM: msg("permission is denied"),
    errno.EROFS: msg("the disk is read-only"),
    errno.ENOSPC: msg("the disk is full"),
    errno.EFBIG: msg("the file may not grow any larger"),
}
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LONGEST_STEM = 50
_SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3)


@contextmanager
def explained(path: Path, consequence: Text = "") -> Iterator[None]:
    """Turn the system's failure on `path` into a refusal."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = _CAUSES.get(_number_of(error), getattr(error, "strerror", None) or str(error))
        raise Refusal(msg("{path}: {cause}.", path=str(path), cause=cause), advice=consequence) from None


def _number_of(error: Exception) -> int:
    # Windows refuses to open a folder as a file with "permission denied", and with no code of its own.
    if sys.platform == "win32" and isinstance(error, PermissionError) and error.winerror is None:
        return errno.EISDIR if error.filename and Path(error.filename).is_dir() else errno.EACCES
    return getattr(error, "errno", 0)


def patiently(act: Callable[..., T], *arguments: object) -> T:
    """Try again for a moment if permission is denied, as on Windows while another program holds a file."""
    for seconds in _SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            return act(*arguments)
        sleep(seconds)
    return act(*arguments)


def typed_path(typed: str) -> Path:
    """Make a path of what a user typed, with `~` expanded, which the shells of Windows do not do."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises on an unknown user)


def read_bytes(path: Path) -> bytes:
    with explained(path), path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    with located(path):
        if len(data) > limits.FILE_BYTES:
            raise Refusal(msg("Such a file can have at most {limit} bytes.", limit=limits.FILE_BYTES))
    return data


def load_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(text.splitlines())
        raise Refusal(
            msg("line {line} is not valid TOML ({detail}).", line=line, detail=str(error))
        ) from None


@contextmanager
def located(place: Text | Path) -> Iterator[None]:
    """Say where in the user's files a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        where = str(place) if isinstance(place, Path) else place
        raise Refusal(msg("{place}: {reason}", place=where, reason=refusal.reason)) from None


def flush_to_drive(descriptor: int) -> None:
    """Write a file through to the drive. On macOS `fsync` alone stops at the drive's own cache."""
    if sys.platform != "win32":
        import fcntl

        if hasattr(fcntl, "F_FULLFSYNC"):
            # Some file systems, such as network shares, have only the ordinary flush.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
    os.fsync(descriptor)


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file with all of `data`, or leave it as it was. Only its owner may read a `private` one."""
    draft = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            flush_to_drive(file.fileno())
        patiently(draft.replace, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    # Windows cannot open a folder, and needs no such flush.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            flush_to_drive(folder)
        finally:
            os.close(folder)


def safe_stem(title: str) -> str:
    """Make a file name of any title, with nothing in it that a shell or a system treats specially."""
    return _safe_name(title, r"\w+", "-", "encounter")


def safe_folder_name(title: str) -> str:
    """Make a safe folder name from which the title can be read back: spaces become `_`."""
    return _safe_name(title.replace("'", "’"), r"[^\W_]+(?:[-’][^\W_]+)*", "_", "campaign")


def _safe_name(title: str, word: str, space: str, kind: str) -> str:
    name = space.join(re.findall(word, normalize("NFC", title)))[:_LONGEST_STEM].strip(f"-{space}") or kind
    return f"{name}{space}{kind}" if _RESERVED_ON_WINDOWS.fullmatch(name) else name


def free_names(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    """Yield unused file names. They differ by more than letter case, which some systems ignore."""
    taken = {fold(path.name) for path in folder.glob(f"*{suffix}")}
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}"
        if fold(path.name) not in taken and not os.path.lexists(path):
            yield path
