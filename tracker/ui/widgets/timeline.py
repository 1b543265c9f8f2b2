"""A line with a handle that can be clicked and dragged along it."""

from collections.abc import Callable, Sequence

from textual.events import MouseDown, MouseEvent, MouseMove, MouseUp

from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel


class Timeline(Panel):
    def __init__(
        self, length: int, notches: Sequence[int], where: Callable[[], int], seek: Callable[[int], None]
    ) -> None:
        super().__init__(id="timeline")
        self._length, self._notches, self._where, self._seek = length, notches, where, seek
        self._cells = 1

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        label = f" {self._where():>{len(str(self._length))}}/{self._length}"
        self._cells = max(2, width - len(label))
        notched = {self._cell(step) for step in self._notches}
        # Where most cells would have a notch, notches tell nothing.
        shown = notched if len(notched) < self._cells // 2 else ()
        track = "".join("┼" if x in shown else "─" for x in range(self._cells))
        x = self._cell(self._where())
        return [((track[:x], "title"), ("◆", "active"), (track[x + 1 :], "frame"), (label, "plain"))]

    def on_mouse_down(self, event: MouseDown) -> None:
        self.capture_mouse()
        self._drag(event)

    def on_mouse_move(self, event: MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._drag(event)

    def on_mouse_up(self, event: MouseUp) -> None:
        self.release_mouse()

    def _drag(self, event: MouseEvent) -> None:
        self._seek(round(self._length * (event.x - 1) / max(1, self._cells - 1)))

    def _cell(self, step: int) -> int:
        return round((self._cells - 1) * step / max(1, self._length))
