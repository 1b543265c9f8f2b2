"""Rosters as CSV: a row for each combatant, under a header that has a name column."""

import csv
import io
import re
from collections.abc import Sequence

from rules import limits
from rules.core.commands.roster import NAME
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Kind, Param
from rules.text import Refusal, fold, msg
from tracker.i18n import tr
from tracker.language.binder import lookup_key
from tracker.language.formatter import spell
from tracker.storage.files import located
from tracker.storage.sheets import column, columns, read_cell, sheet_command, word_cell

Row = tuple[int, list[str]]

# A spreadsheet would take such a cell for a formula, a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(r"[-=+@'#.($€₽]|\d|(true|false|истина|ложь)$", re.IGNORECASE)
_NUMBER_WITH_ZEROS = re.compile(r"([-+−]?[0-9]+)[.,]00?")
_MOST_TITLE_ROWS = 20
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|итого?|всего|сумма):?")
# What is left of a code block, when a table is pasted from a chat or a wiki.
_FENCE = ["```"]


def read_csv(state: State, text: str) -> list[Command]:
    (header_line, headings), *rows = _table(state, text)
    with located(msg("line {line}", line=header_line)):
        params = [column(state, heading) if heading else None for heading in headings]
        for index, param in enumerate(params):
            if param and param in params[:index]:
                raise Refusal(msg("“{typed}” is given twice.", typed=headings[index]))
    limits.check_combatants(len(rows))
    return [_sheet(state, params, row) for row in rows]


def write_csv(state: State, sheets: Sequence[Command]) -> bytes:
    if armed := next((sheet for sheet in sheets if sheet.parts), None):
        raise Refusal(
            msg(
                "A CSV has no place for the weapons, skills or armour of {name}. Export to a .toml file.",
                name=armed.args["name"],
            )
        )
    params = [param for param in columns(state) if any(param.id in sheet.args for sheet in sheets)]
    out = io.StringIO()
    csv.writer(out).writerow(spell(param.word) for param in params)
    # A spreadsheet that splits at semicolons would find a formula in an unquoted name such as a;=1+1.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(param, sheet.args.get(param.id, "")) for param in params] for sheet in sheets)
    # Without the byte-order mark, Excel reads the file in the system's own code page.
    return out.getvalue().encode("utf-8-sig", "replace")


def _table(state: State, text: str) -> list[Row]:
    """The rows that hold anything, from the header on, under the separator that makes most sense of it."""
    params = columns(state)
    best: tuple[int, list[Row]] = (0, [])
    for separator in ",;\t":
        rows = _rows(text, separator)
        for index, (_, cells) in enumerate(rows):
            if any(fold(cell) in NAME.word.spellings for cell in cells):
                known = sum(len(lookup_key(params, cell)) == 1 for cell in cells if cell)
                best = max(best, (known, rows[index:]), key=lambda found: found[0])
                if known > 1 or index > _MOST_TITLE_ROWS:
                    break
    if not best[0]:
        raise Refusal(msg("No header row has a “name” column."))
    return best[1]


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        raise Refusal(
            msg("Line {line} has a cell that never ends. Check its quotes.", line=reader.line_num)
        ) from None
    return [row for row in rows if any(row[1]) and row[1] != _FENCE]


def _sheet(state: State, params: Sequence[Param | None], row: Row) -> Command:
    line, cells = row
    args: dict[str, object] = {}
    for index, cell in enumerate(cells):
        param = params[index] if index < len(params) else None
        with located(
            msg("line {line}, column {column}", line=line, column=param.word if param else index + 1)
        ):
            if param is not None:
                args |= read_cell(state, param, _as_typed(param, cell))
            elif cell:
                raise Refusal(msg("“{typed}” has no heading above it.", typed=cell))
    with located(msg("line {line}", line=line)):
        if "side" not in args and _TOTAL.fullmatch(fold(str(args.get("name")))):
            raise Refusal(msg("This looks like a row of totals. Delete it, or give it a side."))
        return sheet_command(args)


def _as_typed(param: Param, cell: str) -> str:
    if param.kind in (Kind.NAME, Kind.WORD):
        if cell.count("\n") > 1 or ("\n" in cell and re.search("[,;\t]", cell)):
            raise Refusal(msg("This cell runs on over other rows. Check its quotes."))
        return cell[1:] if cell.startswith("'") and _NOT_PLAIN_TEXT.match(cell[1:]) else cell
    number = _NUMBER_WITH_ZEROS.fullmatch(cell)
    return number[1] if number else cell


def _cell(param: Param, value: object) -> str | int:
    if value == "":
        return ""
    if param.kind is Kind.FLAG:
        return tr(msg("yes"))
    if param.kind not in (Kind.NAME, Kind.WORD):
        return int(str(value))
    text = word_cell(param, str(value)) if param.kind is Kind.WORD else str(value)
    return f"'{text}" if _NOT_PLAIN_TEXT.match(text) else text
