"""Lines of styled text that scroll."""

from collections.abc import Callable, Sequence

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tracker.ui.app import InTracker
from tracker.ui.lines import fitted
from tracker.ui.styles import Spans, strip_of

# The lines, wrapped to a width.
Pages = Callable[[int], Sequence[Spans]]


class Pager(InTracker, ScrollView, can_focus=False):
    def __init__(self, pages: Pages) -> None:
        super().__init__()
        self._pages = pages
        self._lines: Sequence[Spans] = ()

    @property
    def overflows(self) -> bool:
        return len(self._lines) > self.size.height

    def redraw(self) -> None:
        self.wrap_to(self.scrollable_content_region.width)

    def wrap_to(self, width: int) -> None:
        if width > 0 and (lines := self._pages(width)) != self._lines:
            self._lines, self.virtual_size = lines, Size(width, len(lines))
            self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        line = self._lines[index] if index < len(self._lines) else ()
        return strip_of(self.tracker.look, fitted(line, width), width)
