"""Importing: finding a roster file, and then choosing from what was read in it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from attrs import evolve
from textual.message import Message
from textual.widget import Widget

from rules.core.commands.roster import IMPORT, NAME
from rules.core.commands.sheet import ABOUT, SIDE
from rules.core.model.combatant import FOES, SIDES
from rules.core.protocol.system import system_of
from rules.core.syntax.common import COPIES, FORCE
from rules.core.syntax.param import Scope
from rules.core.syntax.words import Flag
from rules.text import Refusal, Text, counted, dotted, fold, listing, msg, spaced, word_for
from tracker.storage.roster.cells import cell_params
from tracker.storage.roster.model import Roster, RosterRow, left_out
from tracker.storage.roster_search import Found, Scanner, looks_like_a_path
from tracker.storage.rosters import read_roster
from tracker.ui.add.sheet_summary import gear_of, health_of
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.controls import ControlsDialog
from tracker.ui.dialogs.picker import Picker
from tracker.ui.forms.questions import title_of
from tracker.ui.lines import divider, paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.checklist import Checklist
from tracker.ui.widgets.controls import Dropdown, WithLabel
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.row_list import ListRow

# The preview is as large as the list of files, to cover it.
_ROWS = 24
_MOST_ROWS_OF_COLUMNS = 6
_NOTE_ROWS = 4
_ABOUT = msg(
    "Spreadsheets and TOML files in this folder, Downloads, Documents, Desktop and the library. "
    "For any other, type its path or drag it here."
)


class RosterPicker(Picker[Path]):
    """Lists roster files. It stays open beneath the preview, so that Esc leads back to the list."""

    class Scanned(Message):
        """A folder has been listed."""

    def __init__(self, runner: CommandRunner, typed: str = "") -> None:
        super().__init__(msg("Import a roster"), about=_ABOUT)
        self._runner, self._scanner = runner, Scanner(lambda: self.post_message(self.Scanned()))
        self.text_box.placeholder = self.tr(msg("type a name or a path"))
        self.text_box.fill(typed)

    def search(self, typed: str) -> Sequence[ListRow[Path]]:
        rows: Sequence[ListRow[Path]] = ()
        if not looks_like_a_path(typed):
            nearby = self._scanner.nearby(self._runner.session.folder.library)
            self.choices = [_file_row(one, _short(one.path.parent)) for one in nearby]
            self.choices.append(ListRow(msg("Look in another folder…"), Path.home()))
            rows = super().search(typed)
        rows = rows or [_file_row(one) for one in self._scanner.along(typed)]
        if awaited := self._scanner.awaited:
            return [*rows, ListRow(msg("Still looking in {folders}…", folders=listing(map(_short, awaited))))]
        return rows

    def on_roster_picker_scanned(self) -> None:
        """List the newly found files, and keep the highlight on the same file."""
        rows, current = self.search(self.text_box.text), self.list.current
        if rows != self.list.choices:
            self.list.offer(rows, rows.index(current) if current in rows else 0)
            self.redraw()

    def rows_wanted(self, width: int) -> int:
        return _ROWS

    def chosen(self, value: Path) -> None:
        if value.is_dir():
            self.text_box.fill(_short(value).rstrip(os.sep) + os.sep)
        else:
            roster = read_roster(self._runner.session.state, value, self.tracker.language, called=value.name)
            if not roster.rows:
                roster.refuse(roster.faults)
            self.tracker.open(ImportDialog(self._runner, value, roster), lambda _: self.action_close())


class ImportDialog(ControlsDialog):
    WIDTH = RosterPicker.WIDTH

    def __init__(self, runner: CommandRunner, path: Path, roster: Roster) -> None:
        super().__init__(dotted(msg("Import a roster"), path.name))
        self._runner, self._roster, self._state = runner, roster, runner.session.state
        everyone = self._state.combatants.values()
        self._party = {fold(who.name) for who in everyone if who.in_party}
        self._list = Checklist(index for index, row in enumerate(roster.rows) if not self._doubt(row))
        named = (SIDE.get(row.sheet) for row in roster.rows)
        sides = dict.fromkeys([*(side.id for side in SIDES), *(who.side for who in everyone), *named])
        self._asks_side = None in sides
        self._side = Dropdown([(word_for(one, SIDES), one) for one in sides if one], roster.side or FOES.id)
        self._shown_for: object = None

    def contents(self) -> Iterable[Widget]:
        self._show_rows()
        yield Drawing(lambda width, height: self._columns(width), rows=len(self._columns(self.text_width)))
        yield self._list
        if self._asks_side:
            yield WithLabel(msg("Side of those who have none"), self._side)
        yield Drawing(self._draw_note, rows=_NOTE_ROWS)

    def rows_wanted(self, width: int) -> int:
        return _ROWS

    def submit_label(self) -> Text:
        count = sum(COPIES.get(row.sheet, 1) for row in self._ticked())
        return counted("add {n} combatant", "add {n} combatants", count)

    def on_mount(self) -> None:
        self.set_focus(self._list)

    def redraw(self) -> None:
        self._show_rows()
        super().redraw()

    def action_submit(self) -> None:
        if not (rows := self._ticked()):
            raise Refusal(msg("Nobody is ticked."))
        # A hero who is already in the party is ticked only by hand, so that needs no further consent.
        command = IMPORT.command(FORCE.to(any(fold(row.name) in self._party for row in rows)))
        self._runner.carry_out(
            evolve(command, parts=self._roster.sheets(rows, self._side.selection)), self.finish
        )

    def _ticked(self) -> list[RosterRow]:
        return [row for index, row in enumerate(self._roster.rows) if index in self._list.ticked]

    def _doubt(self, row: RosterRow) -> Text:
        if fold(row.name) in self._party:
            return msg("already in the party")
        return msg("only a name") if row.bare else ""

    def _show_rows(self) -> None:
        if self._shown_for != (side := self._side.selection or self._roster.side or FOES.id):
            self._shown_for = side
            rows = {row.line: self._row(index, row, side) for index, row in enumerate(self._roster.rows)}
            rows |= {
                one.line: ListRow(one.label, detail=one.reason, tone="bad") for one in self._roster.faults
            }
            self._list.show([rows[line] for line in sorted(rows)])

    def _row(self, index: int, row: RosterRow, side: str) -> ListRow[int]:
        sheet = row.sheet
        name = spaced(row.name, f"×{COPIES.of(sheet)}" if COPIES.given(sheet) else "")
        detail = dotted(word_for(SIDE.get(sheet, side), SIDES), gear_of(self._state, sheet))
        return ListRow(name, index, detail, self._doubt(row), row, health_of(self._state, sheet))

    def _columns(self, width: int) -> list[Spans]:
        """Tell how each column of a spreadsheet was read, and which rows are left out."""
        language = self.tracker.language
        read = [
            listing([column.heading, title_of(column.param, language)], " → ")
            for column in self._roster.columns
            if column.param
        ]
        lines = paragraph(self.tr(dotted(*read)), width, "good") if read else []
        for remark in self._roster.remarks():
            lines += paragraph(self.tr(remark), width, "muted")
        lines = lines[:_MOST_ROWS_OF_COLUMNS]
        if faults := self._roster.faults:
            told = spaced(left_out(faults), faults[0].reason)
            lines += paragraph(self.tr(told), width, "bad")[:_NOTE_ROWS]
        return [*lines, divider(width)] if lines else []

    def _draw_note(self, width: int, height: int) -> list[Spans]:
        current = self._list.current
        told = self._sheet_text(current.subject) if current and isinstance(current.subject, RosterRow) else ""
        return [divider(width), *self.note(told, width)]

    def _sheet_text(self, row: RosterRow) -> Text:
        """List everything that was read from one row of the file."""
        sheet, language = row.sheet, self.tracker.language
        scope = Scope(self._state, language=language.code)
        given = (
            spaced(
                title_of(param, language),
                "" if isinstance(param, Flag) else param.write(param.of(sheet), scope),
            )
            for param in cell_params(system_of(self._state))
            if param.given(sheet) and param.id not in (NAME.id, ABOUT.id)
        )
        return dotted(*given, *ABOUT.get(sheet, "").splitlines())


def _file_row(found: Found, folder: str = "") -> ListRow[Path]:
    if found.is_folder:
        return ListRow(found.path.name + os.sep, found.path)
    return ListRow(found.path.name, found.path, folder, f"{found.changed:%Y-%m-%d %H:%M}")


def _short(path: Path) -> str:
    """Write a path with ~ for the home folder."""
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def open_import(runner: CommandRunner, typed: str = "") -> None:
    runner.app.open(RosterPicker(runner, typed))
