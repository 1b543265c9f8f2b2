"""Importing and exporting sheets, in the format that a file's ending names."""

import os
from collections.abc import Sequence
from pathlib import Path

from rules.core.commands.roster import sheet_of
from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.text import Refusal, msg
from tracker.storage.files import explained, located, read_text, write_whole
from tracker.storage.roster_csv import read_csv, write_csv
from tracker.storage.roster_toml import read_toml, write_toml

# Excel gives its tab-separated "Unicode text" the ending .txt.
_READERS = {".toml": read_toml, ".csv": read_csv, ".tsv": read_csv, ".txt": read_csv}
_WRITERS = {".toml": write_toml, ".csv": write_csv}


def roster_path(typed: str) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises on an unknown user)


def read_roster(state: State, path: Path) -> tuple[Command, ...]:
    if path.suffix.lower() not in _READERS:
        raise _unknown_format(path)
    text = read_text(path)
    with located(path):
        sheets = _READERS[path.suffix.lower()](state, text)
        if not sheets:
            raise Refusal(msg("There is nobody in it."))
    return tuple(sheets)


def roster_bytes(
    state: State, group: Sequence[Combatant], path: Path, *, overwrite: bool, fresh: bool
) -> bytes:
    if path.suffix.lower() not in _WRITERS:
        raise _unknown_format(path)
    if not overwrite and os.path.lexists(path):
        raise Refusal(
            msg("{path} already exists.", path=str(path)), advice=msg("Add “force” to overwrite it.")
        )
    return _WRITERS[path.suffix.lower()](state, [sheet_of(state, who, fresh=fresh) for who in group])


def write_roster(path: Path, data: bytes) -> None:
    with explained(path):
        write_whole(Path(os.path.realpath(path)), data)


def _unknown_format(path: Path) -> Refusal:
    return Refusal(msg("{path}: a roster's name ends in .toml or .csv.", path=str(path)))
