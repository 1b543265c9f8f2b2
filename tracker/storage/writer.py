"""Writing a save: one writer at a time, and each record on disk whole or not at all."""

import errno
import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from attrs import define
from filelock import FileLock, Timeout

from rules.text import Refusal, msg
from tracker.history.records import Record
from tracker.history.tree import History
from tracker.storage import lines
from tracker.storage.codec import stored_fields, stored_record
from tracker.storage.files import explained, flush_to_drive, free_names, write_whole
from tracker.storage.reader import SaveReader

_NOT_SAVED = msg("Nothing was changed.")


class InUse(Refusal):
    """Another tracker has that save open, or its name is taken."""


def locked(path: Path) -> ExitStack:
    """Lock a save until the result is closed. The system drops the lock if the process dies."""
    real = Path(os.path.realpath(path))
    held = FileLock(real.with_name(f".{real.name}.lock"), timeout=0, thread_local=False)
    with explained(path, _NOT_SAVED):
        try:
            held.acquire()
        except Timeout:
            raise InUse(
                msg("{path} is open in another tracker. Close it there first.", path=str(path))
            ) from None
    lock = ExitStack()
    lock.callback(held.release)
    return lock


@define(eq=False)
class SaveWriter:
    """An open save, and the history that equals it."""

    path: Path
    history: History
    _lock: ExitStack
    # The file's length, the checksum of its last line, and the byte at which that checksum ends.
    _size: int
    _chain: int
    _chain_end: int
    _version: int = lines.VERSION
    _needs_newline: bool = False
    # Where a crash's half-written line was put, if there was one.
    torn_tail: Path | None = None

    @classmethod
    def open(cls, path: Path) -> "SaveWriter":
        with explained(path):
            path.open("rb").close()
        with locked(path) as lock:
            read = SaveReader(path)
            torn_tail = _cut_torn_tail(read) if read.torn else None
            end = read.offset, read.chain, read.chain_end
            return cls(
                path, read.history, lock.pop_all(), *end, read.version, not read.ends_in_newline, torn_tail
            )

    @classmethod
    def create(cls, path: Path, history: History, records: Iterable[Record] = ()) -> "SaveWriter":
        """Write a new save of `history`, which `records` have already been applied to."""
        header = {"format": lines.FORMAT, "version": lines.VERSION, **stored_fields(history.header)}
        data, chain = lines.seal([header, *map(stored_record, records)], 0)
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with locked(path) as lock:
                if path.exists() and (path.stat().st_size or not path.is_file()):
                    raise InUse(msg("{path} already exists.", path=str(path)))
                write_whole(Path(os.path.realpath(path)), data)
                return cls(path, history, lock.pop_all(), len(data), chain, len(data) - len(b"\n"))

    def append(self, record: Record) -> None:
        """Put a record on disk, and only then into the history."""
        values = [stored_record(record)]
        if self._version < lines.VERSION:
            # An older tracker then says that the save is too new, and not that it is damaged.
            values.insert(0, {"record": "format", "version": lines.VERSION})
        data, chain = lines.seal(values, self._chain)
        data = b"\n" * self._needs_newline + data
        with explained(self.path, _NOT_SAVED), self.path.open("r+b", buffering=0) as file:
            # The system would let the file grow, but whoever made its folder read-only meant it to stay.
            if not os.access(self.path.parent, os.W_OK, effective_ids=os.access in os.supports_effective_ids):
                raise PermissionError(errno.EACCES, "")
            resized = os.fstat(file.fileno()).st_size != self._size
            if resized or not lines.has_checksum(file, self._chain_end, self._chain):
                problem = msg("Another program has changed {path}. Open it again.", path=str(self.path))
                raise Refusal(problem, advice=_NOT_SAVED)
            file.seek(self._size)
            try:
                rest = memoryview(data)
                while rest:
                    rest = rest[file.write(rest) :]
                flush_to_drive(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(self._size)
                raise
        self._size += len(data)
        self._chain, self._chain_end = chain, self._size - len(b"\n")
        self._version, self._needs_newline = lines.VERSION, False
        self.history.apply(record)

    def close(self) -> None:
        self._lock.close()


def _cut_torn_tail(read: SaveReader) -> Path:
    """Move a half-written last line out of a save, and return the file that now has it."""
    with explained(read.path, _NOT_SAVED):
        aside = next(free_names(read.path.parent, read.path.stem, ".torn"))
        write_whole(aside, read.torn)
        os.truncate(read.path, read.offset)
    return aside
