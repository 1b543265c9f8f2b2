"""The sheet editor: numbers whose figures, points left and problems follow the typing, over a list."""

from collections.abc import Iterable

from textual.widget import Widget

from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.protocol.sheet import capitalised
from rules.core.protocol.system import system_of
from rules.text import Refusal, Text, captioned, msg
from tracker.ui.command_runner import CommandRunner
from tracker.ui.cycling import next_in
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.keymap import Hint
from tracker.ui.lines import divider, paragraph
from tracker.ui.sheet.draft import Draft
from tracker.ui.sheet.entries import EntryRows, RowActions
from tracker.ui.sheet.layout import summary_lines
from tracker.ui.sheet.numbers import NumberGrid
from tracker.ui.styles import Spans
from tracker.ui.widgets.controls import Tick
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.row_list import RowList
from tracker.ui.widgets.tab_box import WordBox

# Stands for the list of entries among the ids of the fields that Tab visits.
_LIST = "list"
_NOTE_ROWS = 2
# However much is wrong with a sheet, the list keeps some room.
_MOST_SUMMARY_ROWS = 6
_ROWS_TO_GROW = 6


class SheetEditor(Dialog[None], keys="sheet"):
    """Edits a combatant, or with none makes a new one from `start`, the arguments of an `add`."""

    WIDTH = 100

    def __init__(
        self,
        runner: CommandRunner,
        who: Combatant | None,
        start: Args | None = None,
        *,
        at_list: bool = False,
    ) -> None:
        super().__init__(_heading(who))
        self.runner, self._at_list = runner, at_list
        self.draft = Draft(runner.session, who.id if who else None, start or {})
        self.numbers = NumberGrid(self.draft)
        self.entries = RowList[RowActions]()
        self._summary = Drawing(lambda width, height: self._summary_lines(width))
        self._listed: object = None

    def contents(self) -> Iterable[Widget]:
        self._follow()
        entries = [self.entries] if self.draft.who else []
        return self.numbers, self._summary, *entries, Drawing(self._note, rows=_NOTE_ROWS)

    def rows_wanted(self, width: int) -> int:
        listed = len(self.entries.choices) + _ROWS_TO_GROW if self.draft.who else 0
        return self.numbers.rows + _MOST_SUMMARY_ROWS + listed + _NOTE_ROWS

    def hints(self) -> list[Hint]:
        close = self.hint("close", msg("close"))
        if self.focused is self.entries:
            row, actions = self._row, system_of(self.runner.session.state).actions
            return [
                *([self.hint("submit", msg("open"))] if row.open else []),
                *([self.hint("use_entry", actions[row.use.verb].word)] if row.use else []),
                *([self.hint("remove_entry")] if row.remove else []),
                self.hint("to_entries", msg("numbers")),
                close,
            ]
        has_skills = system_of(self.runner.session.state).hooks.skills is not None
        adding = msg("add, and go on to skills and gear") if has_skills else msg("add, and go on to gear")
        return [
            *([] if self._is_untouched else [self.hint("submit", "" if self.draft.who else adding)]),
            *([self.focused.hint("toggle_button")] if isinstance(self.focused, Tick) else []),
            self.hint("move(1)"),
            *([self.hint("to_entries")] if self.draft.who else []),
            close if self._is_untouched else self.hint("close"),
        ]

    def on_mount(self) -> None:
        self._enter(_LIST if self._at_list else self._stops[0])

    def on_option_list_option_selected(self) -> None:
        self.tracker.in_turn(self._open_entry)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._follow()
        if self.draft.who:
            self.heading = _heading(self.draft.combatant)
        super().redraw()

    def action_submit(self) -> None:
        if self._is_untouched:
            # People press ⏎ to begin editing the field, so it must not close the sheet.
            raise Refusal(msg("Nothing is changed yet. Just type the new value, or press Esc to close."))
        command, session = self.draft.command(self.numbers.typed), self.runner.session
        if command is None:
            self._leave()
            return
        newcomer = session.history.next_id
        self.runner.carry_out(command, self._leave)
        # Go on to the newcomer's skills and gear, unless several copies were added.
        if newcomer in session.state.combatants and newcomer + 1 not in session.state.combatants:
            self.tracker.open(SheetEditor(self.runner, session.state.who(newcomer), at_list=True))

    def action_close(self) -> None:
        if not self.numbers.is_changed:
            self._leave()
            return
        warning = msg("What you have typed on this sheet is not saved yet.")
        consent = TextDialog(
            msg("Discard it?"), [warning], accept=msg("discard"), decline=msg("back to the sheet")
        )
        self.tracker.open(consent, lambda _: self._leave())

    def action_move(self, direction: int) -> None:
        self._enter(next_in(self._stops, self.numbers.focused_id or self._stops[-1], direction))

    def action_move_row(self, direction: int) -> None:
        """Go to the nearest field in the row above or below, or from the last row to the list."""
        places = self.numbers.places
        left, row, _ = places.get(self.numbers.focused_id, (0, self.numbers.rows, 0))
        beyond = [
            (abs(y - row), abs(x - left), key)
            for key, (x, y, _) in places.items()
            if (y - row) * direction > 0
        ]
        if beyond:
            self._enter(min(beyond)[-1])
        elif direction > 0 and self.draft.who:
            self._enter(_LIST)

    def action_suggest(self) -> None:
        if isinstance(self.focused, WordBox):
            self.focused.suggest()

    def action_to_entries(self) -> None:
        if self.draft.who is None:
            self.action_submit()
        else:
            self._enter(self._stops[0] if self.focused is self.entries else _LIST)

    def action_use_entry(self) -> None:
        self._carry_out(self._row.use)

    def action_remove_entry(self) -> None:
        self._carry_out(self._row.remove)

    def _leave(self) -> None:
        super().action_close()

    def _open_entry(self) -> None:
        if (opening := self._row.open) and self._apply_numbers():
            opening()

    def _carry_out(self, command: Command | None) -> None:
        if command and self._apply_numbers():
            self.runner.carry_out(command)

    def _apply_numbers(self) -> bool:
        """Apply the typed numbers before the list is used. Return False if a die must be asked for first."""
        if command := self.draft.command(self.numbers.typed):
            self.runner.carry_out(command, self.numbers.forget_typing)
        return self.is_active

    @property
    def _is_untouched(self) -> bool:
        return self.draft.who is not None and not self.numbers.is_changed

    @property
    def _stops(self) -> list[str]:
        """Where Tab goes, in order."""
        return [*self.draft.params, *([_LIST] if self.draft.who else [])]

    @property
    def _row(self) -> RowActions:
        current = self.entries.current if self.focused is self.entries else None
        return (current and current.value) or RowActions()

    def _enter(self, stop: str) -> None:
        if stop == _LIST:
            self.set_focus(self.entries)
        else:
            self.numbers.enter(stop)

    def _follow(self) -> None:
        self.numbers.follow()
        if self.draft.who is None:
            return
        self._summary.styles.height = len(self._summary_lines(self.text_width))
        who = self.runner.session.state.who(self.draft.who)
        if self._listed != (self.draft.sheet.sections, who):
            self._listed = self.draft.sheet.sections, who
            self.entries.update(list(EntryRows(self.runner, who).of(self.draft.sheet)))

    def _summary_lines(self, width: int) -> list[Spans]:
        lines = summary_lines(self.tr, self.draft.sheet, width)[: _MOST_SUMMARY_ROWS - 1]
        return [*lines, divider(width)] if self.draft.who else lines

    def _note(self, width: int, height: int) -> list[Spans]:
        if self.draft.refusal and not self.problem:
            return paragraph(self.tr(self.draft.refusal), width, "bad")
        param, row = self.draft.params.get(self.numbers.focused_id), self.entries.current
        if param:
            name = capitalised(param.word.in_prose) if param.is_field else ""
            return self.note(captioned(name, param.hint), width)
        # The list has about half of the width for a detail, and cuts a longer one.
        detail = row.detail if row and len(self.tr(row.detail)) > width // 2 else ""
        return self.note((row and row.about) or detail, width)


def _heading(who: Combatant | None) -> Text:
    return msg("Sheet of {name}", name=who.name) if who else msg("A new combatant")


def open_new_sheet(runner: CommandRunner, args: Args) -> None:
    """Open the editor for a newcomer, beginning from the arguments of an `add`."""
    runner.app.open(SheetEditor(runner, None, args))
