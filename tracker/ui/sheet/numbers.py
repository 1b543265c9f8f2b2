"""The editor's fields, standing among their labels."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widget import Widget

from rules.core.commands.roster import NAME
from rules.core.commands.sheet import HP, SIDE
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.words import Flag
from tracker.ui.lines import divider, fit, fitted, width_of
from tracker.ui.sheet.draft import Draft, Typed
from tracker.ui.sheet.layout import ROW_WIDTH, Grid, attribute_grid, stacked
from tracker.ui.styles import Span, Spans
from tracker.ui.widgets.controls import Tick
from tracker.ui.widgets.panel import Panel
from tracker.ui.widgets.tab_box import WordBox

_WIDTHS = {NAME.id: 24, SIDE.id: 11}
_USUAL_WIDTH = 6


class NumberGrid(Panel):
    """Draws a sheet's numbers as cells, with one real field that moves among them, as in a spreadsheet.

    With an `Input` for each of twenty cells, the editor takes over 100 ms to open and Tab over 16 ms."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._stored = draft, draft.stored()
        self._texts = dict(self._stored)
        self._ticks = {
            key: Tick(param.title, bool(self._texts[key]))
            for key, param in draft.params.items()
            if isinstance(param, Flag)
        }
        # The cell that the field is in.
        self._cell = next(iter(draft.params))
        self._field = WordBox(self._options, self._texts[self._cell])
        grid = self._grid(ROW_WIDTH)
        self.places, self.rows = grid.places, len(grid.lines)

    @property
    def typed(self) -> Typed:
        ticked = {key: key if tick.value else "" for key, tick in self._ticks.items()}
        return {**self._texts, self._cell: self._field.text, **ticked}

    @property
    def is_changed(self) -> bool:
        """Whether anything is typed that has not been applied."""
        return any(
            bool(text) != bool(self._stored[key]) if key in self._ticks else text != self._stored[key]
            for key, text in self.typed.items()
        )

    @property
    def focused_id(self) -> str:
        """The id of the parameter that is being edited, or "" while the focus is elsewhere."""
        focused = self.screen.focused if self.is_attached else None
        controls = {self._cell: self._field, **self._ticks}
        return next((key for key, control in controls.items() if control is focused), "")

    def compose(self) -> ComposeResult:
        self.styles.height = self.rows
        for key, control in {self._cell: self._field, **self._ticks}.items():
            control.styles.position = "absolute"
            self._put(control, key)
            yield control

    def draw(self, width: int, height: int) -> list[Spans]:
        return self._grid(width).lines

    def clicked(self, x: int, y: int, times: int) -> None:
        """Enter the cell that was clicked, or whose label was."""
        ahead = [
            (left, key) for key, (left, row, width) in self.places.items() if row == y and x < left + width
        ]
        if ahead:
            self.enter(min(ahead)[1])

    def enter(self, key: str) -> None:
        if key not in self._ticks:
            self._texts[self._cell], self._cell = self._field.text, key
            self._put(self._field, key)
            self._field.fill(self._texts[key])
            self._field.select_all()
        self.screen.set_focus(self._ticks.get(key, self._field))

    def follow(self) -> None:
        """Update the untouched cells from the encounter, and then the draft from the cells."""
        stored, typed = self._draft.stored(), self.typed
        for key, text in stored.items():
            if text != typed[key] == self._stored[key]:
                self._texts[key] = text
                if key == self._cell:
                    self._field.fill(text)
        self._stored = stored
        self._draft.follow(self.typed)
        self._field.placeholder = self._placeholder(self._cell)

    def forget_typing(self) -> None:
        """Treat the cells as untouched once they are applied, so that a +5 is not applied twice."""
        self._stored = dict(self.typed)

    def _grid(self, width: int) -> Grid:
        draft = self._draft
        general = self._run_of(draft.general)
        attributes = attribute_grid(self.tr, draft.sheet.attributes, self.focused_id, self._value)
        rule = Grid([divider(width)] if attributes.lines else [])
        if draft.who:
            return stacked(general, rule, attributes)
        return stacked(self._run_of([draft.params[NAME.id]]), attributes, rule, general)

    def _run_of(self, params: Sequence[Param[Any]]) -> Grid:
        """Lay fields out one after another, in as many rows as they need."""
        grid, focused = Grid([()]), self.focused_id
        for param in params:
            title = self.tr(param.title)
            if isinstance(param, Flag):
                room = cell_len(f"[ ] {title}")
                cell: Spans = ((" " * room, "plain"),)
            else:
                room = _WIDTHS.get(param.id, _USUAL_WIDTH)
                cell = (
                    (f"{title} ", "active" if param.id == focused else "plain"),
                    self._value(param.id, room),
                )
            if width_of((*grid.lines[-1], *cell)) > ROW_WIDTH:
                grid.lines.append(())
            end = width_of((*grid.lines[-1], *cell))
            grid.places[param.id] = end - room, len(grid.lines) - 1, room
            grid.lines[-1] = fitted((*grid.lines[-1], *cell), end + 2)
        return grid

    def _value(self, key: str, width: int) -> Span:
        text = self._texts[key]
        return fit(self.tr(text or self._placeholder(key)), width), "field" if text else "placeholder"

    def _placeholder(self, key: str) -> str:
        """Return the value that a cell has if it is left blank."""
        stats = (stat for stat in self._draft.sheet.attributes if stat.field.formula is not None)
        values = {HP.id: self._draft.combatant.max_hp, **{stat.field.id: stat.value for stat in stats}}
        return str(values.get(key, ""))

    def _options(self) -> list[str]:
        options = self._draft.params[self._cell].options(Scope(self._draft.session.state))
        return [self.tr(option) for option in options]

    def _put(self, control: Widget, key: str) -> None:
        x, y, control.styles.width = self.places[key]
        # A panel has a margin of one cell.
        control.styles.offset = x + 1, y
