"""The line that says which keys do what. Clicking a hint presses its key."""

from collections.abc import Callable, Sequence

from textual.events import Key

from tracker.ui.keymap import Hint
from tracker.ui.lines import hints
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel


class HintBar(Panel):
    def __init__(self, source: Callable[[], Sequence[Hint]]) -> None:
        super().__init__()
        self._source = source
        self._offered: Sequence[Hint] = ()
        self._cells: Sequence[int] = ()

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        offered, tr = self._source(), self.tracker.language.tr
        line, cells = hints(tuple([(tr(key), tr(label)) for key, label, _ in offered]), width)
        self._offered, self._cells = offered, cells
        return [line]

    def clicked(self, x: int, y: int, times: int) -> None:
        if 0 <= x < len(self._cells) and (key := self._offered[self._cells[x]][2]):
            self.app.post_message(Key(key, key if len(key) == 1 else None))
