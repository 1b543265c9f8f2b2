"""The line that says which keys do what. Clicking a hint presses its key."""

from collections.abc import Callable, Sequence

from rules.text import Text
from tracker.i18n import tr
from tracker.ui.lines import hints
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel

# The key as shown, what it does, and the key that a click on it presses.
Hint = tuple[str, Text, str]


class HintBar(Panel):
    def __init__(self, source: Callable[[], Sequence[Hint]]) -> None:
        super().__init__()
        self._source = source
        self._offered: Sequence[Hint] = ()
        self._cells: Sequence[int] = ()

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        offered = self._source()
        line, cells = hints(tuple([(key, tr(label)) for key, label, _ in offered]), width)
        self._offered, self._cells = offered, cells
        return [line]

    async def clicked(self, x: int, y: int, times: int) -> None:
        if 0 <= x < len(self._cells) and (key := self._offered[self._cells[x]][2]):
            await self.tracker.view.take_key(key)
