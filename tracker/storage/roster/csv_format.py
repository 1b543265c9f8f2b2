"""Rosters as CSV: a row for each combatant, under a header that has a name column."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from rules.core.commands.roster import NAME
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.param import Param
from rules.text import Refusal, msg
from tracker.i18n import Language
from tracker.storage.roster.cells import YES, cell_params, write_cell
from tracker.storage.roster.headings import headings_of
from tracker.storage.roster.model import Roster
from tracker.storage.roster.table import MOST_LINES, NOT_PLAIN_TEXT, TableLine, find_header, read_table

# A code block's fence and the rule under a header, in a table that is pasted from a chat or a wiki.
_MARKUP = re.compile(r"```(csv)?|[-:][-: ]{2,}")
# This is put after the text, so that a quote which is never closed swallows it and is noticed.
_END = "\0"


def read_csv(state: State, text: str) -> Roster:
    headings = headings_of(system_of(state))

    def sense(lines: list[TableLine]) -> tuple[int, ...]:
        if found := find_header(headings, lines):
            return True, *found[0], len(lines[found[1]].cells)
        # The table will be refused, but a wrong separator would blame its quotes.
        return False, max(len(line.cells) for line in lines), lines[-1].cells == [_END]

    *lines, last = max((_lines(text, separator) for separator in ",;\t|"), key=sense)
    if last.cells != [_END]:
        raise Refusal(msg("Line {line} has a cell that never ends. Check its quotes.", line=last.number))
    return read_table(state, lines)


def write_csv(state: State, sheets: Sequence[Command], language: Language) -> bytes:
    if armed := next((sheet for sheet in sheets if sheet.parts), None):
        problem = msg(
            "A CSV has no place for the gear, skills or conditions of {name}. Export to a .toml file."
        )
        raise Refusal(problem.fill(name=NAME.of(armed)))
    params = [
        param for param in cell_params(system_of(state)) if any(param.id in sheet.args for sheet in sheets)
    ]
    # Where the comma is the decimal mark, a spreadsheet splits at semicolons.
    separator = ";" if "," in language.tr(0.5) else ","
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerow(language.tr(param.word) for param in params)
    # A spreadsheet that splits at the other separator would find a formula in an unquoted a;=1+1.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(state, sheet, param, language) for param in params] for sheet in sheets)
    # Without the byte-order mark, Excel reads the file in the system's own code page.
    return out.getvalue().encode("utf-8-sig", "replace")


def _lines(text: str, separator: str) -> list[TableLine]:
    """Split text into the rows that hold anything, each with the line on which it starts."""
    source = io.StringIO(f"{text}\n{_END}", newline="").readlines()
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    lines, number = [], 1
    try:
        for row in reader:
            if reader.line_num > number:
                # A stray quote may be closed by that of a later row, which only a strict reading notices.
                next(csv.reader(source[number - 1 : reader.line_num], reader.dialect, strict=True))
            cells = [cell.strip().replace("\r\n", "\n") for cell in row] if any(row) else []
            if any(cells) and not _MARKUP.fullmatch(" ".join(cells).strip()):
                lines.append(TableLine(number, cells))
            if len(lines) > MOST_LINES + 1:
                # These are already enough to be refused.
                return [*lines, TableLine(number, [_END])]
            number = reader.line_num + 1
    except csv.Error:
        lines.append(TableLine(number, []))
    return lines


def _cell(state: State, sheet: Command, param: Param[Any], language: Language) -> str | int:
    if param.id not in sheet.args:
        return ""
    cell = write_cell(state, sheet, param, language)
    if isinstance(cell, int):
        return language.tr(YES) if cell is True else cell
    return f"'{cell}" if NOT_PLAIN_TEXT.match(cell) else cell
