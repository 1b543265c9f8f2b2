"""A box to tick. Textual's own shows its state by colour alone."""

from collections.abc import Sequence

from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel


class Tick(Panel, can_focus=True):
    def __init__(self, ticked: bool) -> None:
        super().__init__()
        self.ticked = ticked

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        return [(("[✓]" if self.ticked else "[ ]", "chosen" if self.screen.focused is self else "plain"),)]

    def toggle(self) -> None:
        self.ticked = not self.ticked
        self.tracker.view.edited()

    def clicked(self, x: int, y: int, times: int) -> None:
        self.toggle()
