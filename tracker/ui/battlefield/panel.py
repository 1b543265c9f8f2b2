"""The field's panel on the board."""

from collections.abc import Sequence

from rules.core.protocol.system import system_of
from rules.text import msg, spaced
from tracker.ui.battlefield.drawing import draw_field
from tracker.ui.battlefield.scene import on_field, scene_of, with_hidden_marked
from tracker.ui.board.model import BoardModel
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel

_FEWEST_ROWS, _MOST_ROWS = 7, 16


class BattlefieldPanel(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model

    @property
    def rows_wanted(self) -> int:
        """The panel's height with its frame, or 0 while nobody is on the field."""
        state = self.model.state
        heights = [who.at[1] for who in on_field(state) if who.at]
        if not heights:
            return 0
        ranks = round((max(heights) - min(heights)) / system_of(state).scale.reach)
        return min(_MOST_ROWS, _FEWEST_ROWS + ranks // 2)

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        model, state = self.model, self.model.state
        self.heading = self.tr(msg("The field"))
        key, label, _ = self.tracker.keymap.hint("fight", "map")
        self.aside = self.tr(spaced(key, label)) if model.pinned is None else ""
        selected = {*model.marked, *([model.selected.id] if model.selected else [])}
        scene = with_hidden_marked(scene_of(state, selected, model.caught), model)
        return draw_field(self.tr, scene, width, height)
