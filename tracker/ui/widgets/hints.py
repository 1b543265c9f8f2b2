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
        self._offered = self._source()
        line, self._cells = hints([(self.tr(key), self.tr(label)) for key, label, _ in self._offered], width)
        return [line]

    def clicked(self, x: int, y: int, times: int) -> None:
        if 0 <= x < len(self._cells) and (key := self._offered[self._cells[x]][2]):
            self.app.post_message(Key(key, key if len(key) == 1 else None))
