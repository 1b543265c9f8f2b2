"""Reading a save. Readers take no lock and never repair."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from rules.core.protocol.system import system_of
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal, msg
from tracker.collector import collector_paused
from tracker.history.audit import audit_latest, audit_state
from tracker.history.records import Header, Record
from tracker.history.tree import History
from tracker.storage import lines
from tracker.storage.codec import converter, summary_reader
from tracker.storage.files import explained
from tracker.storage.upgrades import upgraded, upgraded_header

_LONGEST_HEADER = 20_000_000
# No file has this fingerprint, so after a reading that failed the next one starts from the top.
_NOTHING_SEEN = (-1, 0)


class DamagedSave(Refusal):
    """A save is damaged at `line`. The `sound` bytes before that are a save of their own."""

    def __init__(self, path: Path, line: int, sound: int) -> None:
        problem = msg("{path} is damaged at line {line}: it was changed, or the line before is missing.")
        advice = msg("“tracker recover” copies what comes before it to a new file.") if sound else ""
        super().__init__(problem.fill(path=str(path), line=line), advice=advice)
        self.line, self.sound = line, sound


class TooNew(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(
            msg("{path} was saved by a newer tracker. Update this one to open it.", path=str(path))
        )


class SaveReader:
    """Reads a save, and can follow it as it grows. It has read `offset` bytes, up to the checksum `chain`."""

    def __init__(self, path: Path, *, audited: bool = False) -> None:
        """Read the save. An `audited` reading checks every step whole, and so finds hidden damage."""
        self.path, self._audited = path, audited
        self._reload()

    def refresh(self) -> bool:
        """Take in what has been written since, or all of it if the file was replaced. Says if it changed."""
        with explained(self.path):
            status = self.path.stat()
            if _fingerprint(status) == self._seen:
                return False
            with self.path.open("rb") as file:
                grew = self._seen != _NOTHING_SEEN and status.st_size > self._seen[0]
                if grew and lines.has_checksum(file, self.chain_end, self.chain):
                    file.seek(self.offset)
                    self._read_on(file)
                    return True
        self._reload()
        return True

    def _reload(self) -> None:
        self._seen = _NOTHING_SEEN
        with explained(self.path), self.path.open("rb") as file, collector_paused():
            first = file.readline(_LONGEST_HEADER)
            self.offset, self.line_count, self.chain_end = len(first), 1, len(first.rstrip())
            self.ends_in_newline = first.endswith(b"\n")
            self.history, self.chain = self._read_header(first.removeprefix(BOM_UTF8).strip())
            self._read_on(file)
            self.history.state_at(self.history.at)

    def _read_header(self, line: bytes) -> tuple[History, int]:
        if not lines.looks_like_ours(line):
            raise Refusal(msg("{path} is not a saved encounter.", path=str(self.path)))
        self._require_known_version(lines.peek(line))
        try:
            stored, chain = lines.unseal(line, 0)
            del stored["format"]
            self.version = int(stored.pop("version"))
            if stored["rules"] not in SYSTEM_IDS:
                raise TooNew(self.path)
            stored = upgraded_header(stored, self.version)
            history = History(converter(load_system(stored["rules"])).structure(stored, Header))
            if self._audited:
                audit_state(history.origin, system_of(history.origin).new_state())
            else:
                history.guard = partial(audit_on_failure, self.path)
        except TooNew:
            raise
        except Exception:
            raise DamagedSave(self.path, 1, sound=0) from None
        return history, chain

    def _read_on(self, file: BinaryIO) -> None:
        self._seen = _NOTHING_SEEN
        seen = _fingerprint(os.fstat(file.fileno()))
        history, rules = self.history, self.history.header.rules
        structure = converter(system_of(history.origin)).get_structure_hook(Record)
        summary = summary_reader(system_of(history.origin))

        def whole(line: bytes, version: int) -> Any:
            with history.guard():
                return structure(upgraded(lines.stored_value(line), version, rules), Record)

        # What a crash left of a last line.
        self.torn = b""
        for raw in file:
            if line := raw.strip():
                try:
                    stored, chain = lines.unseal(line, self.chain)
                    stored = upgraded(stored, self.version, rules)
                    if stored["record"] == "step" and not self._audited:
                        history.apply(summary(stored, partial(whole, line, self.version)))
                    elif stored["record"] == "format":
                        self._require_known_version(stored)
                        self.version = int(stored["version"])
                    else:
                        history.apply(record := structure(stored, Record))
                        if self._audited:
                            audit_latest(history, record)
                except TooNew:
                    raise
                except Exception:  # Whatever a line that makes no sense raises, the line is what is wrong.
                    if raw.endswith(b"\n") or lines.peek(line):
                        self._require_known_version(lines.peek(line))
                        raise DamagedSave(self.path, self.line_count + 1, self.offset) from None
                    self.torn = raw
                    break
                self.chain, self.chain_end = chain, self.offset + len(raw.rstrip())
            self.line_count += self.ends_in_newline
            self.offset += len(raw)
            self.ends_in_newline = raw.endswith(b"\n")
        self._seen = seen

    def _require_known_version(self, stored: dict[str, Any]) -> None:
        version = stored.get("version")
        if isinstance(version, int) and version > lines.VERSION:
            raise TooNew(self.path)


@contextmanager
def audit_on_failure(path: Path) -> Iterator[None]:
    """Blame an unforeseen failure on the save, if an audit finds a line that makes no sense."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception:
        if path.is_file():
            SaveReader(path, audited=True)
        raise


def _fingerprint(status: os.stat_result) -> tuple[int, int]:
    # The inode is left out, since FAT and sync programs change that of a file whose bytes stay the same.
    return status.st_size, status.st_mtime_ns
