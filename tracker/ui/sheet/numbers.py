"""The editor's fields, standing among their labels."""

from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widget import Widget

from rules.core.commands.roster import NAME
from rules.core.commands.sheet import HP, SIDE
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.words import Flag
from tracker.ui.app import InTracker
from tracker.ui.lines import fitted, width_of
from tracker.ui.sheet.draft import Draft, Typed
from tracker.ui.sheet.layout import Grid, attribute_grid
from tracker.ui.styles import Spans
from tracker.ui.widgets.controls import CompletingField, Tick
from tracker.ui.widgets.field import Field
from tracker.ui.widgets.panel import Drawing

_WIDTHS = {NAME.id: 24, SIDE.id: 11}
_USUAL_WIDTH = 6
# The fields are laid out for the narrowest window, so that they never have to move.
_ROW_WIDTH = 76


class Numbers(InTracker, Widget):
    """All the labels are one drawing, since a widget for each would double the time that it takes to open."""

    DEFAULT_CSS = """
    Numbers > Field, Numbers > Tick { position: absolute; }
    """

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._stored = draft, draft.stored()
        self.controls = {key: self._control(param) for key, param in draft.params.items()}

    @property
    def typed(self) -> Typed:
        return {
            key: one.text if isinstance(one, Field) else key * one.value for key, one in self.controls.items()
        }

    @property
    def focused_id(self) -> str:
        return next((key for key, control in self.controls.items() if control is self.screen.focused), "")

    def compose(self) -> ComposeResult:
        grid = self.grid()
        labels = Drawing(lambda width, height: self.grid(width, self.focused_id).lines)
        self.styles.height = labels.styles.height = len(grid.lines)
        yield labels
        for key, control in self.controls.items():
            x, y, control.styles.width = grid.places[key]
            # A drawing has a margin of one cell.
            control.styles.offset = x + 1, y
            yield control

    def follow(self) -> None:
        """Fields with nothing new typed in them follow the encounter, and the draft follows the fields."""
        stored, typed = self._draft.stored(), self.typed
        for key, control in self.controls.items():
            if isinstance(control, Field) and stored[key] != typed[key] == self._stored[key]:
                control.fill(stored[key])
        self._stored = stored
        self._draft.follow(self.typed)
        if isinstance(hit_points := self.controls[HP.id], Field):
            hit_points.placeholder = str(self._draft.combatant.max_hp)

    def forget_typing(self) -> None:
        """It has been applied, and a change such as +5 must not be applied twice."""
        self._stored = dict(self.typed)

    def grid(self, width: int = _ROW_WIDTH, focused: str = "") -> Grid:
        grid = Grid([()])
        for param in self._draft.general:
            title = self.tr(param.title or param.word)
            is_tick = isinstance(param, Flag)
            label: Spans = () if is_tick else ((f"{title} ", "active" if param.id == focused else "plain"),)
            room = cell_len(f"[ ] {title}") if is_tick else _WIDTHS.get(param.id, _USUAL_WIDTH)
            if width_of((*grid.lines[-1], *label)) + room > _ROW_WIDTH:
                grid.lines.append(())
            x = width_of((*grid.lines[-1], *label))
            grid.places[param.id] = x, len(grid.lines) - 1, room
            grid.lines[-1] = fitted((*grid.lines[-1], *label), x + room + 2)
        attributes = attribute_grid(self.tr, self._draft.sheet.attributes, focused)
        if attributes.lines:
            grid.lines.append((("─" * width, "frame"),))
        grid.places.update({key: (x, y + len(grid.lines), w) for key, (x, y, w) in attributes.places.items()})
        grid.lines.extend(attributes.lines)
        return grid

    def _control(self, param: Param[Any]) -> Field | Tick:
        text, scope = self._stored[param.id], Scope(self._draft.session.state)
        if isinstance(param, Flag):
            return Tick(param.title, bool(text))
        if param.id == SIDE.id:
            return CompletingField(lambda: list(dict.fromkeys(map(self.tr, param.options(scope)))), text)
        return Field(text)
