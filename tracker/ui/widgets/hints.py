"""The line that says which keys do what. Clicking a hint presses its key."""

from collections.abc import Callable, Sequence

from rules.text import Text
from tracker.ui.lines import hints
from tracker.ui.palette import Spans
from tracker.ui.widgets.panel import Panel

# The key as shown, what it does, and the key that a click on it presses.
Hint = tuple[str, Text, str]


class HintBar(Panel):
    def __init__(self, source: Callable[[], Sequence[Hint]]) -> None:
        super().__init__()
        self._source = source
        self._keys: list[str] = []

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        offered = self._source()
        line, cells = hints([hint[:2] for hint in offered], width)
        self._keys = [offered[index][2] for index in cells]
        return [line]

    async def clicked(self, x: int, y: int, times: int) -> None:
        if 0 <= x < len(self._keys) and self._keys[x]:
            await self.tracker.view.take_key(self._keys[x])
