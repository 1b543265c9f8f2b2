"""A dialog of text to read, and perhaps to accept."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from textual.widget import Widget

from rules.text import Text, msg
from tracker.i18n import tr
from tracker.ui.lines import paragraph
from tracker.ui.screens.base import TEXT_WIDTH, Dialog
from tracker.ui.styles import Spans
from tracker.ui.widgets.hints import Hint
from tracker.ui.widgets.panel import Panel

Pages = Callable[[int], Sequence[Spans]]


class Scroll(Panel):
    def __init__(self, lines: Pages) -> None:
        super().__init__()
        self._source = lines
        self.first = 0

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        lines = self._source(width)
        self.first = max(0, min(self.first, len(lines) - height))
        return lines[self.first : self.first + height]

    def wheeled(self, direction: int) -> None:
        self.first += 3 * direction
        self.redraw()


class TextDialog(Dialog):
    KEYS: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("down", "j"), "scroll_by(1)"),
        **dict.fromkeys(("up", "k"), "scroll_by(-1)"),
        **dict.fromkeys(("pagedown", "space"), "scroll_by(15)"),
        **dict.fromkeys(("q", "?"), "close"),
        "pageup": "scroll_by(-15)",
        "home": "scroll_by(-100000)",
        "end": "scroll_by(100000)",
        "enter": "accept",
    }

    def __init__(self, heading: Text, lines: Pages, accept: Callable[[], None] | None = None) -> None:
        super().__init__(heading)
        self._pages, self._accept = lines, accept
        self.scroll = Scroll(self._with_problem)

    def contents(self) -> Iterable[Widget]:
        return [self.scroll]

    def rows_wanted(self) -> int | None:
        return len(self._pages(TEXT_WIDTH)) + 2

    def hints(self) -> list[Hint]:
        scrolling: Hint = ("↑↓ PgDn", msg("scroll"), "pagedown")
        if self._accept:
            return [("⏎", msg("accept"), "enter"), scrolling, ("Esc", msg("cancel"), "escape")]
        return [scrolling, ("Esc", msg("close"), "escape")]

    def action_scroll_by(self, lines: int) -> None:
        self.scroll.first += lines
        self.redraw()

    def action_accept(self) -> None:
        if self._accept:
            self._accept()
        self.action_close()

    def _with_problem(self, width: int) -> Sequence[Spans]:
        return [*(paragraph(self.problem, width, "bad") if self.problem else ()), *self._pages(width)]


def plain_pages(lines: Iterable[Text]) -> Pages:
    """A line that ends in a colon is a heading."""
    texts = [tr(line) for line in lines]
    return lambda width: [
        line
        for text in texts
        for line in paragraph(text, width, "title" if text.endswith(":") else "plain", 4)
    ]
