"""A list whose rows are ticked."""

from collections.abc import Iterable, Sequence

from attrs import evolve
from textual.widgets import OptionList

from rules.text import spaced
from tracker.ui.widgets.row_list import ListRow, RowList


class Checklist(RowList[int], inherit_bindings=False, keys="checklist"):
    """A list with a tick box on each row. Textual's `SelectionList` shows ticks by colour alone."""

    def __init__(self, ticked: Iterable[int]) -> None:
        super().__init__()
        self.ticked = set(ticked)
        self._rows: Sequence[ListRow[int]] = ()

    def show(self, rows: Sequence[ListRow[int]]) -> None:
        self._rows, top = rows, self.scroll_y
        self.offer([evolve(row, label=spaced(self._box(row), row.label)) for row in rows], self.highlighted)
        self.scroll_y = top

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave an arrow to the dialog at either end of the list, so that it goes to the next control."""
        rows = [index for index, row in enumerate(self._rows) if row.value is not None]
        ends = {"cursor_up": rows[:1], "cursor_down": rows[-1:]}
        return self.highlighted not in ends.get(action, ())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.tracker.in_turn(self.action_tick)

    def action_tick(self) -> None:
        if self.current and self.current.value is not None:
            self.ticked ^= {self.current.value}
            self.show(self._rows)

    def action_tick_all(self) -> None:
        every = {row.value for row in self._rows if row.value is not None}
        self.ticked = set() if self.ticked == every else every
        self.show(self._rows)

    def _box(self, row: ListRow[int]) -> str:
        return "   " if row.value is None else "[✓]" if row.value in self.ticked else "[ ]"
