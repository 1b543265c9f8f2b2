"""Writing a save: one writer at a time, and each record on disk whole or not at all."""

import errno
import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rules.core.protocol.system import system_of
from rules.registry import load_system
from rules.text import Refusal, msg
from tracker.history.records import Header, Record
from tracker.history.tree import History
from tracker.storage import lines
from tracker.storage.codec import converter
from tracker.storage.files import explained, flush_to_drive, free_names, write_whole
from tracker.storage.reader import SaveReader

_NOT_SAVED = msg("Nothing was changed.")


class InUse(Refusal):
    pass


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


class SaveWriter:
    """An open save, and the history that equals it."""

    history: History
    _lock: ExitStack

    def __init__(self, path: Path) -> None:
        self.path = path
        # Where a crash's half-written line was put, if there was one.
        self.torn_tail: Path | None = None
        self._chain = self._chain_end = self._size = 0
        self._version = lines.VERSION
        self._needs_newline = False

    @classmethod
    def open(cls, path: Path) -> "SaveWriter":
        with explained(path):
            path.open("rb").close()
        with locked(path) as lock:
            writer = cls(path)
            writer._take_over(SaveReader(path))
            writer._lock = lock.pop_all()
        return writer

    @classmethod
    def create(cls, path: Path, history: History, records: Iterable[Record] = ()) -> "SaveWriter":
        """Write a new save of `history`, which `records` have already been applied to."""
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with locked(path) as lock:
            writer = cls(path)
            writer._begin(history, records)
            writer._lock = lock.pop_all()
        return writer

    def append(self, record: Record) -> None:
        """Put a record on disk, and only then into the history."""
        values = [converter(system_of(self.history.origin)).unstructure(record, Record)]
        if self._version < lines.VERSION:
            # An older tracker then says that the save is too new, and not that it is damaged.
            values.insert(0, {"record": "format", "version": lines.VERSION})
        data, chain = self._next_lines(values)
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
        self._advance(data, chain)
        self.history.apply(record)

    def close(self) -> None:
        self._lock.close()

    def _take_over(self, reader: SaveReader) -> None:
        self.history, self._chain, self._size = reader.history, reader.chain, reader.offset
        self._chain_end, self._version = reader.chain_end, reader.version
        self._needs_newline = not reader.ends_in_newline
        with explained(self.path, _NOT_SAVED):
            if reader.torn:
                self.torn_tail = next(free_names(self.path.parent, self.path.stem, ".torn"))
                write_whole(self.torn_tail, reader.torn)
                os.truncate(self.path, reader.offset)

    def _begin(self, history: History, records: Iterable[Record]) -> None:
        codec = converter(load_system(history.header.rules))
        header = {
            "format": lines.FORMAT,
            "version": lines.VERSION,
            **codec.unstructure(history.header, Header),
        }
        data, chain = self._next_lines([header, *(codec.unstructure(record, Record) for record in records)])
        with explained(self.path):
            if self.path.exists() and (self.path.stat().st_size or not self.path.is_file()):
                raise InUse(msg("{path} already exists.", path=str(self.path)))
            write_whole(Path(os.path.realpath(self.path)), data)
        self.history = history
        self._advance(data, chain)

    def _next_lines(self, values: Iterable[dict[str, Any]]) -> tuple[bytes, int]:
        """Give the bytes that would add these values to the file, and their last checksum."""
        data, chain = bytearray(b"\n" * self._needs_newline), self._chain
        for value in values:
            line, chain = lines.seal(value, chain)
            data += line
        return bytes(data), chain

    def _advance(self, written: bytes, chain: int) -> None:
        self._size += len(written)
        self._chain, self._chain_end = chain, self._size - len(b"\n")
        self._version, self._needs_newline = lines.VERSION, False
