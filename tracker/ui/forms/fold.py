"""The row of a form that unfolds its seldom needed fields."""

from collections.abc import Callable, Sequence

from rules.text import listing
from tracker.ui.keys.table import bindings
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel


class Fold(Panel, can_focus=True):
    """The row that stands for the rest of the fields. A `Collapsible` would mount them all at the start."""

    BINDINGS = bindings("fold")

    def __init__(self, titles: Sequence[str], unfold: Callable[[], object]) -> None:
        super().__init__()
        self._titles, self.action_unfold = titles, unfold

    def draw(self, width: int, height: int) -> list[Spans]:
        return [
            ((self.tr(listing(self._titles, " · ")), "chosen" if self.screen.focused is self else "muted"),)
        ]

    def clicked(self, x: int, y: int, times: int) -> object:
        return self.action_unfold()
