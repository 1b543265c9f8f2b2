"""Reading a spreadsheet's rows as sheets, whatever file held them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from rules import limits
from rules.core.model.combatant import PARTY
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.param import Param
from rules.text import Refusal, fold, msg
from tracker.storage.files import located
from tracker.storage.roster.cells import read_cell, sheet_command
from tracker.storage.roster.headings import (
    CURRENT_HP,
    MAXIMUM_HP,
    PLAYERS,
    Headings,
    heading_key,
    headings_of,
    may_mean_something_else,
    name_rank,
)
from tracker.storage.roster.model import Column, Fault, Roster, RosterRow

MOST_COLUMNS = 200
# Room for a full encounter, with its titles and repeated headers.
MOST_LINES = 2 * limits.COMBATANTS
# A spreadsheet would take such a cell for a formula, a number, a date or a truth value.
NOT_PLAIN_TEXT = re.compile(r"[-=+@'#.($€₽]|\d|(true|false|истина|ложь)$", re.IGNORECASE)

_MOST_TITLE_ROWS = 20
_TEXT_PARAMS = ("name", "side", "about")
_NOTHING = ("", "-", "–", "—", "n/a")
_NUMBER_WITH_ZEROS = re.compile(r"([-+−]?[0-9]+)[.,]0{1,2}")
_IN_BRACKETS = re.compile(r"\([0-9]+\)")
_CURRENT_OF_MAXIMUM = re.compile(r"([0-9]+) ?/ ?([0-9]+)")
_AVERAGE_AND_DICE = re.compile(r"([0-9]+) ?\([0-9]*[dкд][0-9 +−-]+\)")
# As a stat block has them: 16 (+3), 15 (chain shirt), 30 ft.
_NUMBER_AND_REMARK = re.compile(r"([-+−]?[0-9]+) ?(\([^()]+\)|(?:ft|feet|фт|футов)\b.*)", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?[-.][^\W\d]{3,4}|[^\W\d]{3}[-.]\d\d")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|итого?|всего|сумма):?")


class TableLine(NamedTuple):
    number: int
    cells: list[str]
    # The indexes of the cells that are merged with one above, whose text they have.
    merged: frozenset[int] = frozenset()

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def find_header(headings: Headings, lines: Sequence[TableLine]) -> tuple[tuple[int, ...], int] | None:
    """Find which of the first lines looks most like a header, and give its score and its index."""
    best = None
    for index, line in enumerate(lines[: _MOST_TITLE_ROWS + 1]):
        cells = line.cells[:MOST_COLUMNS]
        if ranks := [rank for cell in cells if (rank := name_rank(cell)) is not None]:
            # A single letter is as likely to be a tick in a row as a short form in the header.
            known = {param.id for cell in cells if len(cell) > 1 and (param := headings.param(cell))}
            score = (len(known - {"name"}), sum(map(bool, cells)) > 1, -min(ranks))
            if best is None or score > best[0]:
                best = score, index
            if score[0]:
                break
    return best


def read_table(state: State, lines: Sequence[TableLine]) -> Roster:
    """Read a table as a roster. `lines` are those that hold anything, with their cells stripped."""
    headings = headings_of(system_of(state))
    if (found := find_header(headings, lines)) is None:
        raise _no_names()
    if len(lines) > MOST_LINES:
        limits.check_combatants(len(lines))
    header, *rest = lines[found[1] :]
    # Of a header in tiers, the lowest has the heading of every column.
    while rest and any(name_rank(rest[0].cells[index]) is not None for index in rest[0].merged):
        header, *rest = rest
    if any(any(line.cells[MOST_COLUMNS:]) for line in (header, *rest)):
        raise Refusal(msg("A roster can have at most {limit} columns.", limit=MOST_COLUMNS))
    header = TableLine(header.number, header.cells[:MOST_COLUMNS])
    rest = [line for line in rest if not _repeats(header, line)]
    return _TableReader(state, headings, header, rest).roster()


def _no_names() -> Refusal:
    advice = msg("Put the heading “Name” above the names.")
    return Refusal(msg("No header row has a “name” column."), advice=advice)


def _repeats(header: TableLine, line: TableLine) -> bool:
    pairs = zip_longest(header.cells, line.cells, fillvalue="")
    return all(fold(heading) == fold(cell) for heading, cell in pairs)


class _TableReader:
    def __init__(
        self, state: State, headings: Headings, header: TableLine, lines: Sequence[TableLine]
    ) -> None:
        self.state, self.headings, self.header, self.lines = state, headings, header, lines
        limits.check_combatants(len(lines))
        self.foreign_scores = headings.are_another_games(header.cells)
        # The first spelling of each side, so that Bandits and bandits are one.
        self.sides: dict[str, str] = {}
        with located(msg("line {line}", line=header.number)):
            self.name_index = self._name_index()
            self.columns = [self._column(index) for index in range(len(header.cells))]
            self._separate_current_hp()
            self._check_headings()

    def roster(self) -> Roster:
        fuller = any(map(self._has_more_than_a_name, self.lines))
        rows, faults = [], []
        for line in self._whole_lines():
            self._refuse_another_header(line)
            try:
                sheet = self._sheet(line)
            except Refusal as refusal:
                faults.append(Fault(line.number, line.cell(self.name_index), refusal.reason))
            else:
                rows.append(RosterRow(line.number, sheet, fuller and not self._has_more_than_a_name(line)))
        used = (column for index, column in enumerate(self.columns) if self._cells(index))
        lists_players = PLAYERS.fullmatch(heading_key(self.header.cells[self.name_index]))
        return Roster(tuple(rows), tuple(faults), tuple(used), PARTY.id if lists_players else None)

    def _whole_lines(self) -> list[TableLine]:
        """Give a line for each combatant, joined with any that continue its notes beside a merged name."""
        whole: list[TableLine] = []
        for line in self.lines:
            own = [index for index, cell in enumerate(line.cells) if cell and index not in line.merged]
            if whole and self.name_index in line.merged and all(map(self._is_for_notes, own)):
                cells = list(whole[-1].cells)
                for index in own:
                    cells[index] = f"{cells[index]}\n{line.cells[index]}".lstrip()
                whole[-1] = whole[-1]._replace(cells=cells)
            else:
                whole.append(line)
        return whole

    def _is_for_notes(self, index: int) -> bool:
        param = self.columns[index].param if index < len(self.columns) else None
        return param is None or param.id == "about"

    def _refuse_another_header(self, line: TableLine) -> None:
        """Refuse the whole file at a second, different header, since every later row would be misread."""
        name = line.cell(self.name_index)
        if name_rank(name) == 0 and any(self.headings.param(one) for one in line.cells if one != name):
            with located(msg("line {line}", line=line.number)):
                raise Refusal(msg("This header differs from the first. Give each table a file of its own."))

    def _cells(self, index: int) -> list[str]:
        return [line.cell(index) for line in self.lines if line.cell(index)]

    def _has_more_than_a_name(self, line: TableLine) -> bool:
        return any(cell for index, cell in enumerate(line.cells) if index != self.name_index)

    def _name_index(self) -> int:
        ranked = []
        for index, heading in enumerate(self.header.cells):
            param = self.headings.param(heading)
            # In Pentad, Character is an attribute as well.
            is_attribute = param and param.is_field and self._any_value(param, self._cells(index))
            if (rank := name_rank(heading)) is not None and not is_attribute:
                ranked.append((rank, index))
        if not ranked:
            raise _no_names()
        return min(ranked)[1]

    def _column(self, index: int) -> Column:
        heading, cells = self.header.cells[index], self._cells(index)
        param = self.headings.params["name"] if index == self.name_index else self.headings.param(heading)
        if param is None or (param.id == "about" and heading_key(heading) not in param.word.spellings):
            return Column(heading, None)
        if param.is_field and self.foreign_scores:
            return Column(heading, None, msg("as another game's scores"))
        if may_mean_something_else(param, (cell for cell in cells if fold(cell) not in _NOTHING)):
            return Column(heading, None, msg("since its cells may mean something else"))
        # Sent to the notes, a bad cell here would leave someone on the wrong side, in sight or unhurt.
        vital = param.id in (*_TEXT_PARAMS, "hidden") or (
            param.id == "hp" and any(cell[0].isdigit() or _DATE.fullmatch(cell) for cell in cells)
        )
        if vital or all(fold(cell) in _NOTHING for cell in cells) or self._any_value(param, cells):
            return Column(heading, param)
        return Column(heading, None, msg("since no cell is a value of that field"))

    def _any_value(self, param: Param[Any], cells: Iterable[str]) -> bool:
        for cell in dict.fromkeys(cells):
            try:
                if fold(cell) not in _NOTHING:
                    self._read(param, cell)
                    return True
            except Refusal:
                continue
        return False

    def _separate_current_hp(self) -> None:
        """Find which of two columns such as HP and Max HP holds the current hit points."""
        self.current_index = None
        indexes = [index for index, one in enumerate(self.columns) if one.param and one.param.id == "hp"]
        if len(indexes) == 2:
            for current, maximum in (indexes, indexes[::-1]):
                is_current = self.headings.is_hp(self.header.cells[current], CURRENT_HP)
                if is_current or self.headings.is_hp(self.header.cells[maximum], MAXIMUM_HP):
                    self.current_index = current

    def _check_headings(self) -> None:
        given = set()
        for index, column in enumerate(self.columns):
            if column.param and index != self.current_index:
                if column.param.id in given:
                    raise Refusal(msg("“{typed}” is given twice.", typed=column.heading))
                given.add(column.param.id)
        for heading in self.header.cells:
            unknown = self.headings.param(heading) is None and name_rank(heading) is None
            meant = self.headings.misspelt(heading) if unknown else None
            if meant and meant.id not in {*given, "about"}:
                raise Refusal(
                    msg("A sheet has no “{typed}”.", typed=heading),
                    advice=msg("Did you mean “{word}”?", word=meant.word),
                )

    def _sheet(self, line: TableLine) -> Command:
        args: dict[str, Any] = {}
        notes, hp_left = [], ""
        for index, (column, cell) in enumerate(zip_longest(self.columns, line.cells)):
            if not cell:
                continue
            heading = column.heading if column else ""
            with located(msg("line {line}, column {column}", line=line.number, column=heading or index + 1)):
                if len(cell) > limits.LINE_LENGTH:
                    raise Refusal(msg("A cell can have at most {limit} letters.", limit=limits.LINE_LENGTH))
                if column is None:
                    raise Refusal(msg("“{typed}” has no heading above it.", typed=cell))
                param = column.param or self.headings.param(heading)
                if param and param.id == "about":
                    notes.append(_unguarded(cell))
                elif column.param is None:
                    notes.append(f"{heading} {cell}".lstrip())
                elif index == self.current_index:
                    hp_left = _without_zeros(cell)
                else:
                    args = _merged(args, self._read(column.param, cell))
                    remark = self._number_and_remark(column.param, cell)
                    if _AVERAGE_AND_DICE.fullmatch(cell) or (remark and re.search(r"[^\W\d]{3}", remark[2])):
                        notes.append(f"{heading} {cell}")
        with located(msg("line {line}", line=line.number)):
            if fold(hp_left) not in _NOTHING:
                args = _merged(args, self._hit_points(hp_left, str(args.get("hp", hp_left))))
            if "side" in args:
                args["side"] = self.sides.setdefault(fold(args["side"]), args["side"])
            elif _TOTAL.fullmatch(fold(line.cell(self.name_index))) and self._has_more_than_a_name(line):
                raise Refusal(msg("This looks like a row of totals. Delete it, or give it a side."))
            return sheet_command({**args, "about": "\n".join(notes)} if notes else args)

    def _read(self, param: Param[Any], cell: str) -> Mapping[str, object]:
        if param.id in _TEXT_PARAMS:
            if cell.count("\n") > 1 or ("\n" in cell and re.search("[,;\t]", cell)):
                raise Refusal(msg("This cell runs on over other rows. Check its quotes."))
            if param.id == "side" and fold(cell) in _NOTHING:
                return {}
            return read_cell(self.state, param, _unguarded(cell))
        if fold(cell) in _NOTHING:
            return {}
        if _DATE.fullmatch(cell):
            problem = msg("“{typed}” is a date, which a spreadsheet makes of 12/20.", typed=cell)
            raise Refusal(problem, advice=msg("Format the column as text, and type it again."))
        if param.id == "init" and _IN_BRACKETS.fullmatch(cell):
            problem = msg("“{typed}” may be a spreadsheet's way to write a negative number.", typed=cell)
            raise Refusal(problem, advice=msg("Write it without brackets."))
        if param.id == "hp":
            if both := _CURRENT_OF_MAXIMUM.fullmatch(cell):
                return self._hit_points(both[1], both[2])
            if average := _AVERAGE_AND_DICE.fullmatch(cell):
                cell = average[1]
        if number := self._number_and_remark(param, cell):
            cell = number[1]
        return read_cell(self.state, param, _without_zeros(_unguarded(cell)))

    def _number_and_remark(self, param: Param[Any], cell: str) -> re.Match[str] | None:
        return _NUMBER_AND_REMARK.fullmatch(cell) if param.id in self.headings.defined else None

    def _hit_points(self, left: str, maximum: str) -> Mapping[str, object]:
        """The arguments for `left` hit points of `maximum`."""
        params = self.headings.params
        # Wounds are read as the points left must be: a whole number, from 0.
        current, full = (
            int(str(read_cell(self.state, params["wounds"], text)["wounds"])) for text in (left, maximum)
        )
        if current > full:
            raise Refusal(
                msg("{left} hit points are more than the maximum, {full}.", left=current, full=full)
            )
        wounds = {"wounds": full - current} if current < full else {}
        return {**read_cell(self.state, params["hp"], maximum), **wounds}


def _merged(args: Mapping[str, object], more: Mapping[str, object]) -> dict[str, Any]:
    if "wounds" in args and more.get("wounds", args["wounds"]) != args["wounds"]:
        raise Refusal(msg("The wounds do not agree with the hit points left."))
    return {**args, **more}


def _without_zeros(cell: str) -> str:
    number = _NUMBER_WITH_ZEROS.fullmatch(cell)
    return number[1] if number else cell


def _unguarded(cell: str) -> str:
    """Remove the apostrophe by which an export keeps a cell from being a formula."""
    return cell[1:] if cell.startswith("'") and NOT_PLAIN_TEXT.match(cell[1:]) else cell
