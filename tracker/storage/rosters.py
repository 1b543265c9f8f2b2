"""Importing and exporting sheets, in the format that a file's ending names."""

import os
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from rules.core.commands.export import sheet_of
from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.text import Refusal, msg
from tracker.i18n import Language
from tracker.storage.decoding import decode
from tracker.storage.files import explained, located, read_bytes, write_whole
from tracker.storage.roster.csv_format import read_csv, write_csv
from tracker.storage.roster.model import Roster
from tracker.storage.roster.toml_format import read_toml, write_toml

_WORKBOOKS = (".xlsx", ".ods")
SPREADSHEET_ENDINGS = (".csv", ".tsv", *_WORKBOOKS)
# Excel gives its tab-separated "Unicode text" the ending .txt.
ROSTER_ENDINGS = (".toml", *SPREADSHEET_ENDINGS, ".txt")


def is_roster(path: Path) -> bool:
    # Excel keeps a ~$NAME beside an open workbook, and macOS a ._NAME beside a copied file.
    return path.suffix.lower() in (".toml", *SPREADSHEET_ENDINGS) and not path.name.startswith(("~$", "._"))


def read_roster(state: State, path: Path, language: Language, *, called: str = "") -> Roster:
    """Read a roster file. Errors name the file as `called`, if that is given, or else by its path."""
    ending = path.suffix.lower()
    if ending not in ROSTER_ENDINGS:
        raise Refusal(msg("{path}: a roster's name ends in .toml, .csv, .xlsx or .ods.", path=str(path)))
    data = read_bytes(path)
    with located(called or path):
        if ending in _WORKBOOKS:
            from tracker.storage.roster.workbook import read_workbook  # Only a workbook needs its libraries.

            roster = read_workbook(state, data)
        else:
            text, code_page = decode(data, language.code)
            roster = read_toml(state, text, language) if ending == ".toml" else read_csv(state, text)
            roster = evolve(roster, code_page=code_page)
        if not roster.rows and not roster.faults:
            raise Refusal(msg("There is nobody in it."))
    return evolve(roster, source=called or str(path))


def roster_bytes(
    state: State, group: Sequence[Combatant], path: Path, language: Language, *, overwrite: bool, fresh: bool
) -> bytes:
    ending = path.suffix.lower()
    if ending not in (".toml", ".csv"):
        raise Refusal(msg("{path}: an export's name ends in .toml or .csv.", path=str(path)))
    if not overwrite and os.path.lexists(path):
        raise Refusal(
            msg("{path} already exists.", path=str(path)), advice=msg("Add “force” to overwrite it.")
        )
    sheets = [sheet_of(state, who, fresh=fresh) for who in group]
    return write_toml(state, sheets) if ending == ".toml" else write_csv(state, sheets, language)


def write_roster(path: Path, data: bytes) -> None:
    with explained(path):
        write_whole(Path(os.path.realpath(path)), data)
